#include "studies/benchmark/front_tables.h"

#include <algorithm>
#include <unordered_map>

#include "stats/indicators.h"
#include "store/saved_evaluation.h"
#include "studies/benchmark/point_tables.h"

namespace memeplex {
namespace {

std::span<const double> variables_at(const BestFront::Source& source) {
  const std::size_t dimension = source.series->facts[&BenchmarkSeries::dimension];
  return (*source.record)[&BenchmarkRun::front_points].subspan(source.point * dimension, dimension);
}

std::span<const double> objectives_at(const BestFront::Source& source) {
  return ObjectiveRows{(*source.record)[&BenchmarkRun::front],
                       objective_count(*source.series)}[source.point];
}

// The rows of points of fronts: their objectives, their variables, and any further outputs of the
// runs whose evaluations are kept.
class FrontRows {
 public:
  explicit FrontRows(const Results& results) {
    for (const Series& series : results.manifest().series) {
      for (const std::string& name : objectives_of(series))
        layouts_[&series].objectives.push_back(place_in(columns, name));
    }
    std::map<std::string, std::size_t> known;  // since there may be very many variables
    const auto place_of = [&](const std::string& name) {
      for (std::size_t c = known.size(); c < columns.size(); ++c) known.emplace(columns[c], c);
      const auto [found, is_new] = known.try_emplace(name, columns.size());
      if (is_new) columns.push_back(name);
      return found->second;
    };
    for (const Series& series : results.manifest().series) {
      if (!has_front(series)) continue;
      Layout& layout = layouts_[&series];
      layout.space = space_of(series);
      for (std::size_t j = 0; j < layout.space.dimension(); ++j)
        layout.variables.push_back(place_of(layout.space.name_of(j)));
    }
    results.each_begun([&](std::size_t index, std::uint64_t, const Record& record) {
      const Series& series = results.manifest().series[index];
      if (!has_front(series) || record[&BenchmarkRun::log_seconds].empty()) return;
      layouts_[&series].outputs.clear();
      for (const std::string& name : outputs_of(series))
        layouts_[&series].outputs.push_back(place_of(name));
    });
  }

  Row row_of(const BestFront::Source& source) {
    const Layout& layout = layouts_.at(source.series);
    Row row = {source.series->labels[kAlgorithmLabel], source.series->labels[kProblemLabel],
               source.series->facts[&BenchmarkSeries::dimension], source.run + 1};
    row.resize(columns.size(), NAN);
    const std::span<const double> outputs = outputs_at(source, layout);
    for (std::size_t k = 0; k < outputs.size(); ++k) row[layout.outputs[k]] = outputs[k];
    for (std::size_t k = 0; k < layout.objectives.size(); ++k)
      row[layout.objectives[k]] = objectives_at(source)[k];
    const std::span<const double> variables = variables_at(source);
    for (std::size_t j = 0; j < variables.size(); ++j)
      row[layout.variables[j]] = cell_of(layout.space, j, variables[j]);
    return row;
  }

  std::vector<std::string> columns = columns_with({"run"});

 private:
  struct Layout {
    Space space;
    std::vector<std::size_t> objectives, variables, outputs;
  };

  std::span<const double> outputs_at(const BestFront::Source& source, const Layout& layout) {
    const auto [logged, is_new] = outputs_.try_emplace(source.record);
    auto& by_point = logged->second;
    if (is_new && !layout.outputs.empty()) {
      each_evaluation(source.record->as<BenchmarkRun>(), layout.space.dimension(),
                      [&](const LoggedEvaluation& row) {
                        by_point.try_emplace(SavedEvaluation::key_of(row.variables),
                                             row.outputs.begin(), row.outputs.end());
                      });
    }
    const auto found = by_point.find(SavedEvaluation::key_of(variables_at(source)));
    return found == by_point.end() ? std::span<const double>() : found->second;
  }

