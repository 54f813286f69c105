#include "studies/benchmark/ioh.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cfloat>
#include <set>

#include "base/text.h"
#include "base/yaml.h"
#include "render/markup.h"
#include "studies/benchmark/tournament.h"

namespace memeplex {
namespace {

// The best loss by each evaluation at which something is known of it.
std::map<std::uint64_t, double> known_losses(const RunResult& trial) {
  const Record& record = *trial.record;
  // iohinspector starts a run at evaluation 1, so that one has a row even if it failed.
  std::map<std::uint64_t, double> losses = {{1, HUGE_VAL}};
  const auto note = [&](double evaluation, double loss) {
    if (!(evaluation > 0)) return;
    const auto at = static_cast<std::uint64_t>(std::min(evaluation, trial.evaluations()));
    double& known = losses.try_emplace(at, loss).first->second;
    known = std::min(known, loss);
  };
  const std::span improvements = record[&BenchmarkRun::improvements];
  for (const auto& [evaluation, value] : improvements) note(evaluation, trial.loss(value));
  if (improvements.empty()) {
    const std::span<const double> checkpoints = trial.series->facts[&BenchmarkSeries::checkpoints];
    const std::span<const double> targets = trial.series->facts[&BenchmarkSeries::targets];
    for (std::size_t i = 0; i < std::min(checkpoints.size(), record[&BenchmarkRun::history].size());
         ++i)
      note(checkpoints[i], trial.loss(record[&BenchmarkRun::history][i]));
    for (std::size_t i = 0; i < std::min(targets.size(), record[&BenchmarkRun::hits].size()); ++i)
      note(record[&BenchmarkRun::hits][i], targets[i]);
  }
  note(trial.evaluations(), trial.loss(record[&BenchmarkRun::best]));
  return losses;
}

// Adds the run's rows to `data`, and returns its entry among the runs.
std::string add_run(const RunResult& trial, std::string& data) {
  const auto last = static_cast<std::uint64_t>(trial.evaluations());
  data += "evaluations raw_y\n";
  double best = HUGE_VAL;
  std::uint64_t best_at = 1;
  for (const auto& [evaluation, loss] : known_losses(trial)) {
    if (loss < best) std::tie(best, best_at) = std::pair(loss, evaluation);
    if (evaluation == best_at || evaluation == last)
      fmt::format_to(std::back_inserter(data), "{} {:.17g}\n", evaluation, best);
  }

  // JSON has no infinity, and a run that never got a value has no point.
  const std::size_t coordinates =
      std::isinf(best) ? 0 : trial.series->facts[&BenchmarkSeries::dimension];
  return fmt::format(
      R"({{"instance": {}, "evals": {}, "best": {{"evals": {}, "y": {}, "x": [{}]}}}})",
      trial.series->facts[&BenchmarkSeries::instance], last, best_at, std::min(best, DBL_MAX),
      fmt::join((*trial.record)[&BenchmarkRun::point].first(coordinates), ", "));
}

// The functions of one suite keep their numbers, so that they meet other people's data.
struct Catalogue {
  explicit Catalogue(const std::vector<ProblemResults>& contests) {
    std::vector<std::string> labels, kinds;
    std::set<std::uint64_t> numbers;
    for (const ProblemResults& contest : contests) {
      place_in(labels, contest.problem);
      place_in(kinds, parse_yaml(contest.series->settings, "the stored settings")
                          .at("problem")
                          .at("name")
                          .text);
      numbers.insert(contest.series->facts[&BenchmarkSeries::function]);
    }
    const bool is_suite =
        kinds.size() == 1 && !numbers.contains(0) && numbers.size() == labels.size();
    suite = is_suite ? kinds[0] : "memeplex";
    for (const ProblemResults& contest : contests)
      ids[contest.problem] = is_suite ? contest.series->facts[&BenchmarkSeries::function]
                                      : place_in(labels, contest.problem) + 1;
  }

  std::string stem_of(const std::string& problem) const {
    return fmt::format("f{}_{}", ids.at(problem), FileNames().unique(problem));
  }

  std::string suite;
  std::map<std::string, std::uint64_t> ids;
};

std::string function_json(const Catalogue& catalogue, const std::string& problem,
                          const std::string& algorithm, const std::string& program,
                          const std::vector<std::string>& scenarios) {
  return fmt::format(
      R"({{
"version": "0.3.23",
"suite": {},
"function_id": {},
"function_name": {},
"maximization": false,
"algorithm": {{"name": {}, "info": {}}},
"attributes": ["evaluations", "raw_y"],
"scenarios": [
{}
]
}}
)",
      json_string(catalogue.suite), catalogue.ids.at(problem), json_string(problem),
      json_string(algorithm), json_string(program), fmt::join(scenarios, ",\n"));
}

}  // namespace

IohExport ioh_export(const Report& report) {
  if (std::ranges::any_of(report.manifest().series, has_front))
    fail("--ioh: is for problems with one objective; choose those with --problems");
  const std::vector<ProblemResults>& contests = results_by_problem(report);
  const Catalogue catalogue(contests);
  IohExport made;
  FileNames folders;
  std::uint64_t failed = 0;
  bool coarse = false;
  const std::set<std::string> imported = imported_labels(report.manifest());
  for (const std::string& algorithm : report.competitors()) {
    if (imported.contains(algorithm)) {
      made.warnings.push_back(
          fmt::format("--ioh: left out {}, whose imported results have no history", algorithm));
      continue;
    }
    const std::string folder = folders.unique(algorithm) + '/';
    std::map<std::string, std::vector<std::string>> scenarios;  // by problem
    for (const ProblemResults& contest : contests) {
      const RunResults& trials = contest.trials[report.style_of(algorithm)];
      // A run without a value counts against its algorithm, but such runs alone make no curve.
      if (std::ranges::all_of(trials, [](auto& trial) { return std::isinf(trial.final_loss); })) {
        failed += trials.size();
        continue;
      }
      const std::string path =
          fmt::format("data_{}/IOHprofiler_f{}_DIM{}.dat", catalogue.stem_of(contest.problem),
                      catalogue.ids.at(contest.problem), contest.dimension);
      std::string& data = made.files[folder + path];
      std::vector<std::string> runs;
      for (const RunResult& trial : trials) runs.push_back(add_run(trial, data));
      coarse = coarse || std::ranges::all_of(trials, [](const RunResult& trial) {
                 return (*trial.record)[&BenchmarkRun::improvements].empty();
               });
      scenarios[contest.problem].push_back(
          fmt::format("{{\"dimension\": {}, \"path\": {}, \"runs\": [\n{}\n]}}", contest.dimension,
                      json_string(path), fmt::join(runs, ",\n")));
    }
    for (const auto& [problem, list] : scenarios) {
      made.files[fmt::format("{}IOHprofiler_{}.json", folder, catalogue.stem_of(problem))] =
          function_json(catalogue, problem, algorithm, report.manifest().program, list);
    }
  }
  if (coarse) {
    made.warnings.emplace_back(
        "--ioh: the runs kept only checkpoints and the times at which they reached each target; "
        "run with `keep: improvements` to export every improvement");
  }
  if (failed > 0)
    made.warnings.push_back(
        fmt::format("--ioh: left out {} with no value", counted(failed, "run")));
  return made;
}

}  // namespace memeplex
