#pragma once

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/options.h"
#include "base/registry.h"
#include "base/stop.h"
#include "optimize/objective.h"
#include "optimize/space.h"
#include "problems/constraint_formulas.h"
#include "problems/input_file.h"

namespace memeplex {

inline constexpr std::uint64_t kMostDimensions = 1'000'000;

// How the reason for an evaluation that took too long begins.
inline constexpr std::string_view kTimedOut = "it ran past the timeout";

// Which of a suite's problems. Outside the suites the function is 0.
struct SuiteMember {
  std::uint64_t function = 0;
  std::uint64_t instance = 1;
};

// One of several objectives.
struct NamedObjective {
  std::string name;
  bool maximize = false;
  std::size_t place = 0;  // among the outputs, or the variables
  bool is_variable = false;
};

// A space and its objective. Values are in the user's sense here, also for a maximum.
struct Problem {
  // The optimum as optimisers see it, which always minimise. NaN if it is unknown.
  double least() const { return (maximize ? -1 : 1) * optimum.value_or(NAN); }

  Domain domain() const;
  // The random stream of a run, by the names of the kinds of its optimiser and of this problem.
  Key run_key(std::uint64_t seed, const std::string& algorithm, const std::string& name,
              std::uint64_t run) const;
  // Throws if one of its files has changed.
  void require_unchanged() const;
  // What its objective gives beside the value: the rest of a program's outputs, or else any further
  // objectives and then a published problem's constraints.
  std::size_t further_outputs() const {
    if (!outputs.empty()) return outputs.size() - 1;
    return objective_count() - 1 + (formulas ? 0 : constraints.count());
  }
  std::size_t objective_count() const { return objectives.empty() ? 1 : objectives.size(); }

  Space space;
  bool maximize = false;
  std::vector<NamedObjective> objectives;  // empty unless there are several
  std::vector<double> reference_point;     // of the hypervolume, if it is fixed
  std::vector<double> true_front;          // a sample of it, end to end, if it is known
  std::optional<double> optimum;
  std::vector<double> optimum_point;  // if known
  SuiteMember member;
  std::uint64_t revision = 1;  // raised whenever the same settings give other values
  double shift_share = 0;      // of the range, by which every coordinate of the optimum was moved
  std::vector<InputFile> inputs;
  // Of a user's program: the code that it calls, which the settings do not name.
  std::optional<std::vector<InputFile>> code;
  // The failures after which a user's program that has never worked is given up.
  std::uint64_t most_first_failures = 50;

  // A rough cost, for planning. Absent for a user's program, which is taken to be costly.
  std::optional<double> seconds_per_evaluation;
  // The values of each call can be saved as they come.
  std::size_t most_points_per_call = SIZE_MAX;

  bool users_own = false;
  std::vector<std::string> outputs;  // if they are named; the first is the value
  Constraints constraints;
  std::optional<ConstraintTexts> formulas;  // of the constraints, where the user wrote them
  // Whether its evaluations are kept and dealt to any free rank. Absent if a trial is to tell.
  std::optional<bool> costly = false;
  bool noisy = false;      // a point may give another value each time
  bool exclusive = false;  // two of its kind cannot live in one process
  double timeout = HUGE_VAL;
  // The objective takes the variables' values. A slow one gives up when its job is asked to stop.
  std::function<std::unique_ptr<Objective>(const Stop&)> make;
};

struct ProblemContext {
  std::size_t dimension;
  Key key;                       // of the seed, the problem's name and the dimension
  std::filesystem::path folder;  // of the experiment file
  SuiteMember member = {};
};

struct ProblemKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
  // Refuses what cannot run.
  std::function<Problem(const Options&, const ProblemContext&)> resolve;
  // For a suite: the problems that one entry stands for, with the instances of a function together.
  std::vector<SuiteMember> (*members)(const Options&) = nullptr;
  // For one that is not defined in every dimension. 0 if it is, with these options.
  std::function<std::size_t(const Options&, SuiteMember)> own_dimension = nullptr;
  // For one whose dimension, unless it is given, is not 30.
  std::function<std::size_t(const Options&)> usual_dimension = nullptr;
};

// The options of a fixed penalty, and their reader.
std::vector<Option> penalty_options();
void read_penalty(const Options& options, Constraints& constraints);

Registry<ProblemKind>& problem_kinds();

}  // namespace memeplex
