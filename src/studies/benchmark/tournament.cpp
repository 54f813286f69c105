#include "studies/benchmark/tournament.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "base/yaml.h"
#include "stats/round_off.h"

namespace memeplex {
namespace {

// The largest optimum among the instances, or 0 if it is unknown.
double origin_of(const ProblemResults& contest) {
  double origin = 0;
  for (const RunResults& trials : contest.trials) {
    for (const RunResult& trial : trials)
      origin = std::fmax(origin, std::abs(trial.series->facts[&BenchmarkSeries::optimum]));
  }
  return origin;
}

void level_runs(ProblemResults& contest, double origin) {
  double no_error = 0;
  std::vector<double*> losses = {&no_error}, values;
  for (RunResults& trials : contest.trials) {
    for (RunResult& trial : trials) {
      losses.push_back(&trial.final_loss);
      values.push_back(&trial.final_value);
    }
  }
  level_round_off(losses, origin);
  level_round_off(values, origin);
}

Summary summary_of(const ProblemResults& contest, const RunResults& trials) {
  std::vector<double> values;
  for (const RunResult& trial : trials) {
    if (!std::isinf(trial.final_loss))
      values.push_back(contest.shows_errors() ? trial.final_loss : trial.final_value);
  }
  Summary summary = summarize(values);
  if (contest.sign() < 0) std::swap(summary.least, summary.greatest);
  if (trials.empty() || !is_summary(*trials[0].series)) return summary;
  Summary published = published_summary(*trials[0].series, contest.shows_errors());
  published.mean = summary.mean;
  for (double* error : {&published.least, &published.median, &published.greatest}) {
    if (*error <= contest.target) *error = 0;
  }
  if (published.mean <= contest.target) published.deviation = 0;
  return published;
}

// Means of different runs can differ by round-off too.
void add_means(ProblemResults& contest, double origin) {
  for (const RunResults& trials : contest.trials) {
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

// A loss as the files of these series would print it. Else a rounded copy of a result would beat
// the result itself, or lose to it.
double as_printed(double loss, std::span<const Series* const> imported) {
  for (const Series* series : imported) {
    const double digits = series->facts[&BenchmarkSeries::digits];
    if (!std::isfinite(loss) || !(digits >= 1 && digits <= 12)) continue;
    const double optimum = series->facts[&BenchmarkSeries::optimum];
    const double origin = series->facts[&BenchmarkSeries::of_errors] || std::isnan(optimum)
                              ? 0
                              : sign_of(*series) * optimum;
    std::string text = fmt::format("{:.{}e}", origin + loss, static_cast<int>(digits) - 1);
    const double decimals = series->facts[&BenchmarkSeries::decimals];
    if (decimals >= 0 && decimals < digits - 1 - std::stoi(text.substr(text.find('e') + 1)))
      text = fmt::format("{:.{}f}", origin + loss, static_cast<int>(decimals));
    loss = parse_number(text).value_or(origin + loss) - origin;
  }
  return loss;
}

std::vector<ProblemResults> gather_by_problem(const Report& report) {
  const Setting settings = parse_yaml(report.manifest().settings, "the stored settings");
  const double stop =
      settings.find("target") != nullptr ? settings.find("target")->as_number() : NAN;
  const auto beaten = beaten_optima(report.results());
  std::vector<ProblemResults> contests;
  std::map<std::pair<std::string, std::uint64_t>, std::size_t> places;
  for (const Series& series : report.manifest().series) {
    const std::string& problem = series.labels[kProblemLabel];
    const auto dimension = series.facts[&BenchmarkSeries::dimension];
    const bool knows_optimum = !std::isnan(series.facts[&BenchmarkSeries::optimum]) &&
                               !beaten.contains(problem_name(series));
    const double target = knows_optimum && !is_design(series) ? stop : NAN;
    const auto [found, is_new] = places.try_emplace({problem, dimension}, contests.size());
    if (is_new) {
      contests.push_back({problem,
                          dimension,
                          problem,
                          &series,
                          target,
                          std::vector<RunResults>(report.competitors().size()),
                          {},
                          {},
                          beaten.contains(problem_name(series))});
    }
    RunResults& trials =
        contests[found->second].trials[report.style_of(series.labels[kAlgorithmLabel])];
    for (const Record& record : report.results().records(series)) {
      if (!record.empty()) trials.push_back({&series, &record, target});
    }
  }
  if (std::ranges::count(contests, contests.at(0).dimension, &ProblemResults::dimension) <
      std::ssize(contests)) {
    for (ProblemResults& contest : contests)
      contest.title += fmt::format(", D={}", contest.dimension);
  }
  for (ProblemResults& contest : contests) {
    const double origin = origin_of(contest);
    level_runs(contest, origin);
    add_means(contest, origin);
  }
  return contests;
}

}  // namespace

double RunResult::loss(double value) const {
  if (std::isnan(value)) return HUGE_VAL;
  return std::isnan(series->facts[&BenchmarkSeries::optimum]) ? sign_of(*series) * value
                                                              : error_of(*series, value);
}

MeanLoss::MeanLoss(const RunResults& trials) {
  std::vector<double> losses = final_losses(trials);
  const auto failed = static_cast<double>(std::erase(losses, HUGE_VAL));
  if (losses.empty()) {
    if (!trials.empty()) mean = std::fmin(HUGE_VAL, summarize(ranked_losses(trials)).mean);
    return;
  }
  failed_share = failed / static_cast<double>(trials.size());
  mean = summarize(losses).mean;
  for (const auto& given : trials[0].series->facts[&BenchmarkSeries::published])
    failed_share = given.failed / given.runs;
}

std::vector<std::size_t> ProblemResults::most_reliable() const {
  const double least = std::ranges::min(mean_losses, {}, &MeanLoss::failed_share).failed_share;
  std::vector<std::size_t> places;
  for (std::size_t a = 0; a < mean_losses.size(); ++a) {
    if (mean_losses[a].failed_share == least) places.push_back(a);
  }
  return places;
}

std::uint64_t ProblemResults::runs_of(std::size_t algorithm) const {
  if (!is_summary(algorithm)) return trials[algorithm].size();
  return count_in(trials[algorithm][0].series->facts[&BenchmarkSeries::published][0].runs);
}

std::vector<const Series*> ProblemResults::imported_among(
    const std::vector<std::size_t>& algorithms) const {
  std::vector<const Series*> imported;
  for (const std::size_t a : algorithms) {
    if (!trials[a].empty() && is_imported(*trials[a][0].series))
      imported.push_back(trials[a][0].series);
  }
  return imported;
}

std::vector<MeanLoss> ProblemResults::printed_means(
    const std::vector<std::size_t>& algorithms) const {
  std::vector<MeanLoss> means;
  means.reserve(algorithms.size());
  for (const std::size_t a : algorithms) means.push_back(mean_losses[a]);
  for (std::size_t i = 0; i < means.size(); ++i) {
    const std::vector<const Series*> imported = imported_among({algorithms[i]});
    if (imported.empty() || means[i].failed_share == 1) continue;
    const double given = means[i].mean;
    const double printed = as_printed(given, imported);
    for (MeanLoss& other : means) {
      if (other.failed_share < 1 && as_printed(other.mean, imported) == printed) other.mean = given;
    }
  }
  return means;
}

bool ProblemResults::means_tie(std::size_t a, std::size_t b) const {
  const std::vector<MeanLoss> pair = printed_means({a, b});
  return !pair[0].is_ahead_of(pair[1]) && !pair[1].is_ahead_of(pair[0]);
}

const std::vector<ProblemResults>& results_by_problem(const Report& report) {
  return report.shared(gather_by_problem);
}

std::vector<double> ranked_losses(const RunResults& trials,
                                  std::span<const Series* const> imported) {
  std::vector<double> losses = final_losses(trials);
  for (std::size_t i = 0; i < trials.size(); ++i) {
    losses[i] = is_infeasible(*trials[i].record)
                    ? merit_of(0, (*trials[i].record)[&BenchmarkRun::violation])
                    : as_printed(losses[i], imported);
  }
  return losses;
}

std::vector<double> final_losses(const RunResults& trials) {
  std::vector<double> losses(trials.size());
  std::ranges::transform(trials, losses.begin(), &RunResult::final_loss);
  return losses;
}

double mean_evaluations(const RunResults& trials) {
  std::vector<double> counts(trials.size());
  std::ranges::transform(trials, counts.begin(), &RunResult::evaluations);
  return summarize(counts).mean;
}

}  // namespace memeplex
