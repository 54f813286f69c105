#pragma once

#include "models/networks/backprop.h"

namespace memeplex {

// Wrapper selection (Rajabi et al. 2021): a subset of the inputs is scored by a network that is
// trained on 70% of the rows, on the other 30%.
//
// For each size in turn, the best smaller subset is extended by each input, and a GA then searches
// around the best so far. A last pass drops each input from the best larger subset, which finds
// inputs that only help together.
struct Wrapper {
  Backprop scorer;
  std::optional<Swarm> search;  // for each size; without it there are only the two passes
};

struct ScoredSubset {
  void serialize(Archive& archive) { archive(inputs, mean_square); }

  std::vector<std::size_t> inputs;
  double mean_square = kWorst;
};

// The best subset of each size from 1, or nothing if the job stopped it. `samples` are centred. The
// job's team shares the scoring, and no subset is scored twice.
std::optional<std::vector<ScoredSubset>> best_subsets(const Wrapper& method, const Samples& samples,
                                                      Key key, Pausable& job,
                                                      std::string_view state);

// The smallest of `best` whose RMSE is within `tolerance` of the least, allowing for luck.
const ScoredSubset& smallest_good_subset(const std::vector<ScoredSubset>& best,
                                         const Samples& samples, double tolerance);

double selection_seconds(const Wrapper& method, std::size_t inputs, std::size_t rows);

}  // namespace memeplex
