#pragma once

#include "studies/benchmark/evaluation_log.h"
#include "studies/benchmark/record.h"

namespace memeplex {

// A run whose evaluations are all kept. It lives in one process, with a thread for each island or
// memeplex, so that each goes on as soon as its own points are back.
class CostlyRun {
 public:
  CostlyRun(const RunPlan& plan, const Problem& problem, const RunKeeping& keeping, Task& task);

  // Nothing if it was given up.
  std::optional<Record> finish();

 private:
  // The evaluations of a run in order, and what follows from them.
  struct Ledger {
    Trace trace;
    BenchmarkRun fields;
    Solutions solutions;  // with several objectives: those that were evaluated
  };

  void take_up_earlier_run();
  bool retraces_earlier_run(std::uint64_t evaluations);
  void continue_from(const Ledger& earlier, std::uint64_t evaluations);
  void choose_seeds(const Ledger& earlier);
  void add_earlier_fronts(BenchmarkRun& fields) const;
  Ledger ledger_of(const Points& variables) const;
  Points variables_in(const Trace& trace) const;
  std::size_t threads() const;
  double seconds() const { return earlier_seconds_ + timer_.seconds(); }

  RunPlan plan_;
  const Problem& problem_;
  RunKeeping keeping_;
  Task& task_;
  EvaluationLog log_;
  Stopwatch timer_;
  double earlier_seconds_ = 0;

  // Of the run with a smaller budget, where this one cannot retrace it.
  Points earlier_variables_;
  Trace past_;
  std::optional<Population> seeds_;
  std::optional<Solutions> earlier_solutions_;
};

}  // namespace memeplex
