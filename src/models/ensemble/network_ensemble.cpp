#include "models/ensemble/network_ensemble.h"

#include <algorithm>
#include <map>

#include "models/ensemble/ensemble.h"
#include "models/ensemble/standard.h"
#include "models/selection/inner_selection.h"
#include "wells/folds.h"

namespace memeplex {
namespace {

constexpr std::size_t kEnsembleFolds = 8;
constexpr std::size_t kMostRows = 100'000;
constexpr std::size_t kMostGroups = 64;

using Inputs = std::vector<std::size_t>;

// Calls `visit(place among the inputs, window)` for the inputs themselves, and then their
// depth-window features.
void each_column(const Dataset& dataset, const Inputs& inputs, const std::vector<Window>& windows,
                 const std::function<void(std::size_t, Window)>& visit) {
  for (std::size_t i = 0; i < inputs.size(); ++i) visit(i, {});
  for (const Window window : windows) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (dataset.variables[inputs[i]].role != Variable::kDepth) visit(i, window);
    }
  }
}

class AutoFitter {
 public:
  AutoFitter(const Dataset& dataset, RowList rows, const std::vector<std::size_t>& inputs,
             const std::vector<Window>& windows)
      : dataset_(dataset), rows_(std::move(rows)) {
    each_column(dataset, inputs, windows,
                [&](std::size_t i, Window window) { add_column(i, inputs[i], window); });
    data_.samples.y = pick_rows(dataset.target, rows_);
    fit_.scaling.target = Range::of(data_.samples.y);
    fit_.limits = plausible_limits(data_.samples.y);
    standards_.emplace_back(data_.samples.y, fit_.scaling.target);
    const auto standard = [&](double value) {
      return (fit_.scaling.target.scale(value) - target().mean) / target().deviation;
    };
    data_.least = standard(fit_.limits.low);
    data_.most = standard(fit_.limits.high);
    data_.folds = inner_folds(dataset, rows_, kEnsembleFolds);
    data_.groups = inner_folds(dataset, rows_, kMostGroups);
    data_.row_weights = trust_in_rows(dataset, rows_, inputs);
  }

  const EnsembleRows& data() const { return data_; }
  const RowList& rows() const { return rows_; }

  // Makes the next inner fold read these inputs, in place of the model's.
  void add_fold_inputs(const Inputs& inputs, const std::vector<Window>& windows) {
    EnsembleRows::Selected& own =
        data_.selected.emplace_back(EnsembleRows::Selected{inputs.size()});
    each_column(dataset_, inputs, windows, [&](std::size_t i, Window window) {
      const auto [entry, is_new] =
          places_.try_emplace({inputs[i], window.above, window.below}, data_.samples.x.size());
      own.columns.push_back(entry->second);
      if (!is_new) return;
      std::vector<double> values = pick_rows(dataset_.column(inputs[i], window), rows_);
      const Standard standardised(values, fenced_range(values));
      data_.samples.x.push_back(std::move(values));
    });
  }

  RegressorState finish(const Ensemble& ensemble) const {
    RegressorState fit = fit_;
    const bool gives_mean = ensemble.shares.back() == 1;
    write_weights(gives_mean ? BypassNetwork(data_.source.size()) : ensemble.network, fit.network);
    for (std::size_t i = 0; i < ensemble.trend.slopes.size(); ++i)
      fit.network.trends.push_back(ensemble.trend.slopes[i] / standards_[i].deviation *
                                   target().deviation);
    std::vector<double> held_out = ensemble.out_of_fold_predictions(data_);
    fit.log.inner_rmse = in_unit(mean_square_between(held_out, data_.samples.y));
    for (double& value : held_out)
      value = fit_.scaling.target.unscale(value * target().deviation + target().mean);
    // The folds' own means differ, but say nothing of a row.
    if (gives_mean) std::ranges::fill(held_out, fit_.scaling.target.unscale(target().mean));
    fit.interval =
        PredictionInterval::calibrate(held_out, pick_rows(dataset_.target, rows_), data_.groups);
    for (std::size_t m = 0; m < ensemble.shares.size(); ++m) {
      const Hyperparameters one = m < ensemble.candidates.size()
                                      ? ensemble.candidates[m]
                                      : Hyperparameters{false, 0, NAN, NAN};
      fit.log.candidates.push_back({one.reads_windows ? 1.0 : 0.0, static_cast<double>(one.units),
                                    one.decay, one.huber, in_unit(ensemble.mean_squares[m]),
                                    ensemble.shares[m]});
    }
    return fit;
  }

