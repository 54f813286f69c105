#include "models/svm/svm_tuning.h"

#include <algorithm>
#include <cmath>

#include "models/networks/training.h"
#include "stats/confusion.h"

namespace memeplex {
namespace {

using Pair = std::pair<double, double>;  // cost and gamma

SvmTrial cross_validate(PrecomputedSvm& trainer, const Samples& samples,
                        const std::vector<std::uint32_t>& folds, Pair settings, bool balanced) {
  Confusion confusion(static_cast<std::size_t>(std::ranges::max(samples.y)) + 1);
  for (std::uint32_t fold = 0; fold <= std::ranges::max(folds); ++fold) {
    const auto [training, own] = split_by_fold(folds, fold);
    if (training.empty()) continue;
    const Samples held_out = take_rows(samples, own);
    const std::vector<double> predicted =
        trainer.train(training, settings.first, settings.second, balanced)
            .predict(held_out.x, held_out.rows());
    for (std::size_t row = 0; row < predicted.size(); ++row)
      confusion.add(held_out.y[row], predicted[row]);
  }
  return {settings.first, settings.second,
          balanced ? confusion.balanced_accuracy() : confusion.accuracy()};
}

// What is worth trying, given the best so far.
std::vector<Pair> candidates(const SvmTuning& tuning, double unit_gamma, const SvmTrial* best) {
  std::vector<Pair> pairs;
  // A smooth machine and a supple one, since either alone may lie on a plateau.
  for (const Pair& start : {Pair(1, unit_gamma / 4), Pair(16, unit_gamma)}) {
    for (const double cost : tuning.costs.empty() ? std::vector{start.first} : tuning.costs) {
      for (const double gamma : tuning.gammas.empty() ? std::vector{start.second} : tuning.gammas)
        pairs.emplace_back(cost, gamma);
    }
  }
  if (best == nullptr || !(best->accuracy < 1)) return pairs;
  // The last two follow the ridge along which cost makes up for gamma.
  for (const auto& [by_cost, by_gamma] :
       {Pair(0.25, 1), {1, 0.25}, {4, 1}, {1, 4}, {4, 0.25}, {0.25, 4}}) {
    const Pair next(best->cost * by_cost, best->gamma * by_gamma);
    const bool cost_may =
        by_cost == 1 || (tuning.costs.empty() && next.first >= 1.0 / 16 && next.first <= 1024);
    const bool gamma_may =
        by_gamma == 1 || (tuning.gammas.empty() && next.second >= unit_gamma / 256 &&
                          next.second <= 64 * unit_gamma);
    if (cost_may && gamma_may) pairs.push_back(next);
  }
  return pairs;
}

}  // namespace

std::optional<std::vector<SvmTrial>> SvmTuning::run(const Samples& unordered,
                                                    const std::vector<std::uint32_t>& row_folds,
                                                    double unit_gamma, Pausable& job,
                                                    std::string_view state) const {
  if (costs.size() == 1 && gammas.size() == 1) return {{{costs[0], gammas[0], NAN}}};
  std::vector<SvmTrial> trials;
  if (!state.empty()) trials = from_bytes<std::vector<SvmTrial>>(state);
  // LIBSVM reads the kernel class by class.
  const std::vector<std::uint32_t> order = ranked(unordered.y);
  const Samples samples = take_rows(unordered, order);
  const std::vector<std::uint32_t> folds = pick_rows(row_folds, order);
  const std::unique_ptr<PrecomputedSvm> trainer = make_precomputed_svm(samples);
  for (;;) {
    std::vector<Pair> untried =
        candidates(*this, unit_gamma, trials.empty() ? nullptr : trials.data());
    std::erase_if(untried, [&](const Pair& pair) {
      return std::ranges::any_of(
          trials, [&](const SvmTrial& trial) { return pair == Pair(trial.cost, trial.gamma); });
    });
    if (untried.empty()) return trials;
    trials.push_back(cross_validate(*trainer, samples, folds, untried[0], balanced));
    if (trials.back().accuracy > trials[0].accuracy)
      std::rotate(trials.begin(), trials.end() - 1, trials.end());
    const auto done = static_cast<double>(trials.size());
    if (!goes_on(job, done / (done + std::max(6.0, static_cast<double>(untried.size()))),
                 [&] { return to_bytes(trials); }))
      return std::nullopt;
  }
}

}  // namespace memeplex
