#include "studies/classification/reduct_entry.h"

#include "optimize/algorithm_entry.h"

namespace memeplex {
namespace {

constexpr Budget kPapersBudget{Budget::kIterations, 50};
constexpr std::size_t kMostListed = 10'000;
constexpr std::uint64_t kMillion = 1'000'000;

ReductKind swarm_kind(const OptimizerKind& swarm) {
  ReductKind kind{swarm.name, swarm.help, swarm.options, swarm, swarm.revision};
  kind.options.push_back(Option::structured("budget", Option::kAbsent,
                                            "{evaluations: N} or {iterations: N}",
                                            "by default 50 iterations"));
  return kind;
}

}  // namespace

Registry<ReductKind>& reduct_kinds() {
  static Registry<ReductKind> kinds(
      {{"exact",
        "a reduct that is proven least",
        {Option::flag("all", false, "list every reduct of that size, up to 10,000"),
         Option::whole("work", "50000", 1, 1'000'000'000'000,
                       "millions of counted steps, after which it settles for a bound")}},
       swarm_kind(binary_pso_kind()),
       swarm_kind(binary_ga_kind())});
  return kinds;
}

ReductEntry::ReductEntry(const Entry& entry)
    : kind(&kind_of(entry, reduct_kinds(), "reduct method")),
      label(entry.label),
      options(check_entry(entry, kind->options, kind->name)),
      resolved(options.all()) {
  if (!kind->swarm) return;
  algorithm_.emplace(*kind->swarm, options);
  budget_ = options.has("budget") ? read_budget(options["budget"]) : kPapersBudget;
  resolved.put("budget", written_budget(budget_));
}

std::optional<Reducts> ReductEntry::search(DecisionTable& table, bool for_model, Key key,
                                           Pausable& job, std::string_view state) const {
  if (algorithm_) return swarm_reduct(table, *algorithm_, budget_, key, job, state);
  return exact_reducts(
      table, {options.whole("work") * kMillion, lists_all() && !for_model ? kMostListed : 1}, job,
      state);
}

double ReductEntry::seconds(const Dataset& dataset) const {
  const auto inputs = static_cast<double>(dataset.input_count);
  const double evaluations =
      algorithm_ ? algorithm_->most_evaluations(budget_) : 20 * inputs * inputs;
  return static_cast<double>(dataset.rows()) * (1e-8 * inputs + 2e-9 * evaluations);
}

double ReductEntry::run_bytes(const Dataset& dataset) const {
  return static_cast<double>(dataset.rows() * (2 * dataset.input_count + 100)) + record_bytes() +
         (algorithm_ ? algorithm_->bytes(dataset.input_count) : 0);
}

double ReductEntry::record_bytes() const {
  return 1000 + (algorithm_ ? 32 * algorithm_->most_evaluations(budget_) /
                                  static_cast<double>(algorithm_->shape.population)
                            : 0);
}

}  // namespace memeplex
