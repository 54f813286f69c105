#include "models/networks/network_regressors.h"
#include "base/entries.h"
#include "models/penalty.h"
#include "optimize/algorithm_entry.h"
#include "wells/folds.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostLayers = 100;
constexpr std::size_t kMostUnits = 10'000;
// Each step of Levenberg-Marquardt solves a system of this order.
constexpr std::size_t kMostWeights = 10'000;
constexpr std::size_t kMostMelmWeights = 1'000'000;
constexpr Budget kBpBudget{Budget::kEvaluations, 100'000};
constexpr Budget kPapersIterations{Budget::kIterations, 100};
// Of the inner validation that chooses a penalty.
constexpr std::size_t kPenaltyFolds = 4;
constexpr std::size_t kMostPenaltyRows = 3000;
constexpr double kPapersRidge = 0.0001;
constexpr const char* kChosen = "auto";

// A number, or else chosen.
Option penalty_option(const char* name, double least, const std::string& help) {
  Option option = Option::number(name, kChosen, least, 1e6,
                                 help + ", for each row; auto chooses it by blind validation");
  option.range = fmt::format("{}, or {}", kChosen, option.range);
  option.spell = [number = option.spell](const Setting& value) {
    if (same_name(value.as_text(), kChosen)) return std::string(kChosen);
    if (!parse_number(value.text)) value.refuse("must be {} or a number", kChosen);
    return number(value);
  };
  return option;
}

std::vector<Option> backprop_options(const char* hidden, const char* epochs) {
  return {Option::structured("hidden", hidden, "a number, or a list",
                             "tanh units in each hidden layer"),
          Option::whole("epochs", epochs, 0, 1'000'000'000, "most steps of Levenberg-Marquardt"),
          Option::number("damping", "0.0001", 1e-20, 1e10, "its first damping factor"),
          Option::whole("starts", "1", 1, 1'000'000,
                        "trainings, of which the one with the least training error is kept"),
          penalty_option("decay", 0, "penalty on the squared weights").added("0")};
}

std::vector<Option> with_weight_limit(std::vector<Option> options, const char* limit) {
  options.push_back(Option::number("weight_limit", limit, 0.001, 1000,
                                   "the swarm searches each weight within plus or minus this"));
  return options;
}

// With no `layers` there is one.
std::vector<Option> melm_options(const char* layers, const char* units) {
  const char* range = "a number, or [LEAST, MOST] to choose from";
  std::vector<Option> options = {
      Option::structured("units", units, range, "tanh units in each hidden layer"),
      penalty_option("ridge", 1e-9, "penalty on the squared output weights")};
  if (layers != nullptr)
    options.insert(options.begin(), Option::structured("layers", layers, range, "hidden layers"));
  return options;
}

RegressorKind with_swarm(RegressorKind kind, const OptimizerKind& optimizer, const char* budget) {
  kind.options.push_back(Option::structured("budget", Option::kAbsent,
                                            "{evaluations: N} or {iterations: N}",
                                            fmt::format("of the swarm; by default {}", budget)));
  kind.options.insert(kind.options.end(), optimizer.options.begin(), optimizer.options.end());
  // The matrix of cmaes stays exact, so that a fit does not depend on the version that made it.
  std::erase_if(kind.options, [](const Option& option) { return option.name == "exact"; });
  kind.options.push_back(islands_option());
  kind.revision += optimizer.revision - 1;
  return kind;
}

Melm::Choice read_choice(const Setting& setting, std::size_t most, Setting& resolved) {
  const std::vector<Setting> ends = setting.as_list();
  const Melm::Choice choice{ends.front().as_whole(1, most), ends.back().as_whole(1, most)};
  if (ends.size() > 2 || choice.least > choice.most)
    setting.refuse("must be a number, or [LEAST, MOST]");
  Setting written = Setting::list();
  written.items = {Setting::of(std::to_string(choice.least)),
                   Setting::of(std::to_string(choice.most))};
  resolved.put(setting.name, written);
  return choice;
}

// The steps that BP and MELM share: scaling, the choice of a penalty, and the log.
class TrainedNetwork : public NetworkRegressor {
 public:
  std::optional<RegressorState> train(const TrainingSet& set, Pausable& job,
                                      std::string_view checkpoint) const final {
    RegressorState fit{set.inputs};
    Samples samples = fit.scaling.learn(set.samples());
    if (centres_) samples = centred(std::move(samples));
    std::optional<InnerFolds> inner;
    if (chooses_penalty_) {
      RowList places(set.rows.size());
      std::iota(places.begin(), places.end(), 0);
      inner = {thinned(places, kMostPenaltyRows)};
      inner->folds = inner_folds(set.dataset, pick_rows(set.rows, inner->rows), kPenaltyFolds);
    }
    std::optional<Trained> trained = train_on(samples, inner, set.key, job, checkpoint);
    if (!trained) return std::nullopt;
    if (centres_) undo_centring(*trained, samples.x.size());

    // Away from its training rows a network can give anything, such as a porosity of -300%.
    fit.network = {.bounded = true, .hidden = trained->hidden, .weights = trained->weights};
    const auto with_rmse = [range = fit.scaling.target](auto rows) {
      for (auto& row : rows) row.error = std::sqrt(row.error) * (range.high - range.low);
      return rows;
    };
    fit.log = {with_rmse(trained->swarm_curve), with_rmse(trained->descent_curve),
               with_rmse(trained->shapes)};
    return fit;
  }

 protected:
  TrainedNetwork(const OptimizerKind* optimizer, bool centres)
      : optimizer_(optimizer), centres_(centres) {}

  // With `inner`, it chooses the penalty.
  virtual std::optional<Trained> train_on(const Samples& samples,
                                          const std::optional<InnerFolds>& inner, Key key,
                                          Pausable& job, std::string_view checkpoint) const = 0;

  std::optional<Swarm> read_swarm(const ModelSetup& setup, Budget usual) const {
    if (optimizer_ == nullptr) return std::nullopt;
    Swarm swarm{{*optimizer_, setup.options},
                setup.options.has("budget") ? read_budget(setup.options["budget"]) : usual};
    setup.resolved.erase("budget");
    setup.resolved.put("budget", written_budget(swarm.budget));
    read_islands(swarm.algorithm, setup.resolved);
    return swarm;
  }

  void limit_weights(const ModelSetup& setup, std::vector<std::size_t> hidden, std::size_t most) {
    weights_ = Architecture{setup.dataset.input_count, std::move(hidden)}.weight_count();
    if (weights_ > most)
      setup.options.all().refuse("has {}, and the limit is {}; use fewer units",
                                 counted(weights_, "weight"), most);
  }

  // `solved` is the order of its linear systems.
  TrainingCost cost_of(double seconds, double seconds_per_fold, std::size_t solved,
                       const std::optional<Swarm>& swarm) const {
    return {seconds + (chooses_penalty_ ? (kPenaltyFolds - 1) * seconds_per_fold : 0),
            static_cast<double>(24 * solved * solved + 32 * weights_) +
                (swarm ? swarm->algorithm.bytes(weights_) : 0),
            static_cast<double>(weights_)};
  }

  bool chooses_penalty_ = false;
  std::size_t weights_ = 0;  // of the largest network that it may train

 private:
  const OptimizerKind* optimizer_;  // or null
  bool centres_;
};

class BackpropRegressor final : public TrainedNetwork {
 public:
  BackpropRegressor(const OptimizerKind* optimizer, bool centres, Budget usual_budget)
      : TrainedNetwork(optimizer, centres), usual_budget_(usual_budget) {}

  void configure(const ModelSetup& setup) override {
    const Options& options = setup.options;
    method_ = {{},
               options.whole("epochs"),
               options.number("damping"),
               options.whole("starts"),
               read_swarm(setup, usual_budget_)};
    if (method_.swarm) method_.weight_size = options.number("weight_limit");
    if (options.text("decay") != kChosen) method_.decay = options.number("decay");
    chooses_penalty_ = options.text("decay") == kChosen && method_.epochs > 0;
    // With no epochs there is no decay to choose, so the fits are those without one.
    if (!chooses_penalty_ && method_.decay == 0)
      find_named(setup.resolved.items, "decay")->is_first_default = true;

    Setting layers = Setting::list();
    for (const Setting& units : options["hidden"].as_list()) {
      method_.hidden.push_back(units.as_whole(1, kMostUnits));
      layers.items.push_back(Setting::of(std::to_string(method_.hidden.back())));
    }
    if (layers.items.size() > kMostLayers)
      options["hidden"].refuse("has more than the limit of {}", counted(kMostLayers, "layer"));
    setup.resolved.put("hidden", layers);
    limit_weights(setup, method_.hidden, kMostWeights);
  }

  TrainingCost cost(const Dataset& dataset) const override {
    const std::size_t few = std::min(dataset.rows(), kMostPenaltyRows);
    return cost_of(training_seconds(method_, dataset.input_count, dataset.rows()),
                   penalty_seconds(method_, dataset.input_count, few), weights_, method_.swarm);
  }

 private:
  std::optional<Trained> train_on(const Samples& samples, const std::optional<InnerFolds>& inner,
                                  Key key, Pausable& job,
                                  std::string_view checkpoint) const override {
    return inner ? train_regularised(method_, samples, *inner, key, job, checkpoint)
                 : train_network(method_, samples, key, job, checkpoint);
  }

  Budget usual_budget_;
  Backprop method_;
};

class MelmRegressor final : public TrainedNetwork {
 public:
  explicit MelmRegressor(const OptimizerKind* optimizer) : TrainedNetwork(optimizer, true) {}

  void configure(const ModelSetup& setup) override {
    const Options& options = setup.options;
    chooses_penalty_ = options.text("ridge") == kChosen;
    method_ = {options.has("layers") ? read_choice(options["layers"], kMostLayers, setup.resolved)
                                     : Melm::Choice(),
               read_choice(options["units"], kMostUnits, setup.resolved),
               chooses_penalty_ ? kPapersRidge : options.number("ridge"),
               read_swarm(setup, kPapersIterations)};
    limit_weights(setup, std::vector(method_.layers.most, method_.units.most), kMostMelmWeights);
  }

  TrainingCost cost(const Dataset& dataset) const override {
    const std::size_t few = std::min(dataset.rows(), kMostPenaltyRows);
    return cost_of(training_seconds(method_, dataset.input_count, dataset.rows()),
                   training_seconds(method_, dataset.input_count, few), method_.units.most,
                   method_.swarm);
  }

 private:
  std::optional<Trained> train_on(const Samples& samples, const std::optional<InnerFolds>& inner,
                                  Key key, Pausable& job,
                                  std::string_view checkpoint) const override {
    return inner ? train_regularised(method_, samples, *inner, key, job, checkpoint)
                 : train_melm(method_, samples, key, job, checkpoint);
  }

  Melm method_;
};

using MakeRegressor = decltype(RegressorKind::make);

MakeRegressor backprop_maker(const OptimizerKind* optimizer, bool centres, Budget usual_budget) {
  return [=] { return std::make_unique<BackpropRegressor>(optimizer, centres, usual_budget); };
}

MakeRegressor melm_maker(const OptimizerKind* optimizer) {
  return [=] { return std::make_unique<MelmRegressor>(optimizer); };
}

}  // namespace

std::vector<double> NetworkRegressor::predict(const RegressorState& fit, Columns x,
                                              std::size_t rows) const {
  const NetworkState& network = fit.network;
  const bool is_ensemble = !network.slopes.empty();
  // What the inputs beyond their ranges add; NaN where one is missing.
  std::vector<double> beyond(rows);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double trend = i < network.trends.size() ? network.trends[i] : 0;
    for (std::size_t row = 0; row < rows; ++row) {
      const double share = fit.scaling.inputs[i].scale(x[i][row]);
      const double held = is_ensemble ? std::clamp(share, 0.0, 1.0) : share;
      beyond[row] += std::isnan(x[i][row]) ? NAN : trend * std::clamp(share - held, -1.0, 1.0);
      x[i][row] = held;
    }
  }
  std::vector<double> outputs =
      network_outputs({x.size(), network.hidden}, network.weights, x, rows, network.slopes);
  const Range bounds = is_ensemble       ? fit.limits
                       : network.bounded ? fit.scaling.target
                                         : Range{-HUGE_VAL, HUGE_VAL};
  for (std::size_t row = 0; row < rows; ++row)
    outputs[row] = bounds.hold(fit.scaling.target.unscale(outputs[row] + beyond[row]));
  return outputs;
}

