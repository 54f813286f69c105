#include "optimize/algorithms/auto/least_squares.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/auto/least_squares.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/covariance-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

std::vector<double> solve_normal_equations(const Points& rows, const std::vector<double>& y,
                                           const std::vector<double>& weights, double ridge) {
  Covariance gram(rows.dimension(), false);
  gram.update(0, rows, weights);
  gram.raise_diagonal(ridge, 1e-100);
  if (!gram.factor()) return {};

  std::vector<double> x(rows.stride());
  for (int pass = 0; pass < 2; ++pass) {
    std::vector<double> change(x.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      Pack fitted = 0.0;
      for (std::size_t j = 0; j < x.size(); j += kLanes)
        fitted = fma(load(rows[i] + j), load(&x[j]), fitted);
      const double residual = weights[i] * (y[i] - sum(fitted));
      for (std::size_t j = 0; j < x.size(); j += kLanes)
        fma(residual, load(rows[i] + j), load(&change[j])).store(&change[j]);
    }
    gram.solve(change.data());
    for (std::size_t j = 0; j < x.size(); ++j) x[j] += change[j];
  }
  x.resize(rows.dimension());
  return x;
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(solve_normal_equations);

portfolio::Vector portfolio::least_squares(const Points& rows, const Vector& y,
                                           const Vector& weights, double ridge) {
  return HWY_DYNAMIC_DISPATCH(solve_normal_equations)(rows, y, weights, ridge);
}

}  // namespace memeplex
#endif
