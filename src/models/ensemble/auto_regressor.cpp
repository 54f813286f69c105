// The regressor `auto`: prepares the rows for an ensemble, and turns that into a fitted state.

#include <algorithm>
#include <map>
#include <numeric>

#include "models/dataset_check.h"
#include "models/ensemble/ensemble.h"
#include "models/networks/network_regressors.h"
#include "models/selection/feature_selection.h"
#include "models/stage.h"
#include "stats/quantiles.h"
#include "stats/summary.h"
#include "wells/folds.h"

namespace memeplex {
namespace {

constexpr std::size_t kEnsembleFolds = 8;
constexpr std::size_t kMostRows = 100'000;
constexpr std::size_t kMostGroups = 64;
constexpr double kTrustedMisfit = 2;

// The range of the values, less any spikes: at most three times that of their middle 98%.
Range fenced_range(std::vector<double> values) {
  sort_numbers(values);
  const std::size_t tail = values.size() / 100 + 1;
  const double low = values[std::min(tail, values.size() - 1)];
  const double high = values[values.size() - 1 - std::min(tail, values.size() - 1)];
  if (!(high > low)) return {values.front(), values.back()};
  return {std::max(values.front(), low - (high - low)),
          std::min(values.back(), high + (high - low))};
}

// A value that many rows share at the end of the range, such as a saturation of 1, is a true limit.
Range plausible_limits(const std::vector<double>& target) {
  const Range seen = Range::of(target);
  const auto is_limit = [&](double end) {
    return std::ranges::count(target, end) > 2 + std::ssize(target) / 50;
  };
  const Range wide = seen.widened();
  return {is_limit(seen.low) ? seen.low : wide.low, is_limit(seen.high) ? seen.high : wide.high};
}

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

// From a share of a range to mean 0 and deviation 1.
struct Standard {
  Standard(std::vector<double>& values, Range range) {
    for (double& value : values) value = std::clamp(range.scale(value), 0.0, 1.0);
    const Summary s = summarize(values);
    mean = s.mean;
    deviation = s.deviation > 0 ? s.deviation : 1;
    for (double& value : values) value = (value - mean) / deviation;
  }

  double mean, deviation;
};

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
    weigh_wells(inputs);
  }

  const EnsembleRows& data() const { return data_; }

  // The rows that an inner fold trains on.
  RowList rows_outside(std::size_t fold) const {
    return pick_rows(rows_, split_by_fold(data_.folds, fold).first);
  }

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

  // A well whose target does not follow its logs as in the others would teach the wrong thing.
  void weigh_wells(const std::vector<std::size_t>& inputs) {
    std::vector<double> row_weights(dataset_.wells.size(), 1);
    for (const Misfit& misfit : check_wells(dataset_, rows_, inputs)) {
      if (misfit.curve < dataset_.variables.size() || misfit.ratio < kTrustedMisfit) continue;
      const double precision = kTrustedMisfit * kTrustedMisfit / (misfit.ratio * misfit.ratio);
      row_weights[misfit.well] = precision * precision;
    }
    for (const std::uint32_t row : rows_)
      data_.row_weights.push_back(row_weights[dataset_.well[row]]);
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

// Inputs that were chosen on all the rows would suit the held-out ones too, and noise would seem to
// predict them.
std::optional<Ensemble> select_and_train(AutoFitter& fitter, const Dataset& dataset,
                                         const FeatureSelection& select,
                                         const std::vector<Window>& windows, Key key, Pausable& job,
                                         std::string_view state) {
  const std::size_t folds = std::ranges::max(fitter.data().folds) + 1;
  std::vector<Inputs> by_fold;
  Stage stage(job, state, [&](Archive& archive) {
    archive(by_fold);
    archive.require(by_fold.size() <= folds);
    for (const Inputs& inputs : by_fold)
      archive.require(!inputs.empty() && std::ranges::max(inputs) < dataset.input_count);
  });
  for (; by_fold.size() < folds; stage.state.clear()) {
    stage.begin(by_fold.size(), 2 * folds);
    const RowList rows = select.rows_used(fitter.rows_outside(by_fold.size()));
    const std::optional<SelectedFeatures> chosen =
        select.choose(samples_of(dataset, rows, all_inputs(dataset)),
                      key.with("select").with(by_fold.size()), stage, stage.state);
    if (!chosen) return std::nullopt;
    by_fold.push_back(chosen->inputs);
  }
  for (const Inputs& inputs : by_fold) fitter.add_fold_inputs(inputs, windows);
  const std::size_t parts = select.is_costly() ? 2 : 1;
  stage.begin(parts - 1, parts);
  return Ensemble::train(fitter.data(), key, stage, stage.state);
}

class AutoRegressor final : public NetworkRegressor {
 public:
  void configure(const ModelSetup& setup) override {
    const WellLogs& logs = setup.dataset.well_logs;
    windows_ = read_windows(setup);
    if (!setup.options.has("context") && logs.usual_step() > 0) windows_ = logs.windows({2, 8});
  }

  TrainingCost cost(const Dataset& dataset) const override {
    const std::size_t columns = dataset.input_count * (1 + windows_.size());
    return {.seconds = ensemble_seconds(columns, dataset.rows()),
            .bytes = static_cast<double>(24 * columns * columns),
            .stored_numbers = static_cast<double>(columns)};
  }

  std::size_t selection_folds() const override { return kEnsembleFolds; }

  std::optional<RegressorState> train(const TrainingSet& set, Pausable& job,
                                      std::string_view checkpoint) const override {
    AutoFitter fitter(set.dataset, thinned(set.rows, kMostRows), set.inputs, windows_);
    const std::optional<Ensemble> ensemble =
        set.inner_selection != nullptr ? select_and_train(fitter, set.dataset, *set.inner_selection,
                                                          windows_, set.key, job, checkpoint)
                                       : Ensemble::train(fitter.data(), set.key, job, checkpoint);
    if (!ensemble) return std::nullopt;
    RegressorState fit = fitter.finish(*ensemble);
    // Permutation importance is reported only for the fit on all rows.
    if (set.rows.size() < set.dataset.rows()) return fit;
    for (const double error : ensemble->permuted_errors(fitter.data(), set.key.with("importance")))
      fit.log.permuted_rmse.push_back(fitter.in_unit(error));
    return fit;
  }

 private:
  std::vector<Window> windows_;
};

}  // namespace

RegressorKind auto_regressor_kind() {
  return {"auto",
          "an ensemble of small networks, made to hold up in wells that it has not seen",
          {Option::structured("context", Option::kAbsent, "a number of samples, or a list",
                              "it tries each log's mean over this many above, and below; by "
                              "default [2, 8] if there are depths")},
          [] { return std::make_unique<AutoRegressor>(); }};
}

}  // namespace memeplex
