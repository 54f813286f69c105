#pragma once

#include "models/rough/decision_table.h"

namespace memeplex {

// A tabu search for a reduct smaller than the best so far: it holds one attribute fewer than that,
// and swaps one at each step so as to leave the fewest conflicts.
class SwapSearch {
 public:
  explicit SwapSearch(DecisionTable& table) : table_(table), free_at_(table.attributes()) {}

  // Replaces `best` if it finds a smaller one.
  void step(Attributes& best);
  void serialize(Archive& archive) {
    archive(current_);
    require_among(archive, current_, table_.attributes());
    archive.same_length(free_at_);
    archive(steps_);
  }

 private:
  DecisionTable& table_;
  Attributes current_;
  std::vector<std::uint64_t> free_at_;  // the step from which each attribute may move again
  std::uint64_t steps_ = 0;
};

}  // namespace memeplex
