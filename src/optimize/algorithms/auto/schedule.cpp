#include "optimize/algorithms/auto/schedule.h"

#include "optimize/algorithms/auto/evolution.h"
#include "optimize/algorithms/auto/strategy.h"
#include "simd/elementary.h"

namespace memeplex::portfolio {
namespace {

constexpr double kWideSigma = 2;
constexpr double kFirstMultiple = 3;
constexpr double kMostMultiple = 1000;

// From 1 to `end`, evenly in its logarithm.
double log_uniform(double end, Random& random) {
  double u = 0;
  random.uniforms({&u, 1});
  return portable_pow(end, u);
}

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

Plan Schedule::first(Vector origin, Known other) {
  origin_ = std::move(origin);
  return {Plan::kProbe, ++searches_, std::move(other.x), other.value};
}

Plan Schedule::after_probe(bool separable, Known from) {
  return {separable ? Plan::kAxes : Plan::kFirstDescent, ++searches_, std::move(from.x),
          from.value};
}

void Schedule::record(const Plan& ended, std::uint64_t evaluations, double best) {
  accounts_[ended.kind == Plan::kFirstDescent ? Plan::kDescent : ended.kind].record(evaluations,
                                                                                    best);
  if (ended.kind != Plan::kEvolution) polished_ = std::min(polished_, best);
}

Plan Schedule::next(const Standing& standing, Random& random) {
  Plan plan = choose(standing, random);
  plan.number = ++searches_;
  return plan;
}

Plan Schedule::choose(const Standing& standing, Random& random) {
  if (accounts_[Plan::kWide].searches == 0)
    return strategy(Plan::kWide, origin_, kFirstMultiple, kWideSigma, standing);
  // Differential evolution, or another island, has left the record short of its minimum.
  if (is_clearly_below(standing.best.value, polished_, 1e-12)) {
    polished_ = standing.best.value;
    return strategy(Plan::kNear, standing.best.x, 8, 0.003, standing);
  }
  if (const std::optional<double> length = evolution_length(standing)) {
    Plan plan{
        .kind = Plan::kEvolution, .start = origin_, .length = static_cast<std::uint64_t>(*length)};
    plan.population = std::min(
        most_population_, std::max(task_.width, Evolution::usual_population(task_, plan.length)));
    return plan;
  }
  return restart(most_owed(standing), standing, random);
}

// Short runs try it out, and it gets a long one if they beat the wide searches. In many dimensions
// a short run shows nothing of what a long one finds.
std::optional<double> Schedule::evolution_length(const Standing& standing) const {
  if (!is_late(standing) || standing.left < per_dimension(500)) return std::nullopt;
  const Account& evolved = accounts_[Plan::kEvolution];
  const double used = static_cast<double>(evolved.evaluations) / standing.spent;
  if (task_.dimension() >= kLeastLsrtdeDimensions) {
    if (used < 0.4) return std::min(0.7 * standing.left, 8 * standing.spent);
    return std::nullopt;
  }
  if (standing.spent < per_dimension(2000)) return std::nullopt;
  if (used < 0.3 && is_clearly_below(evolved.best(), accounts_[Plan::kWide].best()))
    return std::min(0.9 * standing.left, 2 * standing.spent);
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
      if (task_.reals.empty()) return 0;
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
  return std::ranges::min(
      {Plan::kWide, Plan::kDescent, Plan::kNear, Plan::kFine}, {}, [&](Plan::Kind kind) {
        return (static_cast<double>(accounts_[kind].evaluations) + per_dimension(30)) /
               share(kind, standing);
      });
}

Plan Schedule::restart(Plan::Kind kind, const Standing& standing, Random& random) {
  if (kind == Plan::kDescent) return {.kind = kind, .start = anywhere(random)};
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
  const double modelled = Surrogate::suits(task_) ? per_dimension(1000) - standing.spent : 0;
  return {.kind = kind,
          .start = std::move(start),
          .population = std::min(most_population_,
                                 rounded_up(static_cast<std::size_t>(population), task_.width)),
          .sigma = sigma,
          .modelled = static_cast<std::uint64_t>(std::max(0.0, modelled))};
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
  archive.same_length(origin_);
  for (Account& account : accounts_) archive(account);
  archive(searches_, polished_);
  archive.within(wide_multiple_, 1, kMostMultiple);
  archive.within(fine_multiple_, 1, kMostMultiple);
}

}  // namespace memeplex::portfolio
