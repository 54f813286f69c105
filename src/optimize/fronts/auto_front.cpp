#include <algorithm>
#include <array>
#include <numeric>

#include "optimize/algorithms/picks.h"
#include "optimize/fronts/front_archive.h"
#include "optimize/fronts/generational.h"
#include "optimize/fronts/pruning.h"

namespace memeplex {
namespace {

std::uint64_t front_size_of(const Options& options) {
  if (options.text("population") == "auto") return kUsualFrontSize;
  if (options.whole("population") < 4 || options.whole("population") > kMostFrontSize)
    options["population"].refuse("must be 4 to {} with several objectives", kMostFrontSize);
  return options.whole("population");
}

// `auto` for several objectives. A small population converges, and an archive of all that it has
// evaluated gives the front. Each child is made by one of three operators, whose shares follow how
// many of their children have survived.
class AutoFront final : public Generational {
 public:
  explicit AutoFront(const FrontSetup& setup)
      : Generational(setup, Mutation(setup, 1, 20)),
        archive_(setup.box.dimension, setup.objectives, front_size_of(setup.options)),
        twin_(1, setup.box.dimension) {}

  bool tell(const Solutions& evaluated) override {
    const std::size_t parents = members_.size();
    admit(evaluated);
    for (std::size_t kind = 0; kind < kOperators; ++kind) {
      made_[kind] *= kMemory;
      survived_[kind] *= kMemory;
    }
    for (const Operator kind : operators_) ++made_[kind];
    for (const std::uint32_t i : kept_) {
      if (i >= parents && !operators_.empty()) ++survived_[operators_[i - parents]];
    }
    operators_.clear();
    return true;
  }

  void admit(const Solutions& others) override {
    archive_.add(others);
    Generational::admit(others);
  }

  Solutions front() const override { return archive_.front(); }

  void serialize(Archive& archive) override {
    Generational::serialize(archive);
    archive(archive_);
    for (std::size_t kind = 0; kind < kOperators; ++kind) {
      archive.within(made_[kind], 0, 1e9);
      archive.within(survived_[kind], 0, 1e9);
    }
  }

 private:
  // SBX suits variables that act alone, and a whole difference those that act together.
  enum Operator { kSbx, kWholeDifference, kSparseDifference, kOperators };
  static constexpr double kMemory = 0.9;
  static constexpr double kJumpChance = 0.1;

  std::array<double, kOperators> shares() const {
    constexpr double kLeastShare = 0.1;
    std::array<double, kOperators> shares{};
    for (std::size_t kind = 0; kind < kOperators; ++kind) {
      const double rate = (survived_[kind] + 1) / (made_[kind] + 2);
      shares[kind] = rate * rate;
    }
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share = kLeastShare + (1 - 3 * kLeastShare) * share / sum;
    return shares;
  }

  // The nearest in the objectives of a few members, or now and then any.
  std::uint32_t mate_of(std::uint32_t own, ObjectiveRows scaled, Uniforms& lots) const {
    std::uint32_t mate = own;
    double nearest = HUGE_VAL;
    for (int tries = lots.next() < 0.7 ? 5 : 1; tries > 0; --tries) {
      const std::uint32_t other = lots.below(members_.size());
      double square = 0;
      for (std::size_t k = 0; k < scaled.objectives; ++k)
        square += (scaled[own][k] - scaled[other][k]) * (scaled[own][k] - scaled[other][k]);
      if (other == own || square >= nearest) continue;
      nearest = square;
      mate = other;
    }
    return mate;
  }

  void breed(const Batch& children) override {
    const std::array<double, kOperators> share = shares();
    const std::vector<double> numbers = ObjectiveRanges(members_.rows()).scaled(members_.rows());
    const ObjectiveRows scaled{numbers, members_.objectives};
    const std::vector<std::uint32_t> pairs = entrants(children.count);
    Uniforms lots(random_);
    for (std::size_t i = 0; i < children.count; ++i) {
      const std::uint32_t a = pairs[2 * i], b = pairs[2 * i + 1];
      const bool b_wins = members_.merits[a] == members_.merits[b]
                              ? weakly_dominates(scaled[b], scaled[a])
                              : members_.merits[b] < members_.merits[a];
      const std::uint32_t own = b_wins ? b : a;
      const double* parent = members_.x[own];
      const double* mate = members_.x[mate_of(own, scaled, lots)];
      const double lot = lots.next();
      operators_.push_back(lot < share[kSbx]                             ? kSbx
                           : lot < share[kSbx] + share[kWholeDifference] ? kWholeDifference
                                                                         : kSparseDifference);
      if (operators_.back() == kSbx) {
        cross_over(parent, mate, children[i], twin_[0], box_, 20, random_);
      } else {
        std::copy_n(parent, box_.dimension, children[i]);
        add_difference(mate, members_.x[mate_of(own, scaled, lots)],
                       operators_.back() == kWholeDifference ? 1 : 0.2, children[i], lots);
      }
      // A part of the front that the population has lost may be out of the operators' reach.
      if (lots.next() < kJumpChance) {
        const std::size_t j = lots.below(box_.dimension);
        children[i][j] = box_.low[j] + lots.next() * (box_.high[j] - box_.low[j]);
      }
    }
  }

  // In one coordinate, and in each other by chance.
  void add_difference(const double* a, const double* b, double chance, double* child,
                      Uniforms& lots) const {
    const double factor = lots.next() < 0.3 ? 1 : 0.5;
    const std::size_t surely = lots.below(box_.dimension);
    for (std::size_t j = 0; j < box_.dimension; ++j) {
      if (j == surely || lots.next() < chance) child[j] += factor * (a[j] - b[j]);
    }
  }

  std::vector<std::uint32_t> survivors() override {
    kept_.clear();
    for (const std::vector<std::uint32_t>& front : members_.fronts(size_)) {
      const std::vector<double> f = members_.rows().gather(front);
      for (const std::uint32_t i :
           prune_by_shifted_distance({f, members_.objectives}, size_ - kept_.size()))
        kept_.push_back(front[i]);
    }
    std::ranges::sort(kept_);
    return kept_;
  }

  FrontArchive archive_;
  std::array<double, kOperators> made_{}, survived_{};

  Points twin_;
  std::vector<Operator> operators_;  // of each child
  std::vector<std::uint32_t> kept_;
};

Shape auto_front_shape(const Options& options, const Extent& extent, std::size_t objectives) {
  const std::uint64_t front = front_size_of(options);
  std::uint64_t size = front;
  if (extent.budget.unit == Budget::kEvaluations) {
    const double by_budget = std::sqrt(static_cast<double>(extent.budget.amount)) *
                             static_cast<double>(objectives) * 0.15;
    size = std::min(size, std::max<std::uint64_t>(4 + 3 * objectives, std::llround(by_budget)));
  }
  const std::uint64_t parallel = options.whole("parallel");
  return {.population = size,
          .most_evaluations = (size + parallel - 1) / parallel * parallel,
          .matrix_rows = FrontArchive::capacity(objectives, front) + 3 * parallel,
          .usual_batch = (size + parallel - 1) / parallel * parallel};
}

}  // namespace

FrontKind auto_front_kind() { return front_kind<AutoFront, auto_front_shape>("auto", "", {}); }

}  // namespace memeplex