bool NetworkRegressor::can_restore(const RegressorState& fit) const {
  const NetworkState& network = fit.network;
  return network.slopes.size() == fit.windows.size() &&
         network.weights.size() == Architecture{fit.inputs.size(), network.hidden}.weight_count();
}

RegressorKind bp_kind() {
  return {"bp", "a tanh network, trained from random weights", backprop_options("5", "1000"),
          backprop_maker(nullptr, false, kBpBudget)};
}

RegressorKind elm_kind() {
  return {"elm", "an extreme learning machine: one random layer, and the output solved",
          melm_options(nullptr, "50"), melm_maker(nullptr)};
}

RegressorKind melm_kind() {
  return {"melm", "the same with several random layers", melm_options("5", "15"),
          melm_maker(nullptr)};
}

std::vector<RegressorKind> networks_trained_by(const OptimizerKind& optimizer) {
  const std::string& name = optimizer.name;
  return {with_swarm({name + "-bp",
                      "a tanh network, trained from the best weights that " + name + " finds",
                      with_weight_limit(backprop_options("5", "1000"), "2"),
                      backprop_maker(&optimizer, false, kBpBudget)},
                     optimizer, "100,000 evaluations"),
          with_swarm({"mlp-" + name, "the same at the sizes and scaling of the fracture paper",
                      with_weight_limit(backprop_options("[6, 5]", "100"), "1"),
                      backprop_maker(&optimizer, true, kPapersIterations)},
                     optimizer, "100 iterations"),
          with_swarm(
              {"melm-" + name, "a MELM whose shape, and then hidden weights, " + name + " chooses",
               melm_options("[3, 9]", "[5, 25]"), melm_maker(&optimizer)},
              optimizer, "100 iterations")};
}

}  // namespace memeplex
