#include <Eigen/LU>
#include <algorithm>

#include "optimize/algorithms/picks.h"
#include "optimize/fronts/directions.h"
#include "optimize/fronts/generational.h"

namespace memeplex {
namespace {

// NSGA-III (Deb and Jain 2014), with the tournaments of its second part for constraints. Extreme
// points are sought on the last generation's scale, so that the objectives' units do not matter.
class Nsga3 final : public Generational {
 public:
  explicit Nsga3(const FrontSetup& setup)
      : Generational(setup, Variation(setup).mutation),
        variation_(setup),
        objectives_(setup.objectives),
        directions_(
            reference_directions(objectives_, count_directions(setup.options, objectives_))),
        ideal_(objectives_, HUGE_VAL) {
    for (std::size_t at = 0; at < directions_.size(); at += objectives_) {
      const std::span<double> direction = std::span(directions_).subspan(at, objectives_);
      double square = 0;
      for (const double part : direction) square += part * part;
      for (double& part : direction) part /= std::sqrt(square);
    }
  }

  void serialize(Archive& archive) override {
    Generational::serialize(archive);
    archive.same_length(ideal_);
    archive(extremes_, intercepts_);
    archive.require(extremes_.size() == objectives_ * intercepts_.size() &&
                    (intercepts_.empty() || intercepts_.size() == objectives_));
  }

 private:
  using Places = std::vector<std::uint32_t>;

  void breed(const Batch& children) override {
    Places parents = entrants(children.count + 1);
    for (std::size_t i = 0; i <= children.count; ++i) {
      const std::uint32_t a = parents[2 * i], b = parents[2 * i + 1];
      parents[i] = members_.merits[b] < members_.merits[a] ? b : a;
    }
    cross_pairs(parents, variation_, children);
  }

  Places survivors() override {
    for (std::size_t i = 0; i < members_.size(); ++i) {
      for (std::size_t k = 0; members_.is_feasible(i) && k < objectives_; ++k)
        ideal_[k] = std::min(ideal_[k], members_.rows()[i][k]);
    }
    const std::vector<Places> fronts = members_.fronts(size_);
    Places kept;
    for (const Places& front : fronts) kept.insert(kept.end(), front.begin(), front.end());
    if (kept.size() > size_) {
      normalize(fronts.front(), kept);
      kept.resize(kept.size() - fronts.back().size());
      fill_niches(kept, fronts.back());
    }
    std::ranges::sort(kept);
    return kept;
  }

  // From the best value seen to the worst of those points; 1 where they agree.
  std::vector<double> reach_of(const Places& first, const Places& all) const {
    const ObjectiveRows f = members_.rows();
    std::vector<double> reach = ObjectiveRanges({f.gather(first), objectives_}).greatest;
    const std::vector<double> wider = ObjectiveRanges({f.gather(all), objectives_}).greatest;
    for (std::size_t k = 0; k < objectives_; ++k) {
      const double widest = wider[k] - ideal_[k];
      reach[k] -= ideal_[k];
      if (reach[k] <= 1e-6 * widest) reach[k] = widest > 0 ? widest : 1;
    }
    return reach;
  }

  void find_extremes(const Places& first) {
    std::vector<double> numbers = members_.rows().gather(first);
    numbers.insert(numbers.begin(), extremes_.begin(), extremes_.end());
    const ObjectiveRows candidates{numbers, objectives_};
    Places chosen(objectives_);
    for (std::size_t axis = 0; axis < objectives_; ++axis) {
      double least = HUGE_VAL;
      for (std::uint32_t i = 0; i < candidates.size(); ++i) {
        double worst = 0;
        for (std::size_t k = 0; k < objectives_; ++k) {
          const double share = (candidates[i][k] - ideal_[k]) / intercepts_[k];
          if (share >= 1e-3) worst = std::max(worst, k == axis ? share : 1e6 * share);
        }
        if (worst >= least) continue;
        least = worst;
        chosen[axis] = i;
      }
    }
    extremes_ = candidates.gather(chosen);
  }

