#include "optimize/search.h"

#include <algorithm>
#include <cstring>

#include "simd/box_moves.h"

namespace memeplex {

Search::Search(std::unique_ptr<Optimizer> optimizer, Shape shape, const Box& box,
               Objective& objective, Budget budget, TargetError target, Team team)
    : optimizer_(std::move(optimizer)),
      shape_(shape),
      box_(box),
      objective_(objective),
      budget_(budget),
      target_(target),
      team_(team) {}

std::uint64_t Search::evaluations_left() const {
  return budget_.unit == Budget::kEvaluations ? budget_.amount - evaluations() : UINT64_MAX;
}

bool Search::finished() const {
  if (target_.is_met_by(trace_.best)) return true;
  return budget_.unit == Budget::kEvaluations ? evaluations_left() == 0 : rounds_ > budget_.amount;
}

double Search::progress() const {
  if (finished()) return 1;
  const std::uint64_t spent = budget_.unit == Budget::kEvaluations ? evaluations() : iterations();
  return static_cast<double>(spent) / static_cast<double>(budget_.amount);
}

void Search::continue_from(const Trace& past) {
  evaluations_before_trace_ = evaluations();
  trace_ = past.sequel();
}

void Search::serialize(Archive& archive) {
  archive(rounds_, evaluations_before_trace_);
  trace_.serialize_for(archive, box_.dimension);
  archive(*optimizer_);
  archive.require(budget_.unit == Budget::kEvaluations
                      ? evaluations() <= budget_.amount && rounds_ <= evaluations()
                      : iterations() <= budget_.amount);
}

void Search::iterate() {
  // Groups on separate ranks cannot see the budget run out, so the last rounds go by batches.
  if (team_.size() > 1 && shape_.groups > 1 && rounds_ > 0 &&
      evaluations_left() >= shape_.most_evaluations) {
    iterate_by_groups();
    ++rounds_;
  } else if (iterate_by_batches()) {
    ++rounds_;
  }
}

std::span<double> Search::room_for(const Batch& batch) {
  if (values_.size() < batch.count) values_.resize(batch.count);
  return {values_.data(), batch.count};
}

// Returns false if the budget ran out first.
bool Search::iterate_by_batches() {
  const double spent = progress();
  for (;;) {
    const Batch wanted = optimizer_->ask(spent);
    const Batch batch = wanted.slice(0, std::min<std::uint64_t>(wanted.count, evaluations_left()));
    const std::span<double> values = room_for(batch);
    if (batch.count > 0) {
      confine(batch, box_);
      evaluate_on_team(batch, values);
      trace_.record(batch, values);
    }
    if (batch.count < wanted.count) return false;
    if (optimizer_->tell(values)) return true;
  }
}

void Search::evaluate_on_team(const Batch& batch, std::span<double> values) {
  if (team_.size() == 1) return objective_.evaluate(batch, values);
  const Block own(batch.count, team_.size(), team_.member());
  const std::span<double> own_values = values.subspan(own.first, own.count);
  if (own.count > 0) objective_.evaluate(batch.slice(own.first, own.count), own_values);
  char* next = reinterpret_cast<char*>(values.data());
  for (const Bytes& part : team_.all_gather(
           Bytes(reinterpret_cast<const char*>(own_values.data()), own_values.size_bytes()))) {
    next = std::ranges::copy(part, next).out;
  }
}

void Search::iterate_by_groups() {
  const auto groups_of = [&](std::size_t member) {
    return Block(shape_.groups, team_.size(), member);
  };
  std::vector<std::vector<Trace>> batch_traces(team_.size());
  const auto outcome_of = [&](std::size_t member) {
    return [&, member](Archive& archive) {
      archive(batch_traces[member]);
      optimizer_->serialize_groups(archive, groups_of(member));
    };
  };

  const double spent = progress();
  optimizer_->advance_only(groups_of(team_.member()));
  for (bool over = false; !over;) {
    const Batch batch = optimizer_->ask(spent);
    const std::span<double> values = room_for(batch);
    confine(batch, box_);
    if (batch.count > 0) objective_.evaluate(batch, values);
    batch_traces[team_.member()].emplace_back(trace_.sequel()).record(batch, values);
    over = optimizer_->tell(values);
  }
  optimizer_->advance_only(Block(shape_.groups, 1, 0));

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
