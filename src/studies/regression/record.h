#pragma once

#include "models/regressor.h"
#include "stats/prediction_errors.h"
#include "studies/fits/record.h"

namespace memeplex {

// What a regression study stores. A new kind of model needs no new field: it has `model_arrays`.

struct SelectedFeatures;

struct RegressionData : FitData {
  struct WellCheck {
    double well, variable, misfit, shift, at_fault;
  };

  std::vector<WellCheck> well_check =
      stored(&well_check, "well_check",
             "well (a row of /texts/wells), variable (from 1), misfit, shift, and 1 if at fault");
};

struct RegressionRun : FitRun {
  struct SubsetMember {
    double size, input, rmse;
  };
  struct DepthWindow {
    double above, below;
  };
  struct IntervalLevel {
    double level, below, above;
  };

  std::vector<double> input_ranges =
      stored(&input_ranges, "input_ranges",
             "the low and the high of each input in training, which scale it to [0, 1]");
  std::vector<double> target_range =
      stored(&target_range, "target_range", "the same of the target");
  bool bounded = stored(&bounded, "bounded", "1 if predictions are held within target_range");
  std::vector<std::uint64_t> hidden =
      stored(&hidden, "hidden", "units in each hidden layer; none for a linear model");
  std::vector<double> weights = stored(&weights, "weights", "unit by unit, each unit's bias first");
  std::vector<double> grades = stored(
      &grades, "grades", "the grey relational grade of each candidate input, if they were graded");
  std::vector<CurvePoint> swarm_curve = stored(
      &swarm_curve, "swarm_curve", "iteration and training RMSE of the swarm", {.bulky = true});
  std::vector<CurvePoint> descent_curve =
      stored(&descent_curve, "descent_curve", "epoch and training RMSE of Levenberg-Marquardt",
             {.bulky = true});
  std::vector<ShapeTrial> shapes =
      stored(&shapes, "shapes", "layers, units and RMSE of each shape that a MELM tried");
  std::vector<SubsetMember> subsets =
      stored(&subsets, "subsets",
             "size, input and RMSE, for each member of the wrapper's best subset of each size");
  std::vector<double> slopes = stored(
      &slopes, "slopes", "of an ensemble's straight path from each scaled input to the output");
  std::vector<double> trends = stored(
      &trends, "trends", "the slopes that it follows beyond the range of each of its first inputs");
  std::vector<DepthWindow> windows = stored(
      &windows, "windows", "the depths above and below over which each of its inputs is averaged");
  std::vector<IntervalLevel> interval =
      stored(&interval, "band", "a prediction, and how far below it P10 and above it P90 lie");
  std::vector<double> limits = stored(&limits, "limits", "the least and the most that it predicts");
  std::vector<CandidateScore> candidates = stored(
      &candidates, "recipes",
      "1 if with depth windows, units, decay, Huber threshold, inner RMSE and share, of each "
      "of its sets of hyperparameters and last of the mean");
  double inner_rmse =
      stored(&inner_rmse, "inner_rmse", "of the whole ensemble, in inner cross-validation");
  std::vector<double> permuted_rmse =
      stored(&permuted_rmse, "shuffled_rmse",
             "the same with each input shuffled in turn; of the final fit");
  std::vector<std::uint64_t> contrasts =
      stored(&contrasts, "contrasts", "the windows, from 1, that give an input less its mean",
             {.older_files = 0});
  LongList model_arrays =
      stored(&model_arrays, "model_arrays",
             "a final model's own arrays, if it is no network: each its length, then its numbers",
             {.older_files = 0});
  LongList widths =
      stored(&widths, "widths",
             "how many times as wide each held-out row's interval is for the logs that "
             "it lacks, if any does",
             {.older_files = 0});
};

StoredLayout regression_layout();

// All but the time and the scores.
RegressionRun regression_run(const RegressorState& fit, const SelectedFeatures& chosen);
void set_training_errors(RegressionRun& run, const Errors& errors);

// Of an ensemble or a mixture, the share that the mean has in it.
std::optional<double> share_of_mean(const Record& record);
// With only what `interval_at` needs.
RegressorState stored_interval(const Record& record);
// All but its log. It refuses a state whose parts do not fit one another, or the `regressor` if
// one is given.
RegressorState stored_regressor(const Record& record, const Regressor* regressor);
Errors stored_training_errors(const Record& record);

}  // namespace memeplex
