#pragma once

#include "optimize/algorithm_entry.h"
#include "problems/problem.h"

namespace memeplex {

// A problem entry, or one member of a suite, at one dimension.
struct ProblemCase {
  std::string name;
  std::string label;
  Setting resolved;  // every option, and the dimension
  Problem problem;
  Budget budget;  // its own, or else the study's
};

// As in "pso on sphere at D=30".
std::string series_name(const std::string& algorithm, const ProblemCase& one);

// An entry `imported` among the algorithms.
struct ImportEntry {
  Entry entry;
  Options options;
  std::size_t after;  // so many of those that are run
};

// What runs with several objectives are compared by.
Option indicator_option();

struct BenchmarkSettings {
  static const std::vector<Option>& options();
  // Those of the study that one problem may have of its own.
  static std::vector<Option> problem_options();

  BenchmarkSettings(const Options& options, const std::filesystem::path& folder);

  // With the sizes that it has on the problem.
  Algorithm fitted(const AlgorithmEntry& entry, const ProblemCase& one) const {
    return entry.algorithm.fitted(one.problem.space.dimension(), one.budget,
                                  one.problem.objective_count());
  }

  // An experiment file that gives the same study whatever the defaults are.
  Setting written() const;
  // All that the runs of an algorithm on a problem depend on.
  Setting identity(const AlgorithmEntry& entry, const ProblemCase& problem) const;
  // The same but for the algorithm.
  Setting identity(const ProblemCase& problem) const;

  std::uint64_t seed;
  std::uint64_t runs;
  std::optional<double> target;  // the error at which a run stops
  std::vector<double> targets;   // whose first hits are kept, falling
  bool keeps_improvements = false;
  bool keeps_positions = false;
  bool keeps_evaluations = false;
  std::uint64_t stall = 0;  // 0 for none
  std::vector<ProblemCase> problems;
  std::vector<AlgorithmEntry> algorithms;
  std::vector<ImportEntry> imports;

 private:
  void check_fronts(const Options& options) const;
  void read_keep(const Setting& keep);
  void read_problems(const Options& options, const std::filesystem::path& folder);
  void add_problem(const Entry& entry, const ProblemKind& kind, const Options& checked,
                   const ProblemContext& context);
  void read_targets(const Options& options);
  Setting shared(std::optional<Budget> length) const;

  std::optional<Budget> budget_;
  Setting written_problems_ = Setting::list();
  bool lists_targets_ = false;
  std::optional<Setting> indicator_;
};

}  // namespace memeplex
