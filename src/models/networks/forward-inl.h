// A network's forward pass, in single or double precision. Lanes are rows. Highway includes this
// file once per target.

#if defined(MEMEPLEX_LEARNING_FORWARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_LEARNING_FORWARD_INL_H
#undef MEMEPLEX_LEARNING_FORWARD_INL_H
#else
#define MEMEPLEX_LEARNING_FORWARD_INL_H
#endif

#include <algorithm>
#include <numeric>

#include "models/networks/network.h"
#include "simd/pack_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Rows go through a network this many packs at a time, which hides the latency of each step.
constexpr std::size_t kTilePacks = 4;

// Rows in tiles. A tile holds each input's values in turn, then the targets, then what each row
// counts for: 0 for padding, and by default 1.
template <class P>
struct Tiles {
  using Value = typename P::Value;
  static constexpr std::size_t kRows = kTilePacks * P::kCount;

  Tiles(const Columns& x, std::span<const double> y, std::size_t row_count,
        std::span<const double> row_weights = {})
      : rows(row_count),
        inputs(x.size()),
        count((rows + kRows - 1) / kRows),
        data(count * (inputs + 2) * kRows) {
    for (std::size_t row = 0; row < rows; ++row) {
      Value* cell = &data[row / kRows * (inputs + 2) * kRows + row % kRows];
      for (std::size_t i = 0; i < inputs; ++i) cell[i * kRows] = static_cast<Value>(x[i][row]);
      if (!y.empty()) cell[inputs * kRows] = static_cast<Value>(y[row]);
      cell[(inputs + 1) * kRows] = row_weights.empty() ? 1 : static_cast<Value>(row_weights[row]);
    }
  }

  const Value* x(std::size_t tile) const { return &data[tile * (inputs + 2) * kRows]; }
  const Value* y(std::size_t tile) const { return x(tile) + inputs * kRows; }
  const Value* live(std::size_t tile) const { return y(tile) + kRows; }

  std::size_t rows, inputs, count;
  Aligned<Value> data;
};

// The values of all units on a tile, layer after layer, the output last.
template <class P>
class Activations {
 public:
  using Value = typename P::Value;
  static constexpr std::size_t kRows = Tiles<P>::kRows;

  explicit Activations(const Architecture& architecture)
      : architecture_(architecture),
        hidden_units_(std::accumulate(architecture.hidden.begin(), architecture.hidden.end(),
                                      std::size_t{0})),
        values_((hidden_units_ + 1) * kRows) {}

  HWY_INLINE void pass(const Value* weights, const Value* inputs) {
    const Value* output_weights = pass_hidden(weights, inputs);
    const std::size_t fan_in =
        architecture_.hidden.empty() ? architecture_.inputs : architecture_.hidden.back();
    weigh<1>(output_weights, architecture_.hidden.empty() ? inputs : unit(hidden_units_ - fan_in),
             fan_in, &values_[hidden_units_ * kRows]);
  }

  // Returns the weights that follow the hidden layers'.
  HWY_INLINE const Value* pass_hidden(const Value* weights, const Value* inputs) {
    // As many units at a time as registers allow, so that they share the loads of their inputs.
    constexpr std::size_t kAbreast = kParts == 1 ? 5 : 1;
    std::size_t fan_in = architecture_.inputs;
    Value* out = values_.data();
    for (const std::size_t units : architecture_.hidden) {
      std::size_t unit = 0;
      for (; unit + kAbreast <= units; unit += kAbreast)
        weigh<kAbreast>(weights + unit * (1 + fan_in), inputs, fan_in, out + unit * kRows);
      for (; unit < units; ++unit)
        weigh<1>(weights + unit * (1 + fan_in), inputs, fan_in, out + unit * kRows);
      // Apart from the sums, so that many units' long chains overlap.
      for (Value* at = out; at < out + units * kRows; at += P::kCount) tanh(P::load(at)).store(at);
      weights += units * (1 + fan_in);
      inputs = out;
      out += units * kRows;
      fan_in = units;
    }
    return weights;
  }

  // Adds each input times its slope to the output.
  HWY_INLINE void add_straight_path(const Value* slopes, const Value* inputs) {
    Value* out = &values_[hidden_units_ * kRows];
    P sums[kTilePacks];
    for (std::size_t k = 0; k < kTilePacks; ++k) sums[k] = P::load(out + k * P::kCount);
    for (std::size_t i = 0; i < architecture_.inputs; ++i) {
      for (std::size_t k = 0; k < kTilePacks; ++k)
        sums[k] = fma(slopes[i], P::load(inputs + i * kRows + k * P::kCount), sums[k]);
    }
    for (std::size_t k = 0; k < kTilePacks; ++k) sums[k].store(out + k * P::kCount);
  }

  std::size_t hidden_units() const { return hidden_units_; }
  const Value* unit(std::size_t index) const { return &values_[index * kRows]; }
  const Value* output() const { return unit(hidden_units_); }

  HWY_INLINE double mean_square_error(const Value* weights, const Tiles<P>& tiles) {
    // Single precision would lose a long sum's last terms.
    constexpr std::size_t kTilesPerSum = 64;
    double total = 0;
    for (std::size_t first = 0; first < tiles.count; first += kTilesPerSum) {
      P squares = Value{0};
      for (std::size_t tile = first; tile < std::min(tiles.count, first + kTilesPerSum); ++tile) {
        pass(weights, tiles.x(tile));
        for (std::size_t at = 0; at < kRows; at += P::kCount) {
          const P error = (P::load(tiles.y(tile) + at) - P::load(output() + at)) *
                          P::load(tiles.live(tile) + at);
          squares = fma(error, error, squares);
        }
      }
      total += sum(squares);
    }
    return total / static_cast<double>(tiles.rows);
  }

 private:
  template <std::size_t kUnits>
  static HWY_INLINE void weigh(const Value* weights, const Value* inputs, std::size_t fan_in,
                               Value* out) {
    P sums[kUnits][kTilePacks];
    for (std::size_t u = 0; u < kUnits; ++u) {
      for (P& one : sums[u]) one = weights[u * (1 + fan_in)];
    }
    for (std::size_t i = 0; i < fan_in; ++i) {
      for (std::size_t u = 0; u < kUnits; ++u) {
        const P weight = weights[u * (1 + fan_in) + 1 + i];
        for (std::size_t k = 0; k < kTilePacks; ++k)
          sums[u][k] = fma(weight, P::load(inputs + i * kRows + k * P::kCount), sums[u][k]);
      }
    }
    for (std::size_t u = 0; u < kUnits; ++u) {
      for (std::size_t k = 0; k < kTilePacks; ++k)
        sums[u][k].store(out + u * kRows + k * P::kCount);
    }
  }

  Architecture architecture_;
  std::size_t hidden_units_;
  Aligned<Value> values_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
