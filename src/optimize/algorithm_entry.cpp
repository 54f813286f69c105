#include "optimize/algorithm_entry.h"

namespace memeplex {
namespace {

Algorithm read_optimizer(const Entry& entry) {
  const OptimizerKind& kind = kind_of(entry, optimizer_kinds(), "algorithm");
  std::vector<Option> declared = kind.options;
  declared.push_back(islands_option());
  return {kind, check_entry(entry, declared, kind.name)};
}

}  // namespace

Option islands_option() {
  return Option::structured("islands", Option::kAbsent, "a map; see `memeplex list islands`",
                            "runs several populations that exchange migrants");
}

AlgorithmEntry::AlgorithmEntry(const Entry& entry)
    : label(entry.label), algorithm(read_optimizer(entry)), resolved(algorithm.options.all()) {
  read_islands(algorithm, resolved);
}

void read_islands(Algorithm& algorithm, Setting& resolved) {
  if (!algorithm.options.has("islands")) return;
  const Options islands(algorithm.options["islands"], Migration::options(), "islands");
  algorithm.migration = Migration(islands, algorithm.shape);
  resolved.put("islands", islands.all());
}

std::vector<AlgorithmEntry> read_algorithms(const Setting& list) {
  const std::vector<Entry> entries = read_entries(list);
  require_distinct_labels(entries);
  return {entries.begin(), entries.end()};
}

const std::vector<Option>& budget_options() {
  static const std::vector<Option> declared = {
      Option::whole("evaluations", Option::kAbsent, 1, 1'000'000'000'000'000,
                    "calls of the objective in each run, exactly"),
      Option::whole("iterations", Option::kAbsent, 1, 1'000'000'000'000,
                    "generations, or shuffles, after the first population"),
      Option::whole("evaluations_per_dimension", Option::kAbsent, 1, 1'000'000'000,
                    "calls of the objective in each run, over the number of coordinates")};
  return declared;
}

Budget read_budget(const Setting& setting) {
  const Options given(setting, budget_options(), "budget");
  std::vector<Budget> written;
  std::vector<Budget> overriding;
  for (const Budget::Unit unit :
       {Budget::kEvaluations, Budget::kIterations, Budget::kPerDimension}) {
    const std::string& name = budget_options()[unit].name;
    if (given.has(name))
      (given[name].overrides ? overriding : written).push_back({unit, given.whole(name)});
  }
  // `--set` with one unit replaces the file's budget in another.
  const std::vector<Budget>& budgets = overriding.empty() ? written : overriding;
  if (budgets.size() != 1) {
    setting.refuse(
        "give either evaluations or iterations or evaluations_per_dimension, as in {{evaluations: "
        "300000}}");
  }
  return budgets.front();
}

Setting written_budget(Budget budget) {
  Setting setting = Setting::map();
  setting.put(budget_options()[budget.unit].name, Setting::of(std::to_string(budget.amount)));
  return setting;
}

}  // namespace memeplex
