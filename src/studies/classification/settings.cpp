#include "studies/classification/settings.h"

#include <set>

namespace memeplex {
namespace {

// Unlike other lists, `reducts` and `models` may be empty.
bool is_empty_list(const Setting& list) { return list.is_list() && list.items.empty(); }

// A method's name stands for a map with only that.
Setting cuts_map(const Options& options) {
  Setting given = options.has("cuts") ? options["cuts"] : Setting::map();
  if (!given.is_text()) return given;
  Setting map{.kind = Setting::Kind::kMap, .origin = given.origin, .path = given.path};
  map.put("method", given);
  return map;
}

// A reduct of logs is nearly all of them, so it would only double the time of such models.
bool choose_their_own_logs(const std::vector<ClassifierEntry>& models) {
  return !models.empty() && std::ranges::all_of(models, [](const ClassifierEntry& entry) {
    return entry.kind->baseline != Baseline::kNone || entry.model->takes_missing();
  });
}

}  // namespace

const std::vector<Option>& ClassificationSettings::options() {
  static const std::vector<Option> declared = FitSettings::options(
      {Option::structured("cuts", Option::kAbsent, "a map; see `memeplex list cuts`",
                          "how numbers are made discrete, on training rows"),
       Option::structured("reducts", Option::kAbsent, "a list",
                          "the ways of finding a least reduct; by default exact, but none for "
                          "wells with depths whose models are only auto and trees"),
       Option::whole("runs", "50", 1, 1'000'000, "of each swarm's search on the whole table")},
      "auto");
  return declared;
}

ClassificationSettings::ClassificationSettings(const Options& options,
                                               const std::filesystem::path& folder)
    : FitSettings("classification", options,
                  DataSettings(options["data"], folder, TargetType::kCategorical)),
      runs(options.whole("runs")),
      cuts(cuts_map(options), Discretizer::options(), "cuts") {
  if (!is_empty_list(options["models"]))
    models = ClassifierEntry::read(options["models"], classifier_kinds(), dataset, data);
  std::vector<Entry> entries;
  if (options.has("reducts")) {
    if (!is_empty_list(options["reducts"])) entries = read_entries(options["reducts"]);
  } else if (!dataset.has_depths() || !choose_their_own_logs(models)) {
    entries = read_entries(Setting::of("exact"));
  }
  require_distinct_labels(entries);
  for (const Entry& entry : entries) reducts.emplace_back(entry);
  if (runs * reducts.size() > kMostRuns)
    options["runs"].refuse("makes more than the limit of {}", counted(kMostRuns, "run"));

  if (models.empty() && reducts.empty())
    options["models"].refuse("is empty, and so is reducts; there is nothing to do");
  limit_fits(models.size() * (1 + reducts.size()));

  std::set<std::string> labels;
  for (const ClassifierEntry& model : models) labels.insert(model.label);
  for (const ClassifierEntry& model : models) {
    for (const ReductEntry& reduct : reducts) {
      if (!labels.insert(fit_label(model, &reduct)).second)
        model.options.all().refuse("on a reduct it would be a second \"{}\"; choose another label",
                                   fit_label(model, &reduct));
    }
  }
}

Setting ClassificationSettings::written() const {
  Setting settings = written_but_models();
  settings.put("cuts", cuts.all());
  settings.put("reducts", list_of(reducts, written_form<ReductEntry>));
  settings.put("runs", Setting::of(std::to_string(runs)));
  settings.put("models", list_of(models, written_form<ClassifierEntry>));
  return settings;
}

Setting ClassificationSettings::parts(const ClassifierEntry* model,
                                      const ReductEntry* reduct) const {
  Setting all = Setting::map();
  if (model != nullptr) all.put("model", identity_of(*model));
  if (reduct == nullptr) return all;
  all.put("cuts", cuts.all());
  all.put("reduct", identity_of(*reduct));
  return all;
}

std::string fit_label(const ClassifierEntry& model, const ReductEntry* reduct) {
  return reduct == nullptr ? model.label : label_on_reduct(model.label, reduct->label);
}

}  // namespace memeplex
