#pragma once

#include "base/entries.h"
#include "base/registry.h"
#include "models/rough/reduct.h"
#include "wells/dataset.h"

namespace memeplex {

struct ReductKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::optional<OptimizerKind> swarm;  // of bit strings; without one the search is exact
  std::uint64_t revision = 1;
};

Registry<ReductKind>& reduct_kinds();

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

}  // namespace memeplex
