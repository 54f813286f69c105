#include "models/least_squares.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace memeplex {

std::optional<std::vector<double>> solve_normal_equations(const std::vector<double>& products,
                                                          std::size_t unknowns, double damping) {
  // Eigen blocks its sums by cache size, which would change their bits from one node to another.
  static const bool pinned = (Eigen::setCpuCacheSizes(32 << 10, 1 << 20, 8 << 20), true);
  static_cast<void>(pinned);
  const auto n = static_cast<Eigen::Index>(unknowns);
  const Eigen::Map<const Eigen::MatrixXd> all(products.data(), n + 1, n + 1);
  Eigen::MatrixXd matrix = all.topLeftCorner(n, n);
  matrix.diagonal().array() += damping;
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factors(matrix);
  if (factors.info() != Eigen::Success) return std::nullopt;
  const Eigen::VectorXd solution = factors.solve(all.row(n).head(n).transpose());
  return std::vector(solution.begin(), solution.end());
}

LevenbergMarquardt::LevenbergMarquardt(std::vector<double> start, double first_damping,
                                       NetworkErrors& errors)
    : weights(std::move(start)), mean_square(errors.mean_square(weights)), damping(first_damping) {}

void LevenbergMarquardt::step(NetworkErrors& errors) {
  constexpr double kLeastDamping = 1e-20;
  constexpr double kMostDamping = 1e10;
  constexpr double kLeastGain = 1e-12;
  products_.resize((weights.size() + 1) * (weights.size() + 1));
  errors.normal_equations(weights, products_);
  ++epochs;
  std::vector<double> trial(weights.size());
  for (; damping <= kMostDamping; damping *= 10) {
    const std::optional<std::vector<double>> change =
        solve_normal_equations(products_, weights.size(), damping);
    if (!change) continue;
    std::transform(weights.begin(), weights.end(), change->data(), trial.begin(), std::plus());
    const double error = errors.mean_square(trial);
    if (!(error < mean_square)) continue;
    converged = mean_square - error <= kLeastGain * mean_square;
    weights = std::move(trial);
    mean_square = error;
    damping = std::max(damping / 10, kLeastDamping);
    return;
  }
  converged = true;
}

std::vector<double> ridge_weights(const Samples& samples, double penalty) {
  const auto rows = static_cast<double>(samples.rows());
  const auto centre = [&](std::vector<double>& values) {
    const double mean = mean_of(values);
    for (double& value : values) value -= mean;
    return mean;
  };
  Samples standard = samples;
  const std::size_t inputs = samples.x.size();
  std::vector<double> weights(inputs + 1);
  weights[0] = centre(standard.y);
  std::vector<double> means(inputs);
  std::vector<double> scales(inputs);
  for (std::size_t i = 0; i < inputs; ++i) {
    std::vector<double>& column = standard.x[i];
    const bool varies = std::ranges::count(column, column[0]) < std::ssize(column);
    means[i] = centre(column);
    scales[i] =
        varies
            ? 1 / std::sqrt(std::inner_product(column.begin(), column.end(), column.begin(), 0.0) /
                            rows)
            : 0;
    for (double& value : column) value *= scales[i];
  }
  // From zero weights, one damped step of a linear network is the ridge solution.
  std::vector<double> products((inputs + 2) * (inputs + 2));
  make_network_errors({inputs}, standard)
      ->normal_equations(std::vector<double>(inputs + 1), products);
  const std::vector<double> slopes = solve_normal_equations(products, inputs + 1, penalty).value();
  for (std::size_t i = 0; i < inputs; ++i) {
    weights[i + 1] = slopes[i + 1] * scales[i];
    weights[0] -= weights[i + 1] * means[i];
  }
  return weights;
}

}  // namespace memeplex
