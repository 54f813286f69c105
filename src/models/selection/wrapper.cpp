#include "models/selection/wrapper.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace memeplex {
namespace {

using Inputs = std::vector<std::size_t>;

constexpr double kTrainedShare = 0.7;

struct SelectionStopped {};

class SubsetSearch final : public Objective {
 public:
  SubsetSearch(const Wrapper& method, const Samples& samples, Key key, Pausable& job)
      : method_(method),
        key_(key),
        job_(job),
        inputs_(samples.x.size()),
        parts_(split_samples(samples, kTrainedShare, key.with("split"))),
        best_(inputs_ + 1) {}

  // The state is only the scores: the search asks for the same subsets again.
  void load(std::string_view state) {
    for (ScoredSubset& one : from_bytes<std::vector<ScoredSubset>>(state)) {
      // Predictions and targets both lie within [-1, 1].
      if (!(one.mean_square >= 0 && one.mean_square <= 4))
        throw UnfitArchive("a score in it is out of range");
      scores_.emplace(std::move(one.inputs), one.mean_square);
    }
  }

  std::vector<ScoredSubset> run() {
    const Box keys(inputs_, 0, 1);
    for (size_ = 1; size_ <= inputs_; ++size_) {
      score(neighbours(best_[size_ - 1].inputs, true));
      if (!method_.search) continue;
      leader_ = best_[size_].inputs;
      Run({method_.search->algorithm, keys, method_.search->budget, key_.with(size_)}, *this)
          .finish();
    }
    for (std::size_t size = inputs_; size > 1; --size) score(neighbours(best_[size].inputs, false));
    return {best_.begin() + 1, best_.end()};
  }

  // A point gives each input a key, and the highest keys are the subset. The best so far has a head
  // start.
  void evaluate(const Batch& points, Evaluations values) override {
    constexpr double kHeadStart = 0.4;
    std::vector<Inputs> subsets(points.count);
    for (std::size_t i = 0; i < points.count; ++i) {
      std::vector<double> keys(points[i], points[i] + inputs_);
      for (const std::size_t input : leader_) keys[input] += kHeadStart;
      subsets[i] = highest(keys, size_);
    }
    std::ranges::copy(score(subsets), values.begin());
  }

 private:
  // With one input more, or one fewer.
  std::vector<Inputs> neighbours(const Inputs& subset, bool larger) const {
    std::vector<Inputs> found;
    for (std::size_t input = 0; input < inputs_; ++input) {
      Inputs other;
      std::ranges::set_symmetric_difference(subset, Inputs{input}, std::back_inserter(other));
      if ((other.size() > subset.size()) == larger) found.push_back(std::move(other));
    }
    return found;
  }

  std::vector<double> score(const std::vector<Inputs>& subsets) {
    std::vector<Inputs> unknown;
    for (const Inputs& subset : subsets) {
      if (scores_.try_emplace(subset).second) unknown.push_back(subset);
    }
    if (!unknown.empty()) score_on_team(unknown);
    std::vector<double> values;
    for (const Inputs& subset : subsets) {
      values.push_back(scores_.at(subset));
      if (values.back() < best_[subset.size()].mean_square)
        best_[subset.size()] = {subset, values.back()};
    }
    return values;
  }

  void score_on_team(const std::vector<Inputs>& subsets) {
    const Block own(subsets.size(), job_.team.size(), job_.team.member());
    std::vector<double> values;
    for (std::size_t i = own.first; i < own.end(); ++i)
      values.push_back(train_and_test(subsets[i]));
    auto next = subsets.begin();
    for (const Bytes& part : job_.team.all_gather(to_bytes(values))) {
      for (const double value : from_bytes<std::vector<double>>(part)) scores_[*next++] = value;
    }
    const auto save = [&] {
      std::vector<ScoredSubset> all;
      for (const auto& [subset, value] : scores_) all.push_back({subset, value});
      return to_bytes(all);
    };
    const double progress = static_cast<double>(size_) / static_cast<double>(inputs_ + 2);
    if (!goes_on(job_, progress, save)) throw SelectionStopped();
  }

  double train_and_test(const Inputs& subset) const {
    const auto restricted = [&](const Samples& all) {
      Samples some{.y = all.y};
      for (const std::size_t input : subset) some.x.push_back(all.x[input]);
      return some;
    };
    Unpausable alone;
    return mean_square_on(restricted(parts_.second),
                          *train_network(method_.scorer, restricted(parts_.first),
                                         key_.with(to_bytes(subset)), alone, {}));
  }

  const Wrapper& method_;
  Key key_;
  Pausable& job_;
  std::size_t inputs_;
  std::pair<Samples, Samples> parts_;
  std::map<Inputs, double> scores_;
  std::vector<ScoredSubset> best_;  // by size
  std::size_t size_ = 0;
  Inputs leader_;
};

}  // namespace

std::optional<std::vector<ScoredSubset>> best_subsets(const Wrapper& method, const Samples& samples,
                                                      Key key, Pausable& job,
                                                      std::string_view state) {
  SubsetSearch search(method, samples, key, job);
  if (!state.empty()) search.load(state);
  try {
    return search.run();
  } catch (const SelectionStopped&) {
    return std::nullopt;
  }
}

const ScoredSubset& smallest_good_subset(const std::vector<ScoredSubset>& best,
                                         const Samples& samples, double tolerance) {
  // Where a target has next to no noise, errors differ by luck in training more than by any share.
  constexpr double kNegligibleR2 = 0.002;
  const auto rows = static_cast<double>(samples.rows());
  const double mean = mean_of(samples.y);
  double variance = 0;
  for (const double value : samples.y) variance += (value - mean) * (value - mean) / rows;
  const double least = std::ranges::min(best, {}, &ScoredSubset::mean_square).mean_square;
  // The least of many scores is also a lucky one, by about the standard error of a mean square.
  const double luck = std::sqrt(2 / ((1 - kTrainedShare) * rows));
  const double good =
      least * (1 + tolerance) * (1 + tolerance) * (1 + luck) + kNegligibleR2 * variance;
  return *std::ranges::find_if(
      best, [&](const ScoredSubset& subset) { return subset.mean_square <= good; });
}

double selection_seconds(const Wrapper& method, std::size_t inputs, std::size_t rows) {
  const auto count = static_cast<double>(inputs);
  const double searched =
      method.search ? method.search->algorithm.most_evaluations(method.search->budget) : 0;
  const double subsets =
      std::min(std::ldexp(1, static_cast<int>(inputs)), count * (count + searched));
  return subsets * kTrainedShare * training_seconds(method.scorer, (inputs + 1) / 2, rows);
}

}  // namespace memeplex
