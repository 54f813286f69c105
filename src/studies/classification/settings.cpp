#include "studies/classification/settings.h"

#include <set>

namespace memeplex {
namespace {

// Unlike other lists, these may be empty.
std::vector<Entry> read_any_entries(const Setting& list) {
  return list.is_list() && list.items.empty() ? std::vector<Entry>() : read_entries(list);
}

// A method's name stands for a map with only that.
Setting cuts_map(const Options& options) {
  Setting given = options.has("cuts") ? options["cuts"] : Setting::map();
  if (!given.is_text()) return given;
  Setting map{.kind = Setting::Kind::kMap, .origin = given.origin, .path = given.path};
  map.put("method", given);
  return map;
}

}  // namespace

const std::vector<Option>& ClassificationSettings::options() {
  static const std::vector<Option> declared = FitSettings::options(
      {Option::structured("cuts", Option::kAbsent, "a map; see `memeplex list cuts`",
                          "how numbers are made discrete, on training rows"),
       Option::structured("reducts", "exact", "a list", "the ways of finding a least reduct"),
       Option::whole("runs", "50", 1, 1'000'000, "of each swarm's search on the whole table")},
      "svm");
  return declared;
}

ClassificationSettings::ClassificationSettings(const Options& options,
                                               const std::filesystem::path& folder)
    : FitSettings("classification", options, folder, TargetType::kCategorical),
      runs(options.whole("runs")),
      cuts(cuts_map(options), Cutter::options(), "cuts") {
  std::vector<Entry> entries = read_any_entries(options["reducts"]);
  require_distinct_labels(entries);
  for (const Entry& entry : entries) reducts.emplace_back(entry);
  if (runs * reducts.size() > kMostRuns)
    options["runs"].refuse("makes more than the limit of {}", counted(kMostRuns, "run"));

  entries = read_any_entries(options["models"]);
  if (entries.empty() && reducts.empty())
    options["models"].refuse("is empty, and so is reducts; there is nothing to do");
  if (!entries.empty()) add_baseline(classifier_kinds().back().name, options["models"], entries);
  require_distinct_labels(entries);
  for (const Entry& entry : entries) models.emplace_back(entry, dataset);
  limit_fits(models.size() * (1 + reducts.size()));

  std::set<std::string> labels;
  for (const Entry& entry : entries) labels.insert(entry.label);
  for (const ClassifierEntry& model : models) {
    for (const ReductEntry& reduct : reducts) {
      if (!labels.insert(fit_label(model, &reduct)).second)
        model.options.all().refuse("on a reduct it would be a second \"{}\"; choose another label",
                                   fit_label(model, &reduct));
    }
  }
}

Setting ClassificationSettings::written() const {
  const auto write = [](const auto& one) {
    return written_entry(one.kind->name, one.label, one.resolved);
  };
  Setting settings = written_but_models();
  settings.put("cuts", cuts.all());
  settings.put("reducts", list_of(reducts, write));
  settings.put("runs", Setting::of(std::to_string(runs)));
  settings.put("models", list_of(models, write));
  return settings;
}

Setting ClassificationSettings::parts(const ClassifierEntry* model,
                                      const ReductEntry* reduct) const {
  const auto write = [](const auto* one) {
    return written_entry(one->kind->name, one->kind->name, one->resolved);
  };
  Setting all = Setting::map();
  if (model != nullptr) all.put("model", write(model));
  if (reduct == nullptr) return all;
  all.put("cuts", cuts.all());
  all.put("reduct", write(reduct));
  return all;
}

std::string fit_label(const ClassifierEntry& model, const ReductEntry* reduct) {
  return reduct == nullptr ? model.label : model.label + "+" + reduct->label;
}

}  // namespace memeplex
