#pragma once

#include <optional>
#include "models/ensemble/prediction_interval.h"
#include "models/missing_logs.h"
#include "models/mixture/mixture_log.h"
#include "models/model.h"
#include "models/training_curves.h"

namespace memeplex {

// A network, or with no hidden layer a linear model, between scaled inputs and a scaled target.
struct NetworkState {
  bool bounded = false;  // whether predictions are held within the target's range
  std::vector<std::size_t> hidden;
  std::vector<double> weights;

  // An ensemble's. Its networks see each input held within its range.
  std::vector<double> trends;  // the slopes along which it goes on beyond, for its first inputs
  std::vector<double> slopes;  // of the straight path
};

// How one set of hyperparameters did in an ensemble's inner cross-validation.
struct CandidateScore {
  bool is_mean() const { return std::isnan(decay); }

  double reads_windows, units, decay, huber, rmse, share;
};

// What the tables say of how a fit came about. Errors are RMSEs in the target's unit.
struct TrainingLog {
  std::vector<CurvePoint> swarm_curve, descent_curve;
  std::vector<ShapeTrial> shapes;
  std::vector<CandidateScore> candidates;  // the mean last
  std::vector<RecipeScore> recipes;        // of a mixture, in their place
  double inner_rmse = NAN;
  std::vector<double> permuted_rmse;  // of each input, for permutation importance
};

// A fitted regressor. Each sets `inputs` and `scaling`, and of the rest what it needs.
struct RegressorState {
  Window window(std::size_t input) const { return windows.empty() ? Window() : windows[input]; }
  // P10 and P90, or NaN without an interval. `width` is as in `Estimates`.
  std::pair<double, double> interval_at(double predicted, double width) const;

  std::vector<std::size_t> inputs;  // the variable of each column that it reads
  std::vector<Window> windows;      // over which each is averaged, or none
  Scaling scaling;                  // the ranges in training, beyond which a row is flagged
  PredictionInterval interval;
  Range limits;  // of the interval, and of an ensemble's predictions
  NetworkState network;
  ModelArrays arrays;
  TrainingLog log;
  MissingLogs missing_logs;  // set by the study, unless the model `takes_missing`
};

class Regressor : public Model {
 public:
  // Nothing if the job stopped it. `checkpoint` is what it last gave the job, or empty.
  virtual std::optional<RegressorState> train(const TrainingSet& set, Pausable& job,
                                              std::string_view checkpoint) const = 0;
  // `x` has a column for each of the fit's inputs, unscaled and with NaN where there is neither a
  // value nor an estimate. A row that cannot be predicted gives NaN.
  virtual std::vector<double> predict(const RegressorState& fit, Columns x,
                                      std::size_t rows) const = 0;
  // Whether `predict` can use a state that was read from a file.
  virtual bool can_restore(const RegressorState& fit) const = 0;
  // The inner folds in which it repeats the study's feature selection.
  virtual std::size_t selection_folds() const { return 0; }
};

using RegressorKind = ModelKind<Regressor>;

// It has three networks for each optimiser that is registered by the time of the call.
Registry<RegressorKind>& regressor_kinds();

}  // namespace memeplex
