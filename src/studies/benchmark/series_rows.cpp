#include "studies/benchmark/series_rows.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.h"

namespace memeplex {
namespace {

class SeriesOrder {
 public:
  explicit SeriesOrder(const Manifest& manifest) {
    for (const std::string& label : algorithm_labels(manifest))
      algorithms_.emplace(label, algorithms_.size());
    for (const Series& series : manifest.series)
      problems_.emplace(problem_name(series), problems_.size());
  }

  // Of its problem, and of its algorithm.
  std::pair<std::size_t, std::size_t> place_of(const Series& series) const {
    return {problems_.at(problem_name(series)), algorithms_.at(series.labels[kAlgorithmLabel])};
  }

 private:
  std::map<std::string, std::size_t> algorithms_;
  std::map<ProblemName, std::size_t> problems_;
};

}  // namespace

bool has_own_problem(const Manifest& manifest) {
  return std::ranges::any_of(manifest.series, is_own_problem);
}

bool has_several_dimensions(const Manifest& manifest) {
  std::map<std::string, std::uint64_t> firsts;
  return std::ranges::any_of(manifest.series, [&](const Series& series) {
    return firsts.insert(problem_name(series)).first->second != problem_name(series).second;
  });
}

std::vector<std::string> algorithm_labels(const Manifest& manifest) {
  std::set<std::string> unlisted;
  for (const Series& series : manifest.series) unlisted.insert(series.labels[kAlgorithmLabel]);
  std::vector<std::string> labels;
  const auto add = [&](const std::string& label) {
    if (unlisted.erase(label) > 0) labels.push_back(label);
  };
  std::ranges::for_each(manifest.text("algorithms"), add);
  for (const Series& series : manifest.series) add(series.labels[kAlgorithmLabel]);
  return labels;
}

std::set<std::string> imported_labels(const Manifest& manifest) {
  std::set<std::string> labels;
  for (const Series& series : manifest.series) {
    if (is_imported(series)) labels.insert(series.labels[kAlgorithmLabel]);
  }
  return labels;
}

void order_algorithms(Manifest& manifest, const std::vector<std::string>& labels) {
  std::erase_if(manifest.texts, [](const TextList& list) { return list.name == "algorithms"; });
  manifest.texts.push_back({"algorithms", labels});
  const SeriesOrder order(manifest);
  std::ranges::stable_sort(manifest.series, {}, [&](const Series& one) {
    const auto [problem, algorithm] = order.place_of(one);
    return std::tuple(is_imported(one), problem, one.facts[&BenchmarkSeries::instance], algorithm);
  });
}

Summary published_summary(const Series& series, bool as_errors) {
  const BenchmarkSeries::Published& given = series.facts[&BenchmarkSeries::published][0];
  const auto converted = [&](double number) {
    if (as_errors == series.facts[&BenchmarkSeries::of_errors]) return number;
    return as_errors ? error_of(series, number)
                     : series.facts[&BenchmarkSeries::optimum] + sign_of(series) * number;
  };
  return {converted(given.mean), given.deviation, converted(given.best), converted(given.median),
          converted(given.worst)};
}

std::map<ProblemName, std::string> beaten_optima(const Results& results) {
  std::map<ProblemName, std::string> beaten;
  std::map<ProblemName, double> least_errors;
  results.each_finished([&](std::size_t index, std::uint64_t, const Record& record) {
    const Series& series = results.manifest().series[index];
    if (series.facts[&BenchmarkSeries::targets].empty() || is_imported(series)) return;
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

Table with_algorithm_columns(Table table, const std::vector<std::string>& columns,
                             std::map<std::string, std::vector<std::string>, std::less<>> cells) {
  const std::size_t place = std::ranges::find(table.columns, "algorithm") - table.columns.begin();
  if (columns.empty() || place == table.columns.size()) return table;
  table.columns.insert(table.columns.end(), columns.begin(), columns.end());
  table.rows = [rows = std::move(table.rows), cells = std::move(cells), place,
                width = table.columns.size()](const Table::Sink& sink) {
    rows([&](Row row) {
      if (const auto own = cells.find(std::get<std::string_view>(row[place])); own != cells.end()) {
        // As text, a negative number would get an apostrophe in CSV.
        for (const std::string& text : own->second) {
          const double number = parse_number(text).value_or(0);
          row.push_back(number < 0 ? Cell(number) : Cell(text));
        }
      }
      row.resize(width);
      sink(row);
    });
  };
  return table;
}

Table run_table(const Results& results, std::vector<std::string> columns,
                std::function<void(const Series&, const Record&, const AddRow&)> rows,
                bool only_finished) {
  columns.insert(columns.begin(), {"instance", "run"});
  return {columns_with(columns),
          [&results, rows = std::move(rows), only_finished](const Table::Sink& sink) {
            results.each_begun([&](std::size_t index, std::uint64_t run, const Record& record) {
              const Series& series = results.manifest().series[index];
              if (is_summary(series) || (only_finished && results.records(series)[run].empty()))
                return;
              rows(series, record, [&](Row more) {
                more.insert(more.begin(), {series.facts[&BenchmarkSeries::instance], run + 1});
                sink(row_with(series, more));
              });
            });
          }};
}

std::vector<Pool> pools_of(const Results& results) {
  const SeriesOrder order(results.manifest());
  std::map<std::pair<std::size_t, std::size_t>, Pool> sorted;
  for (const Series& series : results.manifest().series)
    sorted[order.place_of(series)].push_back(&series);
  std::vector<Pool> pools;
  pools.reserve(sorted.size());
  for (auto& [place, pool] : sorted) pools.push_back(std::move(pool));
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
