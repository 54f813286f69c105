#include "studies/model_entry.h"

#include "studies/algorithm_entry.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostLayers = 100;

std::vector<Option> network_options() {
  return {
      Option::structured("hidden", "5", "a number, or a list", "tanh units in each hidden layer"),
      Option::whole("epochs", "1000", 0, 1'000'000'000, "most steps of Levenberg-Marquardt"),
      Option::number("damping", "0.0001", 1e-20, 1e10, "its first damping factor"),
      Option::whole("starts", "1", 1, 1'000'000,
                    "trainings, of which the one with the least training error is kept")};
}

ModelKind swarm_kind(const OptimizerKind& optimizer) {
  std::vector<Option> options = network_options();
  options.push_back(Option::structured("budget", Option::kAbsent,
                                       "{evaluations: N} or {iterations: N}",
                                       "of the swarm; by default 100,000 evaluations"));
  options.push_back(Option::number("weight_limit", "2", 0.001, 1000,
                                   "the swarm searches each weight within plus or minus this"));
  options.insert(options.end(), optimizer.options.begin(), optimizer.options.end());
  options.push_back(islands_option());
  return {
      optimizer.name + "-bp",
      fmt::format("a tanh network, trained from the best weights that {} finds", optimizer.name),
      options, ModelKind::kNetwork, &optimizer};
}

}  // namespace

const std::vector<ModelKind>& model_kinds() {
  static const std::vector<ModelKind> kinds = [] {
    std::vector<ModelKind> all = {
        {"bp", "a tanh network, trained from random weights", network_options()}};
    for (const OptimizerKind& optimizer : optimizer_kinds()) all.push_back(swarm_kind(optimizer));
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

ModelEntry::ModelEntry(const Entry& entry)
    : kind(&kind_of(entry, model_kinds(), "model")),
      label(entry.label),
      options(check_entry(entry, kind->options, kind->name)),
      resolved(options.all()) {
  if (kind->family != ModelKind::kNetwork) return;
  backprop = {{}, options.whole("epochs"), options.number("damping"), options.whole("starts")};
  Setting layers = Setting::list();
  for (const Setting& units : options["hidden"].as_list()) {
    backprop.hidden.push_back(units.as_whole(1, 10'000));
    layers.items.push_back(Setting::of(std::to_string(backprop.hidden.back())));
  }
  if (layers.items.size() > kMostLayers)
    options["hidden"].refuse("has more than the limit of {}", counted(kMostLayers, "layer"));
  resolved.put("hidden", layers);
  if (kind->swarm == nullptr) return;

  backprop.weight_limit = options.number("weight_limit");
  backprop.swarm_budget = options.has("budget") ? read_budget(options["budget"])
                                                : Budget{Budget::kEvaluations, 100'000};
  resolved.erase("budget");
  resolved.put("budget", written_budget(backprop.swarm_budget));
  read_islands(backprop.swarm.emplace(*kind->swarm, options), resolved);
}

}  // namespace memeplex
