// The suites evaluate eight points at once, one to a lane. A formula then reads as if for one
// point, a rotation wastes no lane at any dimension, and no value depends on the rest of its batch.
// Highway includes this file once per target.

#if defined(MEMEPLEX_PROBLEMS_EIGHT_POINTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MEMEPLEX_PROBLEMS_EIGHT_POINTS_INL_H
#undef MEMEPLEX_PROBLEMS_EIGHT_POINTS_INL_H
#else
#define MEMEPLEX_PROBLEMS_EIGHT_POINTS_INL_H
#endif

#include <algorithm>

#include "optimize/objective.h"
#include "problems/suites/matrix.h"
#include "simd/matrix_product-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// A view of eight points, with one pack for each coordinate.
struct Coordinates {
  HWY_INLINE Pack operator[](std::size_t i) const { return load(data + i * kLanes); }
  HWY_INLINE void set(std::size_t i, const Pack& value) const { value.store(data + i * kLanes); }
  Coordinates part(std::size_t first, std::size_t count) const {
    return {data + first * kLanes, count};
  }
  double dimension() const { return static_cast<double>(size); }

  // Sets each coordinate to `value(i)`.
  template <class Value>
  HWY_INLINE Coordinates fill(Value value) const {
    const Coordinates self = *this;  // a copy that stores cannot alias
    for (std::size_t i = 0; i < self.size; ++i) self.set(i, value(i));
    return self;
  }

  // Sets them to `matrix` times `x`, which lies elsewhere.
  HWY_NOINLINE Coordinates product(const Matrix& matrix, Coordinates x) const {
    const Coordinates result{data, matrix.rows()};
    MatrixProduct{matrix.data(), 1, matrix.rows(), x.data, kLanes, matrix.columns()}.each_row(
        0, result.size, [result](std::size_t i, const Pack& sum) HWY_ATTR { result.set(i, sum); });
    return result;
  }

  double* data;
  std::size_t size;
};

// The sum of `term(i)` for i below `count`.
template <class Term>
HWY_INLINE Pack sum_over(std::size_t count, Term term) {
  Pack total = 0.0;
  for (std::size_t i = 0; i < count; ++i) total = total + term(i);
  return total;
}

class EightPointObjective : public Objective {
 public:
  void evaluate(const Batch& points, Evaluations values) final {
    const Coordinates x{room_.data(), points.dimension};
    for (std::size_t first = 0; first < points.count; first += kLanes) {
      const std::size_t count = std::min(kLanes, points.count - first);
      gather(points.slice(first, count), x);
      if (count == kLanes) {
        evaluate_eight(x, &values[first]);
      } else {
        double eight[kLanes];
        evaluate_eight(x, eight);
        std::copy_n(eight, count, &values[first]);
      }
    }
  }

 protected:
  // There is room for the points, and twice for `most_coordinates` besides.
  explicit EightPointObjective(std::size_t most_coordinates)
      : part_(padded(most_coordinates) * kLanes), room_(3 * part_) {}

  virtual void evaluate_eight(Coordinates x, double* values) = 0;
  Coordinates scratch(std::size_t which, std::size_t size) {
    return {&room_[(1 + which) * part_], size};
  }

 private:
  // Swaps bit `kBit` of a lane's number with that of its pack's.
  template <std::size_t kBit>
  static HWY_INLINE void exchange(Pack* packs) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kLanes; ++i) {
      if ((i & kBit) == 0) exchange_lanes<kBit>(packs[i], packs[i + kBit]);
    }
  }

  // Spare lanes repeat the last point.
  static HWY_INLINE void gather(const Batch& points, Coordinates x) {
    const double* rows[kLanes];
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      rows[lane] = points[std::min(lane, points.count - 1)];
    for (std::size_t j = 0; j < x.size; j += kLanes) {
      Pack packs[kLanes];
      for (std::size_t lane = 0; lane < kLanes; ++lane) packs[lane] = load(rows[lane] + j);
      exchange<4>(packs);
      exchange<2>(packs);
      exchange<1>(packs);
      for (std::size_t i = 0; i < kLanes; ++i) x.set(j + i, packs[i]);
    }
  }

  // Trades the lanes of `low` that have `kBit` for those of `high` that do not.
  template <std::size_t kBit>
  static HWY_INLINE void exchange_lanes(Pack& low, Pack& high) {
    for (std::size_t p = 0; p < kParts; ++p) {
      if constexpr (kBit >= kWidth) {
        if ((p & (kBit / kWidth)) != 0) std::swap(low.part[p], high.part[p ^ (kBit / kWidth)]);
      } else {
#if HWY_TARGET != HWY_SCALAR
        const auto a = low.part[p];
        const auto b = high.part[p];
        if constexpr (kBit == 1) {
          low.part[p] = hn::InterleaveLower(RealTag(), a, b);
          high.part[p] = hn::InterleaveUpper(RealTag(), a, b);
        } else if constexpr (2 * kBit == kWidth) {
          low.part[p] = hn::ConcatLowerLower(RealTag(), b, a);
          high.part[p] = hn::ConcatUpperUpper(RealTag(), b, a);
        } else {
          low.part[p] = hn::OddEvenBlocks(hn::SwapAdjacentBlocks(b), a);
          high.part[p] = hn::OddEvenBlocks(b, hn::SwapAdjacentBlocks(a));
        }
#endif
      }
    }
  }

  std::size_t part_;
  Aligned<double> room_;
};

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
