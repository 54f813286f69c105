#include "problems/user/dense_objective.h"

#include <algorithm>

#include "simd/processor.h"

namespace memeplex {

void copy_dense(const Batch& points, std::vector<double>& dense) {
  dense.resize(points.count * points.dimension);
  for (std::size_t i = 0; i < points.count; ++i)
    std::ranges::copy(points.point(i), &dense[i * points.dimension]);
}

void DenseObjective::evaluate(const Batch& points, Evaluations values) {
  if (points.count == 0) return;
  copy_dense(points, dense_);
  const std::size_t outputs = 1 + values.outputs(0).size();
  written_.assign(points.count * outputs, NAN);
  if (reasons_.size() < points.count) reasons_.resize(points.count);
  {
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    call(dense_, points.count, written_, std::span(reasons_).first(points.count));
  }
  for (std::size_t i = 0; i < points.count; ++i) {
    const std::span<const double> own = std::span(written_).subspan(i * outputs, outputs);
    values[i] = own[0];
    if (outputs == 1 && reasons_[i].empty()) continue;
    std::ranges::copy(own.subspan(1), values.outputs(i).begin());
    const auto missing =
        std::ranges::find_if(own, [](double output) { return !std::isfinite(output); });
    if (!reasons_[i].empty()) {
      values.fail(i, std::exchange(reasons_[i], {}));
    } else if (missing != own.end()) {
      values.fail(i, fmt::format("its output {} was {}", missing - own.begin() + 1, *missing));
    }
  }
}

}  // namespace memeplex
