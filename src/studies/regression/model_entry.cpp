#include "studies/regression/model_entry.h"

#include "models/ensemble/ensemble.h"
#include "optimize/algorithm_entry.h"
#include "studies/fits/settings.h"
#include "wells/folds.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostLayers = 100;
constexpr std::size_t kMostUnits = 10'000;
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
          penalty_option("decay", 0, "penalty on the squared weights")};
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

ModelKind with_swarm(ModelKind kind, const OptimizerKind& optimizer, const char* budget) {
  kind.options.push_back(Option::structured("budget", Option::kAbsent,
                                            "{evaluations: N} or {iterations: N}",
                                            fmt::format("of the swarm; by default {}", budget)));
  kind.options.insert(kind.options.end(), optimizer.options.begin(), optimizer.options.end());
  kind.options.push_back(islands_option());
  kind.swarm = &optimizer;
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

}  // namespace

const std::vector<ModelKind>& model_kinds() {
  static const std::vector<ModelKind> kinds = [] {
    std::vector<ModelKind> all = {
        {"auto",
         "an ensemble of small networks, made to hold up in wells that it has not seen",
         {Option::structured("context", Option::kAbsent, "a number of samples, or a list",
                             "it tries each log's mean over this many above, and below; by default "
                             "[2, 8] if there are depths")},
         ModelKind::kAuto},
        {"bp", "a tanh network, trained from random weights", backprop_options("5", "1000"),
         ModelKind::kBp},
        {"elm", "an extreme learning machine: one random layer, and the output solved",
         melm_options(nullptr, "50"), ModelKind::kMelm},
        {"melm", "the same with several random layers", melm_options("5", "15"), ModelKind::kMelm}};
    for (const OptimizerKind& optimizer : optimizer_kinds()) {
      const std::string& name = optimizer.name;
      all.push_back(with_swarm(
          {name + "-bp", "a tanh network, trained from the best weights that " + name + " finds",
           with_weight_limit(backprop_options("5", "1000"), "2"), ModelKind::kBp},
          optimizer, "100,000 evaluations"));
      all.push_back(
          with_swarm({"mlp-" + name, "the same at the sizes and scaling of the fracture paper",
                      with_weight_limit(backprop_options("[6, 5]", "100"), "1"), ModelKind::kMlp},
                     optimizer, "100 iterations"));
      all.push_back(with_swarm(
          {"melm-" + name, "a MELM whose shape, and then hidden weights, " + name + " chooses",
           melm_options("[3, 9]", "[5, 25]"), ModelKind::kMelm},
          optimizer, "100 iterations"));
    }
    all.push_back({"mean", "baseline: the mean of the training rows", {}, ModelKind::kMean});
    all.push_back({"ridge",
                   "baseline: linear regression",
                   {Option::number("penalty", "1", 1e-6, 1e12,
                                   "on the squared slopes of standardised inputs")},
                   ModelKind::kRidge});
    all.push_back({"density",
                   "baseline for porosity: (matrix - RHOB) / (matrix - fluid)",
                   {},
                   ModelKind::kDensity});
    return all;
  }();
  return kinds;
}

ModelEntry::ModelEntry(const Entry& entry, const Dataset& dataset)
    : kind(&kind_of(entry, model_kinds(), "model")),
      label(entry.label),
      options(check_entry(entry, kind->options, kind->name)),
      resolved(options.all()) {
  if (kind->family == ModelKind::kAuto) {
    windows = read_context(options, dataset, resolved);
    if (!options.has("context") && dataset.well_logs.usual_step() > 0)
      windows = dataset.well_logs.windows({2, 8});
  } else if (kind->family == ModelKind::kMelm) {
    melm_ = read_melm();
  } else if (!kind->is_baseline()) {
    backprop_ = read_backprop();
  }
}

std::optional<Swarm> ModelEntry::read_swarm(Budget usual) {
  if (kind->swarm == nullptr) return std::nullopt;
  Swarm swarm{{*kind->swarm, options},
              options.has("budget") ? read_budget(options["budget"]) : usual};
  resolved.erase("budget");
  resolved.put("budget", written_budget(swarm.budget));
  read_islands(swarm.algorithm, resolved);
  return swarm;
}

