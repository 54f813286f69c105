#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "base/pausable.h"
#include "optimize/migration.h"
#include "optimize/search.h"

namespace memeplex {

// An optimiser with its settings, and its islands if it has any.
struct Algorithm {
  Algorithm(const OptimizerKind& optimizer, Options checked)
      : kind(&optimizer), options(std::move(checked)), shape(optimizer.shape(options, extent)) {}

  // The same with the sizes of a run of `budget` in `dimension` coordinates.
  // Refuses one that is not for that many objectives.
  Algorithm fitted(std::size_t dimension, Budget budget, std::size_t objective_count = 1) const;
  Shape shape_for(const Extent& other) const;
  void require_fit(std::size_t objective_count) const;

  // The optimiser of one island.
  const Algorithm& on_island(std::size_t island) const {
    return members.empty() ? *this : members[island % members.size()];
  }
  std::uint64_t revision() const;
  bool models_constraints() const;

  // The evaluations that a run cannot exceed.
  double most_evaluations(Budget budget) const;
  // A generous estimate of one run's memory, with a copy for a checkpoint.
  double bytes(std::size_t dimension) const;

  const OptimizerKind* kind;
  std::shared_ptr<const OptimizerKind> own_kind;  // keeps alive one that is in no registry
  Options options;
  Extent extent{30, {Budget::kEvaluations, 300'000}};  // a common one, until it is fitted
  Shape shape;
  Migration migration;
  std::vector<Algorithm> members;  // of a mixed archipelago, whose own kind makes no optimiser
  std::size_t objectives = 1;      // until it is fitted
  std::shared_ptr<const FrontKind> front_kind;  // null unless it takes several objectives
};

// Makes each size the larger of the two, as for the islands of an archipelago.
void widen(Shape& largest, const Shape& shape);

struct RunPlan {
  const Algorithm& algorithm;
  const Box& box;
  Budget budget;
  Key key;
  bool keeps_positions = false;
  // Evaluations between two chances to pause.
  std::uint64_t pause_spacing = 1;
  TargetError target = {};
  std::uint64_t stall = 0;  // evaluations without improvement that end it, or 0
  Domain domain = {};
  // For a run that goes on from another: what that found, and its points from the best down.
  // `budget` is then what is left.
  const Trace* past = nullptr;
  const Population* seeds = nullptr;
  const Solutions* earlier = nullptr;  // in place of seeds, with several objectives
};

// The part of a task's progress that a run covers.
struct ProgressRange {
  double start = 0;
  double width = 1;
};

// One run of an algorithm: its islands, advancing from one exchange of migrants to the next. An
// evaluation budget is split evenly among the islands; an iteration budget is each island's. An
// island that meets the target stops after that iteration, and the others at the next exchange.
//
// Islands are dealt to the ranks of the team, or the ranks to the islands if there are more ranks.
// Every rank makes the same calls, and neither the outcome nor the saved state depends on the team.
class Run {
 public:
  Run(const RunPlan& plan, Objective& objective, Team team = {});
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  // Goes on to the end and returns true, unless `pause` first says yes on any rank.
  bool advance(const std::function<bool()>& pause);
  // The same, with the checkpoints that `job` wants; false if it gave the run up. `embed` puts the
  // run's state into that of the whole task.
  bool finish(Pausable& job, const std::function<Bytes(Bytes)>& embed, ProgressRange range = {});
  void finish() {
    advance([] { return false; });
  }
  // Of this rank's islands.
  double progress() const;

  // The state, on the team's leader.
  Bytes save();
  void load(std::string_view state);

  // Up to the last exchange.
  const Trace& trace() const { return trace_; }
  std::uint64_t iterations() const { return iterations_; }
  // As far as this rank knows.
  double best_merit() const;
  // Up to now. The whole team calls this.
  Trace trace_so_far();
  // A point with a value, as far as this rank knows; empty if there is none.
  std::span<const double> working_point() const;
  // Gives the migrants that took a place, in order, on the team's leader.
  std::vector<Arrival> arrivals() const;
  // With several objectives: of all islands together, up to now. The whole team calls this.
  FrontHistory front_history() const;

 private:
  struct Island {
    Search search;
    std::vector<Arrival> arrivals;

    void serialize(Archive& archive) { archive(search, arrivals); }
  };
  struct IslandUpdate;

  void serialize_with(Archive& archive, std::vector<Bytes>& island_states);
  std::uint64_t next_exchange() const;
  Key exchange_key() const { return plan_.key.with("exchange").with(exchanges_); }
  bool has_reached_exchange(const Search& search) const;
  bool reach_exchange(const std::function<bool()>& pause);
  std::vector<IslandUpdate> share_updates(bool arrived);
  void migrate(const std::vector<IslandUpdate>& updates);

  RunPlan plan_;
  const Migration& migration_;
  Team team_;
  Team island_team_;  // the ranks that hold the same islands as this one
  Block own_;
  std::vector<Island> islands_;
  std::uint64_t since_pause_check_ = 0;
  std::uint64_t pace_ = 0;  // the evaluations that count as an iteration on mixed islands, or 0

  std::uint64_t exchanges_ = 0;
  std::uint64_t iterations_ = 0;
  Trace trace_;
};

}  // namespace memeplex
