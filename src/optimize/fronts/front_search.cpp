// What `Search` does for several objectives.

#include <algorithm>
#include <array>

#include "optimize/search.h"
#include "simd/box_moves.h"

namespace memeplex {
namespace {

// The shares of the budget after which the front is noted.
constexpr std::array kSnapshotShares = {0.0, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.2, 0.25,
                                        0.3, 0.4,  0.5,  0.6,  0.7,  0.8, 0.9,  1.0};

}  // namespace

void Search::start_front_optimizer() {
  front_optimizer_ = plan_.front_kind->make_front(
      {plan_.options, plan_.shape, plan_.box, plan_.domain, plan_.objectives, plan_.key});
  if (plan_.earlier != nullptr) front_optimizer_->admit(*plan_.earlier);
}

const Solutions& Search::solutions_of(const Batch& batch, Evaluations bare,
                                      std::span<const double> merits) {
  const std::size_t width = plan_.objectives;
  evaluated_.resize(batch.count);
  std::copy_n(batch[0], batch.count * batch.stride(), evaluated_.x[0]);
  std::ranges::copy(merits, evaluated_.merits.begin());
  for (std::size_t i = 0; i < batch.count; ++i) {
    for (std::size_t k = 0; k < width; ++k)
      evaluated_.f[i * width + k] = merits[i] != 0 ? 0 : k == 0 ? bare[i] : bare.outputs(i)[k - 1];
  }
  return evaluated_;
}

void Search::iterate_on_front() {
  for (bool over = false; !over && evaluations_left() > 0;) {
    const Batch wanted = front_optimizer_->ask();
    if (evaluations() == 0) fill_first_population(wanted, {});
    const Batch batch = wanted.slice(0, std::min<std::uint64_t>(wanted.count, evaluations_left()));
    const std::span<double> merits = room_for(batch);
    confine(batch, plan_.box);
    evaluate_constrained(batch, merits);
    over =
        front_optimizer_->tell(solutions_of(batch, {bare_values_, {}, constraint_rows_}, merits));
    if (over && batch.count == wanted.count) ++rounds_;
  }
  const std::size_t due =
      std::ranges::upper_bound(kSnapshotShares, progress()) - kSnapshotShares.begin();
  if (due > snapshots_.size()) snapshots_.resize(due, {evaluations(), front_optimizer_->front().f});
}

FrontHistory Search::front_history() const { return {front_optimizer_->front(), snapshots_}; }

void Search::serialize_front(Archive& archive) {
  archive(*front_optimizer_, snapshots_);
  for (const FrontSnapshot& snapshot : snapshots_) {
    archive.require(snapshot.f.size() % plan_.objectives == 0 && usable_or_nan(0, snapshot.f) == 0);
  }
}

}  // namespace memeplex
