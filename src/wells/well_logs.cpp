#include "wells/well_logs.h"

#include <algorithm>
#include <cmath>

#include "stats/quantiles.h"

namespace memeplex {
namespace {

// A running sum would carry one wild value through the
// whole well, so nothing is ever subtracted: each window is a tail of one block and a head of the
// next.
void write_means(std::span<const double> log, std::span<const double> depths, Window window,
                 double* means) {
  std::vector<double> tails(log.size());
  double head = 0;
  for (std::size_t at = 0, top = 0, middle = 0, end = 0; at < log.size(); ++at) {
    while (end <= at || (end < log.size() && depths[end] - depths[at] < window.below))
      head += log[end++];
    while (top < at && depths[at] - depths[top] >= window.above) ++top;
    if (top >= middle) {
      head = 0;
      for (std::size_t i = middle = end; i-- > top;) tails[i] = head += log[i];
      head = 0;
    }
    means[at] = (tails[top] + head) / static_cast<double>(end - top);
  }
}

// A log's level belongs to its tool and not to a bed, so nulls and gaps do not end this window.
std::vector<double> contrasts_along(const WellLogs::Interval& well, std::span<const double> log,
                                    Window window) {
  std::vector<std::size_t> places;
  std::vector<double> values;
  std::vector<double> depths;
  for (std::size_t i = 0; i < log.size(); ++i) {
    if (std::isnan(log[i] + well.depths[i])) continue;
    places.push_back(i);
    values.push_back(log[i]);
    depths.push_back(well.depths[i]);
  }
  std::vector<double> means(values.size());
  write_means(values, depths, window, means.data());
  std::vector<double> contrasts(log.size(), NAN);
  for (std::size_t k = 0; k < places.size(); ++k) contrasts[places[k]] = values[k] - means[k];
  return contrasts;
}

std::vector<double> means_along(const WellLogs::Interval& well, std::span<const double> log,
                                Window window) {
  if (window.contrast) return contrasts_along(well, log, window);
  const double gap = 2.5 * std::max(well.step, well.widest_step);
  std::vector<double> means(log.size());
  for (std::size_t first = 0, end = 1; first < log.size(); first = end++) {
    while (end < log.size() && !std::isnan(log[end - 1] + log[end]) &&
           well.depths[end] - well.depths[end - 1] <= gap)
      ++end;
    write_means(log.subspan(first, end - first), std::span(well.depths).subspan(first, end - first),
                window, &means[first]);
  }
  return means;
}

}  // namespace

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
        window.is_point() ? std::vector<double>() : means_along(well, log, window);
    const bool is_class = window.is_point() && classes.contains(variable);
    for (std::size_t i = 0; i < well.rows.size(); ++i) {
      const LogPosition position = is_class ? well.positions[i].nearest() : well.positions[i];
      column[well.rows[i]] = position.value_in(window.is_point() ? log : along);
    }
  }
  return column;
}

}  // namespace memeplex
