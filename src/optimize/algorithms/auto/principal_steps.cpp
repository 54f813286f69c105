#include "optimize/algorithms/auto/principal_steps.h"

#include <Eigen/Eigenvalues>
#include <algorithm>

namespace memeplex::portfolio {
namespace {

// The sum of r r' over the rows, in the given coordinates, has these eigenvalues and eigenvectors.
std::pair<Vector, Matrix> spectrum(const Matrix& rows, const std::vector<std::size_t>& kept) {
  const auto n = static_cast<Eigen::Index>(kept.size());
  Eigen::MatrixXd sum = Eigen::MatrixXd::Zero(n, n);
  for (const Vector& row : rows) {
    for (Eigen::Index j = 0; j < n; ++j) {
      for (Eigen::Index i = j; i < n; ++i) sum(i, j) += row[kept[i]] * row[kept[j]];
    }
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> eigen(sum);
  Matrix axes(kept.size(), Vector(rows.size()));
  for (Eigen::Index k = 0; k < n; ++k) {
    for (Eigen::Index j = 0; j < n; ++j) axes[k][kept[j]] = eigen.eigenvectors()(j, k);
  }
  return {{eigen.eigenvalues().begin(), eigen.eigenvalues().end()}, axes};
}

double column_norm(const Matrix& rows, std::size_t j) {
  double squares = 0;
  for (const Vector& row : rows) squares += row[j] * row[j];
  return std::sqrt(squares);
}

}  // namespace

Matrix principal_steps(const Matrix& z, double rise, double longest, const Vector& room) {
  const std::size_t n = z.size();
  std::vector<std::size_t> free(n);
  std::iota(free.begin(), free.end(), 0);
  const auto [variances, axes] = spectrum(z, free);
  Matrix steps;
  Matrix reciprocals;
  for (std::size_t k = 0; k < n; ++k) {
    const double length =
        std::fmin(std::fmax(std::sqrt(rise * variances[k]), 1e-6 * longest), longest);
    steps.push_back(times(length, axes[k]));
    reciprocals.push_back(times(1 / length, axes[k]));
  }
  std::erase_if(free, [&](std::size_t j) { return column_norm(steps, j) > room[j]; });
  if (free.size() == n) return steps;

  // The steps are the half axes of an ellipsoid. These are those of its sections.
  steps.clear();
  for (std::size_t j = 0; j < n; ++j) {
    if (!std::ranges::binary_search(free, j))
      steps.emplace_back(n)[j] = 1 / column_norm(reciprocals, j);
  }
  if (free.empty()) return steps;
  const auto [stiffnesses, free_axes] = spectrum(reciprocals, free);
  for (std::size_t k = 0; k < free.size(); ++k)
    steps.push_back(times(1 / std::sqrt(stiffnesses[k]), free_axes[k]));
  return steps;
}

}  // namespace memeplex::portfolio
