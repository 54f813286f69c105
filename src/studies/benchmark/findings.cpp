#include <algorithm>

#include "base/text.h"
#include "base/yaml.h"
#include "optimize/algorithm_entry.h"
#include "stats/significance.h"
#include "studies/benchmark/front_tables.h"
#include "studies/benchmark/parts.h"
#include "studies/benchmark/sweeps.h"
#include "studies/outcomes.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostProblemsTold = 3;
constexpr std::size_t kMostRivalsTold = 8;

std::string leader_finding(const Frame& ranks) {
  const Frame order = ranks.sorted_by("mean_rank");
  const std::vector<std::string> leaders =
      order.where("mean_rank", order.text("mean_rank")).distinct("algorithm");
  const double p = ranks.number("friedman_p");
  return fmt::format(
      "{} {} the best mean rank, {} among {} on {} problems. Friedman's test {} ({}).",
      join(leaders, "and"), leaders.size() > 1 ? "share" : "has",
      format_number(order.number("mean_rank"), 3), counted(ranks.size(), "algorithm"),
      ranks.text("problems"),
      p < kSignificance ? "finds that the algorithms differ"
                        : "does not show that the algorithms differ",
      p_text(p));
}

std::string control_finding(const Report& report, const Frame& ranks) {
  const double own = ranks.where("algorithm", report.control()).number("mean_rank");
  std::vector<std::string> ahead, behind;
  for (const Frame& row : ranks.rows()) {
    if (row.number("p_holm") < kSignificance)
      (row.number("mean_rank") < own ? ahead : behind).push_back(row.text("algorithm"));
  }
  std::vector<std::string> clauses;
  if (!behind.empty()) clauses.push_back("better than " + join(behind, "and"));
  if (!ahead.empty()) clauses.push_back("worse than " + join(ahead, "and"));
  return fmt::format("The control, {}, has mean rank {}. Over all problems it is {} (Holm, 5%).",
                     report.control(), format_number(own, 3),
                     clauses.empty() ? "not shown to differ from any other" : join(clauses, "but"));
}

std::string tally_finding(const Report& report, const Frame& tests) {
  const auto tally = [](const Frame& rows, const std::string& against) {
    return fmt::format("{}/{}/{} against {}", rows.where("outcome", "worse").size(),
                       rows.where("outcome", "tie").size(), rows.where("outcome", "better").size(),
                       against);
  };
  std::vector<std::string> tallies;
  for (const Frame& rival : tests.groups({"algorithm"}))
    tallies.push_back(tally(rival, rival.text("algorithm")));
  if (tallies.size() > kMostRivalsTold)
    tallies = {tally(tests, fmt::format("the {} others together", tallies.size()))};
  return fmt::format("Problem by problem, {} wins/ties/loses {} ({} test, Holm, 5%).",
                     report.control(), join(tallies, "and"),
                     tests.where("test", "Welch").empty() ? "rank-sum" : "rank-sum or Welch's");
}

void add_problem_finding(std::vector<std::string>& findings, const Report& report,
                         const ProblemResults& contest) {
  const std::size_t runs = std::ranges::max(contest.trials, {}, &RunResults::size).size();
  if (runs == 0) return;
  if (std::ranges::all_of(contest.mean_losses,
                          [](const MeanLoss& one) { return one.failed_share == 1; })) {
    findings.push_back(
        fmt::format("On {} no run found a feasible point with a value.", contest.title));
    return;
  }
  const std::vector<std::size_t> reliable = contest.most_reliable();
  const auto leaders = [&](double Summary::*measure) {
    double best = NAN;
    std::vector<std::string> names;
    for (std::size_t a = 0; a < contest.trials.size(); ++a) {
      if (measure == &Summary::mean && !std::ranges::binary_search(reliable, a)) continue;
      const double own = contest.sign() * (contest.results_of(a).*measure);
      if (own < best) names.clear();
      best = std::fmin(best, own);
      if (own == best) names.push_back(report.competitors()[a]);
    }
    if (names.empty()) return std::string("unknown");
    if (measure == &Summary::mean) {
      const std::size_t leader = report.style_of(names[0]);
      for (const std::size_t a : reliable) {
        if (contest.sign() * contest.results_of(a).mean != best && contest.means_tie(a, leader))
          names.push_back(report.competitors()[a]);
      }
    }
    return fmt::format("{:.6g}{}", contest.sign() * best,
                       contest.trials.size() > 1 ? ", by " + join(names, "and") : "");
  };
  findings.push_back(
      fmt::format("On {} the {}{}{} is {}{}.", contest.title,
                  contest.trials.size() > 1 ? "best " : "", runs > 1 ? "mean " : "",
                  has_front(*contest.series) ? indicator_words(*contest.series)
                  : contest.shows_errors()   ? "error"
                                             : "value",
                  leaders(&Summary::mean),
                  runs > 1 ? "; that of the best run is " + leaders(&Summary::least) : ""));
}

