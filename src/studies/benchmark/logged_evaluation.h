#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>

namespace memeplex {

struct BenchmarkRun;

// One row of a run's table of evaluations.
struct LoggedEvaluation {
  enum Status { kOk, kInfeasible, kFailed, kSkipped };
  // In /runs/log: the variables, the outputs, and then these.
  enum LastColumn { kViolation, kStatus, kReason, kRepeats, kLastColumns };

  std::span<const double> variables, outputs;
  double violation = 0;
  Status status = kOk;
  std::string_view reason;
  std::uint64_t repeats = 0;  // the earlier evaluation whose outputs it took, from 1
  double seconds = 0;
};

// Writes rows into a run's fields.
class EvaluationTable {
 public:
  explicit EvaluationTable(BenchmarkRun& run) : run_(run) {}
  void add(const LoggedEvaluation& row);

 private:
  BenchmarkRun& run_;
  std::map<std::string, std::size_t, std::less<>> reasons_;  // the line of each
};

void each_evaluation(const BenchmarkRun& run, std::size_t dimension,
                     const std::function<void(const LoggedEvaluation&)>& visit);

}  // namespace memeplex
