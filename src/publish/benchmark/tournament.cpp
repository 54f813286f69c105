#include "publish/benchmark/tournament.h"

#include <algorithm>
#include <map>

#include "core/yaml.h"
#include "report/round_off.h"

namespace memeplex {
namespace {

// The largest optimum among the instances, or 0 if it is unknown.
double origin_of(const Contest& contest) {
  double origin = 0;
  for (const Trials& trials : contest.trials) {
    for (const FinishedTrial& trial : trials)
      origin = std::fmax(origin, std::abs(fact(*trial.series, kOptimum)));
  }
  return origin;
}

void level_runs(Contest& contest, double origin) {
  double no_error = 0;
  std::vector<double*> losses = {&no_error}, values;
  for (Trials& trials : contest.trials) {
    for (FinishedTrial& trial : trials) {
      losses.push_back(&trial.final_loss);
      values.push_back(&trial.final_value);
    }
  }
  level_round_off(losses, origin);
  level_round_off(values, origin);
}

Summary summary_of(const Contest& contest, const Trials& trials) {
  std::vector<double> values;
  for (const FinishedTrial& trial : trials) {
    if (!std::isinf(trial.final_loss))
      values.push_back(contest.shows_errors() ? trial.final_loss : trial.final_value);
  }
  Summary summary = summarize(values);
  if (contest.sign() < 0) std::swap(summary.least, summary.greatest);
  return summary;
}

// Means of different runs can differ by round-off too.
void add_means(Contest& contest, double origin) {
  for (const Trials& trials : contest.trials) {
    contest.mean_losses.emplace_back(trials);
    contest.results.push_back(summary_of(contest, trials));
  }
  std::vector<double*> losses, results;
  for (std::size_t a = 0; a < contest.trials.size(); ++a) {
    losses.push_back(&contest.mean_losses[a].mean);
    results.push_back(&contest.results[a].mean);
  }
  level_round_off(losses, origin);
  level_round_off(results, origin);
}

}  // namespace

double FinishedTrial::loss(double value) const {
  if (std::isnan(value)) return HUGE_VAL;
  return std::isnan(fact(*series, kOptimum)) ? sign_of(*series) * value : error_of(*series, value);
}

MeanLoss::MeanLoss(const Trials& trials) {
  std::vector<double> losses = final_losses(trials);
  const auto failed = static_cast<double>(std::erase(losses, HUGE_VAL));
  if (losses.empty()) return;
  failed_share = failed / static_cast<double>(trials.size());
  mean = summarize(losses).mean;
}

std::vector<std::size_t> Contest::most_reliable() const {
  const double least = std::ranges::min(mean_losses, {}, &MeanLoss::failed_share).failed_share;
  std::vector<std::size_t> places;
  for (std::size_t a = 0; a < mean_losses.size(); ++a) {
    if (mean_losses[a].failed_share == least) places.push_back(a);
  }
  return places;
}

std::vector<std::string> algorithms_of(const Results& results) {
  std::vector<std::string> labels;
  for (const Series& series : results.manifest().series)
    place_in(labels, series.labels[kAlgorithmLabel]);
  return labels;
}

std::vector<Contest> contests_of(const Subject& subject) {
  const Setting settings = parse_yaml(subject.manifest().settings, "the stored settings");
  const double stop =
      settings.find("target") != nullptr ? settings.find("target")->as_number() : NAN;
  const auto beaten = beaten_optima(subject.results());
  std::vector<Contest> contests;
  std::map<std::pair<std::string, std::uint64_t>, std::size_t> places;
  for (const Series& series : subject.manifest().series) {
    const std::string& problem = series.labels[kProblemLabel];
    const auto dimension = count_in(fact(series, kDimension));
    const bool knows_optimum =
        !std::isnan(fact(series, kOptimum)) && !beaten.contains(problem_name(series));
    const double target = knows_optimum ? stop : NAN;
    const auto [found, is_new] = places.try_emplace({problem, dimension}, contests.size());
    if (is_new) {
      contests.push_back({problem,
                          dimension,
                          problem,
                          &series,
                          target,
                          std::vector<Trials>(subject.contenders().size()),
                          {},
                          {},
                          beaten.contains(problem_name(series))});
    }
    Trials& trials =
        contests[found->second].trials[subject.style_of(series.labels[kAlgorithmLabel])];
    for (const Record& record : subject.results().records(series)) {
      if (!record.empty()) trials.push_back({&series, &record, target});
    }
  }
  if (std::ranges::count(contests, contests.at(0).dimension, &Contest::dimension) <
      std::ssize(contests)) {
    for (Contest& contest : contests) contest.title += fmt::format(", D={}", contest.dimension);
  }
  for (Contest& contest : contests) {
    const double origin = origin_of(contest);
    level_runs(contest, origin);
    add_means(contest, origin);
  }
  return contests;
}

std::vector<double> final_losses(const Trials& trials) {
  std::vector<double> losses(trials.size());
  std::ranges::transform(trials, losses.begin(), &FinishedTrial::final_loss);
  return losses;
}

double mean_evaluations(const Trials& trials) {
  std::vector<double> counts(trials.size());
  std::ranges::transform(trials, counts.begin(), &FinishedTrial::evaluations);
  return summarize(counts).mean;
}

}  // namespace memeplex