// Runs that stop at a target all tie on their errors, and differ only in how soon they got there.
void add_speed_finding(std::vector<std::string>& findings, const Report& report,
                       const std::vector<ProblemResults>& contests) {
  double target = NAN;
  for (const ProblemResults& contest : contests) target = std::fmax(target, contest.target);
  if (std::isnan(target)) return;
  const Frame times = report.frame("ert").where("target", fmt::format("{}", target));
  std::vector<std::size_t> leads(report.competitors().size());
  std::size_t reached = 0;
  for (const Frame& problem : times.groups({"problem", "dimension"})) {
    const Frame order = problem.sorted_by("ert");
    if (!std::isfinite(order.number("ert"))) continue;
    ++reached;
    for (const std::string& algorithm : order.where("ert", order.text("ert")).distinct("algorithm"))
      ++leads[report.style_of(algorithm)];
  }
  std::vector<std::string> leaders;
  for (std::size_t a = 0; a < leads.size(); ++a) {
    if (leads[a] > 0) leaders.push_back(fmt::format("{} on {}", report.competitors()[a], leads[a]));
  }
  findings.push_back(fmt::format("The target of {:g} was reached on {} of {}.", target, reached,
                                 counted(contests.size(), "problem")));
  if (leads.size() > 1 && reached > 0)
    findings.back() +=
        " The expected running time to it is least for " + join(leaders, "and") + '.';
}

void add_imported_findings(std::vector<std::string>& findings, const Report& report) {
  const std::set<std::string> imported = imported_labels(report.manifest());
  if (imported.empty()) return;
  findings.push_back(fmt::format("The results of {} are imported, and were not run here.",
                                 join({imported.begin(), imported.end()}, "and")));
  std::vector<std::string> longer;
  for (const Series& series : report.manifest().series) {
    if (!is_imported(series)) continue;
    const Budget budget = read_budget(parse_yaml(series.settings, series.name).at("budget"));
    for (const double made : report.results().scalars(series, &BenchmarkRun::evaluations)) {
      if (budget.unit == Budget::kEvaluations && made > 1.01 * static_cast<double>(budget.amount))
        place_in(longer, series.labels[kAlgorithmLabel]);
    }
  }
  if (!longer.empty())
    findings.back() += " Runs of " + join(longer, "and") + " exceed this study's budget.";
}

// What may make the comparison unfair or weak.
void add_cautions(std::vector<std::string>& findings, const std::vector<ProblemResults>& contests) {
  std::size_t centred = 0;
  std::size_t most_runs = 0;
  double unevenness = 1;
  for (const ProblemResults& contest : contests) {
    const std::span<const double> optimum = contest.series->facts[&BenchmarkSeries::optimum_point];
    if (!optimum.empty() && !in_suite(*contest.series) &&
        !contest.series->facts[&BenchmarkSeries::users_own] &&
        std::ranges::all_of(optimum, [](double x) { return std::abs(x) <= 1; }))
      ++centred;
    double least = NAN;
    double most = NAN;
    for (std::size_t a = 0; a < contest.trials.size(); ++a) {
      const RunResults& trials = contest.trials[a];
      most_runs = std::max<std::size_t>(most_runs, contest.runs_of(a));
      if (!std::isnan(contest.target)) continue;  // a run that stops early has earned it
      least = std::fmin(least, mean_evaluations(trials));
      most = std::fmax(most, mean_evaluations(trials));
    }
    unevenness = std::fmax(unevenness, most / least);
  }
  if (unevenness > 1.05) {
    findings.push_back(fmt::format(
        "The algorithms did not make equal numbers of evaluations: on one problem they differ "
        "{:.1f}-fold.",
        unevenness));
  }
  if (centred > 0) {
    findings.push_back(fmt::format(
        "On {} of {} the optimum lies at or near the centre of the box, which favours algorithms "
        "that are drawn there. A problem's option \"shift\" moves it.",
        centred, counted(contests.size(), "problem")));
  }
  if (most_runs < 10) {
    findings.push_back(fmt::format("With only {} on a problem, the tests can show little.",
                                   counted(most_runs, "run")));
  }
}

}  // namespace

std::vector<std::string> benchmark_findings(const Report& report) {
  if (report.results().finished_runs() == 0) return {"No run has finished."};
  const std::vector<ProblemResults>& contests = results_by_problem(report);
  const Frame ranks = report.frame("ranks");
  std::vector<std::string> findings;
  if (ranks.number("problems") > 1)
    findings = {leader_finding(ranks), control_finding(report, ranks)};
  if (findings.empty() || contests.size() <= kMostProblemsTold) {
    for (const ProblemResults& contest : contests) add_problem_finding(findings, report, contest);
  }
  if (ranks.number("problems") < static_cast<double>(contests.size())) {
    findings.push_back(
        fmt::format("The mean ranks leave out {}, on which not every algorithm has a result.",
                    counted(contests.size() - count_in(ranks.number("problems")), "problem")));
  }
  std::ranges::move(front_findings(report), std::back_inserter(findings));
  add_imported_findings(findings, report);
  std::ranges::move(sweep_findings(report), std::back_inserter(findings));
  add_speed_finding(findings, report, contests);
  if (const Frame tests = report.frame("tests"); !std::isnan(tests.mean("p"))) {
    findings.push_back(tally_finding(report, tests));
    add_cautions(findings, contests);
  }
  if (const Frame bias = report.frame("bias"); !bias.empty()) {
    const std::vector<std::string> biased = bias.where("biased", "yes").distinct("algorithm");
    findings.push_back(
        fmt::format("Plain against shifted problems show that {} drawn to the centre {}of the box.",
                    biased.empty() ? "no algorithm is"
                                   : join(biased, "and") + (biased.size() > 1 ? " are" : " is"),
                    std::isnan(bias.mean("alternating_ratio")) ? "" : "or the diagonal "));
  }
  return findings;
}

}  // namespace memeplex
