#pragma once

#include <memory>

#include "optimize/algorithms/auto/bfgs.h"
#include "optimize/algorithms/auto/differences.h"
#include "optimize/algorithms/auto/integer_poll.h"
#include "optimize/algorithms/auto/line_search.h"
#include "optimize/algorithms/auto/penalty.h"

namespace memeplex::portfolio {

// Sequential quadratic programming on finite differences, after Kraft's SLSQP (1988); without
// constraints it is BFGS in a box. Between steps it jumps to a neighbour in the integers, if the
// quadratic program foresees a better value from there. No test in it depends on the
// objective's scale. Where several points can be evaluated at once, it tries several step lengths,
// the likeliest of them with their differences.
class Descent final : public Part {
 public:
  // The first descent is the one that is expected to reach the optimum; later ones look around.
  // The start has no response if that is unknown.
  Descent(const Task& task, Site start, bool is_first);

  Batch ask(Random& /*random*/) override { return stencil_.ask(); }
  bool tell(const Outcomes& outcomes) override;
  void serialize(Archive& archive) override;

 private:
  enum Stage : std::uint8_t { kStart, kDifferences, kRetry, kNeighbours, kLengths };

  // Each of these plans the next stencil, or returns false.
  bool plan_differences();
  bool read_differences(std::size_t first);
  bool plan_retry(std::span<const std::size_t> lacking);
  bool read_retry();
  bool use_slopes();
  bool read_neighbours();
  bool plan_step();
  bool plan_lengths(double length);
  bool read_lengths(const Known& record);
  bool refine_differences();

  double first_step() const;
  void learn_curvature();
  std::optional<Step> solve_subproblem(const Site& site, double& restored);
  std::pair<double, double> outlook(const Site& site);
  std::uint64_t most_iterations() const { return 100 + 5 * task_.reals.size(); }
  void add_differences(const Vector& x, double value);
  bool is_worth_trying(double length) const;
  double longest_length() const;
  Vector moved(double length) const;
  double merit(std::span<const double> response) const { return response[0] + penalty_(response); }
  bool is_hopeless(const Known& record);

  const Task& task_;
  bool is_first_;
  Stage stage_ = kStart;
  Stencil stencil_;
  Site site_;
  Differences differences_;
  Penalty penalty_;
  IntegerPoll poll_;
  bool has_polled_ = false;  // since the last step
  std::unique_ptr<Curvature> curvature_;
  bool has_curvature_ = false;

  Step step_;
  Vector gradient_;  // of the Lagrangian, before the step
  LineSearch line_;
  Vector lengths_;  // in the stencil
  std::uint64_t tries_ = 0;
  Site best_;         // on the line
  double taken_ = 0;  // the length of the step, until B has learnt from it

  std::uint64_t iterations_ = 0;
  std::uint64_t idle_steps_ = 0;
  Vector recent_;  // the values after the last few steps
};

}  // namespace memeplex::portfolio
