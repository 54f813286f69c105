#include "studies/benchmark/first_points.h"

#include <algorithm>
#include <utility>

#include "problems/posed_objective.h"
#include "studies/benchmark/evaluation_log.h"

namespace memeplex {
namespace {

constexpr double kSlowCallSeconds = 0.002;
// A first call may be slow for loading what the others need, but hardly for this long.
constexpr double kLongestLoadingSeconds = 5;
constexpr std::size_t kLeastSlowCalls = 3;
// A simulator may turn down many points at once, as those near the start.
constexpr std::size_t kMostFirstPoints = 30;

bool is_slow(const SavedEvaluation& one) { return one.seconds >= kSlowCallSeconds; }

bool is_plainly_costly(std::span<const SavedEvaluation> first) {
  if (first.back().seconds > kLongestLoadingSeconds) return true;
  double excess = 0;
  for (const SavedEvaluation& one : first.subspan(1)) {
    if (!one.failed() || is_slow(one)) excess += one.seconds - kSlowCallSeconds;
  }
  return excess >= 0 &&
         std::cmp_greater_equal(std::ranges::count_if(first, is_slow), kLeastSlowCalls);
}

class FirstPoints final : public Objective {
 public:
  struct Enough {};

  FirstPoints(Objective& objective, const Problem& problem)
      : objective_(objective), problem_(problem) {}

  void evaluate(const Batch& points, Evaluations values) override {
    for (std::size_t i = 0; i < points.count; ++i) {
      const Bytes request(reinterpret_cast<const char*>(points[i]), points.point(i).size_bytes());
      const SavedEvaluation& one = tried.emplace_back(
          SavedEvaluation::read_all(answer_request(objective_, problem_, request)).at(0));
      if (is_plainly_costly(tried) || tried.size() == kMostFirstPoints) throw Enough();
      values[i] = one.value;
      std::ranges::copy(one.outputs, values.outputs(i).begin());
    }
  }

  std::vector<SavedEvaluation> tried;

 private:
  Objective& objective_;
  const Problem& problem_;
};

}  // namespace

std::vector<SavedEvaluation> first_evaluations(const RunPlan& plan, const Problem& problem,
                                               Objective& objective) {
  FirstPoints first(objective, problem);
  PosedObjective posed(problem, first);
  try {
    Run(plan, posed).finish();
  } catch (const FirstPoints::Enough&) {
    // What the run would have asked next is of no interest here.
  }
  return std::move(first.tried);
}

bool look_partly_costly(std::span<const SavedEvaluation> first) {
  return std::ranges::count_if(first, is_slow) > 1;
}

bool look_costly(std::span<const SavedEvaluation> first) {
  // If hardly any worked, or the run was very short, those few must do.
  const auto worked_quickly = [](const auto& one) { return !one.failed() && !is_slow(one); };
  return !first.empty() &&
         (is_plainly_costly(first) ||
          (std::ranges::any_of(first, is_slow) && std::ranges::none_of(first, worked_quickly)));
}

}  // namespace memeplex
