#include "studies/fits/record.h"

#include <numbers>
#include <numeric>

#include "base/text.h"
#include "simd/elementary.h"
#include "simd/points.h"
#include "stats/quantiles.h"
#include "stats/summary.h"

namespace memeplex {
namespace {

struct LogSummaries {
  explicit LogSummaries(const Dataset& dataset) {
    add_rows(dataset, -1, Block(dataset.rows(), 1, 0));
    for (std::uint32_t well = 0; dataset.wells.size() > 1 && well < dataset.wells.size(); ++well) {
      const auto [first, end] = std::equal_range(dataset.well.begin(), dataset.well.end(), well);
      Block rows;
      rows.first = first - dataset.well.begin();
      rows.count = end - first;
      add_rows(dataset, well, rows);
    }
  }

  void add_rows(const Dataset& dataset, double well, Block rows) {
    for (std::size_t v = 0; v <= dataset.variables.size(); ++v) {
      const bool is_target = v == dataset.variables.size();
      const Variable& variable = is_target ? dataset.target_variable : dataset.variables[v];
      if (!variable.labels.empty()) continue;
      std::vector<double> values;
      for (const double value : std::span(is_target ? dataset.target : dataset.columns[v])
                                    .subspan(rows.first, rows.count)) {
        if (!std::isnan(value))
          values.push_back(variable.logarithmic ? portable_exp(value * std::numbers::ln10) : value);
      }
      sort_numbers(values);
      const Summary s = summarize(values);
      statistics.insert(statistics.end(),
                        {well, static_cast<double>(v + 1), static_cast<double>(values.size()),
                         s.least, s.median, s.greatest, s.mean, s.deviation});
      for (std::size_t step = 0; step <= kQuantileSteps; ++step)
        quantiles.push_back(
            values.empty() ? NAN : lower_quantile_of_sorted(values, step, kQuantileSteps));
    }
  }

