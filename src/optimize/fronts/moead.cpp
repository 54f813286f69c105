#include <algorithm>
#include <numeric>

#include "optimize/algorithms/picks.h"
#include "optimize/fronts/directions.h"
#include "optimize/fronts/generational.h"
#include "simd/box_moves.h"

namespace memeplex {
namespace {

// MOEA/D with Tchebycheff's decomposition: the DE form of Li and Zhang 2009, or with SBX that of
// Zhang and Li 2007. With constraints, the smaller violation wins first.
class Moead final : public FrontOptimizer {
 public:
  explicit Moead(const FrontSetup& setup)
      : FrontOptimizer(setup),
        box_(setup.box),
        variation_(setup),
        size_(setup.shape.population),
        by_difference_(setup.options.text("variation") == "de"),
        normalizes_(setup.options.flag("normalize")),
        at_once_(setup.options.text("updating") == "deferred" ? size_ : 1),
        scale_factor_(setup.options.number("scale_factor")),
        locality_(setup.options.number("neighbour_chance")),
        replacements_(setup.options.whole("replacements")),
        weights_(reference_directions(setup.objectives, size_)),
        everyone_(size_),
        ideal_(setup.objectives, HUGE_VAL),
        ranges_(setup.objectives, 1),
        children_(size_ + 1, box_.dimension),
        is_local_(size_) {
    std::iota(everyone_.begin(), everyone_.end(), 0);
    find_neighbours(std::min<std::size_t>(size_, setup.options.whole("neighbours")));
  }

  Batch ask() override {
    const Batch batch = children_.batch().slice(0, members_.size() == 0 ? size_ : at_once_);
    if (members_.size() == 0) {
      scatter(batch, box_, random_);
    } else {
      if (next_ == 0) begin_generation();
      for (std::size_t i = 0; i < batch.count; ++i) breed(order_[next_ + i], batch[i]);
      confine(batch, box_);
      variation_.mutation.apply(batch, random_);
    }
    variation_.mutation.round_integers(batch);
    return batch;
  }

  bool tell(const Solutions& evaluated) override {
    note_ideal(evaluated);
    if (order_.empty()) {  // the first population
      const Solutions admitted = std::exchange(members_, evaluated);
      members_.resize(size_);
      admit(admitted);
      return true;
    }
    for (std::size_t i = 0; i < evaluated.size(); ++i)
      offer(evaluated, i, pool_of(order_[next_++]));
    if (next_ < size_) return false;
    next_ = 0;
    return true;
  }

  void admit(const Solutions& others) override {
    note_ideal(others);
    if (others.size() > 0) members_.resize(size_);
    for (std::size_t i = 0; i < others.size(); ++i) offer(others, i, everyone_);
  }

  void serialize(Archive& archive) override {
    FrontOptimizer::serialize(archive);
    archive.same_length(ideal_);
    archive.same_length(ranges_);
    archive.require(members_.size() == 0 || members_.size() == size_);
  }

 private:
  void find_neighbours(std::size_t count) {
    const ObjectiveRows weights{weights_, members_.objectives};
    std::vector<double> distances(size_);
    Ranking ranking;
    neighbours_.reserve(size_);
    for (std::size_t i = 0; i < size_; ++i) {
      for (std::size_t other = 0; other < size_; ++other) {
        distances[other] = 0;
        for (std::size_t k = 0; k < weights.objectives; ++k)
          distances[other] +=
              (weights[i][k] - weights[other][k]) * (weights[i][k] - weights[other][k]);
      }
      const std::span<const std::uint32_t> nearest = ranking.order(distances).first(count);
      neighbours_.emplace_back(nearest.begin(), nearest.end());
    }
  }

  std::span<const std::uint32_t> pool_of(std::size_t member) const {
    return is_local_[member] ? neighbours_[member] : everyone_;
  }

  void begin_generation() {
    Uniforms lots(random_);
    order_ = everyone_;
    for (std::size_t i = 0; i < size_; ++i) {
      is_local_[i] = lots.next() < locality_;
      std::swap(order_[i], order_[lots.below(i + 1)]);
    }
    if (!normalizes_) return;
    std::vector<std::uint32_t> feasible = everyone_;
    std::erase_if(feasible, [&](std::uint32_t i) { return !members_.is_feasible(i); });
    const ObjectiveRanges found({members_.rows().gather(feasible), members_.objectives});
    for (std::size_t k = 0; k < ranges_.size(); ++k) {
      if (found.greatest[k] > ideal_[k]) ranges_[k] = found.greatest[k] - ideal_[k];
    }
  }

