#include "models/networks/output_layer.h"

#include <cmath>

#include "models/least_squares.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/networks/output_layer.cpp"
#include <hwy/foreach_target.h>

#include "models/networks/products-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

template <class P>
class OutputSolver final : public Objective {
 public:
  using Value = typename P::Value;

  OutputSolver(const Architecture& architecture, const Samples& samples, double ridge)
      : units_(architecture.hidden.back()),
        penalty_(ridge * static_cast<double>(samples.rows())),
        tiles_(samples.x, samples.y, samples.rows()),
        network_(architecture),
        weights_(architecture.weight_count()),
        columns_(units_ + 2),
        products_((units_ + 2) * (units_ + 2)) {}

  std::optional<std::vector<double>> solve(std::span<const double> hidden_weights) {
    std::ranges::copy(hidden_weights, weights_.begin());
    columns_.compute(tiles_.count, products_,
                     [&](std::size_t tile, Value* out) HWY_ATTR { write_tile(tile, out); });
    for (std::size_t unit = 1; unit <= units_; ++unit) products_[unit * (units_ + 3)] += penalty_;
    return solve_normal_equations(products_, units_ + 1, 0);
  }

  void evaluate(const Batch& points, Evaluations values) override {
    for (std::size_t i = 0; i < points.count; ++i) {
      const std::optional<std::vector<double>> output = solve(points.point(i));
      values[i] = output ? squared_errors(*output) / static_cast<double>(tiles_.rows) : NAN;
    }
  }

 private:
  // The columns are 1, the last hidden layer and the target.
  HWY_INLINE void write_tile(std::size_t tile, Value* out) {
    constexpr std::size_t kPitch = Products<P>::kPitch;
    network_.pass_hidden(weights_.data(), tiles_.x(tile));
    const std::size_t first_unit = network_.hidden_units() - units_;
    for (std::size_t at = 0; at < Tiles<P>::kRows; at += P::kCount) {
      const P live = P::load(tiles_.live(tile) + at);
      live.store(out + at);
      for (std::size_t unit = 0; unit < units_; ++unit) {
        (live * P::load(network_.unit(first_unit + unit) + at))
            .store(out + (1 + unit) * kPitch + at);
      }
      P::load(tiles_.y(tile) + at).store(out + (1 + units_) * kPitch + at);
    }
  }

  // At the solution b, it is y'y - b'H'y less the penalty, so the rows need no second pass.
  double squared_errors(const std::vector<double>& output) const {
    double squares = products_.back();
    for (std::size_t k = 0; k <= units_; ++k) {
      squares -= output[k] *
                 (products_[k * (units_ + 2) + units_ + 1] + (k > 0 ? penalty_ * output[k] : 0));
    }
    return std::max(squares, 0.0);
  }

  std::size_t units_;
  double penalty_;
  Tiles<P> tiles_;
  Activations<P> network_;
  std::vector<Value> weights_;
  Products<P> columns_;
  std::vector<double> products_;
};

std::vector<double> solve_in_double(const Architecture& architecture,
                                    std::span<const double> hidden_weights, const Samples& samples,
                                    double ridge) {
  return OutputSolver<Pack>(architecture, samples, ridge).solve(hidden_weights).value();
}

std::unique_ptr<Objective> make_float_solver(const Architecture& architecture,
                                             const Samples& samples, double ridge) {
  return std::make_unique<OutputSolver<FloatPack>>(architecture, samples, ridge);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(solve_in_double);
HWY_EXPORT(make_float_solver);

std::vector<double> solve_output_layer(const Architecture& architecture,
                                       std::span<const double> hidden_weights,
                                       const Samples& samples, double ridge) {
  std::vector<double> weights =
      HWY_DYNAMIC_DISPATCH(solve_in_double)(architecture, hidden_weights, samples, ridge);
  weights.insert(weights.begin(), hidden_weights.begin(), hidden_weights.end());
  return weights;
}

std::unique_ptr<Objective> make_melm_fitness(const Architecture& architecture,
                                             const Samples& samples, double ridge) {
  return HWY_DYNAMIC_DISPATCH(make_float_solver)(architecture, samples, ridge);
}

}  // namespace memeplex
#endif
