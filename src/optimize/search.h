#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/team.h"
#include "optimize/fronts/front_optimizer.h"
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
  // With several objectives, this kind makes the optimiser, and `earlier` stands for `seeds`.
  std::size_t objectives = 1;
  const FrontKind* front_kind = nullptr;
  const Solutions* earlier = nullptr;
};

// One optimiser behind the gate that keeps its points in the box, its budget exact and its trace.
//
// On a team, every rank holds the whole optimiser. Its groups are dealt to the ranks for an
// iteration where that is possible; otherwise the points of each batch are. The trace is that of
// one rank either way.
//
// With several objectives the trace is one of merits, in which every feasible point has 0.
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
  // Null with one objective; else there is no `optimizer`.
  FrontOptimizer* front_optimizer() { return front_optimizer_.get(); }
  FrontHistory front_history() const;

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
  template <bool kIsPlain>
  bool iterate_by_batches();
  void iterate_by_groups();
  void evaluate_on_team(const Batch& batch, Evaluations values);
  void evaluate_constrained(const Batch& batch, std::span<double> merits);
  void judge(const Batch& batch, Evaluations bare, std::span<double> merits);
  void repair(const Batch& point, Evaluations bare, std::span<double> merit);

  void start_front_optimizer();
  void iterate_on_front();
  const Solutions& solutions_of(const Batch& batch, Evaluations bare,
                                std::span<const double> merits);
  void serialize_front(Archive& archive);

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

  std::unique_ptr<FrontOptimizer> front_optimizer_;
  Solutions evaluated_{plan_.box.dimension, plan_.objectives};
  std::vector<FrontSnapshot> snapshots_;
};

}  // namespace memeplex