  void breed(std::size_t member, double* child) {
    const std::span<const std::uint32_t> pool = pool_of(member);
    Uniforms lots(random_);
    const std::size_t first = lots.below(pool.size());
    const double* a = members_.x[pool[first]];
    const double* b = members_.x[pool[skipping(lots.below(pool.size() - 1), first)]];
    if (lots.next() >= variation_.crossover) {
      std::copy_n(a, box_.dimension, child);
    } else if (!by_difference_) {
      cross_over(a, b, child, children_[size_], box_, variation_.crossover_index, random_);
    } else {
      const double* own = members_.x[member];
      for (std::size_t j = 0; j < box_.dimension; ++j) {
        child[j] = own[j] + scale_factor_ * (a[j] - b[j]);
        if (child[j] >= box_.low[j] && child[j] <= box_.high[j]) continue;
        const double wall = child[j] < box_.low[j] ? box_.low[j] : box_.high[j];
        child[j] = wall + lots.next() * (own[j] - wall);
      }
    }
  }

  void note_ideal(const Solutions& seen) {
    for (std::size_t i = 0; i < seen.size(); ++i) {
      for (std::size_t k = 0; seen.is_feasible(i) && k < ideal_.size(); ++k)
        ideal_[k] = std::min(ideal_[k], seen.rows()[i][k]);
    }
  }

  double tchebycheff(std::span<const double> f, std::size_t member) const {
    double worst = 0;
    for (std::size_t k = 0; k < f.size(); ++k) {
      const double weight = std::max(weights_[member * f.size() + k], 1e-4);
      worst = std::max(worst, weight * (f[k] - ideal_[k]) / ranges_[k]);
    }
    return worst;
  }

  void offer(const Solutions& from, std::size_t i, std::span<const std::uint32_t> pool) {
    beaten_.clear();
    for (const std::uint32_t member : pool) {
      if (from.is_feasible(i) && members_.is_feasible(member)
              ? tchebycheff(from.rows()[i], member) < tchebycheff(members_.rows()[member], member)
              : from.merits[i] <= members_.merits[member])
        beaten_.push_back(member);
    }
    Uniforms lots(random_);
    for (std::size_t done = 0; done < replacements_ && !beaten_.empty(); ++done) {
      std::swap(beaten_[lots.below(beaten_.size())], beaten_.back());
      members_.set(beaten_.back(), from, i);
      beaten_.pop_back();
    }
  }

  const Box& box_;
  Variation variation_;
  std::size_t size_;
  bool by_difference_, normalizes_;
  std::size_t at_once_;
  double scale_factor_, locality_;
  std::size_t replacements_;
  std::vector<double> weights_;
  std::vector<std::uint32_t> everyone_;
  std::vector<std::vector<std::uint32_t>> neighbours_;

  std::vector<double> ideal_, ranges_;

  // Of the generation under way.
  Points children_;
  std::vector<bool> is_local_;
  std::vector<std::uint32_t> order_, beaten_;
  std::size_t next_ = 0;
};

Shape moead_shape(const Options& options, const Extent& /*extent*/, std::size_t objectives) {
  const std::uint64_t size = count_directions(options, objectives);
  return {.population = size,
          .most_evaluations = size,
          .usual_batch = options.text("updating") == "deferred" ? size : 1};
}

}  // namespace

FrontKind moead_kind() {
  return front_kind<Moead, moead_shape>(
      "moead", "for several objectives: MOEA/D, by decomposition",
      with_variation_options(
          {front_population_option("auto", 10'000,
                                   "the most weight vectors on each island; each has a member"),
           Option::choice("variation", {"de", "sbx"}, "how a child is made before it mutates"),
           Option::number("scale_factor", "0.5", 0, 2, "F, of the variation de"),
           Option::whole("neighbours", "20", 2, 1000, "the nearest weight vectors of each"),
           Option::number("neighbour_chance", "0.9", 0, 1,
                          "chance that a child is made among neighbours, and offered to them"),
           Option::whole("replacements", "2", 1, 10'000, "the most members that a child replaces"),
           Option::flag("normalize", true, "divides each objective by its range among the members"),
           Option::choice("updating", {"immediate", "deferred"},
                          "deferred evaluates a whole generation at once")},
          "1", "20"));
}

}  // namespace memeplex
