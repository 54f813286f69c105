#pragma once

#include "optimize/algorithms/auto/vectors.h"

namespace memeplex::portfolio {

// The surrogate of lq-CMA-ES (Hansen 2019): a polynomial that is linear, has squares too, or is a
// full quadratic, as the number of points allows.
class QuadraticModel {
 public:
  explicit QuadraticModel(std::size_t dimension) : n_(dimension) {}

  static std::size_t full_terms(std::size_t dimension) {
    return dimension * (dimension + 3) / 2 + 1;
  }

  // Fits the better points, the best with the most weight.
  void fit(const Matrix& z, const Vector& f);
  bool is_fitted() const { return !coefficients_.empty(); }
  // Less the best value that it was fitted to.
  double operator()(const Vector& z) const;
  // Its stationary point, with each curvature taken by its size so that a saddle leads downhill. It
  // lies within 3 `reach` of the origin, or within `reach` if the model is linear.
  Vector optimum(double reach) const;

 private:
  void write_terms(const Vector& z, std::span<double> terms) const;

  std::size_t n_;
  Vector centre_;
  Vector coefficients_;  // of 1, each coordinate, each square, and each product
};

// Kendall's rank correlation; a tie counts for nothing.
double kendall_tau(const Vector& a, const Vector& b);

}  // namespace memeplex::portfolio
