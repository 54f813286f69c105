#include "models/ensemble/lbfgs.h"

#include <Eigen/Core>
#include <cmath>
#include <deque>
#include <utility>

namespace memeplex {
namespace {

using Vector = Eigen::VectorXd;

struct Curvature {
  Vector step, change;  // of the point, and of the gradient
  double product;
};

// The two-loop recursion.
Vector descent_direction(const std::deque<Curvature>& memory, const Vector& gradient) {
  Vector direction = -gradient;
  if (memory.empty()) return direction / std::max(1.0, gradient.norm());
  std::vector<double> shares(memory.size());
  for (std::size_t k = memory.size(); k-- > 0;) {
    shares[k] = memory[k].step.dot(direction) / memory[k].product;
    direction -= shares[k] * memory[k].change;
  }
  direction *= memory.back().product / memory.back().change.squaredNorm();
  for (std::size_t k = 0; k < memory.size(); ++k)
    direction += (shares[k] - memory[k].change.dot(direction) / memory[k].product) * memory[k].step;
  return direction;
}

}  // namespace

std::vector<double> minimize_lbfgs(const Smooth& function, std::vector<double> start,
                                   std::size_t most_evaluations, double least_gain) {
  constexpr std::size_t kMemory = 16;
  constexpr std::size_t kStepsPerCheck = 10;
  constexpr double kSufficientDecrease = 1e-4;
  const std::size_t size = start.size();
  Vector point = Eigen::Map<Vector>(start.data(), static_cast<Eigen::Index>(size));
  Vector gradient(size);
  Vector next_gradient(size);
  double value = function({point.data(), size}, {gradient.data(), size});
  double checked = value;
  std::deque<Curvature> memory;
  Vector step = descent_direction(memory, gradient);
  for (std::size_t evaluations = 1, steps = 0; evaluations < most_evaluations; ++evaluations) {
    const double slope = gradient.dot(step);
    if (!(-slope > 1e-4 * least_gain * value)) break;
    const Vector next = point + step;
    const double next_value = function({next.data(), size}, {next_gradient.data(), size});
    if (!(next_value <= value + kSufficientDecrease * slope)) {
      step *= 0.3;
      continue;
    }
    Curvature latest{step, next_gradient - gradient};
    latest.product = latest.step.dot(latest.change);
    if (latest.product > 1e-10 * latest.change.squaredNorm()) memory.push_back(std::move(latest));
    if (memory.size() > kMemory) memory.pop_front();
    point = next;
    value = next_value;
    gradient.swap(next_gradient);
    if (++steps % kStepsPerCheck == 0 && std::exchange(checked, value) - value < least_gain * value)
      break;
    step = descent_direction(memory, gradient);
  }
  return {point.begin(), point.end()};
}

}  // namespace memeplex
