#include "wells/well_logs.h"

#include <algorithm>
#include <cmath>

#include "stats/quantiles.h"

namespace memeplex {

Sampling WellLogs::Interval::sampling() const {
  return {depths, 2.5 * std::max(step, widest_step)};
}

double WellLogs::usual_step() const {
  std::vector<double> steps;
  steps.reserve(wells.size());
  for (const Interval& well : wells) steps.push_back(well.step);
  return steps.empty() ? 0 : higher_median(std::move(steps));
}

std::vector<Window> WellLogs::windows(const std::vector<std::size_t>& steps) const {
  std::vector<Window> all;
  for (const std::size_t count : steps) {
    const double reach = contrast(count).above;
    all.insert(all.end(), {{reach, 0}, {0, reach}});
  }
  return all;
}

Window WellLogs::contrast(std::size_t steps) const {
  // Half a step more, so that rounded depths do not move a sample in or out.
  const double reach = (static_cast<double>(steps) + 0.5) * usual_step();
  return {reach, reach, true};
}

std::vector<double> WellLogs::means(std::size_t variable, Window window) const {
  std::vector<double> column(rows, NAN);
  for (const Interval& well : wells) {
    const std::vector<double>& log = well.logs[variable];
    if (log.empty()) continue;
    const std::vector<double> along =
        window.is_point() ? std::vector<double>() : running_means(log, well.sampling(), window);
    const bool is_class = window.is_point() && classes.contains(variable);
    for (std::size_t i = 0; i < well.rows.size(); ++i) {
      const LogPosition position = is_class ? well.positions[i].nearest() : well.positions[i];
      column[well.rows[i]] = position.value_in(window.is_point() ? log : along);
    }
  }
  return column;
}

}  // namespace memeplex
