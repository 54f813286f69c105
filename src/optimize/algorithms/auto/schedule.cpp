#include "optimize/algorithms/auto/schedule.h"

#include "optimize/algorithms/auto/evolution.h"
#include "optimize/algorithms/auto/strategy.h"
#include "simd/elementary.h"

namespace memeplex::portfolio {
namespace {

constexpr double kWideSigma = 2;
constexpr double kFirstMultiple = 3;
constexpr double kMostMultiple = 1000;

double uniform(Random& random) {
  double u = 0;
  random.uniforms({&u, 1});
  return u;
}

// From 1 to `end`, evenly in its logarithm.
double log_uniform(double end, Random& random) { return portable_pow(end, uniform(random)); }

// By more than two searches differ that end in one minimum.
bool is_clearly_below(double value, double other, double share = 1e-9) {
  return value + share * std::abs(value) < other;
}

}  // namespace

void Account::record(std::uint64_t cost, double end) {
  ++searches;
  evaluations += cost;
  ends.back() = std::min(ends.back(), end);
  std::ranges::sort(ends);
}

bool Account::is_promising(double record) const {
  const double last = ends[std::clamp<std::uint64_t>(searches, 1, ends.size()) - 1];
  return searches > 0 && best() - record <= last - best();
}

void Account::serialize(Archive& archive) {
  archive(searches, evaluations);
  for (double& end : ends) archive.within(end, -kWorst, kWorst);
}

Plan Schedule::first(Known origin, Known other, const Standing& standing, Random& random) {
  origin_ = std::move(origin);
  // Constraints couple the coordinates, whatever the objective does.
  if (task_.constraints() > 0) return after_probe(false, origin_, standing, random);
  return {Plan::kProbe, ++searches_, std::move(other.x), other.value};
}

Plan Schedule::after_probe(bool separable, Known from, const Standing& standing, Random& random) {
  const Task relaxed = task_.relaxed();
  if (!separable && !relaxed.can_descend()) return next(standing, random);
  const Plan::Kind descent = relaxed.is_relaxed() ? Plan::kRelaxed : Plan::kFirstDescent;
  return {separable ? Plan::kAxes : descent, ++searches_, std::move(from.x), from.value};
}

void Schedule::record(const Plan& ended, std::uint64_t evaluations, double best) {
  accounts_[ended.kind == Plan::kFirstDescent ? Plan::kDescent : ended.kind].record(evaluations,
                                                                                    best);
  last_ = ended.kind;
  const bool is_local =
      follows_constraints() ? ended.kind < Plan::kWide : ended.kind != Plan::kEvolution;
  if (is_local) polished_ = std::min(polished_, best);
}

Plan Schedule::next(const Standing& standing, Random& random) {
  Plan plan = choose(standing, random);
  plan.number = ++searches_;
  return plan;
}

Plan Schedule::choose(const Standing& standing, Random& random) {
  const bool constrained = follows_constraints();
  // Whole steps, or rounded values, have left the reals short of their minimum.
  if (task_.can_descend() &&
      (last_ == Plan::kRelaxed || (last_ == Plan::kAxes && task_.resolution.share() > 0)))
    return {.kind = Plan::kFirstDescent, .start = standing.best.x};
  // Along active constraints a descent is far quicker than sampling.
  if (constrained && is_clearly_below(standing.best.value, polished_)) {
    polished_ = standing.best.value;
    return {.kind = Plan::kDescent, .start = standing.best.x};
  }
  if (constrained && standing.spent < per_dimension(300))
    return restart(Plan::kDescent, standing, random);
  // A descent stops at the first ledge or ripple, and a user's start is worth a closer look.
  if (!has_run(Plan::kNear) && !has_run(Plan::kWide) &&
      (!task_.domain.start.empty() || has_run(Plan::kRelaxed))) {
    Plan plan =
        strategy(Plan::kNear, standing.best.x, 1, has_run(Plan::kRelaxed) ? 0.05 : 0.2, standing);
    plan.length = std::max<std::uint64_t>(20 * task_.dimension(), 8 * plan.population);
    return plan;
  }
  if (!has_run(Plan::kWide))
    return strategy(Plan::kWide, origin_.x, task_.reals.empty() ? 1 : kFirstMultiple, kWideSigma,
                    standing);
  // Differential evolution, or another island, has left the record short of its minimum.
  if (!constrained && is_clearly_below(standing.best.value, polished_, 1e-12)) {
    polished_ = standing.best.value;
    return strategy(Plan::kNear, standing.best.x, 8, 0.003, standing);
  }
  if (const std::optional<double> length = evolution_length(standing)) {
    Plan plan{.kind = Plan::kEvolution,
              .start = origin_.x,
              .length = static_cast<std::uint64_t>(*length)};
    plan.population = std::min(
        most_population_, std::max(task_.width, Evolution::usual_population(task_, plan.length)));
    return plan;
  }
  return restart(most_owed(standing), standing, random);
}

// A short run tries it out, and it gets a long one if it beats the wide searches. In many
// dimensions a short run shows nothing of what a long one finds.
std::optional<double> Schedule::evolution_length(const Standing& standing) const {
  if (!is_late(standing) || standing.left < per_dimension(500)) return std::nullopt;
  const Account& evolved = accounts_[Plan::kEvolution];
  const double used = static_cast<double>(evolved.evaluations) / standing.spent;
  if (task_.dimension() >= kManyDimensions) {
    if (used < 0.4) return std::min(0.7 * standing.left, 8 * standing.spent);
    return std::nullopt;
  }
  if (evolved.searches == 0) return std::min(0.5 * standing.left, per_dimension(2500));
  if (is_clearly_below(evolved.best(), accounts_[Plan::kWide].best())) {
    // Among constraints, what has defeated the descents is left to it: several runs, not one.
    if (task_.constraints() > 0 && used < 0.75)
      return std::min(0.9 * standing.left, std::max(per_dimension(4000), 0.2 * standing.spent));
    if (used < 0.5) return std::min(0.9 * standing.left, 2 * standing.spent);
  }
  if (used < 0.2)
    return std::min(0.9 * standing.left, std::max(per_dimension(1000), 0.1 * standing.spent));
  return std::nullopt;
}

// Beside a share of 1 for the wide searches.
double Schedule::share(Plan::Kind kind, const Standing& standing) const {
  const Account& account = accounts_[kind];
  const bool promising = account.is_promising(standing.best.value);
  switch (kind) {
    case Plan::kDescent:
      if (!task_.can_descend()) return 0;
      return promising || account.searches < account.ends.size() ? 3 : 0.08;
    case Plan::kFine:
      return !is_late(standing) ? 0.02 : promising ? 1 : 0.06;
    case Plan::kNear:
      return is_late(standing) ? 0.08 : 0.02;
    default:
      return 1;
  }
}

Plan::Kind Schedule::most_owed(const Standing& standing) const {
  constexpr std::array kRestarts = {Plan::kWide, Plan::kDescent, Plan::kNear, Plan::kFine};
  return *std::ranges::min_element(kRestarts, {}, [&](Plan::Kind kind) {
    return (static_cast<double>(accounts_[kind].evaluations) + per_dimension(30)) /
           share(kind, standing);
  });
}

Plan Schedule::restart(Plan::Kind kind, const Standing& standing, Random& random) {
  if (kind == Plan::kDescent) {
    const bool hops =
        (task_.constraints() > 0 || !task_.integers.empty()) && accounts_[kind].searches % 4 != 0;
    return {.kind = kind, .start = hops ? hop(standing.best.x, random) : anywhere(random)};
  }
  if (kind == Plan::kWide) {
    wide_multiple_ = std::min(3 * wide_multiple_, kMostMultiple);
    return strategy(kind, anywhere(random), wide_multiple_, kWideSigma, standing);
  }
  if (kind == Plan::kFine) {
    if (accounts_[kind].is_promising(standing.best.value))
      fine_multiple_ = std::min(2 * fine_multiple_, kMostMultiple);
    const double sigma = 0.025 * log_uniform(2, random);
    return strategy(kind, anywhere(random), fine_multiple_, sigma, standing);
  }
  const double multiple = log_uniform(2 * wide_multiple_, random);
  return strategy(kind, standing.best.x, multiple, 0.05 * log_uniform(20, random), standing);
}

// Late in a run, the population is no larger than can converge in what is left. Early, it is one
// that every budget has room for.
Plan Schedule::strategy(Plan::Kind kind, Vector start, double multiple, double sigma,
                        const Standing& standing) const {
  const auto usual = static_cast<double>(Strategy::usual_population(task_));
  const double most = is_late(standing) ? standing.left / (120 + per_dimension(5))
                                        : std::max(128.0, standing.spent / 20);
  const double population = std::max(usual, std::min(multiple * usual, most));
  // A budget beyond this means a cheap objective, and the fits would take most of the run's time.
  const bool is_costly = standing.spent + standing.left < per_dimension(5000) + 1;
  const double modelled =
      is_costly && Surrogate::suits(task_) ? per_dimension(1000) - standing.spent : 0;
  return {.kind = kind,
          .start = std::move(start),
          .population = std::min(most_population_,
                                 rounded_up(static_cast<std::size_t>(population), task_.width)),
          .sigma = sigma,
          .modelled = static_cast<std::uint64_t>(std::max(0.0, modelled))};
}

// Moves one or two coordinates: an integer by a few steps, if there are any; else a real anywhere.
Vector Schedule::hop(Vector x, Random& random) const {
  const std::vector<std::size_t>& movable = task_.integers.empty() ? task_.reals : task_.integers;
  for (int moves = uniform(random) < 0.5 ? 1 : 2; moves > 0; --moves) {
    std::uint32_t pick = 0;
    random.indices({&pick, 1}, movable.size());
    const std::size_t j = movable[pick];
    const double u = uniform(random);
    if (task_.integers.empty()) {
      x[j] = task_.box.low[j] + 10 * u * task_.unit(j);
    } else {
      const double steps = std::floor(log_uniform(1 + 2 * task_.unit(j), random));
      x[j] = task_.confined(j, std::round(x[j]) + std::copysign(steps, u - 0.5));
    }
  }
  return x;
}

// In the middle four fifths of each range.
Vector Schedule::anywhere(Random& random) const {
  Vector x(task_.dimension());
  random.uniforms(x);
  for (std::size_t j = 0; j < x.size(); ++j)
    x[j] = task_.box.low[j] + (1 + 8 * x[j]) * task_.unit(j);
  return x;
}

void Schedule::serialize(Archive& archive) {
  archive.same_length(origin_.x);
  archive(origin_.value);
  for (Account& account : accounts_) archive(account);
  archive(searches_, polished_);
  archive.within(last_, Plan::kProbe, Plan::kEvolution);
  archive.within(wide_multiple_, 1, kMostMultiple);
  archive.within(fine_multiple_, 1, kMostMultiple);
}

}  // namespace memeplex::portfolio
