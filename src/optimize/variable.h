#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "base/options.h"

namespace memeplex {

// One named variable of a problem, and the coordinate that stands for it.
class DesignVariable {
 public:
  static const std::vector<Option>& options();

  // From its entry under `variables`.
  explicit DesignVariable(const Setting& entry);

  // Whether its coordinate counts steps or choices from 0.
  bool is_counted() const { return step_ > 0 && !logarithmic_; }
  bool is_logarithmic() const { return logarithmic_; }
  bool is_whole() const { return whole_; }
  std::pair<double, double> coordinate_range() const;
  // A choice's value is its position from 0, unless all the choices are numbers.
  bool has_words() const { return !choices.empty() && numbers_.empty(); }
  double value_at(double coordinate) const;
  double coordinate_of(double value) const;
  // With all its digits; an integer with no point, and a choice as its word.
  std::string text_of(double value) const;
  const std::string& choice_of(double value) const;

  std::string name;
  std::vector<std::string> choices;
  std::optional<double> start;

 private:
  void read_choices(const Options& given);
  void read_range(const Options& given);
  void read_start(const Setting& given);
  double on_grid(double steps) const;

  std::vector<double> numbers_;  // of the choices, if all are numbers
  double low_ = 0, high_ = 0;
  double step_ = 0;     // 0 if it is continuous
  double decimal_ = 1;  // the power of ten that makes the grid whole numbers, or 0
  bool logarithmic_ = false;
  bool whole_ = false;
  double start_coordinate_ = NAN;
};

// [low, high].
std::pair<double, double> read_interval(const Setting& pair);

// Refuses a name that could not stand in a formula, or in the table `evaluations`.
void require_plain_name(const std::string& name, const Setting& place);

}  // namespace memeplex
