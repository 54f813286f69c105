#include "studies/benchmark/logged_evaluation.h"

#include "base/lines.h"
#include "studies/benchmark/record.h"

namespace memeplex {

void EvaluationTable::add(const LoggedEvaluation& row) {
  std::size_t line = 0;
  if (!row.reason.empty()) {
    const std::string first_line(row.reason.substr(0, row.reason.find('\n')));  // with no traceback
    const auto [known, is_new] = reasons_.try_emplace(first_line, reasons_.size() + 1);
    if (is_new) run_.reasons += known->first + '\n';
    line = known->second;
  }
  for (const std::span<const double> part : {row.variables, row.outputs})
    run_.log.insert(run_.log.end(), part.begin(), part.end());
  run_.log.insert(run_.log.end(), {row.violation, static_cast<double>(row.status),
                                   static_cast<double>(line), static_cast<double>(row.repeats)});
  run_.log_seconds.push_back(row.seconds);
}

void each_evaluation(const BenchmarkRun& run, std::size_t dimension,
                     const std::function<void(const LoggedEvaluation&)>& visit) {
  using enum LoggedEvaluation::LastColumn;
  if (run.log_seconds.empty()) return;
  std::vector<std::string_view> reasons(1);
  for (std::string_view rest = run.reasons; !rest.empty();) reasons.push_back(take_line(rest));
  const std::size_t width = run.log.size() / run.log_seconds.size();
  for (std::size_t i = 0; i < run.log_seconds.size(); ++i) {
    const std::span<const double> row = std::span(run.log).subspan(i * width, width);
    const std::span<const double> last = row.last(kLastColumns);
    if (!(last[kStatus] >= 0 && last[kStatus] <= static_cast<int>(LoggedEvaluation::kSkipped) &&
          last[kReason] >= 0 && last[kReason] < static_cast<double>(reasons.size()) &&
          last[kRepeats] >= 0 && last[kRepeats] <= static_cast<double>(i))) {
      fail("/runs/log holds an impossible status, reason or repeat");
    }
    visit({row.first(dimension), row.subspan(dimension, width - dimension - kLastColumns),
           last[kViolation], static_cast<LoggedEvaluation::Status>(last[kStatus]),
           reasons[count_in(last[kReason])], count_in(last[kRepeats]), run.log_seconds[i]});
  }
}

}  // namespace memeplex
