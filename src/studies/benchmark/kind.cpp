#include <algorithm>

#include "base/yaml.h"
#include "outside/outside_kinds.h"
#include "studies/benchmark/front_tables.h"
#include "studies/benchmark/imported.h"
#include "studies/benchmark/ioh.h"
#include "studies/benchmark/join.h"
#include "studies/benchmark/parts.h"
#include "studies/benchmark/record.h"
#include "studies/benchmark/settings.h"
#include "studies/benchmark/study.h"
#include "studies/benchmark/sweeps.h"
#include "studies/benchmark/tables.h"

namespace memeplex {
namespace {

bool has_targets(const Manifest& manifest) {
  const Setting settings = parse_yaml(manifest.settings, "the stored settings");
  return settings.find("target") != nullptr || settings.find("targets") != nullptr;
}

Table with_imported_column(Table table, const Report& report) {
  const std::set<std::string> imported = imported_labels(report.manifest());
  if (imported.empty()) return table;
  std::map<std::string, std::vector<std::string>, std::less<>> cells;
  for (const std::string& label : report.competitors())
    cells[label] = {imported.contains(label) ? "yes" : "no"};
  return with_algorithm_columns(std::move(table), {"imported"}, std::move(cells));
}

std::vector<TableKind> all_benchmark_tables() {
  std::vector<TableKind> tables = benchmark_tables();
  tables.insert(
      tables.end(),
      {{"tests", "rank-sum tests against the control on each problem", rank_sum_table},
       {"ranks", "Friedman's mean ranks, with wins, ties and losses", ranks_table},
       {"signed-rank", "signed-rank tests against the control over all problems",
        signed_rank_table},
       {"ranks-by-dimension", "Friedman's mean ranks in each dimension", dimension_ranks_table},
       {"sweep", "mean ranks among the entries of each sweep", sweep_table}});
  for (TableKind& table : tables) {
    const bool shows_parameters =
        table.name == "summary" || table.name == "runs" || table.name.starts_with("ranks");
    table.make = [make = table.make, shows_parameters](const Report& report) {
      return with_imported_column(
          shows_parameters ? with_parameters(make(report), report) : make(report), report);
    };
  }
  return tables;
}

std::vector<Topic> benchmark_topics() {
  std::vector<Topic> topics;
  add_topics(topics, "algorithm", optimizer_kinds(), options_beside_name({islands_option()}));
  std::vector<FrontKind> only_for_several(front_kinds().begin(), front_kinds().end());
  std::erase_if(only_for_several, [](const FrontKind& kind) {
    return find_named(optimizer_kinds(), kind.name) != nullptr;
  });
  add_topics(topics, "algorithm", only_for_several, options_beside_name({islands_option()}));
  add_topics(topics, "algorithm", outside_kinds(), options_beside_name());
  add_topics(topics, "problem", problem_kinds(),
             options_beside_name(BenchmarkSettings::problem_options()));
  topics.push_back(
      {"setting", "variable", "one of a problem's variables", DesignVariable::options()});
  topics.push_back({"setting", "budget", "the length of a run", budget_options()});
  topics.push_back({"setting", "islands", islands_option().help, archipelago_options()});
  topics.push_back(imported_topic());
  return topics;
}

}  // namespace

StudyKind benchmark_kind() {
  return {
      .name = "benchmark",
      .help = "optimisers on test functions or on your own objectives",
      .options = BenchmarkSettings::options(),
      .make = make_benchmark,
      .layout = benchmark_layout(),
      .tables = all_benchmark_tables(),
      .overview = benchmark_overview,
      .check = check_benchmark,
      .topics = benchmark_topics,
      .competitors = [](const Results& results) { return algorithm_labels(results.manifest()); },
      .paper = {{"summary", benchmark_summary_layout},
                {"tests", rank_sum_layout},
                {"ranks", ranks_layout},
                {"ranks-by-dimension", dimension_ranks_layout, has_several_dimensions},
                {"signed-rank", signed_rank_layout},
                {"sweep", sweep_layout},
                {"ert", running_time_layout, has_targets},
                {"bias"},
                {"shifts"},
                {"best", nullptr, has_own_problem},
                {"objectives"},
                {"trade-offs", nullptr, has_own_problem}},
      .findings = benchmark_findings,
      .figures = benchmark_figures,
      .export_runs = ioh_export,
      .join = join_benchmarks,
      .scored = score_fronts};
}

}  // namespace memeplex
