#include "studies/regression/record.h"
#include <algorithm>
#include <bit>
#include "models/selection/feature_selection.h"

namespace memeplex {

namespace {

using ErrorSums = std::array<double, sizeof(Errors) / sizeof(double)>;

// A range is stored as its low and its high.
void add_range(std::vector<double>& ends, Range range) {
  ends.insert(ends.end(), {range.low, range.high});
}

Range range_at(std::span<const double> ends, std::size_t place = 0) {
  return {ends[2 * place], ends[2 * place + 1]};
}

}  // namespace

StoredLayout regression_layout() {
  return fit_layout(schema_of<RegressionRun>(), schema_of<RegressionData>());
}

RegressionRun regression_run(const RegressorState& fit, const SelectedFeatures& chosen) {
  RegressionRun run;
  run.inputs = counted_from_1(fit.inputs);
  for (const Window window : fit.windows) {
    run.windows.push_back({window.above, window.below});
    if (window.contrast) run.contrasts.push_back(run.windows.size());
  }
  for (const Range range : fit.scaling.inputs) add_range(run.input_ranges, range);
  add_range(run.target_range, fit.scaling.target);
  add_range(run.limits, fit.limits);
  for (std::size_t i = 0; i < fit.interval.levels.size(); ++i)
    run.interval.push_back({fit.interval.levels[i], fit.interval.below[i], fit.interval.above[i]});
  run.bounded = fit.network.bounded;
  run.hidden.assign(fit.network.hidden.begin(), fit.network.hidden.end());
  run.weights = fit.network.weights;
  run.slopes = fit.network.slopes;
  run.trends = fit.network.trends;
  run.model_arrays = joined(fit.arrays);
  run.missing_logs = joined(fit.missing_logs.arrays());

  run.swarm_curve = fit.log.swarm_curve;
  run.descent_curve = fit.log.descent_curve;
  run.shapes = fit.log.shapes;
  run.candidates = fit.log.candidates;
  run.recipes = fit.log.recipes;
  run.inner_rmse = fit.log.inner_rmse;
  run.permuted_rmse = fit.log.permuted_rmse;

  run.grades = chosen.grades;
  for (const ScoredSubset& subset : chosen.subsets) {
    for (const std::size_t input : subset.inputs)
      run.subsets.push_back({static_cast<double>(subset.inputs.size()),
                             static_cast<double>(input + 1), std::sqrt(subset.mean_square)});
  }
  set_training_errors(run, {});
  return run;
}

void set_training_errors(RegressionRun& run, const Errors& errors) {
  const auto sums = std::bit_cast<ErrorSums>(errors);
  run.training.assign(sums.begin(), sums.end());
}

std::optional<double> share_of_mean(const Record& record) {
  const auto candidates = record[&RegressionRun::candidates];
  const auto recipes = record[&FitRun::recipes];
  if (!candidates.empty()) return candidates.back().share;
  return recipes.empty() ? std::nullopt : std::optional(recipes.back().share);
}

RegressorState stored_interval(const Record& record) {
  RegressorState fit;
  fit.scaling.target = range_at(record[&RegressionRun::target_range]);
  fit.limits = range_at(record[&RegressionRun::limits]);
  for (const auto& [level, below, above] : record[&RegressionRun::interval]) {
    fit.interval.levels.push_back(level);
    fit.interval.below.push_back(below);
    fit.interval.above.push_back(above);
  }
  return fit;
}

RegressorState stored_regressor(const Record& record, const Regressor* regressor) {
  auto run = record.as<RegressionRun>();
  RegressorState fit = stored_interval(record);
  fit.inputs = stored_inputs(record);
  if (run.input_ranges.size() != 2 * fit.inputs.size() ||
      (!run.windows.empty() && run.windows.size() != fit.inputs.size()))
    refuse_stored_model();
  for (std::size_t i = 0; i < fit.inputs.size(); ++i)
    fit.scaling.inputs.push_back(range_at(run.input_ranges, i));
  for (const auto& [above, below] : run.windows)
    fit.windows.push_back(
        {above, below, std::ranges::count(run.contrasts, fit.windows.size() + 1) > 0});
  fit.network = {.bounded = run.bounded,
                 .hidden = {run.hidden.begin(), run.hidden.end()},
                 .weights = std::move(run.weights),
                 .trends = std::move(run.trends),
                 .slopes = std::move(run.slopes)};
  fit.arrays = split_arrays(run.model_arrays);
  fit.missing_logs = stored_missing_logs(record);
  if (regressor != nullptr && !regressor->can_restore(fit)) refuse_stored_model();
  return fit;
}

Errors stored_training_errors(const Record& record) {
  const std::span<const double> numbers = record[&FitRun::training];
  ErrorSums sums{};
  if (numbers.size() != sums.size()) fail("the stored scores are damaged");
  std::ranges::copy(numbers, sums.begin());
  return std::bit_cast<Errors>(sums);
}

}  // namespace memeplex
