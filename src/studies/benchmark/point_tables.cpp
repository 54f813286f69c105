#include "studies/benchmark/point_tables.h"

#include <fmt/ranges.h>

#include <sstream>

#include "base/yaml.h"
#include "studies/report.h"

namespace memeplex {
namespace {

std::vector<std::string> words_in(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

// The named outputs at a run's best point, if its evaluations are kept.
std::string outputs_text(const Series& series, const Record& record) {
  const std::vector<std::string> names = outputs_of(series);
  const std::span<const double> values = record[&BenchmarkRun::outputs];
  std::vector<std::string> pairs;
  for (std::size_t k = 0; k < values.size() && k + 1 < names.size(); ++k)
    pairs.push_back(fmt::format("{}: {}", names[k + 1], values[k]));
  return pairs.empty() ? "" : fmt::format("{{{}}}", fmt::join(pairs, ", "));
}

// Runs come series by series, so one space at a time is enough.
class SpaceOfSeries {
 public:
  const Space& operator()(const Series& series) {
    if (std::exchange(series_, &series) != &series) space_ = space_of(series);
    return space_;
  }

 private:
  const Series* series_ = nullptr;
  Space space_;
};

}  // namespace

Cell cell_of(const Space& space, std::size_t j, double value) {
  if (space.variables().empty()) return value;
  const DesignVariable& variable = space.variables()[j];
  if (!variable.choices.empty()) return std::string_view(variable.choice_of(value));
  return variable.is_whole() && value >= 0 && value < 0x1p63 ? Cell(count_in(value)) : Cell(value);
}

std::string point_text(const Space& space, std::span<const double> values) {
  std::string text;
  const bool named = !space.variables().empty();
  for (std::size_t j = 0; j < values.size(); ++j)
    text += fmt::format("{}{}{}", j == 0 ? "" : ", ", named ? space.name_of(j) + ": " : "",
                        space.text_of(j, values[j]));
  return named ? "{" + text + "}" : "[" + text + "]";
}

Space space_of(const Series& series) {
  const std::string variables = series.facts[&BenchmarkSeries::variables];
  if (variables.empty()) return {series.facts[&BenchmarkSeries::dimension], 0, 0};
  return Space(parse_yaml(variables, "/series/variables"));
}

std::vector<std::string> outputs_of(const Series& series) {
  return words_in(series.facts[&BenchmarkSeries::outputs]);
}

std::vector<std::string> objectives_of(const Series& series) {
  return words_in(series.facts[&BenchmarkSeries::objectives]);
}

Table points_table(const Results& results) {
  return run_table(results, {"coordinate", "x", "variable"},
                   [spaces = std::make_shared<SpaceOfSeries>()](
                       const Series& series, const Record& record, const AddRow& add) {
                     const Space& space = (*spaces)(series);
                     const std::span<const double> point = record[&BenchmarkRun::point];
                     for (std::size_t j = 0; j < point.size(); ++j)
                       add({j + 1, cell_of(space, j, point[j]), space.name_of(j)});
                   });
}

Table best_table(const Results& results) {
  struct Winner {
    const Series* series;
    std::uint64_t run;
    const Record* record;
  };
  std::vector<Winner> winners;
  results.each_begun([&](std::size_t index, std::uint64_t run, const Record& record) {
    const Series& series = results.manifest().series[index];
    const double best = record[&BenchmarkRun::best];
    if (std::isnan(best) || is_imported(series) || has_front(series)) return;
    // The series of one problem lie together.
    const bool same_problem = !winners.empty() &&
                              problem_name(*winners.back().series) == problem_name(series) &&
                              winners.back().series->facts[&BenchmarkSeries::instance] ==
                                  series.facts[&BenchmarkSeries::instance];
    if (!same_problem) {
      winners.push_back({&series, run, &record});
    } else if (sign_of(series) * best <
               sign_of(series) * (*winners.back().record)[&BenchmarkRun::best]) {
      winners.back() = {&series, run, &record};
    }
  });
  std::vector<std::string> columns = columns_with({"run", "best", "point", "instance"});
  const bool has_outputs = std::ranges::any_of(
      winners, [](const Winner& winner) { return outputs_of(*winner.series).size() > 1; });
  if (has_outputs) columns.emplace_back("outputs");
  return {columns,
          [winners, has_outputs](const Table::Sink& sink) {
            for (const auto& [series, run, record] : winners) {
              const std::string point =
                  point_text(space_of(*series), (*record)[&BenchmarkRun::point]);
              const std::string outputs = has_outputs ? outputs_text(*series, *record) : "";
              Row row = row_with(*series, {run + 1, (*record)[&BenchmarkRun::best], point,
                                           series->facts[&BenchmarkSeries::instance]});
              if (has_outputs) row.emplace_back(outputs);
              sink(row);
            }
          },
          12};
}

Table evaluations_table(const Results& results) {
  // The columns of each series' variables and outputs, among those of all.
  std::map<std::size_t, std::vector<std::size_t>> places;
  std::vector<std::string> columns = {"algorithm", "problem", "run", "evaluation"};
  results.each_begun([&](std::size_t index, std::uint64_t, const Record& record) {
    if (record[&BenchmarkRun::log_seconds].empty() || places.contains(index)) return;
    const Series& series = results.manifest().series[index];
    const Space space = space_of(series);
    for (std::size_t j = 0; j < space.dimension(); ++j)
      places[index].push_back(place_in(columns, space.name_of(j)));
    for (const std::string& output : outputs_of(series))
      places[index].push_back(place_in(columns, output));
  });
  const std::size_t last = columns.size();
  columns.insert(columns.end(), {"status", "reason", "violation"});
  return {columns, [&results, places, last](const Table::Sink& sink) {
            constexpr std::array kStatuses = {"ok", "infeasible", "failed", "skipped"};
            SpaceOfSeries spaces;
            results.each_begun([&](std::size_t index, std::uint64_t run, const Record& record) {
              if (!places.contains(index)) return;
              const Series& series = results.manifest().series[index];
              const Space& space = spaces(series);
              Row cells = {series.labels[kAlgorithmLabel], series.labels[kProblemLabel], run + 1};
              cells.resize(last + 3, NAN);
              std::uint64_t number = 0;
              each_evaluation(
                  record.as<BenchmarkRun>(), space.dimension(), [&](const LoggedEvaluation& row) {
                    auto place = places.at(index).begin();
                    cells[3] = ++number;
                    for (std::size_t j = 0; j < row.variables.size(); ++j)
                      cells[*place++] = cell_of(space, j, row.variables[j]);
                    for (const double output : row.outputs) cells[*place++] = output;
                    const std::string reason =
                        row.status == LoggedEvaluation::kSkipped
                            ? "a constraint on the variables rules it out"
                        : row.repeats > 0 && row.reason.empty()
                            ? fmt::format("the same point as evaluation {}", row.repeats)
                            : std::string(row.reason);
                    cells[last] = kStatuses.at(row.status);
                    cells[last + 1] = reason;
                    cells[last + 2] = row.violation;
                    sink(cells);
                  });
            });
          }};
}

}  // namespace memeplex