  std::map<const Series*, Layout> layouts_;
  std::map<const Record*, std::unordered_map<std::uint64_t, std::vector<double>>> outputs_;
};

std::string named_objectives(const Series& series, std::span<const double> values) {
  std::vector<std::string> pairs = objectives_of(series);
  for (std::size_t k = 0; k < pairs.size(); ++k) pairs[k] += fmt::format(": {:.6g}", values[k]);
  return fmt::format("{{{}}}", fmt::join(pairs, ", "));
}

std::size_t front_size(const Series& series, const Record& run) {
  return run[&BenchmarkRun::front].size() / objective_count(series);
}

std::string describe_best_front(const BestFront& best) {
  const Series& series = *best.series;
  const ObjectiveRanges ranges(best.rows());
  std::vector<std::string> spans = objectives_of(series);
  for (std::size_t k = 0; k < spans.size(); ++k) {
    spans[k] += fmt::format(" from {:.6g} to {:.6g}", turned(series, ranges.least)[k],
                            turned(series, ranges.greatest)[k]);
  }
  return fmt::format(
      "On {} all runs together found {}, with {}. Hypervolume is measured up to {}{}.",
      series.labels[kProblemLabel], counted(best.sources.size(), "non-dominated point"),
      join(spans, "and"), named_objectives(series, series.facts[&BenchmarkSeries::reference_point]),
      series.facts[&ScoredSeries::reference_is_found]
          ? ", which follows from those points; set reference_point to compare with other studies"
          : "");
}

// Fronts of unlike sizes may mislead.
void add_size_caution(std::vector<std::string>& findings, const Results& results) {
  std::map<ProblemName, std::pair<std::size_t, std::size_t>> sizes;  // of the algorithms' largest
  for (const Pool& pool : pools_of(results)) {
    const Series& series = *pool.front();
    if (!has_front(series)) continue;
    std::size_t largest = 0;
    for (const Record& record : results.records(series)) {
      if (record.empty()) continue;
      largest = std::max(largest, front_size(series, record));
    }
    if (largest == 0) continue;
    auto& [least, most] = sizes.try_emplace(problem_name(series), largest, largest).first->second;
    least = std::min(least, largest);
    most = std::max(most, largest);
  }
  for (const auto& [problem, range] : sizes) {
    if (2 * range.second <= 3 * range.first) continue;
    findings.push_back(fmt::format(
        "On {} the algorithms' fronts have from {} to {} points, and every indicator favours more.",
        problem.first, range.first, range.second));
    break;
  }
}

}  // namespace

Table front_table(const Results& results) {
  const auto rows = std::make_shared<FrontRows>(results);
  return {rows->columns, [&results, rows](const Table::Sink& sink) {
            results.each_begun([&](std::size_t index, std::uint64_t run, const Record& record) {
              const Series& series = results.manifest().series[index];
              for (std::size_t i = 0; has_front(series) && i < front_size(series, record); ++i)
                sink(rows->row_of({&series, run, &record, i}));
            });
          }};
}

Table best_front_table(const Results& results) {
  const auto rows = std::make_shared<FrontRows>(results);
  return {rows->columns, [&results, rows](const Table::Sink& sink) {
            for (const BestFront& best : best_fronts(results)) {
              for (const BestFront::Source& source : best.sources) sink(rows->row_of(source));
            }
          }};
}

Table objectives_table(const Results& results) {
  return {
      {"problem", "dimension", "objective", "goal", "best", "worst", "reference_point",
       "reference"},
      [fronts = best_fronts(results)](const Table::Sink& sink) {
        for (const BestFront& best : fronts) {
          if (best.f.empty()) continue;
          const Series& series = *best.series;
          const ObjectiveRanges ranges(best.rows());
          const std::vector<std::string> names = objectives_of(series);
          for (std::size_t k = 0; k < names.size(); ++k) {
            sink({series.labels[kProblemLabel], series.facts[&BenchmarkSeries::dimension], names[k],
                  series.facts[&BenchmarkSeries::signs][k] < 0 ? "maximize" : "minimize",
                  turned(series, ranges.least)[k], turned(series, ranges.greatest)[k],
                  series.facts[&BenchmarkSeries::reference_point][k],
                  series.facts[&ScoredSeries::reference_is_found] ? "from all runs" : "fixed"});
          }
        }
      },
      6};
}

std::size_t compromise_of(ObjectiveRows front) {
  const std::vector<double> shares = ObjectiveRanges(front).scaled(front);
  std::vector<double> worst(front.size());
  for (std::size_t i = 0; i < worst.size(); ++i)
    worst[i] = std::ranges::max(ObjectiveRows{shares, front.objectives}[i]);
  return position_of_least(worst);
}

Table trade_offs_table(const Results& results) {
  return {
      columns_with({"run", "choice", "objectives", "point"}),
      [fronts = best_fronts(results)](const Table::Sink& sink) {
        for (const BestFront& best : fronts) {
          if (best.f.empty() || !is_own_problem(*best.series)) continue;
          const Space space = space_of(*best.series);
          const auto add = [&](const std::string& choice, std::size_t place) {
            const BestFront::Source& source = best.sources[place];
            sink(row_with(*source.series, {source.run + 1, choice,
                                           named_objectives(*best.series, objectives_at(source)),
                                           point_text(space, variables_at(source))}));
          };
          const std::vector<std::string> names = objectives_of(*best.series);
          std::vector<double> column(best.sources.size());
          for (std::size_t k = 0; k < names.size(); ++k) {
            for (std::size_t i = 0; i < column.size(); ++i) column[i] = best.rows()[i][k];
            add("best " + names[k], position_of_least(column));
          }
          add("compromise", compromise_of(best.rows()));
        }
      }};
}

std::vector<std::string> front_score_columns() {
  return {"front_size", "hypervolume", "hypervolume_error", "igd", "igd_plus"};
}

Row front_score_cells(const Series& series, const Record& run) {
  if (!has_front(series)) return Row(front_score_columns().size(), NAN);
  return {front_size(series, run), run[&ScoredRun::hypervolume], run[&ScoredRun::standard_error],
          run[&ScoredRun::igd], run[&ScoredRun::igd_plus]};
}

bool is_estimated(const Results& results, const Series& series) {
  return std::ranges::any_of(results.scalars(series, &ScoredRun::standard_error),
                             [](double error) { return !std::isnan(error); });
}

std::string explain_indicators(const Results& results) {
  std::vector<std::string> goals, estimated;
  for (const Series& series : results.manifest().series) {
    if (!has_front(series)) continue;
    place_in(goals, fmt::format("{} {}", sign_of(series) < 0 ? "a higher" : "a lower",
                                indicator_words(series)));
    if (is_estimated(results, series)) place_in(estimated, series.labels[kProblemLabel]);
  }
  if (goals.empty()) return "";
  std::string text = fmt::format(" With several objectives, {} is better.", join(goals, "or"));
  if (!estimated.empty()) {
    text += fmt::format(" On {} the hypervolume is estimated from {}.", join(estimated, "and"),
                        counted(kHypervolumeSamples, "seeded sample"));
  }
  return text;
}

std::vector<std::string> front_findings(const Report& report) {
  constexpr std::size_t kMostFrontsTold = 3;
  if (!has_fronts(report.manifest())) return {};
  std::vector<std::string> findings = {explain_indicators(report.results()).substr(1)};
  const std::vector<BestFront> fronts = best_fronts(report.results());
  for (const BestFront& best : fronts) {
    if (!best.f.empty() && fronts.size() <= kMostFrontsTold)
      findings.push_back(describe_best_front(best));
  }
  add_size_caution(findings, report.results());
  return findings;
}

}  // namespace memeplex
