#pragma once

#include <algorithm>

#include "optimize/algorithms/auto/resolution.h"
#include "optimize/algorithms/auto/vectors.h"
#include "optimize/optimizer.h"

// The parts of the optimiser `auto`. Their lengths are in units of a tenth of each range.
namespace memeplex::portfolio {

// Beyond this many coordinates no part holds a matrix.
inline constexpr std::size_t kMostDenseDimensions = 200;

// What all parts know of the problem.
struct Task {
  Task(const Box& searched, std::size_t parallel) : box(searched), width(parallel) { pose({}); }

  void pose(const Domain& posed) {
    domain = posed;
    reals.clear();
    integers.clear();
    for (std::size_t j = 0; j < box.dimension; ++j) {
      if (unit(j) > 0) (domain.is_integer(j) ? integers : reals).push_back(j);
    }
  }

  // The same task, with the integers that have a wide range among its reals.
  Task relaxed() const {
    Task task = *this;
    std::erase_if(task.integers, [&](std::size_t j) { return is_wide(j); });
    for (const std::size_t j : integers) {
      if (is_wide(j)) task.reals.insert(std::ranges::lower_bound(task.reals, j), j);
    }
    return task;
  }

  bool is_wide(std::size_t j) const { return domain.is_integer(j) && unit(j) >= 10; }
  bool is_relaxed() const {
    return std::ranges::any_of(reals, [&](std::size_t j) { return domain.is_integer(j); });
  }
  std::size_t dimension() const { return box.dimension; }
  std::size_t constraints() const { return domain.constraints.count(); }
  bool is_dense() const { return dimension() <= kMostDenseDimensions; }
  // Constraints need the dense quadratic program.
  bool can_descend() const { return !reals.empty() && (constraints() == 0 || is_dense()); }
  double unit(std::size_t j) const { return (box.high[j] - box.low[j]) / 10; }
  double confined(std::size_t j, double x) const { return std::clamp(x, box.low[j], box.high[j]); }
  // The value that counts: within the box, and for an integer whole.
  double settled(std::size_t j, double x) const {
    if (!domain.is_integer(j)) return confined(j, x);
    return std::round(std::min(std::max(x, box.low[j] + 0.5), box.high[j] - 0.5));
  }
  Vector settled(Vector x) const {
    for (std::size_t j = 0; j < x.size(); ++j) x[j] = settled(j, x[j]);
    return x;
  }

  const Box& box;
  std::size_t width;  // the points that can be evaluated at once
  Domain domain;
  Resolution resolution;
  std::vector<std::size_t> reals, integers;  // the coordinates that can move
};

// A point with its value; the worst if that is unknown.
struct Known {
  Vector x;
  double value = kWorst;
};

// A point with its value and constraints.
struct Site {
  Vector x, response;
};

// What became of a batch.
struct Outcomes {
  std::span<const double> merits;
  // For each point its value, its inequalities and its equalities.
  std::span<const double> responses;
  const Known& record;  // the best before this part began
};

// One search of the portfolio.
class Part {
 public:
  virtual ~Part() = default;

  virtual Batch ask(Random& random) = 0;
  // False once it has ended.
  virtual bool tell(const Outcomes& outcomes) = 0;
  // Whether it needs further batches before it can be saved, or take a migrant.
  virtual bool is_midway() const { return false; }
  // A migrant that beats all that the island has found.
  virtual void admit(const Known& /*migrant*/) {}
  virtual void serialize(Archive& archive) = 0;
};

}  // namespace memeplex::portfolio
