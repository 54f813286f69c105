#include "studies/regression/settings.h"

namespace memeplex {
namespace {

// Each step solves a system of this order.
constexpr std::size_t kMostWeights = 10'000;
constexpr std::size_t kMostMelmWeights = 1'000'000;

}  // namespace

const std::vector<Option>& RegressionSettings::options() {
  static const std::vector<Option> declared = FitSettings::options(
      {Option::structured("select", Option::kAbsent, "a map; see `memeplex list select`",
                          "chooses among the inputs, on training rows")},
      "auto");
  return declared;
}

RegressionSettings::RegressionSettings(const Options& options, const std::filesystem::path& folder)
    : FitSettings("regression", options, folder, TargetType::kContinuous) {
  if (options.has("select"))
    share("select", select.emplace(options["select"], dataset.input_count).resolved);
  read_models(options["models"]);
  limit_fits(models.size());
}

void RegressionSettings::read_models(const Setting& list) {
  std::vector<Entry> entries = read_entries(list);
  for (const ModelKind& kind : model_kinds()) {
    if (kind.is_baseline() && (kind.family != ModelKind::kDensity || dataset.density))
      add_baseline(kind.name, list, entries);
  }
  require_distinct_labels(entries);
  for (const Entry& entry : entries) {
    const ModelEntry& model = models.emplace_back(entry, dataset);
    if (model.kind->family == ModelKind::kDensity && !dataset.density) {
      entry.options.refuse(
          "the density formula needs a density log, and porosity as the target; see data.quantity");
    }
    const std::size_t weights = model.most_weights(dataset.input_count);
    const std::size_t most =
        model.kind->family == ModelKind::kMelm ? kMostMelmWeights : kMostWeights;
    if (weights > most)
      entry.options.refuse("has {}, and the limit is {}; use fewer units",
                           counted(weights, "weight"), most);
  }
}

std::optional<Selection> RegressionSettings::inner_selection(const ModelEntry& model) const {
  if (model.kind->family != ModelKind::kAuto || !select || !select->drops_inputs())
    return std::nullopt;
  return select->quicker();
}

Setting RegressionSettings::written() const {
  Setting settings = written_but_models();
  settings.put("models", list_of(models, [](const ModelEntry& one) {
                 return written_entry(one.kind->name, one.label, one.resolved);
               }));
  return settings;
}

}  // namespace memeplex
