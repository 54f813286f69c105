#include <algorithm>
#include <array>
#include <bit>

#include "optimize/optimizer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/sce.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/centroid-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Shuffled complex evolution, SCE-UA (Duan, Sorooshian and Gupta 1992), as Duan's program has it.
// An iteration is one shuffle, and as many simplex steps of each complex as that has points.
//
// Each complex has its own stream, so complexes are independent until the next shuffle. They
// advance in lock step, up to three batches to a step.
class Sce final : public Optimizer {
 public:
  Sce(const Shape& shape, const Box& box, Key key)
      : Optimizer(shape.population, box, key),
        points_(shape.population / shape.groups),
        vertices_(std::min(box.dimension + 1, (points_ + 1) / 2)),
        words_((points_ + kBits - 1) / kBits),
        own_(shape.groups, 1, 0),
        before_shuffle_(members_),
        centroids_(shape.groups, box.dimension),
        candidates_(shape.groups, box.dimension) {
    clamps_ = true;
    for (std::size_t c = 0; c < shape.groups; ++c) {
      complexes_.push_back({Random(key.with(c)), c * points_, std::vector<std::uint32_t>(points_),
                            std::vector<std::uint64_t>(kLanes * words_)});
    }
  }

  void advance_only(Block groups) override { own_ = groups; }

  void serialize_groups(Archive& archive, Block groups) override {
    for (std::size_t c = groups.first; c < groups.end(); ++c) {
      archive(complexes_[c].stream);
      archive.array(members_.x[complexes_[c].first], points_ * members_.x.stride());
      archive.array(&members_.f[complexes_[c].first], points_);
    }
  }

 private:
  static constexpr std::size_t kBits = 64;
  enum Stage { kReflect, kContract, kReplace };

  struct Complex {
    Random stream;
    std::size_t first;                     // its members lie together
    std::vector<std::uint32_t> ranked;     // its members, best first
    std::vector<std::uint64_t> simplexes;  // those of eight steps, with a bit for each rank
    std::size_t worst = 0;                 // the rank of the simplex's worst vertex
  };

  Batch propose(double /*progress*/) override {
    if (stage_ == kReflect) begin_step();
    for (std::size_t k = 0; k < trying_.size(); ++k) {
      Complex& complex = complexes_[trying_[k]];
      if (stage_ == kReplace || !move_worst(complex, centroids_[trying_[k]], candidates_[k]))
        Draws(complex.stream).point_in(box_, candidates_[k]);
    }
    return candidates_.batch().slice(0, trying_.size());
  }

  void begin_step() {
    if (step_ == 0) shuffle();
    for (std::size_t c = own_.first; c < own_.end(); ++c) {
      if (step_ % kLanes == 0) draw_simplexes(complexes_[c]);
      find_worst_and_centroid(complexes_[c], centroids_[c]);
      trying_.push_back(static_cast<std::uint32_t>(c));
    }
  }

  void shuffle() {
    const std::span<const std::uint32_t> order = ranking_.order(members_.f);
    std::swap(members_, before_shuffle_);
    for (std::size_t c = own_.first; c < own_.end(); ++c) {
      for (std::size_t rank = 0; rank < points_; ++rank) {
        const std::size_t from = order[c + rank * complexes_.size()];
        const std::size_t to = complexes_[c].first + rank;
        copy_row(before_shuffle_.x[from], members_.x[to], members_.x.stride());
        members_.f[to] = before_shuffle_.f[from];
        complexes_[c].ranked[rank] = static_cast<std::uint32_t>(to);
      }
    }
  }

  // Each lane takes the best point, and distinct others with a weight of m - rank. That is the
  // distribution of the lesser of two uniform ranks, one below m and one up to it.
  HWY_FLATTEN void draw_simplexes(Complex& complex) const {
    const Pack m = static_cast<double>(points_);
    const Pack one_more = m + 1.0;
    Draws draws(complex.stream);
    const auto draw_ranks = [&]() HWY_ATTR {
      const auto [r1, r2] = draws.uniform_pair();
      return floor(min(r1 * m, r2 * one_more));
    };
    if (words_ == 1) {
      take_in_registers(draw_ranks).store(complex.simplexes.data());
    } else {
      take_in_memory(draw_ranks, complex.simplexes);
    }
  }

  template <class DrawRanks>
  HWY_INLINE Words take_in_registers(DrawRanks draw_ranks) const {
    // A lane goes on drawing when it is complete, so that no draw waits for the count of the last.
    Words drawn = 1;
    Pack taken = from_words(drawn);
    Pack missing = static_cast<double>(vertices_ - 1);
    while (!all_true(missing <= 0.0)) {
      const Words ranks = to_words(draw_ranks() + kRounder) & (kBits - 1);
      const Mask is_open = 0.0 < missing;
      for (std::size_t p = 0; p < kParts; ++p) {
        const auto bit = hn::Shl(hn::Set(WordTag(), 1), ranks.part[p]);
        const auto is_repeat = hn::RebindMask(RealTag(), hn::TestBit(drawn.part[p], bit));
        drawn.part[p] = hn::Or(drawn.part[p], bit);
        missing.part[p] =
            hn::Sub(missing.part[p], hn::IfThenZeroElse(is_repeat, hn::Set(RealTag(), 1)));
      }
      taken = select(is_open, from_words(drawn), taken);
    }
    return to_words(taken);
  }

