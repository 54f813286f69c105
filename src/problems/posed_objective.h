#pragma once

#include "optimize/newton_repair.h"
#include "problems/problem.h"

namespace memeplex {

// A problem's objective as an optimiser sees it. It turns points of the box into the variables'
// values, keeps from the objective those that a constraint on the variables rules out, and turns
// the objective's outputs into any further objectives and then the constraints.
class PosedObjective final : public Objective {
 public:
  // Whether the problem's own objective needs one.
  static bool is_needed(const Problem& problem);

  // `minimized` takes the variables' values, and gives the negative of what is to be maximised.
  PosedObjective(const Problem& problem, Objective& minimized);

  void evaluate(const Batch& points, Evaluations values) override;
  void repair(const Batch& points) override;

  // These take the variables' values, and write the row of constraints.
  bool rules_out(std::span<const double> variables, std::span<double> row);
  void add_outputs(std::span<const double> variables, double value, std::span<const double> outputs,
                   std::span<double> row);
  // Of several objectives, number k as it is minimised.
  double objective(std::size_t k, std::span<const double> variables, double value,
                   std::span<const double> outputs) const;

 private:
  double violation_at(std::span<const double> point, std::span<double> row);

  const Problem& problem_;
  Objective& minimized_;
  Domain domain_;
  std::optional<ConstraintFormulas> formulas_;
  std::optional<NewtonRepair> newton_;

  Points asked_;
  std::vector<std::size_t> places_;  // of each of them in the batch
  std::vector<double> values_, outputs_, own_outputs_, variables_, moved_, row_, rows_;
};

// One that gives the negative of what a problem maximises; else the objective itself.
std::unique_ptr<Objective> make_minimized(const Problem& problem, const Stop& stop);

}  // namespace memeplex
