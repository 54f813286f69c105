// The models `auto` and `trees`, for regression and for classification.

#include "models/classifier.h"
#include "models/ensemble/network_ensemble.h"
#include "models/ensemble/standard.h"
#include "models/mixture/training.h"
#include "models/networks/network_regressors.h"
#include "stats/quantiles.h"

namespace memeplex {
namespace {

Option context_option() {
  return Option::structured("context", Option::kAbsent, "a number of samples, or a list",
                            "it reads each log's mean over this many above, and below; by default "
                            "[2, 8], and 0 reads no neighbours at all");
}

std::vector<Option> tree_options(const char* rounds) {
  return {Option::whole("rounds", rounds, 1, 5000, "each adds a tree, or one for each class"),
          Option::whole("depth", "5", 1, Forest::kMostDepth, "of each tree"),
          Option::number("rate", "0.1", 0.001, 1, "the learning rate"), context_option()};
}

DepthContext read_context(const ModelSetup& setup) {
  if (!setup.options.has("context")) return {};
  std::vector<std::size_t> windows = read_steps(setup, "context");
  return {!windows.empty(), std::move(windows)};
}

MixtureSettings tree_settings(const ModelSetup& setup) {
  const Boosting boosting{setup.options.whole("rounds"), setup.options.whole("depth"),
                          setup.options.number("rate")};
  return {
      {{.method = Recipe::Method::kTrees, .context = Recipe::Context::kBeds, .boosting = boosting}},
      read_context(setup),
      false};
}

// Nothing unless the arrays are a mixture's that reads just these inputs.
std::optional<Mixture> mixture_in(const ModelArrays& arrays,
                                  const std::vector<std::size_t>& inputs) {
  try {
    auto mixture = ArrayArchive::read<Mixture>(arrays);
    if (mixture.reader.variables() == inputs) return mixture;
  } catch (const UnfitArchive&) {
    return std::nullopt;
  }
  return std::nullopt;
}

template <class Base>
class MixtureModel : public Base {
 public:
  TrainingCost cost(const Dataset& dataset) const override {
    return mixture_cost(dataset, settings_);
  }
  bool takes_missing() const override { return !settings_.recipes.empty(); }
  std::optional<double> reach(const ModelArrays& arrays) const override {
    if (arrays.empty()) return std::nullopt;
    return ArrayArchive::read_start<MixtureHead>(arrays).reader.reach();
  }
  Estimates estimate(const ModelArrays& arrays, const WellLogs& logs) const override {
    return ArrayArchive::read<Mixture>(arrays).apply(logs);
  }

 protected:
  MixtureSettings settings_;
};

class MixtureRegressor : public MixtureModel<NetworkRegressor> {
 public:
  std::size_t selection_folds() const override { return 8; }

  std::optional<RegressorState> train(const TrainingSet& set, Pausable& job,
                                      std::string_view checkpoint) const override {
    std::optional<TrainedMixture> trained = train_mixture(set, settings_, job, checkpoint);
    if (!trained) return std::nullopt;
    RegressorState fit{set.inputs};
    for (const std::size_t input : set.inputs) {
      std::vector<double> values = pick_rows(set.dataset.columns[input], set.rows);
      drop_missing(values);
      fit.scaling.inputs.push_back(values.empty() ? Range() : fenced_range(std::move(values)));
    }
    const std::vector<double> target = pick_rows(set.dataset.target, set.rows);
    fit.scaling.target = Range::of(target);
    fit.limits = plausible_limits(target);
    fit.interval = std::move(trained->interval);
    fit.arrays = ArrayArchive::write(std::move(trained->mixture));
    fit.log.inner_rmse = trained->log.inner_error;
    fit.log.permuted_rmse = std::move(trained->log.permuted_errors);
    fit.log.recipes = std::move(trained->log.recipes);
    return fit;
  }

