#pragma once

#include <condition_variable>
#include <mutex>
#include <unordered_map>

#include "base/clock.h"
#include "store/saved_evaluation.h"
#include "studies/benchmark/outage_watch.h"

namespace memeplex {

// Has a free rank evaluate a whole batch.
class OnAnyRank final : public Objective {
 public:
  explicit OnAnyRank(Task& task) : task_(task) {}
  void evaluate(const Batch& points, Evaluations values) override;

 private:
  Task& task_;
};

// Every evaluation of one run of a costly objective. It has the job's ranks make those that it does
// not know, and saves each as it comes. So a point is paid for once, unless the objective is noisy,
// and a run is resumed by making it again from its start. The threads of a run share one.
class EvaluationLog final : public Objective {
 public:
  // The variables' values of each evaluation that the run has asked for, in no fixed order.
  using Observer = std::function<void(const Points& asked)>;

  EvaluationLog(const Problem& problem, Task& task, double budget);
  ~EvaluationLog() override;

  // What was paid for earlier.
  void add(SavedEvaluation evaluation);
  // Of a point's evaluations, the one with that number from 0; null if there is none.
  const SavedEvaluation* find(std::uint64_t key, std::size_t number) const;
  // Called now and then while the run goes on, with the log locked.
  void observe_with(Observer observer) { observer_ = std::move(observer); }
  void note_working(std::span<const double> variables);

  void evaluate(const Batch& points, Evaluations values) override;

  bool is_interrupted();
  // Saves what is left. False if the run was cut short, as by an outage.
  bool close();

 private:
  struct Known {
    std::vector<SavedEvaluation> evaluations;
    std::size_t used = 0;
    bool under_way = false;
  };

  bool recall(const Batch& points, std::size_t i, Evaluations values);
  std::vector<std::size_t> pay_for(const Batch& points, const std::vector<std::size_t>& wanted,
                                   Evaluations values);
  void keep(std::span<const double> point, SavedEvaluation evaluation, Evaluations result);
  void review(const Batch& point, SavedEvaluation evaluation, Evaluations result);
  void note_asked(std::span<const double> point);
  void flush(bool at_end);

  const Problem& problem_;
  Task& task_;
  double budget_;
  OnAnyRank trials_;
  OutageWatch watch_;
  Observer observer_;

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::unordered_map<std::uint64_t, Known> known_;
  Points asked_;
  std::size_t observed_ = 0;
  Bytes unsaved_, doubted_;
  double seconds_per_point_ = HUGE_VAL;
  Stopwatch since_saved_, since_observed_;
  double observing_seconds_ = 0;
};

// The other end of a log's requests.
Bytes answer_request(Objective& objective, const Problem& problem, const Bytes& request);

}  // namespace memeplex
