#pragma once

#include "optimize/algorithms/auto/stencil.h"

namespace memeplex::portfolio {

// A point with its value and constraints.
struct Site {
  void take(const Stencil& stencil, std::size_t i) {
    x = stencil.base(i);
    response.assign(stencil.response(i).begin(), stencil.response(i).end());
  }

  Vector x, response;
};

// The slopes of the value and of each constraint along the real coordinates, by finite differences.
class Differences {
 public:
  explicit Differences(const Task& task);

  // Adds the points around x, which is the stencil's last base.
  void plan(Stencil& stencil, const Vector& x);
  std::size_t points() const { return (central_ ? 2 : 1) * task_.reals.size(); }
  // Takes the slopes from the points that `plan` put at `first`. Returns the coordinates that
  // failures left with their old one.
  std::vector<std::size_t> read(const Stencil& stencil, std::size_t first, const Site& site);
  // A second try for those, on the other side.
  void plan_again(Stencil& stencil, const Vector& x, std::span<const std::size_t> lacking) const;
  void read_again(const Stencil& stencil, const Site& site);

  // In units. Rounded values need them longer.
  double length() const { return std::max(length_, least_length_); }
  bool is_central() const { return central_; }
  // Keeps them well below the length of a step, which matters at a kink.
  void follow(double step);
  // Makes them central, and after that shorter. False if they can be no finer.
  bool refine();

  void serialize(Archive& archive);

  Matrix slopes;  // a row for each response

 private:
  double beside(const Vector& x, std::size_t j, double lengths) const;
  void take(std::size_t k, double run, std::span<const double> from, std::span<const double> to);

  const Task& task_;
  bool central_ = false;
  double length_;
  double least_length_ = 0;
};

}  // namespace memeplex::portfolio