  // The RMSE in the target's unit.
  double in_unit(double mean_square) const {
    return std::sqrt(mean_square) * target().deviation *
           (fit_.scaling.target.high - fit_.scaling.target.low);
  }

 private:
  const Standard& target() const { return standards_.back(); }

  void add_column(std::size_t source, std::size_t variable, Window window) {
    std::vector<double>& values =
        data_.samples.x.emplace_back(pick_rows(dataset_.column(variable, window), rows_));
    places_.try_emplace({variable, window.above, window.below}, data_.source.size());
    data_.source.push_back(source);
    fit_.inputs.push_back(variable);
    fit_.windows.push_back(window);
    standards_.emplace_back(values, fit_.scaling.inputs.emplace_back(fenced_range(values)));
  }

  // Rewrites a network between standardised values as one between shares of their ranges.
  void write_weights(BypassNetwork network, NetworkState& model) const {
    const std::size_t inputs = network.slopes.size();
    const auto rescale = [&](double& bias, double* weights) {
      for (std::size_t i = 0; i < inputs; ++i) {
        weights[i] /= standards_[i].deviation;
        bias -= weights[i] * standards_[i].mean;
      }
    };
    for (std::size_t at = 0; at < network.hidden.size(); at += 1 + inputs)
      rescale(network.hidden[at], &network.hidden[at + 1]);
    rescale(network.bias, network.slopes.data());
    BypassNetwork scaled(inputs);
    scaled.add(network, target().deviation);
    scaled.bias += target().mean;
    model.hidden = {scaled.units()};
    model.weights = scaled.weights();
    model.slopes = scaled.slopes;
    model.bounded = true;
    if (scaled.units() > 0) return;
    // With no hidden layer, a network's own weights are its straight path.
    model.hidden.clear();
    model.weights.insert(model.weights.end(), scaled.slopes.begin(), scaled.slopes.end());
    std::ranges::fill(model.slopes, 0);
  }

  const Dataset& dataset_;
  RowList rows_;
  EnsembleRows data_;
  RegressorState fit_;
  std::vector<Standard> standards_;  // of each column, and then of the target
  std::map<std::tuple<std::size_t, double, double>, std::size_t> places_;  // by variable and window
};

}  // namespace

TrainingCost network_ensemble_cost(const Dataset& dataset, const std::vector<Window>& windows) {
  const std::size_t columns = dataset.input_count * (1 + windows.size());
  return {.seconds = ensemble_seconds(columns, dataset.rows()),
          .bytes = static_cast<double>(24 * columns * columns),
          .stored_numbers = static_cast<double>(columns)};
}

std::optional<RegressorState> train_network_ensemble(const TrainingSet& set,
                                                     const std::vector<Window>& windows,
                                                     Pausable& job, std::string_view checkpoint) {
  AutoFitter fitter(set.dataset, thinned(set.rows, kMostRows), set.inputs, windows);
  std::optional<Ensemble> ensemble;
  select_in_folds(set, fitter.rows(), fitter.data().folds, job, checkpoint,
                  [&](const FoldInputs& by_fold, Pausable& stage, std::string_view state) {
                    for (const Inputs& inputs : by_fold) fitter.add_fold_inputs(inputs, windows);
                    ensemble = Ensemble::train(fitter.data(), set.key, stage, state);
                  });
  if (!ensemble) return std::nullopt;
  RegressorState fit = fitter.finish(*ensemble);
  // Permutation importance is reported only for the fit on all rows.
  if (set.rows.size() < set.dataset.rows()) return fit;
  for (const double error : ensemble->permuted_errors(fitter.data(), set.key.with("importance")))
    fit.log.permuted_rmse.push_back(fitter.in_unit(error));
  return fit;
}

}  // namespace memeplex
