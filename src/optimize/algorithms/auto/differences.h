#pragma once

#include "optimize/algorithms/auto/stencil.h"

namespace memeplex::portfolio {

// The slopes of the value and of each constraint along the real coordinates, by finite differences.
// Their lengths follow the noise in the values, which is known from their digits or is measured.
class Differences {
 public:
  explicit Differences(const Task& task);

  // Adds the points around x, which is the stencil's last base. `value` is about that of x, and `z`
  // is the inverse factor of the Hessian, if one is known.
  void plan(Stencil& stencil, const Vector& x, double value, const Matrix& z);
  std::size_t points() const {
    return (central_ ? 2 : 1) * task_.reals.size() + (is_checking_ ? 1 : 0);
  }
  // Takes the slopes from the points that `plan` put at `first`. Returns the coordinates that
  // failures left with their old one.
  std::vector<std::size_t> read(const Stencil& stencil, std::size_t first, const Site& site);
  // Another try for those, on the other side from the last and further out.
  void plan_again(Stencil& stencil, const Vector& x, std::span<const std::size_t> lacking,
                  std::uint64_t retries) const;
  std::vector<std::size_t> read_again(const Stencil& stencil, const Site& site);

  // After the first reading: true if noise has hidden the slopes, and longer differences are due.
  bool lengthen(const Stencil& stencil, std::size_t first, const Site& site);
  // By how much such a value may be off; 0 if only by the rounding of a double.
  double noise(double value) const {
    return std::max(task_.resolution.quantum(value), measured_share_ * std::abs(value));
  }
  bool is_noisy() const { return share() > 0; }
  bool is_swamped() const { return measured_share_ > 1e-3; }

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
  double share() const { return std::max(task_.resolution.share(), measured_share_); }
  void plan_principal(Stencil& stencil, const Vector& x, double noise, const Matrix& z) const;
  void read_principal(const Stencil& stencil, std::size_t first, const Site& site);
  Vector step_to(const Vector& x, const Site& site) const;
  // Coordinate j moved by h, or at a wall twice as far the other way.
  double inward(const Vector& x, std::size_t j, double h) const;
  double beside(const Vector& x, std::size_t j, double lengths) const;
  void take(std::size_t k, double run, std::span<const double> from, std::span<const double> to);

  const Task& task_;
  bool central_ = false;
  double length_;
  double least_length_ = 0;
  double stretch_ = 1;          // of the least length, where the values are nearly level
  double measured_share_ = 0;   // of the noise in a value
  bool is_checking_;            // one more point tests the slopes
  bool are_principal_ = false;  // the last ones planned
};

}  // namespace memeplex::portfolio
