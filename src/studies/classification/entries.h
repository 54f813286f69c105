#pragma once

#include "base/entries.h"
#include "models/rough/reduct.h"
#include "models/svm/svm_tuning.h"
#include "wells/dataset.h"

namespace memeplex {

struct ReductKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::optional<OptimizerKind> swarm;
};

const std::vector<ReductKind>& reduct_kinds();

// A member of `reducts`.
class ReductEntry {
 public:
  explicit ReductEntry(const Entry& entry);

  bool is_random() const { return algorithm_.has_value(); }
  bool lists_all() const { return options.has("all") && options.flag("all"); }
  // Nothing if the job stopped it. For a model, one reduct is enough.
  std::optional<Reducts> search(DecisionTable& table, bool for_model, Key key, Pausable& job,
                                std::string_view state) const;
  // Rough costs.
  double seconds(const Dataset& dataset) const;
  double run_bytes(const Dataset& dataset) const;
  double record_bytes() const;

  const ReductKind* kind;
  std::string label;
  Options options;
  Setting resolved;

 private:
  std::optional<Algorithm> algorithm_;
  Budget budget_{};
};

struct ClassifierKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
};

// The SVM, and then the baseline.
const std::vector<ClassifierKind>& classifier_kinds();

// A member of `models`.
struct ClassifierEntry {
  ClassifierEntry(const Entry& entry, const Dataset& dataset);

  bool is_baseline() const { return kind == &classifier_kinds().back(); }

  const ClassifierKind* kind;
  std::string label;
  Options options;
  Setting resolved;
  SvmTuning tuning;
  std::vector<Window> windows;
};

}  // namespace memeplex