Backprop ModelEntry::read_backprop() {
  Backprop method{{},
                  options.whole("epochs"),
                  options.number("damping"),
                  options.whole("starts"),
                  read_swarm(kind->family == ModelKind::kMlp ? kPapersIterations : kBpBudget)};
  if (method.swarm) method.weight_size = options.number("weight_limit");
  if (options.text("decay") != kChosen) method.decay = options.number("decay");
  chooses_penalty_ = options.text("decay") == kChosen && method.epochs > 0;
  Setting layers = Setting::list();
  for (const Setting& units : options["hidden"].as_list()) {
    method.hidden.push_back(units.as_whole(1, kMostUnits));
    layers.items.push_back(Setting::of(std::to_string(method.hidden.back())));
  }
  if (layers.items.size() > kMostLayers)
    options["hidden"].refuse("has more than the limit of {}", counted(kMostLayers, "layer"));
  resolved.put("hidden", layers);
  return method;
}

Melm ModelEntry::read_melm() {
  chooses_penalty_ = options.text("ridge") == kChosen;
  return {options.has("layers") ? read_choice(options["layers"], kMostLayers, resolved)
                                : Melm::Choice(),
          read_choice(options["units"], kMostUnits, resolved),
          chooses_penalty_ ? kPapersRidge : options.number("ridge"), read_swarm(kPapersIterations)};
}

Setting ModelEntry::identity() const {
  Setting entry = written_entry(kind->name, kind->name, resolved);
  // Fits without decay are those that were stored before there was such an option.
  if (!chooses_penalty_ && backprop_.decay == 0) entry.erase("decay");
  return entry;
}

std::optional<Trained> ModelEntry::train(const Samples& scaled, const Dataset& dataset,
                                         const RowList& rows, Key key, Pausable& job,
                                         std::string_view state) const {
  const auto train_on = [&](const Samples& samples) {
    const bool is_melm = kind->family == ModelKind::kMelm;
    if (!chooses_penalty_) {
      return is_melm ? train_melm(melm_, samples, key, job, state)
                     : train_network(backprop_, samples, key, job, state);
    }
    RowList places(rows.size());
    std::iota(places.begin(), places.end(), 0);
    InnerFolds inner{thinned(places, kMostPenaltyRows)};
    inner.folds = inner_folds(dataset, pick_rows(rows, inner.rows), kPenaltyFolds);
    return is_melm ? train_regularised(melm_, samples, inner, key, job, state)
                   : train_regularised(backprop_, samples, inner, key, job, state);
  };
  if (kind->family == ModelKind::kBp) return train_on(scaled);
  std::optional<Trained> trained = train_on(centred(scaled));
  if (trained) undo_centring(*trained, scaled.x.size());
  return trained;
}

double ModelEntry::seconds(std::size_t inputs, std::size_t rows) const {
  if (kind->family == ModelKind::kAuto)
    return ensemble_seconds(inputs * (1 + windows.size()), rows);
  const double folds = chooses_penalty_ ? kPenaltyFolds - 1 : 0;
  const std::size_t few = std::min(rows, kMostPenaltyRows);
  return kind->family == ModelKind::kMelm
             ? training_seconds(melm_, inputs, rows) + folds * training_seconds(melm_, inputs, few)
             : training_seconds(backprop_, inputs, rows) +
                   folds * penalty_seconds(backprop_, inputs, few);
}

std::size_t ModelEntry::most_weights(std::size_t inputs) const {
  return Architecture{inputs, kind->family == ModelKind::kMelm
                                  ? std::vector(melm_.layers.most, melm_.units.most)
                                  : backprop_.hidden}
      .weight_count();
}

double ModelEntry::bytes(std::size_t inputs) const {
  const bool is_melm = kind->family == ModelKind::kMelm;
  const std::optional<Swarm>& swarm = is_melm ? melm_.swarm : backprop_.swarm;
  const auto solved = static_cast<double>(is_melm ? melm_.units.most : most_weights(inputs));
  return 24 * solved * solved + 32 * static_cast<double>(most_weights(inputs)) +
         (swarm ? swarm->algorithm.bytes(most_weights(inputs)) : 0);
}

}  // namespace memeplex
