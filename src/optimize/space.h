#pragma once

#include <span>
#include <string>

#include "optimize/domain.h"
#include "optimize/variable.h"
#include "simd/points.h"

namespace memeplex {

// A problem's variables. An optimiser sees only their box of real numbers; what a point of that box
// means to the user is decided here, and nowhere else. Unless they are named, the variables are the
// coordinates themselves, x1 to xD.
class Space {
 public:
  Space() = default;
  Space(std::size_t dimension, double low, double high) : box_(dimension, low, high) {}
  explicit Space(std::span<const std::pair<double, double>> bounds);
  // From [low, high], or from one such pair for each coordinate.
  Space(const Setting& bounds, std::size_t dimension);
  // From a map of variables.
  explicit Space(const Setting& variables);

  // From a list with a number for each coordinate.
  void set_start(const Setting& start);

  const Box& box() const { return box_; }
  std::size_t dimension() const { return box_.dimension; }
  // Empty unless they are named.
  const std::vector<DesignVariable>& variables() const { return variables_; }
  // The map that they were read from, as YAML.
  const std::string& description() const { return description_; }
  // The start and the integers.
  Domain domain() const;

  // From a point of the box to the variables' values, and back.
  void decode(std::span<const double> point, std::span<double> values) const;
  void encode(std::span<const double> values, std::span<double> point) const;

  std::string name_of(std::size_t variable) const;
  std::optional<std::size_t> find(std::string_view name) const;
  std::string text_of(std::size_t variable, double value) const;
  // The values in order, with spaces between them. A choice that has spaces is in double quotes.
  std::string line_of(std::span<const double> values) const;

 private:
  Box box_;
  std::vector<DesignVariable> variables_;
  std::string description_;
  std::vector<double> start_;
};

}  // namespace memeplex
