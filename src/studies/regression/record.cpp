#include "studies/regression/record.h"

#include <algorithm>
#include <array>
#include <bit>

namespace memeplex {
namespace {

using ErrorSums = std::array<double, sizeof(Errors) / sizeof(double)>;

// Turns the last of each row of `width` numbers from a scaled mean square into an RMSE.
std::vector<double> with_rmse(std::vector<double> table, std::size_t width, Range target) {
  for (std::size_t i = width - 1; i < table.size(); i += width)
    table[i] = std::sqrt(table[i]) * (target.high - target.low);
  return table;
}

void add_ensemble(const Fit& fit, Record& record) {
  const Model& model = fit.model;
  record.add(model.slopes);
  record.add(model.trends);
  std::vector<double> table;
  for (const Window& window : model.windows)
    table.insert(table.end(), {window.above, window.below});
  record.add(table);
  table.clear();
  for (std::size_t i = 0; i < model.band.levels.size(); ++i)
    table.insert(table.end(), {model.band.levels[i], model.band.below[i], model.band.above[i]});
  record.add(table);
  record.add(std::vector{model.limits.low, model.limits.high});
  record.add(fit.recipes);
  record.add(fit.inner_rmse);
  record.add(fit.shuffled_rmse);
}

Record make_record(const Fit& fit, const Errors& training, const std::vector<double>& predictions,
                   double seconds) {
  const Model& model = fit.model;
  std::vector<double> ranges;
  for (const Range& range : model.input_ranges)
    ranges.insert(ranges.end(), {range.low, range.high});
  std::vector<double> members;
  for (const ScoredSubset& subset : fit.chosen.subsets) {
    for (const double input : as_numbers(subset.inputs, 1)) {
      members.insert(members.end(), {static_cast<double>(subset.inputs.size()), input,
                                     std::sqrt(subset.mean_square)});
    }
  }
  Record record;
  record.add(seconds);
  record.add(std::bit_cast<ErrorSums>(training));
  record.add(predictions);
  record.add(as_numbers(model.inputs, 1));
  record.add(ranges);
  record.add(std::array{model.target_range.low, model.target_range.high});
  record.add(model.bounded ? 1 : 0);
  record.add(as_numbers(model.hidden, 0));
  record.add(model.weights);
  record.add(fit.chosen.grades);
  record.add(with_rmse(fit.trained.swarm_curve, 2, model.target_range));
  record.add(with_rmse(fit.trained.descent_curve, 2, model.target_range));
  record.add(with_rmse(fit.trained.shapes, 3, model.target_range));
  record.add(members);
  add_ensemble(fit, record);
  record.shrink();
  return record;
}

}  // namespace

void describe_regression(const Dataset& dataset, const std::vector<Misfit>& misfits,
                         Manifest& manifest) {
  describe_fits(dataset, "sums over the training rows, from which their scores follow", manifest);
  const std::vector<Field> own = {
      {"input_ranges", "the low and the high of each input in training, which scale it to [0, 1]",
       Field::kRow},
      {"target_range", "the same of the target", Field::kRow},
      {"bounded", "1 if predictions are held within target_range", Field::kScalar, true},
      {"hidden", "units in each hidden layer; none for a linear model", Field::kRow, true},
      {"weights", "unit by unit, each unit's bias first", Field::kRow},
      {"grades", "the grey relational grade of each candidate input, if they were graded",
       Field::kRow},
      {"swarm_curve", "iteration and training RMSE of the swarm", Field::kTable, false, 2},
      {"descent_curve", "epoch and training RMSE of Levenberg-Marquardt", Field::kTable, false, 2},
      {"shapes", "layers, units and RMSE of each shape that a MELM tried", Field::kTable, false, 3},
      {"subsets", "size, input and RMSE, for each member of the wrapper's best subset of each size",
       Field::kTable, false, 3},
      {"slopes", "of an ensemble's straight path from each scaled input to the output",
       Field::kRow},
      {"trends", "the slopes that it follows beyond the range of each of its first inputs",
       Field::kRow},
      {"windows", "the depths above and below over which each of its inputs is averaged",
       Field::kTable, false, 2},
      {"band", "a prediction, and how far below it P10 and above it P90 lie", Field::kTable, false,
       3},
      {"limits", "the least and the most that it predicts", Field::kRow},
      {"recipes",
       "1 if with context, units, decay, Huber threshold, inner RMSE and share, of each of its "
       "recipes and last of the mean",
       Field::kTable, false, kRecipeColumns},
      {"inner_rmse", "of the whole ensemble, in inner blind validation"},
      {"shuffled_rmse", "the same with each input shuffled in turn; of the final fit",
       Field::kRow}};
  manifest.data_fields.push_back(
      {"well_check",
       "well (a row of /texts/wells), variable (from 1), misfit, shift, and 1 if at fault",
       Field::kTable, false, 5});
  std::vector<double> check;
  for (const Misfit& one : misfits) {
    check.insert(check.end(), {static_cast<double>(one.well), static_cast<double>(one.curve + 1),
                               one.ratio, one.shift, one.at_fault ? 1.0 : 0.0});
  }
  manifest.data.add(check);
  manifest.run_fields.insert(manifest.run_fields.end(), own.begin(), own.end());
}

Record regression_record(const Fit& fit, const Dataset& dataset, const std::vector<Subset>& subsets,
                         double seconds) {
  Columns inputs;
  for (std::size_t i = 0; i < fit.model.inputs.size(); ++i)
    inputs.push_back(dataset.column(fit.model.inputs[i], fit.model.window(i)));
  const std::vector<double> predicted = fit.model.predict(std::move(inputs), dataset.rows());
  Errors training;
  for (const std::uint32_t row : rows_in(subsets, Subset::kTrain))
    training.add(dataset.target[row], predicted[row]);
  return make_record(fit, training, held_out_table(dataset, subsets, predicted), seconds);
}

Record selection_record(const SelectedFeatures& chosen, double seconds) {
  return make_record({{chosen.inputs}, chosen}, {}, {}, seconds);
}

Model stored_band(const Record& record) {
  Model model;

  model.target_range = {record[kTargetRange][0], record[kTargetRange][1]};
  model.limits = {record[kLimits][0], record[kLimits][1]};
  for (std::size_t i = 0; i + 2 < record[kBand].size(); i += 3) {
    model.band.levels.push_back(record[kBand][i]);
    model.band.below.push_back(record[kBand][i + 1]);
    model.band.above.push_back(record[kBand][i + 2]);
  }
  return model;
}

Model stored_model(const Record& record) {
  Model model = stored_band(record);
  model.inputs = stored_inputs(record);
  model.bounded = record[kBounded][0] != 0;
  model.hidden.assign(record[kHidden].begin(), record[kHidden].end());
  model.weights.assign(record[kWeights].begin(), record[kWeights].end());
  model.trends.assign(record[kTrends].begin(), record[kTrends].end());
  model.slopes.assign(record[kSlopes].begin(), record[kSlopes].end());
  for (std::size_t i = 0; i + 1 < record[kWindows].size(); i += 2)
    model.windows.push_back({record[kWindows][i], record[kWindows][i + 1]});
  const std::size_t ensemble_inputs = model.slopes.empty() ? 0 : model.inputs.size();
  if (model.slopes.size() != ensemble_inputs || model.windows.size() != ensemble_inputs ||
      record[kInputRanges].size() != 2 * model.inputs.size() ||
      model.weights.size() != model.architecture().weight_count()) {
    fail("the stored model is damaged");
  }
  for (std::size_t i = 0; i < model.inputs.size(); ++i)
    model.input_ranges.push_back({record[kInputRanges][2 * i], record[kInputRanges][2 * i + 1]});
  return model;
}

std::vector<Misfit> stored_misfits(const Manifest& manifest) {
  std::vector<Misfit> misfits;
  const std::span<const double> check = manifest.data[kWellCheck];
  for (std::size_t i = 0; i + 4 < check.size(); i += 5)
    misfits.push_back({count_in(check[i]), count_in(check[i + 1]) - 1, check[i + 2], check[i + 3],
                       check[i + 4] != 0});
  return misfits;
}

Errors stored_training_errors(const Record& record) {
  ErrorSums sums{};
  if (record[kTraining].size() != sums.size()) fail("the stored scores are damaged");
  std::ranges::copy(record[kTraining], sums.begin());
  return std::bit_cast<Errors>(sums);
}

void check_regression(const ResultsCheck& check) {
  const RecordCheck data = check_fit_data(check);
  data.require_within(kWellCheck, 0, 0, check.count("wells") - 1);
  data.require_within(kWellCheck, 1, 1, check.count("variables"));
  check.each_run([&](const Series& series, const RecordCheck& run) {
    check_fit(check, run);
    run.require_within(kSubsets, 1, 1, check.count("variables") - 1);
    run.require_within(kShapes, 0, 1, UINT32_MAX);
    for (const std::size_t field : {kSwarmCurve, kDescentCurve, kSubsets})
      run.require_counts(field, {0});
    for (const std::size_t field : {kShapes, kRecipes}) run.require_counts(field, {1});
    run.require_counts(kWindows, {0, 1});
    for (const std::size_t field : {kTargetRange, kLimits}) run.require_range(field);
    if (is_selection(series)) return;
    if (run.has(kInputs)) {
      for (const std::size_t field : {kTrends, kShuffledRmse})
        run.require_length(field, run.size(field) <= run.size(kInputs));
    }
    if (run.has(kTraining)) {
      const Errors sums = stored_training_errors(run.record());
      if (!(sums.zeros >= 0 && sums.zeros <= sums.count && sums.count <= UINT32_MAX))
        fail("/runs/training holds an impossible count of rows");
    }
    // It refuses a model whose parts do not fit.
    if (is_final(series)) stored_model(run.record());
  });
}

StoredLayout regression_layout() {
  Manifest m;
  describe_regression({}, {}, m);
  return layout_from(m);
}

}  // namespace memeplex