  void normalize(const Places& first, const Places& all) {
    const std::vector<double> reach = reach_of(first, all);
    if (intercepts_.empty()) intercepts_ = reach;
    find_extremes(first);
    const auto size = static_cast<Eigen::Index>(objectives_);
    Eigen::MatrixXd corners(size, size);
    for (Eigen::Index i = 0; i < size; ++i) {
      for (Eigen::Index k = 0; k < size; ++k)
        corners(i, k) = (extremes_[i * size + k] - ideal_[k]) / reach[k];
    }
    const Eigen::FullPivLU<Eigen::MatrixXd> solver(corners);
    const Eigen::VectorXd plane = solver.solve(Eigen::VectorXd::Ones(size));
    intercepts_ = reach;
    if (!solver.isInvertible() || !(plane.minCoeff() > 1e-6 && plane.maxCoeff() < 1e6)) return;
    for (Eigen::Index k = 0; k < size; ++k) intercepts_[k] /= plane[k];
  }

  // A member's nearest direction, and the square of its distance from it.
  std::pair<std::size_t, double> associate(std::uint32_t member) const {
    std::array<double, kMostObjectives> point{};
    double square = 0;
    for (std::size_t k = 0; k < objectives_; ++k) {
      point[k] = (members_.rows()[member][k] - ideal_[k]) / intercepts_[k];
      square += point[k] * point[k];
    }
    std::size_t nearest = 0;
    double longest = -1;
    for (std::size_t at = 0; at < directions_.size(); at += objectives_) {
      double along = 0;
      for (std::size_t k = 0; k < objectives_; ++k) along += point[k] * directions_[at + k];
      if (along <= longest) continue;
      longest = along;
      nearest = at;
    }
    return {nearest / objectives_, square - longest * longest};
  }

  void fill_niches(Places& kept, const Places& last) {
    struct Niche {
      std::size_t kept = 0;
      std::vector<std::pair<double, std::uint32_t>> candidates;
    };
    std::vector<Niche> niches(directions_.size() / objectives_);
    for (const std::uint32_t i : kept) ++niches[associate(i).first].kept;
    for (const std::uint32_t i : last) {
      const auto [direction, distance] = associate(i);
      niches[direction].candidates.emplace_back(distance, i);
    }
    Uniforms lots(random_);
    for (std::size_t level = 0; kept.size() < size_; ++level) {
      std::vector<Niche*> emptiest;
      for (Niche& niche : niches) {
        if (niche.kept == level && !niche.candidates.empty()) emptiest.push_back(&niche);
      }
      for (; !emptiest.empty() && kept.size() < size_; emptiest.pop_back()) {
        std::swap(emptiest[lots.below(emptiest.size())], emptiest.back());
        auto& candidates = emptiest.back()->candidates;
        const auto chosen = emptiest.back()->kept++ == 0
                                ? std::ranges::min_element(candidates)
                                : candidates.begin() + lots.below(candidates.size());
        kept.push_back(chosen->second);
        candidates.erase(chosen);
      }
    }
  }

  Variation variation_;
  std::size_t objectives_;
  std::vector<double> directions_;  // of length 1
  std::vector<double> ideal_, extremes_, intercepts_;
};

Shape nsga3_shape(const Options& options, const Extent& /*extent*/, std::size_t objectives) {
  return auto_shape(options, (count_directions(options, objectives) + 3) / 4 * 4);
}

}  // namespace

FrontKind nsga3_kind() {
  return front_kind<Nsga3, nsga3_shape>(
      "nsga3", "for several objectives: NSGA-III, by reference directions",
      with_variation_options(
          {front_population_option("auto", 10'000,
                                   "individuals on each island, and the most directions")},
          "1", "30"));
}

}  // namespace memeplex
