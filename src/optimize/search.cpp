#include "optimize/search.h"

#include <algorithm>
#include <cstring>

#include "simd/box_moves.h"

namespace memeplex {

Search::Search(const SearchPlan& plan, Objective& objective, Team team)
    : plan_(plan), objective_(objective), team_(team) {
  plan.objectives > 1 ? start_front_optimizer() : start_optimizer();
  const Constraints& constraints = plan.domain.constraints;
  const bool needs_repair =
      plan.objectives > 1 ? constraints.equalities > 0 : !plan.kind.models_constraints;
  // A budget of iterations has no room for evaluations beside those of the optimiser.
  if (constraints.needs_evaluation && !constraints.penalty && needs_repair &&
      plan.budget.unit == Budget::kEvaluations) {
    newton_.emplace(plan.box, plan.domain);
  }
}

void Search::start_optimizer() {
  optimizer_ = plan_.kind.make(plan_.options, plan_.shape, plan_.box,
                               rounds_ == 0 ? plan_.key : plan_.key.with("restart").with(rounds_));
  Domain domain = plan_.domain;
  if (rounds_ > 0 || !plan_.takes_start) domain.start.clear();
  domain.leads = plan_.takes_start;
  if (domain.constraints.penalty) domain.constraints = {};
  optimizer_->prepare(domain);
}

// A paper's fixed penalty comes with its optimiser as published.
bool Search::may_restart() const {
  return plan_.objectives == 1 && !plan_.kind.restarts_itself &&
         !plan_.domain.constraints.penalty && (is_constrained() || !plan_.domain.integers.empty());
}

// A quarter of the population has the best value. To wait for the rest would waste the budget.
bool Search::has_collapsed() const {
  const Population& members = optimizer_->members();
  const double best = members.f[members.best()];
  const std::size_t alike = std::ranges::count_if(
      members.f, [&](double value) { return value - best <= 1e-9 * std::abs(best); });
  return alike > 1 && alike >= std::min<std::size_t>(members.size(), 4) &&
         4 * alike >= members.size();
}

std::uint64_t Search::evaluations_left() const {
  return plan_.budget.unit == Budget::kEvaluations ? plan_.budget.amount - evaluations()
                                                   : UINT64_MAX;
}

bool Search::finished() const {
  if (plan_.target.is_met_by(trace_.best) || trace_.has_stalled(plan_.stall)) return true;
  return plan_.budget.unit == Budget::kEvaluations ? evaluations_left() == 0
                                                   : rounds_ > plan_.budget.amount;
}

double Search::progress() const {
  if (finished()) return 1;
  const std::uint64_t spent =
      plan_.budget.unit == Budget::kEvaluations ? evaluations() : iterations();
  return static_cast<double>(spent) / static_cast<double>(plan_.budget.amount);
}

void Search::continue_from(const Trace& past) {
  evaluations_before_trace_ = evaluations();
  trace_ = past.sequel();
}

void Search::serialize(Archive& archive) {
  archive(rounds_, evaluations_before_trace_);
  trace_.serialize_for(archive, plan_.box.dimension);
  if (may_restart()) archive.within(progress_at_restart_, 0, std::nextafter(1.0, 0.0));
  front_optimizer_ ? serialize_front(archive) : archive(*optimizer_);
  archive.require(plan_.budget.unit == Budget::kEvaluations
                      ? evaluations() <= plan_.budget.amount && rounds_ <= evaluations()
                      : iterations() <= plan_.budget.amount);
}

std::span<double> Search::room_for(const Batch& batch) {
  if (values_.size() < batch.count) values_.resize(batch.count);
  return {values_.data(), batch.count};
}

// Returns false if the budget ran out first. The usual case is compiled apart, since a batch may
// have only a point or two: one rank, no constraints, and not the first population.
template <bool kIsPlain>
bool Search::iterate_by_batches() {
  const double spent = scheduled_progress();
  Optimizer& optimizer = *optimizer_;
  for (std::uint64_t left = evaluations_left();;) {
    const Batch wanted = optimizer.ask(spent);
    const std::span<double> values = room_for(wanted);
    const std::size_t known =
        !kIsPlain && rounds_ == 0 && evaluations() == 0 ? fill_first_population(wanted, values) : 0;
    const Batch batch = wanted.slice(known, std::min<std::uint64_t>(wanted.count - known, left));
    const std::span<double> found = values.subspan(known, batch.count);
    if (batch.count > 0) {
      if (!optimizer.has_clamped()) confine(batch, plan_.box);
      if (!kIsPlain && is_constrained()) {
        evaluate_constrained(batch, found);
      } else {
        kIsPlain ? objective_.evaluate(batch, found) : evaluate_on_team(batch, found);
        trace_.record(batch, found);
      }
    }
    if (known + batch.count < wanted.count) return false;
    if (optimizer.tell(values)) return true;
    left = kIsPlain ? left - batch.count : evaluations_left();
  }
}

void Search::iterate() {
  if (front_optimizer_) return iterate_on_front();
  const bool restarts = rounds_ > 0 && may_restart() && has_collapsed();
  if (restarts) {
    progress_at_restart_ = progress();
    start_optimizer();
  }
  // Groups on separate ranks cannot see the budget run out, so the last rounds go by batches.
  if (team_.size() > 1 && plan_.shape.groups > 1 && rounds_ > 0 && !restarts && !is_constrained() &&
      evaluations_left() >= plan_.shape.most_evaluations) {
    iterate_by_groups();
    ++rounds_;
  } else {
    const bool is_plain = rounds_ > 0 && team_.size() == 1 && !is_constrained();
    if (is_plain ? iterate_by_batches<true>() : iterate_by_batches<false>()) ++rounds_;
  }
}

// Returns how many points have their values already.
std::size_t Search::fill_first_population(const Batch& batch, std::span<double> values) const {
  if (plan_.seeds != nullptr) {
    // The best, and then ever fewer of the worse, so that the population spans several scales.
    const std::size_t count = std::min(batch.count, plan_.seeds->size());
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t rank = i + (plan_.seeds->size() - count) * i * i / (2 * count * count);
      std::ranges::copy(plan_.seeds->x.point(rank), batch[i]);
      values[i] = plan_.seeds->f[rank];
    }
    return count;
  }
  const std::vector<double>& start = plan_.domain.start;
  for (std::size_t j = 0; plan_.takes_start && batch.count > 0 && j < start.size(); ++j) {
    if (!std::isnan(start[j])) batch[0][j] = start[j];
  }
  return 0;
}

