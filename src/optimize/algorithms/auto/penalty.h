#pragma once

#include "optimize/algorithms/auto/part.h"
#include "optimize/algorithms/auto/quadratic_program.h"

namespace memeplex::portfolio {

// The constraints as the descent sees them, and the exact penalty function of Han (1977) and Powell
// (1978). Each is a row c <= 0; an equality gives two, the faces of its tolerance. Rows lie a
// little inside their constraints, so that a descent ends at a feasible point.
class Penalty {
 public:
  explicit Penalty(const Task& task);

  // Sets the program's rows, from the response at a point and its slopes.
  void linearize(std::span<const double> response, const Matrix& slopes, QuadraticProgram& program);
  // Keeps each weight above its multiplier.
  void weigh(const Vector& multipliers);
  // The weighted sum of the violations.
  double operator()(std::span<const double> response) const;
  // The gradient of the Lagrangian.
  Vector gradient(const Matrix& slopes, const Vector& multipliers) const;

  std::size_t rows() const { return weights_.size(); }
  void serialize(Archive& archive);

  // How far, in units, the rows lie inside their constraints.
  double clearance = 1e-10;

 private:
  // Which response a row is of, and with which sign.
  std::size_t source(std::size_t row) const {
    return 1 + (row < task_.constraints() ? row : row - task_.domain.constraints.equalities);
  }
  double sign(std::size_t row) const { return row < task_.constraints() ? 1 : -1; }
  double value(std::size_t row, std::span<const double> response) const {
    return sign(row) * response[source(row)] + offsets_[row];
  }

  const Task& task_;
  Vector offsets_, weights_;
};

}  // namespace memeplex::portfolio
