#pragma once

#include <map>
#include <optional>
#include <set>

#include "problems/problem.h"
#include "runtime/task.h"

namespace memeplex {

// Tells a point that fails by itself from an objective that has stopped working, as for want of a
// licence, by trying again a point that worked. A failure is in doubt until then, and nothing that
// follows from it may be saved. In an outage it gives up the job.
//
// It looks into the first failure of each kind at once, and into later ones only when they come in
// a row. Its trials are no part of the run, and take nothing from the budget.
class OutageWatch final : public Objective {
 public:
  OutageWatch(Objective& objective, const Problem& problem)
      : objective_(objective), problem_(problem) {}

  void begin(Task& task);
  void evaluate(const Batch& points, Evaluations values) override;
  // The two halves of that, for evaluations that were made elsewhere. If a second try of a failed
  // point works, it gives `result` that, and otherwise `reason` its message.
  void note_success(std::span<const double> point);
  void note_failure(std::span<const double> point, std::string& reason, double seconds,
                    Evaluations result);
  void note_working(std::span<const double> point);

  bool in_doubt() const { return !doubted_.empty(); }
  // Ends the doubt one way or the other, unless no point is known to work.
  void settle();

 private:
  struct Tally {
    std::string message;
    std::uint64_t count = 0;
  };

  bool works(std::span<const double> point, Evaluations result);
  bool works(std::span<const double> point);
  bool works_at_second_try(std::span<const double> point, std::string& reason, Evaluations result);
  void look_into(std::span<const double> point, std::string& reason, Evaluations result);
  bool knows_working_point();
  bool still_works(int tries);
  void acquit();
  void give_up(const std::string& why);

  Objective& objective_;
  const Problem& problem_;
  Task* task_ = nullptr;
  std::string message_;  // of the last failure
  std::vector<std::string> reasons_;
  std::vector<double> working_;
  std::set<std::string> own_kinds_;              // of failure, that were shown to be a point's own
  std::vector<double> doubted_;                  // the first point of the failures in doubt
  std::map<std::string, Tally> first_failures_;  // by kind, before any point worked
  bool doubted_before_any_worked_ = false;
  std::uint64_t in_a_row_ = 0;
  double seconds_unproven_ = 0;  // spent while no point has worked
};

}  // namespace memeplex
