#include <algorithm>

#include "optimize/fronts/generational.h"

namespace memeplex {
namespace {

// NSGA-II (Deb, Pratap, Agarwal and Meyarivan 2002).
class Nsga2 final : public Generational {
 public:
  explicit Nsga2(const FrontSetup& setup)
      : Generational(setup, Variation(setup).mutation), variation_(setup) {}

  void serialize(Archive& archive) override {
    Generational::serialize(archive);
    archive(rank_, crowding_);
    archive.require(rank_.size() == members_.size() && crowding_.size() == members_.size());
  }

 private:
  void breed(const Batch& children) override {
    std::vector<std::uint32_t> parents = entrants(children.count + 1);
    for (std::size_t i = 0; i <= children.count; ++i) {
      const std::uint32_t a = parents[2 * i], b = parents[2 * i + 1];
      const bool b_wins = rank_[b] == rank_[a] ? crowding_[b] > crowding_[a] : rank_[b] < rank_[a];
      parents[i] = b_wins ? b : a;
    }
    cross_pairs(parents, variation_, children);
  }

  // A front comes in the order of the first objective, which for two is the reverse of the other's.
  void measure_crowding(const std::vector<std::uint32_t>& front) {
    const ObjectiveRows f = members_.rows();
    order_ = front;
    for (std::size_t k = 0; k < f.objectives; ++k) {
      if (k > 0 && f.objectives == 2) {
        std::ranges::reverse(order_);
      } else if (k > 0) {
        keys_.resize(front.size());
        for (std::size_t i = 0; i < front.size(); ++i) keys_[i] = f[front[i]][k];
        std::ranges::transform(ranking_.order(keys_), order_.begin(),
                               [&](std::uint32_t i) { return front[i]; });
      }
      const double range = f[order_.back()][k] - f[order_.front()][k];
      if (range == 0) continue;
      crowding_[order_.front()] = crowding_[order_.back()] = HUGE_VAL;
      for (std::size_t i = 1; i + 1 < order_.size(); ++i)
        crowding_[order_[i]] += (f[order_[i + 1]][k] - f[order_[i - 1]][k]) / range;
    }
  }

  std::vector<std::uint32_t> survivors() override {
    constexpr std::uint32_t kDropped = UINT32_MAX;
    rank_.assign(members_.size(), kDropped);
    crowding_.assign(members_.size(), 0);
    std::size_t room = size_;
    for (std::uint32_t rank = 0; const std::vector<std::uint32_t>& front : members_.fronts(size_)) {
      measure_crowding(front);
      if (front.size() <= room) {
        for (const std::uint32_t i : front) rank_[i] = rank;
        room -= front.size();
      } else {
        keys_.resize(front.size());
        for (std::size_t i = 0; i < front.size(); ++i) keys_[i] = -crowding_[front[i]];
        for (const std::uint32_t i : ranking_.order(keys_).first(room)) rank_[front[i]] = rank;
      }
      ++rank;
    }
    std::vector<std::uint32_t> kept(members_.size());
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < members_.size(); ++i) {
      kept[count] = i;
      crowding_[count] = crowding_[i];
      rank_[count] = rank_[i];
      count += rank_[i] == kDropped ? 0 : 1;
    }
    rank_.resize(count);
    crowding_.resize(count);
    kept.resize(count);
    return kept;
  }

  Variation variation_;
  std::vector<std::uint32_t> rank_;
  std::vector<double> crowding_;

  Ranking ranking_;
  std::vector<double> keys_;
  std::vector<std::uint32_t> order_;
};

Shape nsga2_shape(const Options& options, const Extent& extent, std::size_t /*objectives*/) {
  return generational_shape(options, extent);
}

}  // namespace

FrontKind nsga2_kind() {
  return front_kind<Nsga2, nsga2_shape>(
      "nsga2", "for several objectives: NSGA-II, by non-dominated sorting and crowding",
      with_variation_options(
          {front_population_option("100", 100'000, "individuals on each island")}, "0.9", "20"));
}

}  // namespace memeplex
