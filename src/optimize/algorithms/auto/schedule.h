#pragma once

#include <array>
#include <optional>

#include "optimize/algorithms/auto/part.h"
#include "optimize/algorithms/auto/plan.h"

namespace memeplex::portfolio {

// Where a run stands when a search ends.
struct Standing {
  double spent, left;  // evaluations
  Known best;
};

// What the searches of one kind have cost and found.
struct Account {
  void record(std::uint64_t cost, double end);
  double best() const { return ends.front(); }
  // Its best few searches differ by more than it trails the record, so one more may well break it.
  bool is_promising(double record) const;
  void serialize(Archive& archive);

  std::uint64_t searches = 0;
  std::uint64_t evaluations = 0;
  Vector ends = Vector(4, kWorst);  // the best values that they ended at, in order
};

// Decides which search comes next. It widens the restarts of BIPOP-CMA-ES (Hansen 2009) to more
// kinds of search, each with a share of the evaluations that follows what it has found. All budgets
// up to 5,000 D share their first 1,000 D evaluations, and so do all larger ones.
class Schedule {
 public:
  Schedule(const Task& task, std::size_t most_population)
      : task_(task), most_population_(most_population), origin_{Vector(task.dimension())} {}

  // `origin` is where the first searches start.
  Plan first(Known origin, Known other, const Standing& standing, Random& random);
  const Known& origin() const { return origin_; }
  Plan after_probe(bool separable, Known from, const Standing& standing, Random& random);
  // The search `ended` took so many evaluations, and found `best`.
  void record(const Plan& ended, std::uint64_t evaluations, double best);
  Plan next(const Standing& standing, Random& random);

  void serialize(Archive& archive);

 private:
  double per_dimension(double count) const {
    return count * static_cast<double>(task_.dimension());
  }
  bool follows_constraints() const { return task_.constraints() > 0 && task_.can_descend(); }
  bool is_late(const Standing& standing) const { return standing.spent > per_dimension(1000); }

  bool has_run(Plan::Kind kind) const { return accounts_[kind].searches > 0; }

  Plan choose(const Standing& standing, Random& random);
  std::optional<double> evolution_length(const Standing& standing) const;
  Plan::Kind most_owed(const Standing& standing) const;
  double share(Plan::Kind kind, const Standing& standing) const;
  Plan restart(Plan::Kind kind, const Standing& standing, Random& random);
  Plan strategy(Plan::Kind kind, Vector start, double multiple, double sigma,
                const Standing& standing) const;
  Vector hop(Vector x, Random& random) const;
  Vector anywhere(Random& random) const;

  const Task& task_;
  std::size_t most_population_;
  Known origin_;
  std::uint64_t searches_ = 0;
  Plan::Kind last_ = Plan::kProbe;
  std::array<Account, Plan::kKinds> accounts_;
  // Of the usual population.
  double wide_multiple_ = 1;
  double fine_multiple_ = 3;
  double polished_ = kWorst;  // the best value that a local search has ended at
};

}  // namespace memeplex::portfolio