  bool can_restore(const RegressorState& fit) const override {
    if (fit.arrays.empty()) return NetworkRegressor::can_restore(fit);
    const std::optional<Mixture> mixture = mixture_in(fit.arrays, fit.inputs);
    return mixture && mixture->blend.classes == 0;
  }
};

class TreeRegressor final : public MixtureRegressor {
 public:
  void configure(const ModelSetup& setup) override { settings_ = tree_settings(setup); }
};

class AutoRegressor final : public MixtureRegressor {
 public:
  void configure(const ModelSetup& setup) override {
    settings_.context = read_context(setup);
    if (setup.options.text("mix") == "all") settings_.recipes = regression_recipes();
    const WellLogs& logs = setup.dataset.well_logs;
    if (logs.usual_step() > 0) windows_ = logs.windows(settings_.context.windows);
  }

  TrainingCost cost(const Dataset& dataset) const override {
    return settings_.recipes.empty() ? network_ensemble_cost(dataset, windows_)
                                     : MixtureRegressor::cost(dataset);
  }

  std::optional<RegressorState> train(const TrainingSet& set, Pausable& job,
                                      std::string_view checkpoint) const override {
    return settings_.recipes.empty() ? train_network_ensemble(set, windows_, job, checkpoint)
                                     : MixtureRegressor::train(set, job, checkpoint);
  }

 private:
  std::vector<Window> windows_;  // of the networks alone
};

class MixtureClassifier : public MixtureModel<Classifier> {
 public:
  std::optional<ClassifierState> train(const TrainingSet& set, Pausable& job,
                                       std::string_view checkpoint) const override {
    // An empty reduct leaves nothing to read, so the classes' shares are all there is.
    TrainingSet readable = set;
    MixtureSettings settings = settings_;
    if (set.inputs.empty()) {
      readable.inputs = {0};
      settings.recipes.clear();
      settings.may_be_constant = true;
    }
    std::optional<TrainedMixture> trained = train_mixture(readable, settings, job, checkpoint);
    if (!trained) return std::nullopt;
    if (set.inputs.empty()) trained->log.permuted_errors.clear();
    return ClassifierState{.inputs = set.inputs,
                           .features = learn_features(set.dataset, set.inputs, {}, false, set.rows),
                           .arrays = ArrayArchive::write(std::move(trained->mixture)),
                           .log = std::move(trained->log)};
  }

  bool can_restore(const ClassifierState& fit) const override {
    const std::optional<Mixture> mixture =
        mixture_in(fit.arrays, fit.inputs.empty() ? std::vector<std::size_t>{0} : fit.inputs);
    return mixture && mixture->blend.classes > 0;
  }
};

class TreeClassifier final : public MixtureClassifier {
 public:
  void configure(const ModelSetup& setup) override { settings_ = tree_settings(setup); }
};

class AutoClassifier final : public MixtureClassifier {
 public:
  void configure(const ModelSetup& setup) override {
    settings_ = {classification_recipes(), read_context(setup)};
  }
};

constexpr const char* kAutoHelp =
    "a mix of small networks and boosted trees, made to hold up in wells that it has not seen";
constexpr const char* kTreesHelp = "gradient-boosted trees, by XGBoost";

}  // namespace

RegressorKind auto_regressor_kind() {
  return {"auto",
          kAutoHelp,
          {context_option(),
           Option::choice("mix", {"all", "networks"},
                          "`networks` mixes only networks and ridge regressions, and is quicker")
               .added("networks")},
          [] { return std::make_unique<AutoRegressor>(); }};
}

RegressorKind tree_regressor_kind() {
  return {"trees", kTreesHelp, tree_options("100"),
          [] { return std::make_unique<TreeRegressor>(); }};
}

ClassifierKind auto_classifier_kind() {
  return {"auto", kAutoHelp, {context_option()}, [] { return std::make_unique<AutoClassifier>(); }};
}

ClassifierKind tree_classifier_kind() {
  return {"trees", kTreesHelp, tree_options("60"),
          [] { return std::make_unique<TreeClassifier>(); }};
}

}  // namespace memeplex
