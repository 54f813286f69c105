#include "studies/benchmark/series_rows.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace memeplex {

bool has_own_problem(const Manifest& manifest) {
  return std::ranges::any_of(manifest.series, [](const Series& one) {
    return one.facts[&BenchmarkSeries::users_own] ||
           !one.facts[&BenchmarkSeries::variables].empty();
  });
}

std::map<ProblemName, std::string> beaten_optima(const Results& results) {
  std::map<ProblemName, std::string> beaten;
  std::map<ProblemName, double> least_errors;
  results.each_finished([&](std::size_t index, std::uint64_t, const Record& record) {
    const Series& series = results.manifest().series[index];
    if (series.facts[&BenchmarkSeries::targets].empty()) return;
    const double best = record[&BenchmarkRun::best];
    const TargetError finest{sign_of(series) * series.facts[&BenchmarkSeries::optimum],
                             series.facts[&BenchmarkSeries::targets].back()};
    if (!finest.disproves_least(sign_of(series) * best)) return;
    double& least = least_errors[problem_name(series)];
    if (error_of(series, best) >= least) return;
    least = error_of(series, best);
    beaten[problem_name(series)] = fmt::format(
        "{} found {}, which is better than the declared optimum of {}, so errors there are "
        "negative and it has no running times; correct the optimum, or leave it out",
        series.name, best, series.facts[&BenchmarkSeries::optimum]);
  });
  return beaten;
}

std::vector<std::string> columns_with(const std::vector<std::string>& more) {
  std::vector<std::string> columns = {"algorithm", "problem", "dimension"};
  columns.insert(columns.end(), more.begin(), more.end());
  return columns;
}

Row row_with(const Series& series, const Row& more) {
  Row row = {series.labels[kAlgorithmLabel], series.labels[kProblemLabel],
             series.facts[&BenchmarkSeries::dimension]};
  row.insert(row.end(), more.begin(), more.end());
  return row;
}

Table run_table(const Results& results, std::vector<std::string> columns,
                std::function<void(const Series&, const Record&, const AddRow&)> rows,
                bool only_finished) {
  columns.insert(columns.begin(), {"instance", "run"});
  return {columns_with(columns),
          [&results, rows = std::move(rows), only_finished](const Table::Sink& sink) {
            results.each_begun([&](std::size_t index, std::uint64_t run, const Record& record) {
              const Series& series = results.manifest().series[index];
              if (only_finished && results.records(series)[run].empty()) return;
              rows(series, record, [&](Row more) {
                more.insert(more.begin(), {series.facts[&BenchmarkSeries::instance], run + 1});
                sink(row_with(series, more));
              });
            });
          }};
}

std::vector<Pool> pools_of(const Results& results) {
  std::vector<Pool> pools;
  std::map<std::tuple<std::string_view, std::string_view, std::uint64_t>, std::size_t> places;
  for (const Series& series : results.manifest().series) {
    const auto [place, is_new] =
        places.try_emplace({series.labels[kAlgorithmLabel], series.labels[kProblemLabel],
                            series.facts[&BenchmarkSeries::dimension]},
                           pools.size());
    (is_new ? pools.emplace_back() : pools[place->second]).push_back(&series);
  }
  return pools;
}

std::vector<double> scalars_of(const Results& results, const Pool& pool, FieldPlace field) {
  std::vector<double> all;
  for (const Series* series : pool) {
    const std::vector<double> own = results.scalars(*series, field);
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

std::vector<double> errors_of(const Results& results, const Pool& pool) {
  std::vector<double> errors;
  for (const Series* series : pool) {
    for (const double best : results.scalars(*series, &BenchmarkRun::best))
      errors.push_back(error_of(*series, best));
  }
  return errors;
}

}  // namespace memeplex
