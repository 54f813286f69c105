#include <algorithm>
#include <cfloat>
#include <numeric>

#include "optimize/algorithms/picks.h"
#include "optimize/optimizer.h"
#include "simd/box_moves.h"

namespace memeplex {
namespace {

// The artificial bee colony (Karaboga and Basturk 2007). Its members are the food sources. A visit
// changes one coordinate of a source, and is kept at once if it is better. Visits are evaluated
// together until one needs the outcome of another.
class BeeColony final : public Optimizer {
 public:
  BeeColony(const Options& options, const Shape& shape, const Box& box, Key key)
      : Optimizer(shape.population, box, key),
        limit_(options.has("limit") ? options.whole("limit") : shape.population * box.dimension),
        failures_(shape.population),
        sources_(shape.population),
        partners_(shape.population),
        coordinates_(shape.population),
        changing_(shape.population, kNone),
        lots_(shape.population),
        chances_(shape.population),
        trials_(shape.population, box.dimension) {}

 private:
  enum Phase { kEmployed, kOnlookers, kScout };
  static constexpr std::uint32_t kNone = UINT32_MAX;

  Batch propose(double /*progress*/) override {
    if (phase_ == kScout) {
      scatter(trials_.batch().slice(0, 1), box_, random_);
      return trials_.batch().slice(0, 1);
    }
    if (first_ == 0) plan_visits();
    std::size_t visit = first_;
    for (; visit < sources_.size(); ++visit) {
      const std::uint32_t source = sources_[visit];
      const std::size_t partner = skipping(partners_[visit], source);
      const std::uint32_t j = coordinates_[visit];
      if (changing_[source] != kNone || changing_[partner] == j) break;
      changing_[source] = j;
      const double* x = members_.x[source];
      double* trial = trials_[visit - first_];
      std::copy_n(x, trials_.stride(), trial);
      trial[j] = x[j] + (2 * lots_[visit] - 1) * (x[j] - members_.x[partner][j]);
    }
    return trials_.batch().slice(0, visit - first_);
  }

  void plan_visits() {
    if (phase_ == kEmployed) {
      std::iota(sources_.begin(), sources_.end(), 0);
    } else {
      send_onlookers();
    }
    random_.indices(partners_, members_.size() - 1);
    random_.indices(coordinates_, box_.dimension);
    random_.uniforms(lots_);
  }

  // They go round the sources, and stop at each with a chance that rises with its fitness.
  void send_onlookers() {
    const auto fitness = [](double f) { return f < 0 ? 1 - f : 1 / (1 + f); };
    const double scale = 0.9 / std::max(fitness(members_.f[members_.best()]), DBL_MIN);
    for (std::size_t i = 0; i < members_.size(); ++i)
      chances_[i] = 0.1 + scale * fitness(members_.f[i]);
    for (auto next = sources_.begin(); next != sources_.end();) {
      random_.uniforms(lots_);
      const std::span<const std::uint32_t> stops = shortlist_.where(
          0, members_.size(), [&](std::size_t i) { return lots_[i] < chances_[i]; });
      next = std::copy_n(stops.begin(), std::min(std::ssize(stops), sources_.end() - next), next);
    }
  }

  bool accept(std::span<const double> values) override {
    if (phase_ == kScout) {
      settle(exhausted_, 0, values[0]);
      phase_ = kEmployed;
      return true;
    }
    const std::uint32_t* sources = &sources_[first_];
    for (std::size_t k = 0; k < values.size(); ++k) {
      changing_[sources[k]] = kNone;
      ++failures_[sources[k]];
    }
    const auto improved = [&](std::size_t k) { return values[k] < members_.f[sources[k]]; };
    for (const std::size_t k : shortlist_.where(0, values.size(), improved))
      settle(sources[k], k, values[k]);
    first_ += values.size();
    return first_ == sources_.size() && end_phase();
  }

  void settle(std::size_t source, std::size_t trial, double value) {
    members_.set(source, trials_.point(trial), value);
    failures_[source] = 0;
  }

  // Returns whether the cycle is over.
  bool end_phase() {
    first_ = 0;
    if (phase_ == kEmployed) {
      phase_ = kOnlookers;
    } else {
      exhausted_ = std::ranges::max_element(failures_) - failures_.begin();
      phase_ = failures_[exhausted_] > limit_ ? kScout : kEmployed;
    }
    return phase_ == kEmployed;
  }

  void admitted(std::size_t member) override { failures_[member] = 0; }
  void serialize_more(Archive& archive) override { archive.same_length(failures_); }

  std::uint64_t limit_;
  std::vector<std::uint64_t> failures_;

  // Valid within a cycle.
  Phase phase_ = kEmployed;
  std::size_t first_ = 0;  // the first visit of the batch
  std::size_t exhausted_ = 0;
  std::vector<std::uint32_t> sources_, partners_, coordinates_;  // of each visit
  std::vector<std::uint32_t> changing_;  // for each source, the coordinate that the batch tries
  std::vector<double> lots_, chances_;
  Points trials_;
  Shortlist shortlist_;
};

}  // namespace

OptimizerKind abc_kind() {
  return {"abc",
          "artificial bee colony",
          {Option::whole("population", "25", 2, kMostIndividuals,
                         "food sources on each island; the colony is twice as large"),
           Option::whole(
               "limit", Option::kAbsent, 1, 1'000'000'000'000,
               "failed visits before a source is abandoned; else population times dimension")},
          [](const Options& options, const Extent&) {
            const std::uint64_t sources = options.whole("population");
            return Shape{.population = sources,
                         .most_evaluations = 2 * sources + 1,
                         .usual_batch = sources / 2};
          },
          [](const Options& options, const Shape& shape, const Box& box,
             Key key) -> std::unique_ptr<Optimizer> {
            return std::make_unique<BeeColony>(options, shape, box, key);
          }};
}

}  // namespace memeplex
