#include <algorithm>

#include "optimize/optimizer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/ga.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack_math-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// A generational, real-coded genetic algorithm: tournaments of two, blend crossover (Eshelman and
// Schaffer 1993), Gaussian mutation that narrows over the run, and the best individual kept.
class Ga final : public Optimizer {
 public:
  Ga(const Options& options, const Box& box, Key key)
      : Optimizer(options.whole("population"), box, key),
        crossover_(options.number("crossover")),
        alpha_(options.number("alpha")),
        mutation_rate_(options.number("mutations") / static_cast<double>(box.dimension)),
        mutation_width_(box.widths(options.number("mutation_width"))),
        children_(members_.size(), box.dimension),
        entrants_(4 * members_.size()),
        chances_(members_.size()),
        gaps_(std::min<std::size_t>(padded(members_.size()), 64)),
        noise_(gaps_.size()) {}

 private:
  Batch propose(double progress) override {
    choose_parents();
    cross();
    if (1 - mutation_rate_ < 1) mutate((1 - progress) * (1 - progress));
    return children_.x.batch();
  }

  // Leaves child i's parents at 2i and 2i + 1. A child that is not crossed has one parent twice.
  void choose_parents() {
    random_.indices(entrants_, members_.size());
    random_.uniforms(chances_);
    const double* f = members_.f.data();
    std::uint32_t* entrants = entrants_.data();
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const std::uint32_t* four = entrants + 4 * i;
      const std::uint32_t winners[] = {four[f[four[1]] < f[four[0]] ? 1 : 0],
                                       four[f[four[3]] < f[four[2]] ? 3 : 2]};
      entrants[2 * i] = winners[0];
      entrants[2 * i + 1] = winners[chances_[i] < crossover_ ? 1 : 0];
    }
  }

  // Each gene is uniform between its parents', widened by alpha at either end.
  void cross() {
    const Pack start = -alpha_;
    const Pack span = 1 + 2 * alpha_;
    const std::size_t stride = members_.x.stride();
    Draws draws(random_);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const double* a = members_.x[entrants_[2 * i]];
      const double* b = members_.x[entrants_[2 * i + 1]];
      double* child = children_.x[i];
      draws.along(stride, [&](std::size_t j, const Pack& r) HWY_ATTR {
        fma(fma(span, r, start), load(b + j) - load(a + j), load(a + j)).store(child + j);
      });
    }
  }

  // Jumps from one mutated gene to the next by geometric gaps, which is the same as tossing a coin
  // for every gene.
  void mutate(double narrowing) {
    const double mean_gap = mutation_rate_ < 1 ? -1 / log(Pack(1 - mutation_rate_)).first() : 0;
    const auto dimension = static_cast<std::int64_t>(box_.dimension);
    const std::int64_t genes = dimension * static_cast<std::int64_t>(children_.size());
    const double per_child = 1 / static_cast<double>(dimension);
    for (std::int64_t gene = -1;;) {
      random_.exponentials(gaps_);
      random_.normals(noise_);
      for (std::size_t k = 0; k < gaps_.size(); ++k) {
        gene += 1 + static_cast<std::int64_t>(gaps_[k] * mean_gap);
        if (gene >= genes) return;
        const auto child = static_cast<std::int64_t>((static_cast<double>(gene) + 0.5) * per_child);
        const std::int64_t j = gene - child * dimension;
        children_.x[child][j] += narrowing * mutation_width_[j] * noise_[k];
      }
    }
  }

  bool accept(std::span<const double> values) override {
    std::ranges::copy(values, children_.f.begin());
    const std::size_t elite = members_.best();
    if (members_.f[elite] < children_.f[children_.best()]) {
      children_.set(children_.worst(), members_.x.point(elite), members_.f[elite]);
    }
    std::swap(members_, children_);
    return true;
  }

  double crossover_, alpha_, mutation_rate_;
  Aligned<double> mutation_width_;
  Population children_;
  std::vector<std::uint32_t> entrants_;
  std::vector<double> chances_, gaps_, noise_;
};

std::unique_ptr<Optimizer> make_ga(const Options& options, const Box& box, Key key) {
  return std::make_unique<Ga>(options, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_ga);

OptimizerKind ga_kind() {
  return {"ga",
          "real-coded genetic algorithm",
          {population_option(2),
           Option::number("crossover", "0.9", 0, 1, "chance that a child has two parents"),
           Option::number("alpha", "0.5", 0, 10, "how far a blend reaches past the parents"),
           Option::number("mutations", "1", 0, 1e6, "mean number of a child's genes that mutate"),
           Option::number("mutation_width", "0.1", 0, 10,
                          "first standard deviation of a mutation, as a share of the range")},
          generational_shape,
          [](const Options& options, const Shape&, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_ga)(options, box, key);
          }};
}

}  // namespace memeplex
#endif
