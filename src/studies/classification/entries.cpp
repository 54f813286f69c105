#include "studies/classification/entries.h"

#include "optimize/algorithm_entry.h"
#include "studies/fits/settings.h"

namespace memeplex {
namespace {

constexpr Budget kPapersBudget{Budget::kIterations, 50};
constexpr std::size_t kMostListed = 10'000;
constexpr std::uint64_t kMillion = 1'000'000;

ReductKind swarm_kind(const OptimizerKind& swarm) {
  ReductKind kind{swarm.name, swarm.help, swarm.options, swarm};
  kind.options.push_back(Option::structured("budget", Option::kAbsent,
                                            "{evaluations: N} or {iterations: N}",
                                            "by default 50 iterations"));
  return kind;
}

std::vector<double> read_positive_list(const Options& options, const char* name,
                                       Setting& resolved) {
  std::vector<double> values;
  if (!options.has(name)) return values;
  for (const Setting& item : options[name].as_list()) {
    values.push_back(item.as_number());
    if (!(values.back() >= 1e-9 && values.back() <= 1e9)) item.refuse("must be from 1e-9 to 1e9");
  }
  resolved.put(name,
               list_of(values, [](double value) { return Setting::of(fmt::format("{}", value)); }));
  return values;
}

}  // namespace

const std::vector<ReductKind>& reduct_kinds() {
  static const std::vector<ReductKind> kinds = {
      {"exact",
       "a reduct that is proven least",
       {Option::flag("all", false, "list every reduct of that size, up to 10,000"),
        Option::whole("work", "50000", 1, 1'000'000'000'000,
                      "millions of counted steps, after which it settles for a bound")}},
      swarm_kind(binary_pso_kind()),
      swarm_kind(binary_ga_kind())};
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

const std::vector<ClassifierKind>& classifier_kinds() {
  const char* tried = "a number, or a list to try";
  static const std::vector<ClassifierKind> kinds = {
      {"svm",
       "a support vector machine with a Gaussian kernel, on all inputs and on each reduct",
       {Option::structured("cost", Option::kAbsent, tried,
                           "C, the price of a row within the margin; by default searched"),
        Option::structured("gamma", Option::kAbsent, tried,
                           "of the kernel, on standardised inputs; by default searched"),
        context_options()[0], context_options()[1],
        Option::choice("scaling", {"rank", "standard"},
                       "numbers enter by their rank among the training rows, or by their value"),
        Option::flag("balanced", false, "weigh each class alike, however rare"),
        Option::whole("rows", "20000", 10, 10'000'000,
                      "most training rows; more are thinned evenly")}},
      {"majority", "baseline: the commonest class of the training rows"}};
  return kinds;
}

ClassifierEntry::ClassifierEntry(const Entry& entry, const Dataset& dataset)
    : kind(&kind_of(entry, classifier_kinds(), "model")),
      label(entry.label),
      options(check_entry(entry, kind->options, kind->name)),
      resolved(options.all()) {
  if (is_baseline()) return;
  tuning = {read_positive_list(options, "cost", resolved),
            read_positive_list(options, "gamma", resolved), options.flag("balanced")};
  windows = read_context(options, dataset, resolved);
}

}  // namespace memeplex
