#pragma once

#include <unordered_map>
#include <vector>

#include "core/objective.h"
#include "studies/task.h"

namespace memeplex {

// Saves a costly objective's values as they come. A resumed run asks for the same points as before,
// on whichever rank, and gets those values back without calling the objective.
//
// After a stop request it evaluates nothing more, so that a stop need not wait for the iteration.
class Logbook final : public Objective {
 public:
  Logbook(Objective& objective, std::size_t most_points_per_call, Task& task);

  void evaluate(const Batch& points, std::span<double> values) override;
  // Hands the values not yet saved to the task.
  void flush();

 private:
  bool recall(std::span<const double> point, double& value);
  void evaluate_anew(const Batch& points, std::span<double> values);

  Objective& objective_;
  std::size_t most_points_per_call_;
  Task& task_;
  // By the hash of the point, latest first. A noisy objective may have given a point several.
  std::unordered_map<std::uint64_t, std::vector<double>> known_;
  bool costly_ = false;
  Bytes unsaved_;
  double unsaved_seconds_ = 0;
};

}  // namespace memeplex
