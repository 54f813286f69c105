#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/team.h"
#include "optimize/objective.h"
#include "optimize/optimizer.h"
#include "optimize/trace.h"

namespace memeplex {

// One optimiser behind the gate that keeps its points in the box, its budget exact and its trace.
//
// On a team, every rank holds the whole optimiser. Its groups are dealt to the ranks for an
// iteration where that is possible; otherwise the points of each batch are. The trace is that of
// one rank either way.
class Search {
 public:
  Search(std::unique_ptr<Optimizer> optimizer, Shape shape, const Box& box, Objective& objective,
         Budget budget, TargetError target, Team team);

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
  std::span<double> room_for(const Batch& batch);
  bool iterate_by_batches();
  void iterate_by_groups();
  void evaluate_on_team(const Batch& batch, std::span<double> values);

  std::unique_ptr<Optimizer> optimizer_;
  Shape shape_;
  const Box& box_;
  Objective& objective_;
  Budget budget_;
  TargetError target_;
  Team team_;
  std::vector<double> values_;

  std::uint64_t rounds_ = 0;
  std::uint64_t evaluations_before_trace_ = 0;
  Trace trace_;
};

}  // namespace memeplex
