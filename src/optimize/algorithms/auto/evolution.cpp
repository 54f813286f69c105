#include "optimize/algorithms/auto/evolution.h"

#include "base/text.h"

namespace memeplex::portfolio {
namespace {

const OptimizerKind& kind_for(const Task& task, std::uint64_t length) {
  const std::size_t least = task.constraints() > 0 ? kManyDimensions : 10;
  const bool large = task.dimension() >= least && length >= 2000 * task.dimension();
  return *find_named(optimizer_kinds(), large ? "lsrtde" : "jso");
}

// Only whole generations fill wide batches.
Options options_for(const Task& task, const OptimizerKind& kind) {
  Setting given = Setting::map();
  if (task.width > 1 && kind.name == "lsrtde") given.put("updating", Setting::of("deferred"));
  if (kind.name == "lsrtde") given.put("lose_successes", Setting::of("false"));
  return {given, kind.options, kind.name};
}

}  // namespace

std::size_t Evolution::usual_population(const Task& task, std::uint64_t length) {
  const OptimizerKind& kind = kind_for(task, length);
  return kind.shape(options_for(task, kind), {task.dimension(), {Budget::kEvaluations, length}})
      .population;
}

Evolution::Evolution(const Task& task, const Plan& plan, Key key) : length_(plan.length) {
  const OptimizerKind& kind = kind_for(task, length_);
  optimizer_ = kind.make(options_for(task, kind), {.population = plan.population}, task.box, key);
  optimizer_->prepare({.integers = task.domain.integers, .constraints = task.domain.constraints});
}

Batch Evolution::ask(Random& /*random*/) {
  return optimizer_->ask(
      std::min(1.0, static_cast<double>(evaluations_) / static_cast<double>(length_)));
}

void Evolution::admit(const Known& migrant) {
  if (evaluations_ > 0) optimizer_->admit(optimizer_->members().worst(), migrant.x, migrant.value);
}

bool Evolution::tell(const Outcomes& outcomes) {
  is_midway_ = !optimizer_->tell(outcomes.merits);
  evaluations_ += outcomes.merits.size();
  if (is_midway_) return true;
  const Population& members = optimizer_->members();
  const double best = members.f[members.best()];
  const double span = members.f[members.worst()] - best;
  return evaluations_ < length_ &&
         !(span <= std::max(1e-13 * std::abs(best), 1e-3 * (best - outcomes.record.value)));
}

}  // namespace memeplex::portfolio