  template <class DrawRanks>
  HWY_INLINE void take_in_memory(DrawRanks draw_ranks, std::span<std::uint64_t> taken) const {
    std::ranges::fill(taken, 0);
    std::array<std::uint32_t, kLanes> ranks{};
    std::array<std::size_t, kLanes> counts{};
    for (;; store_indices(draw_ranks(), ranks.data())) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        std::uint64_t& word = taken[lane * words_ + ranks[lane] / kBits];
        const std::uint64_t takes =
            counts[lane] < vertices_ ? ~word >> (ranks[lane] % kBits) & 1 : 0;
        word |= takes << (ranks[lane] % kBits);
        counts[lane] += takes;
      }
      if (std::ranges::min(counts) == vertices_) return;
    }
  }

  // The centroid is that of the other vertices.
  HWY_FLATTEN void find_worst_and_centroid(Complex& complex, double* centroid) {
    std::uint64_t* simplex = &complex.simplexes[step_ % kLanes * words_];
    std::size_t last = words_ - 1;
    while (simplex[last] == 0) --last;
    complex.worst = kBits * last + std::bit_width(simplex[last]) - 1;
    simplex[last] ^= std::bit_floor(simplex[last]);
    const double* rows = members_.x[0];
    with_stride(members_.x.stride(), [&](auto stride) HWY_ATTR {
      const auto each_vertex = [&](auto visit) MEMEPLEX_INLINED {
        for (std::size_t word = 0; word <= last; ++word) {
          const std::uint32_t* ranked = &complex.ranked[kBits * word];
          for (std::uint64_t bits = simplex[word]; bits != 0; bits &= bits - 1)
            visit(rows + ranked[std::countr_zero(bits)] * stride);
        }
      };
      mean_of(each_vertex, vertices_ - 1, stride, centroid);
    });
  }

  // Reflects the worst vertex in the centroid, or moves it halfway there. False if it leaves the
  // box.
  bool move_worst(const Complex& complex, const double* centroid, double* candidate) const {
    const Pack reach = stage_ == kReflect ? 1 : -0.5;
    const double* worst = members_.x[complex.ranked[complex.worst]];
    const double* lows = box_.low.data();
    const double* highs = box_.high.data();
    const std::size_t stride = candidates_.stride();
    std::size_t within = 0;
    for (std::size_t j = 0; j < stride; j += kLanes) {
      const Pack low = load(lows + j);
      const Pack high = load(highs + j);
      // Rounding must not take a coordinate whose bounds are equal out of them.
      const Pack c = clamp(load(centroid + j), low, high);
      const Pack x = fma(reach, c - load(worst + j), c);
      x.store(candidate + j);
      within += count_true(clamp(x, low, high) == x);
    }
    return within == stride;
  }

  bool accept(std::span<const double> values) override {
    std::size_t left = 0;
    for (std::size_t k = 0; k < values.size(); ++k) {
      Complex& complex = complexes_[trying_[k]];
      if (stage_ == kReplace || values[k] <= members_.f[complex.ranked[complex.worst]]) {
        replace_worst(complex, candidates_[k], values[k]);
      } else {
        trying_[left++] = trying_[k];
      }
    }
    trying_.resize(left);
    // Empty batches are needed only to keep step with other ranks.
    const bool is_over = stage_ == kReplace || (left == 0 && own_.count == complexes_.size());
    stage_ = is_over ? kReflect : static_cast<Stage>(stage_ + 1);
    if (!is_over || ++step_ < points_) return false;
    step_ = 0;
    return true;
  }

  void replace_worst(Complex& complex, const double* point, double value) {
    std::uint32_t* ranked = complex.ranked.data();
    const std::size_t from = complex.worst;
    const std::uint32_t member = ranked[from];
    const double* values = &members_.f[complex.first];
    std::size_t to = 0;
    std::size_t k = 0;
    for (; k + kLanes <= points_; k += kLanes) to += count_true(load(values + k) < value);
    for (; k < points_; ++k) to += values[k] < value ? 1 : 0;
    if (to > from) {
      --to;
      std::copy(ranked + from + 1, ranked + to + 1, ranked + from);
    } else {
      std::copy_backward(ranked + to, ranked + from, ranked + from + 1);
    }
    ranked[to] = member;
    copy_row(point, members_.x[member], candidates_.stride());
    members_.f[member] = value;
  }

  void serialize_more(Archive& archive) override {
    for (Complex& complex : complexes_) archive(complex.stream);
  }

  std::size_t points_, vertices_;  // of a complex, and of a simplex
  std::size_t words_;              // that hold a bit for each of those points
  std::vector<Complex> complexes_;
  Block own_;

  // Valid within an iteration.
  std::size_t step_ = 0;
  Stage stage_ = kReflect;
  Ranking ranking_;
  Population before_shuffle_;
  std::vector<std::uint32_t> trying_;  // the complexes whose worst vertex has yet to move
  Points centroids_, candidates_;
};

std::unique_ptr<Optimizer> make_sce(const Options& /*options*/, const Shape& shape, const Box& box,
                                    Key key) {
  return std::make_unique<Sce>(shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {
namespace {

Shape complexes_shape(const Options& options, const Extent& extent) {
  const std::uint64_t complexes = options.whole("complexes");
  const std::uint64_t points =
      options.has("points") ? options.whole("points") : 2 * extent.dimension + 1;
  if (complexes * points > kMostIndividuals) {
    options.all().refuse(
        "{} complexes of {} points are more than the limit of {} points; give fewer complexes or "
        "points",
        complexes, points, kMostIndividuals);
  }
  return {complexes * points, complexes, 3 * complexes * points};
}

}  // namespace

HWY_EXPORT(make_sce);

OptimizerKind sce_kind() {
  return {"sce",
          "shuffled complex evolution, SCE-UA",
          {Option::whole("complexes", "5", 1, kMostIndividuals, "groups that search on their own"),
           Option::whole("points", Option::kAbsent, 3, kMostIndividuals,
                         "points in each complex; else twice the dimension, and one")},
          complexes_shape,
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_sce)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
