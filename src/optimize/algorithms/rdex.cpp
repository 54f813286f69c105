#include <algorithm>
#include <array>

#include "optimize/algorithms/differential.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/rdex.cpp"
#include <hwy/foreach_target.h>

#include "optimize/algorithms/lsrtde-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// RDEx (Tao and others 2025), as its program has it: L-SRTDE with a jitter, and late in the run an
// ordered mutation. That program evaluates points that the jitter takes out of the box.
class Rdex final : public Lsrtde {
 public:
  Rdex(const Options& options, const Shape& shape, const Box& box, Key key)
      : Lsrtde(options, shape, box, key),
        jitter_scale_(box.widths(0.1 / 200)),
        memory_f_(memory_cr_.size() + 1, 1),
        jitters_(shape.population + 1, box.dimension) {
    memory_f_.back() = kFixedCell;
  }

 private:
  static constexpr double kFixedCell = 0.9;
  static constexpr double kFirstOrderedShare = 0.7;

  void plan_generation(double u) override {
    Lsrtde::plan_generation(u);
    choose_jitters();
    is_ordered_.assign(members_.size(), 0);
    if (u >= 0.7) choose_ordered(u);
  }

  // 40% of the trials get Cauchy noise. The last row of `jitters_` stays zero, for the others.
  void choose_jitters() {
    random_.uniforms({noise_.data(), members_.size()});
    const std::span<const std::uint32_t> jittered =
        shortlist_.where(0, members_.size(), [&](std::size_t i) { return noise_[i] < 0.4; });
    random_.cauchys({jitters_[0], jittered.size() * jitters_.stride()});
    jitter_of_.assign(members_.size(), jitters_[first_size_]);
    for (std::size_t k = 0; k < jittered.size(); ++k) {
      double* jitter = jitters_[k];
      for (std::size_t j = 0; j < jitters_.stride(); j += kLanes)
        (load(jitter + j) * load(&jitter_scale_[j])).store(jitter + j);
      jitter_of_[jittered[k]] = jitter;
    }
  }

  // Draws other parents, F and CR for the trials that take the ordered mutation.
  void choose_ordered(double u) {
    const std::size_t size = members_.size();
    const auto best =
        static_cast<std::size_t>(std::max(2.0, static_cast<double>(size) * 0.17 * (1 - u / 2)));
    random_.indices({cells_.data(), size}, memory_f_.size());
    random_.normals({noise_.data(), size});
    Uniforms lots(random_);
    undrawn_.clear();
    // One of the first `count`, with a weight of N - rank.
    const auto draw_rank = [&](std::size_t count) {
      for (;;) {
        const std::uint32_t rank = lots.below(count);
        if (lots.below(size) >= rank) return rank;
      }
    };
    for (std::uint32_t i = 0; i < size; ++i) {
      if (lots.next() >= ordered_share_) continue;
      is_ordered_[i] = 1;
      undrawn_.push_back(i);
      pbest_[i] = draw_rank(best);
      r1_[i] = newest_order_[draw_rank(size)];
      do {
        r2_[i] = draw_rank(size);
      } while (r2_[i] == pbest_[i]);
      const double mean_cr = cells_[i] < memory_cr_.size() ? memory_cr_[cells_[i]] : kFixedCell;
      cr_[i] = within(mean_cr + 0.1 * noise_[i], 0, 1);
    }
    Draws draws(random_);
    choose_cauchy_f(draws, undrawn_, memory_f_.data(), 1);
  }

  Batch propose(double progress) override {
    plan_batch(progress);
    const PlainRecipes plain = plain_recipes();
    return breed_batch<true>([&](std::size_t i, std::size_t stride) MEMEPLEX_INLINED {
      TrialRecipe recipe = plain(i, stride);
      recipe.jitter = jitter_of_[i];
      if (is_ordered_[i] != 0) order_parents(i, recipe);
      return recipe;
    });
  }

  // v = x + F (best - x) + F (middle - worst). Only now is it known who holds the place r1.
  HWY_INLINE void order_parents(std::size_t i, TrialRecipe& recipe) const {
    const std::size_t first = top_order_[pbest_[i]];
    const std::size_t third = top_order_[r2_[i]];
    const double a = members_.f[first];
    const double b = newest_.f[r1_[i]];
    const double c = members_.f[third];
    const auto count = [](bool one, bool other) { return (one ? 1U : 0U) + (other ? 1U : 0U); };
    std::array<const double*, 3> parents{};
    parents[count(b < a, c < a)] = members_.x[first];
    parents[count(a <= b, c < b)] = newest_.x[r1_[i]];
    parents[count(a <= c, b <= c)] = members_.x[third];
    recipe.pbest = parents[0];
    recipe.r1 = parents[1];
    recipe.r2 = parents[2];
  }

  void end_generation() override {
    LehmerMean f;
    std::array<double, 2> gained{};  // by the plain mutation, and by the ordered
    for (std::size_t k = 0; k < succeeded_; ++k) {
      f.add(f_[successes_[k]], gain_of(k));
      gained[is_ordered_[successes_[k]]] += finite_gain(gain_of(k));
    }
    ordered_share_ =
        gained[0] > 0 && gained[1] > 0 ? gained[1] / (gained[0] + gained[1]) : kFirstOrderedShare;
    if (succeeded_ > 0) memory_f_[turn_] = f.value_or(1);
    Lsrtde::end_generation();
  }

  void serialize_more(Archive& archive) override {
    Lsrtde::serialize_more(archive);
    serialize_memory_of_f(archive, memory_f_);
    archive.within(ordered_share_, 0, 1);
  }

  Aligned<double> jitter_scale_;
  std::vector<double> memory_f_;
  double ordered_share_ = kFirstOrderedShare;

  // Valid within a generation.
  Points jitters_;
  std::vector<const double*> jitter_of_;
  Shortlist shortlist_;
  std::vector<std::uint32_t> is_ordered_, undrawn_;
};

std::unique_ptr<Optimizer> make_rdex(const Options& options, const Shape& shape, const Box& box,
                                     Key key) {
  return std::make_unique<Rdex>(options, shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_rdex);

OptimizerKind rdex_kind() {
  return {"rdex", "RDEx: L-SRTDE with a jitter and an ordered mutation", success_rate_options(),
          [](const Options& options, const Extent& extent) {
            return success_rate_shape(options, extent, 18);
          },
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_rdex)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