  std::vector<double> statistics, quantiles;
};

void describe_data(const Dataset& dataset, Manifest& manifest) {
  manifest.data_fields = {
      {"row_counts", "the rows of each of /texts/count_wells that met each of /texts/count_fates",
       Field::kRow, true},
      {"log_statistics",
       "well (-1 for all), variable, rows, least, median, greatest, mean and standard deviation",
       Field::kTable, false, 8},
      {"log_quantiles", "for each row of log_statistics, the values at 0, 2, ... 100% of its rows",
       Field::kTable, false, kQuantileSteps + 1},
      {"label_counts", "how many of /texts/labels belong to each variable in turn", Field::kRow,
       true}};
  std::vector<double> counts;
  for (const RowCount& count : dataset.counts) counts.push_back(static_cast<double>(count.rows));
  manifest.data.add(counts);
  const LogSummaries logs(dataset);
  manifest.data.add(logs.statistics);
  manifest.data.add(logs.quantiles);

  std::vector<Variable> variables = dataset.variables;
  variables.push_back(dataset.target_variable);
  const auto add = [&](const char* name, const auto& items, auto text_of) {
    TextList& list = manifest.texts.emplace_back(TextList{name});
    for (const auto& item : items) list.texts.emplace_back(text_of(item));
  };
  add("variables", variables, [](const Variable& v) { return v.name; });
  add("variable_units", variables, [](const Variable& v) { return v.unit; });
  add("variable_forms", variables, [](const Variable& v) {
    return v.role == Variable::kDepth ? "depth"
           : !v.labels.empty()        ? "text"
           : v.logarithmic            ? "log10"
                                      : "plain";
  });
  add("count_wells", dataset.counts, [](const RowCount& count) { return count.well; });
  add("count_fates", dataset.counts, [](const RowCount& count) { return count.fate; });
  manifest.texts.push_back({"wells", dataset.wells});
  manifest.texts.push_back({"depth_unit", {dataset.depth_unit}});
  manifest.texts.push_back({"data", {dataset.synthetic ? "synthetic" : "measured"}});
  manifest.texts.push_back({"notes", dataset.notes});
  TextList& labels = manifest.texts.emplace_back(TextList{"labels"});
  counts.clear();
  for (const Variable& variable : variables) {
    labels.texts.insert(labels.texts.end(), variable.labels.begin(), variable.labels.end());
    counts.push_back(static_cast<double>(variable.labels.size()));
  }
  manifest.data.add(counts);
}

}  // namespace

void describe_fits(const Dataset& dataset, const std::string& training, Manifest& manifest) {
  manifest.label_names = {"model", "validation"};
  manifest.fact_fields = {{"folds", "fits in each repeat", Field::kScalar, true},
                          {"selects", "1 if it only chooses inputs", Field::kScalar, true}};
  manifest.run_fields = {
      {"seconds", "wall time"},
      {"training", training, Field::kRow},
      {"predictions",
       "for each held-out row: well (a row of /texts/wells), depth, measured, predicted, and "
       "subset (1 test, 2 validation, 3 blind); classes count from 1",
       Field::kTable, false, 5},
      {"inputs", "the model's inputs, as rows of /texts/variables counted from 1", Field::kRow,
       true}};
  describe_data(dataset, manifest);
}

std::vector<std::size_t> places_in(std::span<const double> numbers) {
  std::vector<std::size_t> places;
  for (const double number : numbers) places.push_back(count_in(number) - 1);
  return places;
}

std::vector<double> held_out_table(const Dataset& dataset, const std::vector<Subset>& subsets,
                                   const std::vector<double>& predicted, double added) {
  std::vector<double> table;
  for (std::size_t row = 0; row < dataset.rows(); ++row) {
    if (subsets[row] == Subset::kTrain) continue;
    table.insert(table.end(), {static_cast<double>(dataset.well[row]), dataset.depth[row],
                               dataset.target[row] + added, predicted[row] + added,
                               static_cast<double>(subsets[row])});
  }
  return table;
}

void each_prediction(const Record& record, const std::function<void(const HeldOutRow&)>& visit) {
  const std::span<const double> rows = record[kPredictions];
  for (std::size_t i = 0; i + 4 < rows.size(); i += 5) {
    visit({static_cast<std::size_t>(rows[i]), rows[i + 1], rows[i + 2], rows[i + 3],
           static_cast<Subset>(rows[i + 4])});
  }
}

std::vector<Variable> stored_variables(const Manifest& manifest) {
  std::vector<Variable> variables;
  for (std::size_t v = 0; v < manifest.text("variables").size(); ++v) {
    const std::string& form = manifest.text("variable_forms").at(v);
    variables.push_back({manifest.text("variables")[v],
                         {},
                         form == "depth" ? Variable::kDepth : Variable::kLog,
                         manifest.text("variable_units").at(v),
                         form == "log10"});
  }
  auto label = manifest.text("labels").begin();
  for (std::size_t v = 0; v < manifest.data[kLabelCounts].size(); ++v) {
    const auto count = static_cast<std::ptrdiff_t>(manifest.data[kLabelCounts][v]);

    variables.at(v).labels.assign(label, label + count);
    label += count;
  }
  return variables;
}

bool is_synthetic(const Manifest& manifest) { return manifest.text("data").at(0) == "synthetic"; }

void each_repeat(const Results& results, const Series& series,
                 const std::function<void(std::uint64_t, std::span<const Record>)>& visit) {
  const std::uint64_t folds = folds_in(series);
  for (std::uint64_t repeat = 0; !is_selection(series) && repeat < series.runs / folds; ++repeat) {
    const std::span<const Record> records = results.records(series).subspan(repeat * folds, folds);
    if (std::ranges::none_of(records, &Record::empty)) visit(repeat + 1, records);
  }
}

RecordCheck check_fit_data(const ResultsCheck& check) {
  const RecordCheck data = check.data();
  for (const char* list : {"variables", "wells"}) check.require_count(list, check.count(list) > 0);
  for (const char* list : {"variable_units", "variable_forms"})
    check.require_count(list, check.count(list) == check.count("variables"));
  for (const char* list : {"depth_unit", "data"}) check.require_count(list, check.count(list) == 1);
  check.require_count("count_wells", check.count("count_wells") >= data.size(kRowCounts));
  check.require_count("count_fates", check.count("count_fates") == check.count("count_wells"));
  const std::span<const double> labels = check.manifest().data[kLabelCounts];
  data.require_length(kLabelCounts, labels.size() <= check.count("variables"));
  check.require_count("labels", static_cast<double>(check.count("labels")) ==
                                    std::accumulate(labels.begin(), labels.end(), 0.0));
  data.require_within(kLogStatistics, 0, -1, check.count("wells") - 1);
  data.require_within(kLogStatistics, 1, 1, check.count("variables"));
  data.require_counts(kLogStatistics, {2});
  data.require_length(kLogQuantiles, data.size(kLogQuantiles) == data.size(kLogStatistics));
  for (const Series& series : check.manifest().series)
    check.facts(series).require_within(kFolds, 0, 1, series.runs);
  return data;
}

void check_fit(const ResultsCheck& check, const RecordCheck& run) {
  run.require_within(kPredictions, 0, 0, check.count("wells") - 1);
  run.require_within(kPredictions, 4, 1, static_cast<int>(Subset::kBlind));
  run.require_within(kInputs, 0, 1, check.count("variables") - 1);
}

// TEMPORARY
StoredLayout layout_from(const Manifest& m) {
  return {m.label_names, new Schema{m.fact_fields}, new Schema{m.run_fields},
          new Schema{m.data_fields}, names_of(m.texts)};
}
}  // namespace memeplex
