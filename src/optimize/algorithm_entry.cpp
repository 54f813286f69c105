#include "optimize/algorithm_entry.h"

namespace memeplex {
namespace {

Algorithm read_optimizer(const Entry& entry) {
  const FrontKind* several = find_named(front_kinds(), entry.name.text);
  const OptimizerKind* kind = find_named(optimizer_kinds(), entry.name.text);
  if (kind == nullptr) kind = several;
  if (kind == nullptr) {
    std::vector<std::string> names = names_of(optimizer_kinds());
    for (const FrontKind& other : front_kinds()) {
      if (std::ranges::count(names, other.name) == 0) names.push_back(other.name);
    }
    entry.name.refuse("there is no algorithm \"{}\"; {}", entry.name.text,
                      suggest(entry.name.text, names));
  }
  std::vector<Option> declared = kind->options;
  if (kind->takes_migrants) declared.push_back(islands_option());
  Algorithm algorithm(*kind, check_entry(entry, declared, kind->name));
  if (several != nullptr) algorithm.front_kind = std::make_shared<const FrontKind>(*several);
  return algorithm;
}

std::vector<Algorithm> read_members(const Setting& list) {
  for (const Setting& item : list.as_list()) {
    if (const Setting* sweep = item.find("sweep"))
      sweep->refuse("would add islands, not entries to compare; write an entry for each value");
  }
  std::vector<Algorithm> members;
  for (const Entry& entry : read_entries(list)) {
    if (same_name(entry.name.text, "islands") || entry.options.find("islands") != nullptr)
      entry.name.refuse("an island cannot have islands of its own");
    if (same_name(entry.name.text, "python") || same_name(entry.name.text, "plugin") ||
        !members.emplace_back(read_optimizer(entry)).kind->takes_migrants)
      entry.name.refuse("an optimiser of your own takes no migrants, so it cannot be an island");
  }
  return members;
}

// Each size is the largest among the islands.
Shape archipelago_shape(const Options& options, const Extent& extent) {
  Shape largest;
  for (const Algorithm& member : read_members(options["of"]))
    widen(largest, member.kind->shape(member.options, extent));
  return largest;
}

Algorithm read_archipelago(const Entry& entry) {
  static const OptimizerKind kind{.name = "islands", .shape = archipelago_shape};
  const Setting* list = entry.options.find("of");
  if (list == nullptr)
    entry.name.refuse("needs \"of\", the optimiser of each island, as in of: [cmaes, jso]");
  std::vector<Algorithm> members = read_members(*list);
  std::vector<Option> declared = archipelago_options();
  std::ranges::find(declared, "count", &Option::name)->fallback = std::to_string(members.size());
  Algorithm algorithm(kind, check_entry(entry, declared, kind.name));
  algorithm.migration = Migration(algorithm.options, algorithm.shape);
  if (algorithm.migration.islands < members.size())
    algorithm.options["count"].refuse("is less than the {} optimisers under \"of\"",
                                      members.size());
  algorithm.members = std::move(members);
  return algorithm;
}

}  // namespace

std::vector<Option> archipelago_options() {
  std::vector<Option> declared = Migration::options();
  declared.push_back(Option::structured("of", Option::kAbsent, "a list of algorithms",
                                        "for an algorithm named islands: the optimisers that the "
                                        "islands take in turn; count is then one for each"));
  return declared;
}

Option islands_option() {
  return Option::structured("islands", Option::kAbsent, "a map; see `memeplex list islands`",
                            "runs several populations that exchange migrants");
}

AlgorithmEntry::AlgorithmEntry(const Entry& entry)
    : AlgorithmEntry(entry, same_name(entry.name.text, "islands") ? read_archipelago(entry)
                                                                  : read_optimizer(entry)) {}

AlgorithmEntry::AlgorithmEntry(const Entry& entry, Algorithm own)
    : label(entry.label), algorithm(std::move(own)), resolved(algorithm.options.all()) {
  if (algorithm.members.empty()) {
    read_islands(algorithm, resolved);
  } else {
    resolved.put("of", list_of(algorithm.members, [](const Algorithm& member) {
                   return written_entry(member.kind->name, member.kind->name, member.options.all());
                 }));
  }
}

void read_islands(Algorithm& algorithm, Setting& resolved) {
  if (!algorithm.options.has("islands")) return;
  const Options islands(algorithm.options["islands"], Migration::options(), "islands");
  algorithm.migration = Migration(islands, algorithm.shape);
  resolved.put("islands", islands.all());
}

std::vector<AlgorithmEntry> read_algorithms(
    const Setting& list, const std::function<std::optional<Algorithm>(const Entry&)>& read_own) {
  const std::vector<Entry> entries = read_entries(list);
  require_distinct_labels(entries);
  std::vector<AlgorithmEntry> algorithms;
  for (const Entry& entry : entries) {
    std::optional<Algorithm> own = read_own ? read_own(entry) : std::nullopt;
    algorithms.push_back(own ? AlgorithmEntry(entry, std::move(*own)) : AlgorithmEntry(entry));
  }
  return algorithms;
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
