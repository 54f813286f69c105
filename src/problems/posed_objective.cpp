#include "problems/posed_objective.h"

#include <algorithm>

namespace memeplex {
namespace {

class Negated final : public Objective {
 public:
  explicit Negated(std::unique_ptr<Objective> objective) : objective_(std::move(objective)) {}

  void evaluate(const Batch& points, Evaluations values) override {
    objective_->evaluate(points, values);
    for (double& value : values) value = -value;
  }

 private:
  std::unique_ptr<Objective> objective_;
};

}  // namespace

std::unique_ptr<Objective> make_minimized(const Problem& problem, const Stop& stop) {
  if (!problem.maximize) return problem.make(stop);
  return std::make_unique<Negated>(problem.make(stop));
}

bool PosedObjective::is_needed(const Problem& problem) {
  return !problem.space.variables().empty() || problem.formulas || problem.outputs.size() > 1 ||
         (!problem.outputs.empty() && !problem.objectives.empty());
}

PosedObjective::PosedObjective(const Problem& problem, Objective& minimized)
    : problem_(problem),
      minimized_(minimized),
      domain_(problem.domain()),
      asked_(0, problem.space.dimension()),
      variables_(problem.space.dimension()),
      moved_(variables_),
      row_(problem.constraints.count()) {
  if (problem.formulas) formulas_.emplace(*problem.formulas, problem.space, problem.outputs);
  if (formulas_ && formulas_->has_any_on_variables() && !problem.constraints.penalty)
    newton_.emplace(problem.space.box(), domain_);
}

// A penalty needs a formula's value everywhere, but a program is not started on a point ruled out.
bool PosedObjective::rules_out(std::span<const double> variables, std::span<double> row) {
  if (!formulas_) return false;
  formulas_->on_variables(variables, row);
  return problem_.constraints.violation(row) > 0 &&
         !(problem_.constraints.penalty && problem_.seconds_per_evaluation);
}

void PosedObjective::add_outputs(std::span<const double> variables, double value,
                                 std::span<const double> outputs, std::span<double> row) {
  if (!formulas_) {
    std::ranges::copy(outputs.last(row.size()), row.begin());
  } else if (std::isfinite(value)) {
    own_outputs_.assign(1, problem_.maximize ? -value : value);
    own_outputs_.insert(own_outputs_.end(), outputs.begin(), outputs.end());
    formulas_->on_outputs(variables, own_outputs_, row);
  } else {
    std::ranges::fill(row, NAN);
  }
}

double PosedObjective::objective(std::size_t k, std::span<const double> variables, double value,
                                 std::span<const double> outputs) const {
  const NamedObjective& one = problem_.objectives[k];
  if (!std::isfinite(value)) return NAN;
  const double own = one.is_variable  ? variables[one.place]
                     : one.place == 0 ? value
                                      : outputs[one.place - 1];
  return one.maximize ? -own : own;
}

void PosedObjective::evaluate(const Batch& points, Evaluations values) {
  const std::size_t others = problem_.objective_count() - 1;
  asked_.resize(points.count);
  places_.clear();
  for (std::size_t i = 0; i < points.count; ++i) {
    const std::span<double> variables = asked_.batch().point(places_.size());
    problem_.space.decode(points.point(i), variables);
    values[i] = NAN;
    if (!rules_out(variables, values.outputs(i).subspan(others))) places_.push_back(i);
  }
  if (places_.empty()) return;
  values_.resize(places_.size());
  outputs_.resize(places_.size() * problem_.further_outputs());
  const Evaluations found(values_, {}, outputs_);
  minimized_.evaluate(asked_.batch().slice(0, places_.size()), found);
  for (std::size_t a = 0; a < places_.size(); ++a) {
    values[places_[a]] = found[a];
    const std::span<double> row = values.outputs(places_[a]);
    add_outputs(asked_.point(a), found[a], found.outputs(a), row.subspan(others));
    for (std::size_t k = 0; k < problem_.objectives.size(); ++k)
      (k == 0 ? values[places_[a]] : row[k - 1]) =
          objective(k, asked_.point(a), found[a], found.outputs(a));
  }
}

double PosedObjective::violation_at(std::span<const double> point, std::span<double> row) {
  problem_.space.decode(point, variables_);
  formulas_->on_variables(variables_, row);
  return problem_.constraints.violation(row);
}

// These constraints cost nothing, so the budget need not be spent on finding where they hold.
void PosedObjective::repair(const Batch& points) {
  constexpr int kMostSteps = 12;
  for (std::size_t i = 0; newton_ && i < points.count; ++i) {
    for (int step = 0; step < kMostSteps && violation_at(points.point(i), row_) > 0; ++step) {
      const Batch near = newton_->neighbours(points.point(i));
      rows_.resize(near.count * row_.size());
      for (std::size_t m = 0; m < near.count; ++m) {
        const std::span<double> row = std::span(rows_).subspan(m * row_.size(), row_.size());
        std::ranges::copy(row_, row.begin());
        problem_.space.decode(near.point(m), moved_);
        formulas_->update(variables_, moved_, row);
      }
      if (!newton_->step(points.point(i), row_, rows_)) break;
    }
  }
}

}  // namespace memeplex
