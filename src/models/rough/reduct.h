#pragma once

#include <optional>

#include "base/pausable.h"
#include "models/rough/decision_table.h"
#include "models/training_curves.h"
#include "optimize/run.h"

namespace memeplex {

// A reduct is a set of attributes that has the positive region of all, and loses it with any one.

// What a search for a least reduct found.
struct Reducts {
  void serialize(Archive& archive) {
    archive(sets, positive, lower_bound, complete, iteration, evaluations, seconds);
    archive_table(archive, progress);
  }

  std::vector<Attributes> sets;   // of one size, each in order
  std::uint64_t positive = 0;     // the rows in their positive region
  std::uint64_t lower_bound = 0;  // on the size of any reduct
  bool complete = true;           // false if all of that size were wanted, and some may be lacking
  // When a swarm found it.
  std::uint64_t iteration = 0;
  std::uint64_t evaluations = 0;
  double seconds = 0;
  std::vector<SearchStep> progress;
};

// Drops attributes, the last first, for as long as the rest suffice.
Attributes without_needless(DecisionTable& table, Attributes sufficient);

// The attributes that every reduct has.
Attributes find_core(DecisionTable& table);

// Adds the attribute that tells most conflicting rows apart, again and again.
Attributes greedy_reduct(DecisionTable& table);

struct ExactMethod {
  std::uint64_t most_work;
  std::size_t most_reducts = 1;
};

// These two give nothing if the job stopped them, and go on from `state`.
std::optional<Reducts> exact_reducts(DecisionTable& table, const ExactMethod& method, Pausable& job,
                                     std::string_view state);
// The best subset that a swarm of bit strings finds, which may fall short of being a reduct.
std::optional<Reducts> swarm_reduct(DecisionTable& table, const Algorithm& algorithm, Budget budget,
                                    Key key, Pausable& job, std::string_view state);

// Optimisers of bit strings, for that.
OptimizerKind binary_pso_kind();
OptimizerKind binary_ga_kind();

}  // namespace memeplex
