#include "studies/fits/record.h"

#include "base/text.h"
#include "stats/quantiles.h"
#include "stats/summary.h"
#include "studies/fits/stored_logs.h"
#include "tabular/log_kinds.h"

namespace memeplex {
namespace {

// Those that are not missing, in the variable's own unit.
std::vector<double> sorted_values(const Variable& variable, std::span<const double> column) {
  std::vector<double> values;
  for (const double value : column) {
    if (!std::isnan(value)) values.push_back(in_own_unit(variable, value));
  }
  sort_numbers(values);
  return values;
}

CurveQuantiles curve_quantiles(const std::vector<double>& sorted) {
  CurveQuantiles quantiles;
  for (std::size_t step = 0; step <= kQuantileSteps; ++step)
    quantiles[step] = sorted.empty() ? NAN : lower_quantile_of_sorted(sorted, step, kQuantileSteps);
  return quantiles;
}

void describe_curves(const Dataset& dataset, double well, std::size_t first_row, std::size_t rows,
                     FitData& data) {
  for (std::size_t v = 0; v <= dataset.variables.size(); ++v) {
    const bool is_target = v == dataset.variables.size();
    const Variable& variable = is_target ? dataset.target_variable : dataset.variables[v];
    if (variable.is_categorical()) continue;
    const std::vector<double> values = sorted_values(
        variable,
        std::span(is_target ? dataset.target : dataset.columns[v]).subspan(first_row, rows));
    const Summary s = summarize(values);
    data.log_statistics.push_back({well, static_cast<double>(v + 1),
                                   static_cast<double>(values.size()), s.least, s.median,
                                   s.greatest, s.mean, s.deviation});
    data.log_quantiles.push_back(curve_quantiles(values));
  }
}

const char* form_of(const Variable& variable) {
  if (variable.role == Variable::kDepth) return "depth";
  if (variable.role == Variable::kZone) return variable.is_indicator ? "zone indicator" : "zone";
  if (!variable.labels.empty()) return variable.is_indicator ? "indicator" : "text";
  if (!variable.matrix.empty()) return variable.matrix.c_str();
  return variable.logarithmic ? "log10" : "plain";
}

// From the top down, as the first wells have them.
TextList describe_zones(const Dataset& dataset, FitData& data) {
  TextList zones{"zones"};
  std::map<std::string, std::size_t> places;
  for (const ZoneSpan& span : dataset.zone_spans) {
    const auto [place, is_new] = places.try_emplace(span.zone, places.size());
    if (is_new) zones.texts.push_back(span.zone);
    data.zone_rows.push_back({static_cast<double>(span.well), span.first_depth, span.last_depth,
                              static_cast<double>(place->second)});
  }
  return zones;
}

std::pair<double, double> start_of(const FitData::ZoneRows& rows) {
  return {rows.well, rows.first_depth};
}

}  // namespace

StoredLayout fit_layout(const Schema& runs, const Schema& data) {
  return {{"model", "validation"},
          &schema_of<FitSeries>(),
          &runs,
          &data,
          {"variables", "variable_units", "variable_forms", "count_wells", "count_fates", "wells",
           "depth_unit", "data", "notes", "labels"}};
}

std::vector<TextList> describe_dataset(const Dataset& dataset, FitData& data) {
  for (const RowCount& count : dataset.counts) data.row_counts.push_back(count.rows);
  describe_curves(dataset, -1, 0, dataset.rows(), data);
  for (std::uint32_t well = 0; dataset.wells.size() > 1 && well < dataset.wells.size(); ++well) {
    const auto [first, end] = std::equal_range(dataset.well.begin(), dataset.well.end(), well);
    describe_curves(dataset, well, first - dataset.well.begin(), end - first, data);
  }

  std::vector<TextList> texts;
  std::vector<Variable> variables = dataset.variables;
  variables.push_back(dataset.target_variable);
  const auto add = [&](const char* name, const auto& items, auto text_of) {
    TextList& list = texts.emplace_back(TextList{name});
    for (const auto& item : items) list.texts.emplace_back(text_of(item));
  };
  add("variables", variables, [](const Variable& v) { return v.name; });
  add("variable_units", variables, [](const Variable& v) { return v.unit; });
  add("variable_forms", variables, form_of);
  add("count_wells", dataset.counts, [](const RowCount& count) { return count.well; });
  add("count_fates", dataset.counts, [](const RowCount& count) { return count.fate; });
  texts.push_back({"wells", dataset.wells});
  texts.push_back({"depth_unit", {dataset.depth_unit}});
  texts.push_back({"data", {dataset.synthetic ? "synthetic" : "measured"}});
  texts.push_back({"notes", dataset.notes});
  if (!dataset.zone_spans.empty()) texts.push_back(describe_zones(dataset, data));
  if (TextList tops = store_logs(dataset, data); !tops.texts.empty())
    texts.push_back(std::move(tops));
  TextList& labels = texts.emplace_back(TextList{"labels"});
  for (const Variable& variable : variables) {
    labels.texts.insert(labels.texts.end(), variable.labels.begin(), variable.labels.end());
    data.label_counts.push_back(variable.labels.size());
  }
  return texts;
}

CurveQuantiles target_quantiles(const Dataset& dataset) {
  return curve_quantiles(sorted_values(dataset.target_variable, dataset.target));
}

std::vector<std::uint64_t> counted_from_1(std::span<const std::size_t> places) {
  std::vector<std::uint64_t> numbers;
  for (const std::size_t place : places) numbers.push_back(place + 1);
  return numbers;
}

std::vector<std::size_t> places_in(std::span<const double> numbers) {
  std::vector<std::size_t> places;
  for (const double number : numbers) places.push_back(count_in(number) - 1);
  return places;
}

LongList joined(const ModelArrays& arrays) {
  LongList numbers;
  for (const std::vector<double>& array : arrays) {
    numbers.push_back(static_cast<double>(array.size()));
    numbers.insert(numbers.end(), array.begin(), array.end());
  }
  return numbers;
}

ModelArrays split_arrays(std::span<const double> numbers) {
  ModelArrays arrays;
  while (!numbers.empty()) {
    if (!(numbers[0] >= 0 && numbers[0] < static_cast<double>(numbers.size())))
      refuse_stored_model();
    const std::span<const double> array = numbers.subspan(1, count_in(numbers[0]));
    arrays.emplace_back(array.begin(), array.end());
    numbers = numbers.subspan(1 + array.size());
  }
  return arrays;
}

void refuse_stored_model() { fail("the stored model is damaged"); }

MissingLogs stored_missing_logs(const Record& record) {
  std::optional<MissingLogs> restored =
      MissingLogs::restore(split_arrays(record[&FitRun::missing_logs]), stored_inputs(record));
  if (!restored) refuse_stored_model();
  return std::move(*restored);
}

std::vector<HeldOutRow> held_out_rows(const Dataset& dataset, const std::vector<Subset>& subsets,
                                      const std::vector<double>& predicted, double added) {
  std::vector<HeldOutRow> rows;
  for (std::size_t row = 0; row < dataset.rows(); ++row) {
    if (subsets[row] == Subset::kTrain) continue;
    rows.push_back({static_cast<double>(dataset.well[row]), dataset.depth[row],
                    dataset.target[row] + added, predicted[row] + added,
                    static_cast<double>(subsets[row])});
  }
  return rows;
}

std::vector<Variable> stored_variables(const Manifest& manifest) {
  std::vector<Variable> variables;
  for (std::size_t v = 0; v < manifest.text("variables").size(); ++v) {
    const std::string& form = manifest.text("variable_forms").at(v);
    variables.push_back({manifest.text("variables")[v],
                         {},
                         form == "depth"            ? Variable::kDepth
                         : form.starts_with("zone") ? Variable::kZone
                                                    : Variable::kLog,
                         manifest.text("variable_units").at(v),
                         form == "log10"});
    variables.back().matrix = matrix_named_in(form);
  }
  auto label = manifest.text("labels").begin();
  const std::span<const double> counts = manifest.data[&FitData::label_counts];
  for (std::size_t v = 0; v < counts.size(); ++v) {
    const auto count = static_cast<std::ptrdiff_t>(counts[v]);

    variables.at(v).labels.assign(label, label + count);
    label += count;
    Variable& variable = variables[v];
    variable.is_indicator = manifest.text("variable_forms")[v].ends_with("indicator") &&
                            count == 1 && variable.name.ends_with("=" + variable.labels[0]);
  }
  return variables;
}

bool is_synthetic(const Manifest& manifest) { return manifest.text("data").at(0) == "synthetic"; }

bool has_log_target(const Manifest& manifest) {
  return manifest.text("variable_forms").back() == "log10";
}

std::string_view error_unit(const Manifest& manifest) {
  return has_log_target(manifest) ? "decades"
                                  : std::string_view(manifest.text("variable_units").back());
}

ZoneFinder::ZoneFinder(const Manifest& manifest) {
  const auto stored = manifest.data[&FitData::zone_rows];
  stretches_.assign(stored.begin(), stored.end());
  std::ranges::stable_sort(stretches_, {}, start_of);
}

std::optional<std::size_t> ZoneFinder::operator()(const HeldOutRow& row) const {
  const auto below =
      std::ranges::upper_bound(stretches_, std::pair(row.well_number, row.depth), {}, start_of);
  if (below == stretches_.begin() || below[-1].well != row.well_number ||
      below[-1].last_depth < row.depth)
    return std::nullopt;
  return count_in(below[-1].zone);
}

void each_repeat(const Results& results, const Series& series,
                 const std::function<void(std::uint64_t, std::span<const Record>)>& visit) {
  const std::uint64_t folds = folds_in(series);
  for (std::uint64_t repeat = 0; !is_selection(series) && repeat < series.runs / folds; ++repeat) {
    const std::span<const Record> records = results.records(series).subspan(repeat * folds, folds);
    if (std::ranges::none_of(records, &Record::empty)) visit(repeat + 1, records);
  }
}

}  // namespace memeplex
