#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/team.h"
#include "optimize/newton_repair.h"
#include "optimize/objective.h"
#include "optimize/optimizer.h"
#include "optimize/trace.h"

namespace memeplex {

// What one island is to do.
struct SearchPlan {
  const OptimizerKind& kind;
  const Options& options;
  Shape shape;
  const Box& box;
  const Domain& domain;
  Budget budget;
  Key key;
  TargetError target;
  std::uint64_t stall = 0;  // evaluations without improvement that end it, or 0
  bool takes_start = true;
  const Population* seeds = nullptr;  // points that already have their values
};

// One optimiser behind the gate that keeps its points in the box, its budget exact and its trace.
//
// On a team, every rank holds the whole optimiser. Its groups are dealt to the ranks for an
// iteration where that is possible; otherwise the points of each batch are. The trace is that of
// one rank either way.
class Search {
 public:
  Search(const SearchPlan& plan, Objective& objective, Team team);

  bool finished() const;
  void iterate();
  // The share of the budget that is spent.
  double progress() const;
  // Whole iterations after the first population.
  std::uint64_t iterations() const { return rounds_ == 0 ? 0 : rounds_ - 1; }
  std::uint64_t evaluations() const { return evaluations_before_trace_ + trace_.evaluations; }

  const Trace& trace() const { return trace_; }
  // Starts the trace anew, as a sequel to `past`.
  void continue_from(const Trace& past);
  Optimizer& optimizer() { return *optimizer_; }

  void serialize(Archive& archive);

 private:
  std::uint64_t evaluations_left() const;
  bool is_constrained() const { return plan_.domain.constraints.count() > 0; }
  // The optimiser's schedule runs over the budget that was left at its start.
  double scheduled_progress() const {
    return (progress() - progress_at_restart_) / (1 - progress_at_restart_);
  }
  bool may_restart() const;
  bool has_collapsed() const;
  void start_optimizer();
  std::size_t fill_first_population(const Batch& batch, std::span<double> values) const;
  std::span<double> room_for(const Batch& batch);
  bool iterate_by_batches();
  void iterate_by_groups();
  void evaluate_on_team(const Batch& batch, Evaluations values);
  void evaluate_constrained(const Batch& batch, std::span<double> merits);
  void judge(const Batch& batch, Evaluations bare, std::span<double> merits);
  void repair(const Batch& point, Evaluations bare, std::span<double> merit);

  SearchPlan plan_;
  std::unique_ptr<Optimizer> optimizer_;
  Objective& objective_;
  Team team_;
  std::optional<NewtonRepair> newton_;

  std::vector<double> bare_values_, constraint_rows_;
  double progress_at_restart_ = 0;
  std::vector<double> values_;

  std::uint64_t rounds_ = 0;
  std::uint64_t evaluations_before_trace_ = 0;
  Trace trace_;
};

}  // namespace memeplex
