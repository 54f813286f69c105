#include "optimize/algorithms/auto/quadratic_model.h"

#include <Eigen/Eigenvalues>

#include "optimize/algorithms/auto/least_squares.h"
#include "simd/ranking.h"

namespace memeplex::portfolio {

void QuadraticModel::write_terms(const Vector& z, std::span<double> terms) const {
  terms[0] = 1;
  double* d = &terms[1];
  for (std::size_t j = 0; j < n_; ++j) d[j] = z[j] - centre_[j];
  double* next = d + n_;
  for (std::size_t j = 0; terms.size() > 1 + n_ && j < n_; ++j) *next++ = d[j] * d[j];
  for (std::size_t i = 1; terms.size() > 1 + 2 * n_ && i < n_; ++i) {
    for (std::size_t j = 0; j < i; ++j) *next++ = d[i] * d[j];
  }
}

void QuadraticModel::fit(const Matrix& z, const Vector& f) {
  coefficients_.clear();
  if (z.size() < 2) return;
  std::size_t terms = n_ + 1;
  for (const std::size_t richer : {2 * n_ + 1, full_terms(n_)}) {
    if (110 * richer <= 75 * z.size()) terms = richer;
  }
  const std::size_t kept = std::min(z.size(), std::max(terms + 2, 3 * (z.size() + 1) / 4));
  const std::vector<std::uint32_t> order = ranked(f);
  centre_ = z[order.front()];
  Points rows(kept, terms);
  Vector y(kept);
  Vector weights(kept);
  for (std::size_t i = 0; i < kept; ++i) {
    write_terms(z[order[i]], {rows[i], terms});
    y[i] = f[order[i]] - f[order.front()];
    const double root = 20 - 19 * static_cast<double>(i) / static_cast<double>(kept - 1);
    weights[i] = root * root;
  }
  coefficients_ = least_squares(rows, y, weights, kept > terms ? 1e-13 : 1e-8);
  if (!std::isfinite(norm(coefficients_))) coefficients_.clear();
}

double QuadraticModel::operator()(const Vector& z) const {
  Vector terms(coefficients_.size());
  write_terms(z, terms);
  return dot(terms, coefficients_);
}

Vector QuadraticModel::optimum(double reach) const {
  const auto n = static_cast<Eigen::Index>(n_);
  const double* next = &coefficients_[1];
  Vector g(next, next + n);
  if (coefficients_.size() == 1 + n_) return times(-reach / norm(g), g);

  next += n;
  Eigen::MatrixXd hessian = Eigen::MatrixXd::Zero(n, n);
  for (Eigen::Index j = 0; j < n; ++j) hessian(j, j) = 2 * *next++;
  for (Eigen::Index i = 1; coefficients_.size() > 1 + 2 * n_ && i < n; ++i) {
    for (Eigen::Index j = 0; j < i; ++j) hessian(i, j) = *next++;
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> eigen(hessian);
  const double least = 1e-12 * eigen.eigenvalues().cwiseAbs().maxCoeff();
  Vector z = centre_;
  for (Eigen::Index k = 0; k < n; ++k) {
    const std::span<const double> axis(eigen.eigenvectors().col(k).data(), n_);
    add(z, -dot(axis, g) / std::max(least, std::abs(eigen.eigenvalues()[k])), axis);
  }
  return times(std::min(1.0, 3 * reach / norm(z)), z);
}

double kendall_tau(const Vector& a, const Vector& b) {
  const auto order = [](double x, double y) { return (x > y ? 1 : 0) - (x < y ? 1 : 0); };
  double agreement = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) agreement += order(a[i], a[j]) * order(b[i], b[j]);
  }
  return 2 * agreement / static_cast<double>(a.size() * (a.size() - 1));
}

}  // namespace memeplex::portfolio
