#include "models/networks/network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/networks/network_errors.cpp"
#include <hwy/foreach_target.h>

#include "models/networks/products-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Backpropagation fills the Jacobian for a block of rows, whose products are then added up.
class BlockedErrors final : public NetworkErrors {
 public:
  BlockedErrors(const Architecture& architecture, const Samples& samples)
      : architecture_(architecture),
        columns_(architecture.weight_count() + 1),
        tiles_(samples.x, samples.y, samples.rows()),
        network_(architecture),
        products_(columns_) {}

  double mean_square(std::span<const double> weights) override {
    return network_.mean_square_error(weights.data(), tiles_);
  }

  void normal_equations(std::span<const double> weights, std::span<double> products) override {
    products_.compute(tiles_.count, products, [&](std::size_t tile, double* jacobian) HWY_ATTR {
      differentiate(weights.data(), tile, jacobian);
    });
  }

 private:
  static constexpr std::size_t kRows = Tiles<Pack>::kRows;
  static constexpr std::size_t kPitch = Products<Pack>::kPitch;

  // A bias's column holds the derivative of the output by its unit's sum, from which the unit's
  // other columns and the layer below follow.
  HWY_INLINE void differentiate(const double* weights, std::size_t tile, double* jacobian) {
    network_.pass(weights, tiles_.x(tile));
    const auto column = [&](std::size_t index) { return jacobian + index * kPitch; };
    const std::vector<std::size_t>& hidden = architecture_.hidden;
    std::size_t end = columns_ - 1;
    std::size_t first_unit = network_.hidden_units();
    for (std::size_t layer = hidden.size() + 1; layer-- > 0;) {
      const std::size_t units = layer == hidden.size() ? 1 : hidden[layer];
      const std::size_t fan_in = layer == 0 ? architecture_.inputs : hidden[layer - 1];
      const std::size_t first = end - units * (1 + fan_in);
      const double* inputs = layer == 0 ? tiles_.x(tile) : network_.unit(first_unit - fan_in);
      const std::size_t above = layer + 1 >= hidden.size() ? 1 : hidden[layer + 1];
      for (std::size_t unit = 0; unit < units; ++unit) {
        double* bias = column(first + unit * (1 + fan_in));
        for (std::size_t at = 0; at < kRows; at += kLanes) {
          Pack slope = load(tiles_.live(tile) + at);
          if (layer < hidden.size()) {
            slope = 0.0;
            for (std::size_t k = end; k < end + above * (1 + units); k += 1 + units) {
              slope = fma(weights[k + 1 + unit], load(column(k) + at), slope);
            }
            const Pack value = load(network_.unit(first_unit + unit) + at);
            slope = slope * fnma(value, value, 1.0);
          }
          slope.store(bias + at);
          for (std::size_t i = 0; i < fan_in; ++i)
            (slope * load(inputs + i * kRows + at)).store(bias + (1 + i) * kPitch + at);
        }
      }
      end = first;
      if (layer > 0) first_unit -= fan_in;
    }
    for (std::size_t at = 0; at < kRows; at += kLanes) {
      ((load(tiles_.y(tile) + at) - load(network_.output() + at)) * load(tiles_.live(tile) + at))
          .store(column(columns_ - 1) + at);
    }
  }

  Architecture architecture_;
  std::size_t columns_;
  Tiles<Pack> tiles_;
  Activations<Pack> network_;
  Products<Pack> products_;
};

std::unique_ptr<NetworkErrors> make_errors(const Architecture& architecture,
                                           const Samples& samples) {
  return std::make_unique<BlockedErrors>(architecture, samples);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_errors);

std::unique_ptr<NetworkErrors> make_network_errors(const Architecture& architecture,
                                                   const Samples& samples) {
  return HWY_DYNAMIC_DISPATCH(make_errors)(architecture, samples);
}

}  // namespace memeplex
#endif
