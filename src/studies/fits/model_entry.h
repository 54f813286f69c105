#pragma once

#include <map>

#include "base/entries.h"
#include "models/model.h"

namespace memeplex {

// Adds a baseline to the entries of `list`, unless one of its kind stands in for it: one that keeps
// its name as the label, or its default options.
void add_baseline(const std::string& name, const std::vector<Option>& options, const Setting& list,
                  std::vector<Entry>& entries);

// A member of `models`.
template <class Interface>
struct ModelEntry {
  using Kinds = Registry<ModelKind<Interface>>;

  // Those of the list, and then the baselines.
  static std::vector<ModelEntry> read(const Setting& list, const Kinds& kinds,
                                      const Dataset& dataset, const Options& data) {
    std::vector<Entry> entries = read_entries(list);
    for (const ModelKind<Interface>& kind : kinds) {
      if (kind.baseline != Baseline::kNone && (kind.suits == nullptr || kind.suits(dataset)))
        add_baseline(kind.name, kind.options, list, entries);
    }
    require_distinct_labels(entries);
    std::vector<ModelEntry> models;
    for (const Entry& entry : entries) {
      const ModelKind<Interface>& kind = kind_of(entry, kinds, "model");
      const Options options = check_entry(entry, kind.options, kind.name);
      models.push_back({&kind, entry.label, options, options.all(), kind.make()});
      models.back().model->configure({options, dataset, data, models.back().resolved});
    }
    return models;
  }

  const ModelKind<Interface>* kind;
  std::string label;
  Options options;
  Setting resolved;
  std::unique_ptr<Interface> model;
};

// An entry of models or reducts, as it would be written in a file.
template <class OneEntry>
Setting written_form(const OneEntry& one) {
  return written_entry(one.kind->name, one.label, one.resolved);
}

// The settings that its runs depend on.
template <class OneEntry>
Setting identity_of(const OneEntry& one) {
  return with_revision(written_entry(one.kind->name, one.kind->name, one.resolved),
                       one.kind->revision);
}

// Of a model on a reduct.
std::string label_on_reduct(const std::string& model, const std::string& reduct);

// The name of the kind behind each model label of a stored study.
std::map<std::string, std::string> stored_model_names(const std::string& settings);

// The same as registered kinds. A study may hold a kind that only another program has.
template <class Interface>
class StoredKinds {
 public:
  StoredKinds(const std::string& settings, const Registry<ModelKind<Interface>>& kinds)
      : names_(stored_model_names(settings)), kinds_(kinds) {}

  const ModelKind<Interface>* find(const std::string& label) const {
    const auto name = names_.find(label);
    return name == names_.end() ? nullptr : find_named(kinds_, name->second);
  }

  Baseline baseline(const std::string& label) const {
    const ModelKind<Interface>* kind = find(label);
    return kind == nullptr ? Baseline::kNone : kind->baseline;
  }

  std::unique_ptr<Interface> make(const std::string& label) const {
    const ModelKind<Interface>* kind = find(label);
    if (kind == nullptr)
      fail(
          "{} is a kind of model that this memeplex lacks; predict with the program that fitted "
          "it, or choose another with --model",
          label);
    return kind->make();
  }

 private:
  std::map<std::string, std::string> names_;
  const Registry<ModelKind<Interface>>& kinds_;
};

}  // namespace memeplex
