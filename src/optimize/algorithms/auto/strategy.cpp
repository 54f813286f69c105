#include "optimize/algorithms/auto/strategy.h"

#include <utility>

#include "optimize/algorithms/auto/integers.h"
#include "optimize/algorithms/cmaes_rules.h"

namespace memeplex::portfolio {

// The search measures in halves of each range.
Strategy::Strategy(const Task& task, const Plan& plan)
    : task_(task),
      modelled_(plan.modelled),
      trial_(plan.length),
      search_(CmaesSearch::make(task.box, plan.population,
                                task.is_dense() ? CmaesSearch::kFull : CmaesSearch::kDiagonal,
                                plan.sigma / 5)),
      samples_(plan.population, task.dimension()) {
  search_->start_at(plan.start.data());
  if (modelled_ > 0) surrogate_.emplace(task, *search_, plan.population);
}

// With N integers it grows by 2 + 3 ln N (Marty et al. 2024).
std::size_t Strategy::usual_population(const Task& task) {
  const std::size_t integers = task.integers.size();
  return usual_lambda(task.dimension()) + (integers == 0 ? 0 : usual_lambda(integers) - 2);
}

Batch Strategy::ask(Random& random) {
  if (!std::exchange(sampled_, true)) {
    for (const std::size_t j : task_.integers)
      search_->keep_deviation(j, least_deviation(task_, samples_.size()) / (5 * task_.unit(j)));
    search_->sample(random, samples_);
    if (!migrant_.empty()) {
      std::ranges::copy(std::exchange(migrant_, {}), samples_[1]);
      search_->inject(1, samples_[1]);
    }
    uses_surrogate_ = evaluations_ < modelled_;
    if (uses_surrogate_) surrogate_->begin(samples_);
  }
  return uses_surrogate_ ? surrogate_->ask(samples_) : samples_.batch();
}

bool Strategy::tell(const Outcomes& outcomes) {
  evaluations_ += outcomes.merits.size();
  if (!uses_surrogate_) return learn(outcomes.merits, outcomes.record.value);
  return !surrogate_->tell(samples_, outcomes.merits) ||
         learn(surrogate_->values(), outcomes.record.value);
}

bool Strategy::learn(std::span<const double> f, double record) {
  sampled_ = false;
  if (!task_.integers.empty()) centre_integers(f);
  const double best = f[position_of_least(f)];
  if (best < record) trial_ = 0;
  if (trial_ > 0 && evaluations_ >= trial_) return false;
  return search_->learn(f) && !is_hopeless(best, record);
}

void Strategy::centre_integers(std::span<const double> f) {
  std::vector<std::uint32_t> parents = ranked(f);
  parents.resize(f.size() / 2);
  Vector mean(samples_.stride());
  search_->color(Vector(task_.dimension()), mean.data());
  std::vector<bool> moved(parents.size());
  Vector column(parents.size());
  for (const std::size_t j : task_.integers) {
    for (std::size_t i = 0; i < parents.size(); ++i) column[i] = samples_[parents[i]][j];
    centre(column, mean[j]);
    for (std::size_t i = 0; i < parents.size(); ++i) {
      if (std::exchange(samples_[parents[i]][j], column[i]) != column[i]) moved[i] = true;
    }
  }
  for (std::size_t i = 0; i < parents.size(); ++i) {
    if (moved[i]) search_->inject(parents[i], samples_[parents[i]]);
  }
}

// Its last generations, with the latest median, span a small part of its gap to the record, or are
// flat.
bool Strategy::is_hopeless(double best, double record) {
  const std::size_t window = 6 + 20 * task_.dimension() / samples_.size();
  recent_.push_back(best);
  if (recent_.size() < window) return false;
  const auto [least, most] = std::ranges::minmax(recent_);
  const double span = std::max(most, search_->median()) - least;
  recent_.erase(recent_.begin(), recent_.begin() + std::ssize(recent_) / 4 + 1);
  return span < 0.2 * (least - record) || span < 1e-11 * std::abs(least);
}

void Strategy::serialize(Archive& archive) {
  archive(*search_, samples_, migrant_, sampled_, uses_surrogate_, evaluations_, trial_, recent_);
  archive.require(migrant_.empty() || migrant_.size() == task_.dimension());
  archive.require(surrogate_ || !uses_surrogate_);
  if (surrogate_) archive(*surrogate_);
}

}  // namespace memeplex::portfolio
