#include "optimize/algorithms/auto/penalty.h"

namespace memeplex::portfolio {

Penalty::Penalty(const Task& task)
    : task_(task),
      offsets_(task.constraints() + task.domain.constraints.equalities),
      weights_(offsets_) {}

void Penalty::linearize(std::span<const double> response, const Matrix& slopes,
                        QuadraticProgram& program) {
  const Constraints& constraints = task_.domain.constraints;
  for (std::size_t row = 0; row < rows(); ++row) {
    program.a.push_back(times(sign(row), slopes[source(row)]));
    const double hair =
        std::max(clearance, 100 * task_.resolution.share()) * norm(program.a.back());
    offsets_[row] = row < constraints.inequalities
                        ? hair
                        : std::min(hair, 0.9 * constraints.tolerance) - constraints.tolerance;
    program.c.push_back(value(row, response));
  }
}

// The faces of an equality share a weight, since a step to one may overshoot the other.
void Penalty::weigh(const Vector& multipliers) {
  Vector needed(1 + task_.constraints());
  for (std::size_t row = 0; row < rows(); ++row) needed[source(row)] += 1.5 * multipliers[row];
  for (std::size_t row = 0; row < rows(); ++row)
    weights_[row] = std::max(needed[source(row)], (weights_[row] + needed[source(row)]) / 2);
}

double Penalty::operator()(std::span<const double> response) const {
  double total = 0;
  for (std::size_t row = 0; row < rows(); ++row)
    total += weights_[row] * std::max(0.0, value(row, response));
  return total;
}

Vector Penalty::gradient(const Matrix& slopes, const Vector& multipliers) const {
  Vector total = slopes.front();
  for (std::size_t row = 0; row < rows(); ++row)
    add(total, sign(row) * multipliers[row], slopes[source(row)]);
  return total;
}

void Penalty::serialize(Archive& archive) {
  archive(clearance);
  archive.same_length(offsets_);
  archive.same_length(weights_);
}

}  // namespace memeplex::portfolio
