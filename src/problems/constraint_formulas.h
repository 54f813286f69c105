#pragma once

#include "problems/formula.h"

namespace memeplex {

// The `constraints` of a user's problem, each as a formula for its g or h.
struct ConstraintTexts {
  struct Sides {
    std::string lesser, greater;
    bool strict = false;
  };

  ConstraintTexts() = default;
  ConstraintTexts(const Setting& list, const Space& space, const std::vector<std::string>& outputs);

  std::vector<Sides> inequalities, equalities;
};

class ConstraintFormulas {
 public:
  ConstraintFormulas(const ConstraintTexts& texts, const Space& space,
                     const std::vector<std::string>& outputs);

  bool has_any_on_variables() const;
  bool has_any_on_outputs() const;
  // Writes the constraints that read only the variables, and 0 for the others.
  void on_variables(std::span<const double> variables, std::span<double> row);
  // Makes what that wrote `before` hold for `variables`, of which few differ.
  void update(std::span<const double> before, std::span<const double> variables,
              std::span<double> row);
  // Writes the others.
  void on_outputs(std::span<const double> variables, std::span<const double> outputs,
                  std::span<double> row);

 private:
  struct Difference {
    double value(std::span<const double> variables, std::span<const double> outputs);

    Formula lesser, greater;
    bool strict;
    bool reads_outputs = lesser.reads_outputs() || greater.reads_outputs();
  };

  std::vector<Difference> all_;
  std::vector<std::vector<std::size_t>>
      readers_;  // of each variable, among those that read no output
};

}  // namespace memeplex
