#include "studies/fits/model_entry.h"
#include <algorithm>
#include "base/yaml.h"

namespace memeplex {

void add_baseline(const std::string& name, const std::vector<Option>& options, const Setting& list,
                  std::vector<Entry>& entries) {
  Entry baseline{Setting::of(name),
                 name,
                 {.kind = Setting::Kind::kMap, .origin = list.origin, .path = list.path}};
  const auto resolved = [&](const Entry& entry) {
    return to_flow_yaml(check_entry(entry, options, name).all());
  };
  for (const Entry& entry : entries) {
    if (!same_name(entry.name.text, name)) continue;
    if (entry.label == name || resolved(entry) == resolved(baseline)) return;
  }
  while (std::ranges::count(entries, baseline.label, &Entry::label) > 0)
    baseline.label += "-baseline";
  entries.push_back(std::move(baseline));
}

std::string label_on_reduct(const std::string& model, const std::string& reduct) {
  return model + "+" + reduct;
}

std::map<std::string, std::string> stored_model_names(const std::string& settings) {
  const Setting study = parse_yaml(settings, "the stored settings");
  const auto label_of = [](const Setting& entry) -> const std::string& {
    return entry.at(entry.find("label") != nullptr ? "label" : "name").text;
  };
  const Setting* reducts = study.find("reducts");
  std::map<std::string, std::string> names;
  for (const Setting& model : study.at("models").items) {
    const std::string& name = names[label_of(model)] = model.at("name").text;
    if (reducts == nullptr) continue;
    for (const Setting& reduct : reducts->items)
      names.try_emplace(label_on_reduct(label_of(model), label_of(reduct)), name);
  }
  return names;
}

}  // namespace memeplex
