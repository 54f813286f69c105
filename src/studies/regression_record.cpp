#include "studies/regression_record.h"

#include <algorithm>
#include <array>

namespace memeplex {
namespace {

std::vector<double> as_numbers(const std::vector<std::size_t>& counts, double added) {
  std::vector<double> numbers(counts.size());
  std::ranges::transform(counts, numbers.begin(),
                         [&](std::size_t count) { return static_cast<double>(count) + added; });
  return numbers;
}

}  // namespace

void describe_regression(const Dataset& dataset, Manifest& manifest) {
  manifest.label_names = {"model", "validation"};
  manifest.fact_fields = {{"folds", "fits in each repeat", Field::kScalar, true}};
  manifest.run_fields = {
      {"seconds", "wall time"},
      {"training",
       "of the training rows: their number, the sums of errors, absolute errors and squared "
       "errors, "
       "the target's mean, and its sum of squares about that",
       Field::kRow},
      {"predictions",
       "well (a row of /texts/wells), depth, measured and predicted, for each held-out row",
       Field::kTable, false, 4},
      {"inputs", "the model's inputs, as rows of /texts/variables counted from 1", Field::kRow,
       true},
      {"input_ranges", "the low and the high of each input in training, which scale it to [0, 1]",
       Field::kRow},
      {"target_range", "the same of the target", Field::kRow},
      {"bounded", "1 if predictions are held within target_range", Field::kScalar, true},
      {"hidden", "units in each hidden layer; none for a linear model", Field::kRow, true},
      {"weights", "unit by unit, each unit's bias first", Field::kRow},
      {"grades", "the grey relational grade of each candidate input, if they were graded",
       Field::kRow},
      {"curve", "epoch and training RMSE, for a sample of the epochs", Field::kTable, false, 2}};

  std::vector<Variable> variables = dataset.variables;
  variables.push_back(dataset.target_variable);
  const auto add = [&](const char* name, const auto& items, auto text_of) {
    TextList& list = manifest.texts.emplace_back(TextList{name});
    for (const auto& item : items) list.texts.emplace_back(text_of(item));
  };
  add("variables", variables, [](const Variable& v) { return v.name; });
  add("variable_units", variables, [](const Variable& v) { return v.unit; });
  add("variable_forms", variables, [](const Variable& v) {
    return v.role == Variable::kDepth ? "depth" : v.logarithmic ? "log10" : "plain";
  });
  add("count_wells", dataset.counts, [](const RowCount& count) { return count.well; });
  add("count_fates", dataset.counts, [](const RowCount& count) { return count.fate; });
  add("count_rows", dataset.counts,
      [](const RowCount& count) { return std::to_string(count.rows); });
  manifest.texts.push_back({"wells", dataset.wells});
  manifest.texts.push_back({"depth_unit", {dataset.depth_unit}});
  manifest.texts.push_back({"data", {dataset.synthetic ? "synthetic" : "measured"}});
  manifest.texts.push_back({"notes", dataset.notes});
}

Record regression_record(const Fit& fit, const Dataset& dataset, const std::vector<bool>& held_out,
                         double seconds) {
  const Model& model = fit.model;
  Columns inputs;
  for (const std::size_t variable : model.inputs) inputs.push_back(dataset.columns[variable]);
  const std::vector<double> predicted = model.predict(std::move(inputs), dataset.rows());
  Errors training;
  std::vector<double> predictions;
  for (std::size_t row = 0; row < dataset.rows(); ++row) {
    if (held_out[row]) {
      predictions.insert(predictions.end(),
                         {static_cast<double>(dataset.well[row]), dataset.depth[row],
                          dataset.target[row], predicted[row]});
    } else {
      training.add(dataset.target[row], predicted[row]);
    }
  }
  std::vector<double> ranges;
  for (const Range& range : model.input_ranges)
    ranges.insert(ranges.end(), {range.low, range.high});
  std::vector<double> curve = fit.curve;
  for (std::size_t i = 1; i < curve.size(); i += 2)
    curve[i] = std::sqrt(curve[i]) * (model.target_range.high - model.target_range.low);

  Record record;
  record.add(seconds);
  record.add(std::array{training.count, training.sum, training.absolute, training.squares,
                        training.mean, training.spread});
  record.add(predictions);
  record.add(as_numbers(model.inputs, 1));
  record.add(ranges);
  record.add(std::array{model.target_range.low, model.target_range.high});
  record.add(model.bounded ? 1 : 0);
  record.add(as_numbers(model.hidden, 0));
  record.add(model.weights);
  record.add(fit.grades);
  record.add(curve);
  record.shrink();
  return record;
}

Model stored_model(const Record& record) {
  Model model{.bounded = record[kBounded][0] != 0,
              .hidden = {record[kHidden].begin(), record[kHidden].end()},
              .weights = {record[kWeights].begin(), record[kWeights].end()}};
  for (const double input : record[kInputs])
    model.inputs.push_back(static_cast<std::size_t>(input) - 1);
  if (record[kInputRanges].size() != 2 * model.inputs.size() || record[kTargetRange].size() != 2 ||
      model.weights.size() != model.architecture().weight_count()) {
    fail("the stored model is damaged");
  }
  for (std::size_t i = 0; i < model.inputs.size(); ++i)
    model.input_ranges.push_back({record[kInputRanges][2 * i], record[kInputRanges][2 * i + 1]});
  model.target_range = {record[kTargetRange][0], record[kTargetRange][1]};
  return model;
}

Errors stored_training_errors(const Record& record) {
  const std::span<const double> sums = record[kTraining];
  return {sums[0], sums[1], sums[2], sums[3], sums[4], sums[5]};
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
  return variables;
}

bool is_synthetic(const Manifest& manifest) { return manifest.text("data").at(0) == "synthetic"; }

}  // namespace memeplex