void Search::evaluate_on_team(const Batch& batch, Evaluations values) {
  if (team_.size() == 1) return objective_.evaluate(batch, values);
  const Block own(batch.count, team_.size(), team_.member());
  const Evaluations own_values = values.slice(own.first, own.count);
  if (own.count > 0) objective_.evaluate(batch.slice(own.first, own.count), own_values);
  const auto share = [&](std::span<const double> part, std::span<double> whole) {
    char* next = reinterpret_cast<char*>(whole.data());
    for (const Bytes& bytes :
         team_.all_gather(Bytes(reinterpret_cast<const char*>(part.data()), part.size_bytes())))
      next = std::ranges::copy(bytes, next).out;
  };
  share(own_values, values);
  if (!values.all_outputs().empty()) share(own_values.all_outputs(), values.all_outputs());
}

void Search::judge(const Batch& batch, Evaluations bare, std::span<double> merits) {
  evaluate_on_team(batch, bare);
  const std::size_t others = plan_.objectives - 1;
  for (std::size_t i = 0; i < batch.count; ++i) {
    const std::span<const double> row = bare.outputs(i);
    merits[i] = merit_of(others == 0 ? bare[i] : usable_or_nan(bare[i], row.first(others)),
                         plan_.domain.constraints.violation(row.subspan(others)));
  }
  trace_.record(batch, merits);
}

void Search::evaluate_constrained(const Batch& batch, std::span<double> merits) {
  // A step costs D + 1 evaluations, so that repairs take a like share of the budget at any D.
  const double repair_chance = 0.3 / static_cast<double>(plan_.box.dimension + 1);
  const Constraints& constraints = plan_.domain.constraints;
  bare_values_.resize(batch.count);
  constraint_rows_.resize(batch.count * (plan_.objectives - 1 + constraints.count()));
  const Evaluations bare(bare_values_, {}, constraint_rows_);
  const Key draws = plan_.key.with("repair").with(evaluations());
  objective_.repair(batch);
  judge(batch, bare, merits);
  for (std::size_t i = 0; i < batch.count; ++i) {
    if (constraints.penalty) merits[i] = constraints.penalized(bare[i], bare.outputs(i));
    if (newton_ && static_cast<double>(draws.with(i).value()) < repair_chance * 0x1p64)
      repair(batch.slice(i, 1), bare.slice(i, 1), merits.subspan(i, 1));
  }
  if (optimizer_ && !constraints.penalty) optimizer_->observe(bare_values_, constraint_rows_);
}

// Every evaluation that it makes counts.
void Search::repair(const Batch& point, Evaluations bare, std::span<double> merit) {
  constexpr int kMostSteps = 3;
  for (int step = 0; step < kMostSteps && !is_feasible(merit[0]) && !bare.failed(0); ++step) {
    const Batch near = newton_->neighbours(point.point(0));
    if (near.count == 0 || evaluations_left() <= near.count) return;
    std::vector<double> values(near.count), merits(near.count),
        rows(near.count * bare.outputs(0).size());
    judge(near, {values, {}, rows}, merits);
    if (front_optimizer_ && std::ranges::any_of(merits, is_feasible))
      front_optimizer_->admit(solutions_of(near, {values, {}, rows}, merits));
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }) ||
        !newton_->step(point.point(0), bare.outputs(0).subspan(plan_.objectives - 1), rows)) {
      return;
    }
    objective_.repair(point);
    judge(point, bare, merit);
  }
}

void Search::iterate_by_groups() {
  const auto groups_of = [&](std::size_t member) {
    return Block(plan_.shape.groups, team_.size(), member);
  };
  std::vector<std::vector<Trace>> batch_traces(team_.size());
  const auto outcome_of = [&](std::size_t member) {
    return [&, member](Archive& archive) {
      archive(batch_traces[member]);
      optimizer_->serialize_groups(archive, groups_of(member));
    };
  };

  const double spent = scheduled_progress();
  optimizer_->advance_only(groups_of(team_.member()));
  for (bool over = false; !over;) {
    const Batch batch = optimizer_->ask(spent);
    const std::span<double> values = room_for(batch);
    confine(batch, plan_.box);
    if (batch.count > 0) objective_.evaluate(batch, values);
    batch_traces[team_.member()].emplace_back(trace_.sequel()).record(batch, values);
    over = optimizer_->tell(values);
  }
  optimizer_->advance_only(Block(plan_.shape.groups, 1, 0));

  const std::vector<Bytes> outcomes = team_.all_gather(save_with(outcome_of(team_.member())));
  for (std::size_t member = 0; member < team_.size(); ++member) {
    if (member != team_.member()) load_with(outcomes[member], outcome_of(member));
  }
  // One rank's batch would have held these ranks' batches, end to end.
  for (std::size_t batch = 0; batch < batch_traces.front().size(); ++batch) {
    for (const std::vector<Trace>& traces : batch_traces) trace_.append(traces[batch]);
  }
}

}  // namespace memeplex
