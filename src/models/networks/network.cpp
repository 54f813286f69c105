#include "models/networks/network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/networks/network.cpp"
#include <hwy/foreach_target.h>

#include "models/networks/forward-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

template <class P>
HWY_INLINE void pass_rows(const Architecture& architecture, std::span<const double> weights,
                          std::span<const double> slopes, const Columns& x,
                          std::span<double> outputs) {
  using Value = typename P::Value;
  constexpr std::size_t kRows = Tiles<P>::kRows;
  const std::vector<Value> own_weights(weights.begin(), weights.end());
  const std::vector<Value> own_slopes(slopes.begin(), slopes.end());
  Aligned<Value> tile(x.size() * kRows);
  Activations<P> network(architecture);
  for (std::size_t row = 0; row < outputs.size(); row += kRows) {
    const std::size_t count = std::min(kRows, outputs.size() - row);
    for (std::size_t i = 0; i < x.size(); ++i) std::copy_n(&x[i][row], count, &tile[i * kRows]);
    network.pass(own_weights.data(), tile.data());
    if (!slopes.empty()) network.add_straight_path(own_slopes.data(), tile.data());
    std::copy_n(network.output(), count, &outputs[row]);
  }
}

void write_outputs(const Architecture& architecture, std::span<const double> weights,
                   std::span<const double> slopes, const Columns& x, std::span<double> outputs) {
  if (slopes.empty()) return pass_rows<Pack>(architecture, weights, slopes, x, outputs);
  pass_rows<FloatPack>(architecture, weights, slopes, x, outputs);
}

class NetworkFitness final : public Objective {
 public:
  NetworkFitness(const Architecture& architecture, const Samples& samples)
      : tiles_(samples.x, samples.y, samples.rows()),
        network_(architecture),
        weights_(architecture.weight_count()) {}

  void evaluate(const Batch& points, Evaluations values) override {
    for (std::size_t i = 0; i < points.count; ++i) {
      std::ranges::copy(points.point(i), weights_.begin());
      values[i] = network_.mean_square_error(weights_.data(), tiles_);
    }
  }

 private:
  Tiles<FloatPack> tiles_;
  Activations<FloatPack> network_;
  std::vector<float> weights_;
};

std::unique_ptr<Objective> make_fitness(const Architecture& architecture, const Samples& samples) {
  return std::make_unique<NetworkFitness>(architecture, samples);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(write_outputs);
HWY_EXPORT(make_fitness);

std::vector<double> network_outputs(const Architecture& architecture,
                                    std::span<const double> weights, const Columns& x,
                                    std::size_t rows, std::span<const double> slopes) {
  std::vector<double> outputs(rows);
  HWY_DYNAMIC_DISPATCH(write_outputs)(architecture, weights, slopes, x, outputs);
  return outputs;
}

std::unique_ptr<Objective> make_network_fitness(const Architecture& architecture,
                                                const Samples& samples) {
  return HWY_DYNAMIC_DISPATCH(make_fitness)(architecture, samples);
}

}  // namespace memeplex
#endif
