#include "models/ensemble/member.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/ensemble/huber_loss.cpp"
#include <hwy/foreach_target.h>

#include "models/networks/forward-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

class HuberLoss {
 public:
  HuberLoss(const Samples& samples, std::span<const double> row_weights, std::size_t units,
            double huber)
      : tiles_(samples.x, samples.y, samples.rows(), row_weights),
        network_({samples.x.size(), {units}}),
        units_(units),
        huber_(static_cast<float>(huber)) {}

  double evaluate(std::span<const double> point, std::span<double> gradient) {
    weights_.assign(point.begin(), point.end());
    sums_.assign(point.size() * kCount, 0);
    FloatPack loss = 0.0F;
    for (std::size_t tile = 0; tile < tiles_.count; ++tile) loss = add_tile(tile, loss);
    const auto rows = static_cast<double>(tiles_.rows);
    for (std::size_t w = 0; w < point.size(); ++w)
      gradient[w] = sum(FloatPack::load(&sums_[w * kCount])) / rows;
    return sum(loss) / rows;
  }

 private:
  static constexpr std::size_t kCount = FloatPack::kCount;
  static constexpr std::size_t kRows = Tiles<FloatPack>::kRows;
  using Signal = FloatPack[kTilePacks];  // the derivative of each row's loss by a unit's sum

  HWY_INLINE FloatPack add_tile(std::size_t tile, FloatPack loss) {
    const float* x = tiles_.x(tile);
    const std::size_t inputs = tiles_.inputs;
    const std::size_t bias = units_ * (1 + inputs);
    const std::size_t first_slope = bias + 1 + units_;
    network_.pass(weights_.data(), x);
    network_.add_straight_path(&weights_[first_slope], x);
    Signal pull;
    for (std::size_t k = 0; k < kTilePacks; ++k) {
      const FloatPack error = FloatPack::load(network_.output() + k * kCount) -
                              FloatPack::load(tiles_.y(tile) + k * kCount);
      const FloatPack held = min(max(error, -huber_), huber_);
      pull[k] = held * FloatPack::load(tiles_.live(tile) + k * kCount);
      loss = fma(pull[k], fma(held, -0.5F, error), loss);
    }
    add_products(pull, ones_.data(), 1, bias);
    add_products(pull, network_.unit(0), units_, bias + 1);
    add_products(pull, x, inputs, first_slope);
    for (std::size_t unit = 0; unit < units_; ++unit) {
      Signal back;
      const float weight = weights_[bias + 1 + unit];
      for (std::size_t k = 0; k < kTilePacks; ++k) {
        const FloatPack value = FloatPack::load(network_.unit(unit) + k * kCount);
        back[k] = pull[k] * fma(value * value, -weight, weight);
      }
      add_products(back, ones_.data(), 1, unit * (1 + inputs));
      add_products(back, x, inputs, unit * (1 + inputs) + 1);
    }
    return loss;
  }

  HWY_INLINE void add_products(const Signal& signal, const float* values, std::size_t count,
                               std::size_t first_weight) {
    float* total = sums_.data() + first_weight * kCount;
    for (std::size_t i = 0; i < count; ++i, total += kCount) {
      FloatPack so_far = FloatPack::load(total);
      for (std::size_t k = 0; k < kTilePacks; ++k)
        so_far = fma(signal[k], FloatPack::load(values + i * kRows + k * kCount), so_far);
      so_far.store(total);
    }
  }

  Tiles<FloatPack> tiles_;
  Activations<FloatPack> network_;
  std::size_t units_;
  float huber_;
  Aligned<float> ones_ = Aligned<float>(kRows, 1);  // the input of a bias
  std::vector<float> weights_;
  Aligned<float> sums_;  // a pack for each weight
};

Smooth huber_loss_of(const Samples& samples, std::span<const double> row_weights, std::size_t units,
                     double huber) {
  return std::bind_front(&HuberLoss::evaluate,
                         std::make_shared<HuberLoss>(samples, row_weights, units, huber));
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(huber_loss_of);

Smooth make_huber_loss(const Samples& samples, std::span<const double> row_weights,
                       std::size_t units, double huber) {
  return HWY_DYNAMIC_DISPATCH(huber_loss_of)(samples, row_weights, units, huber);
}

}  // namespace memeplex
#endif
