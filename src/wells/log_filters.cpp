#include "wells/log_filters.h"

#include <algorithm>
#include <cmath>

#include "stats/interpolation.h"
#include "stats/quantiles.h"

namespace memeplex {
namespace {

// Of a longer window, only this many samples are looked at.
constexpr std::size_t kMostWindowSamples = 256;
constexpr double kLevelsPerReach = 8;

using Span = std::span<const double>;

// A running sum would carry one wild value through the whole well, so nothing is ever subtracted:
// each window is a tail of one block and a head of the next.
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

// Each sample is at the middle of its own window, which is found at a few of them.
void write_levels(Span log, Span depths, double reach, double share, double* levels) {
  std::vector<double> places, values, window;
  for (std::size_t at = 0, top = 0, end = 0; at < log.size(); ++at) {
    if (at > 0 && at + 1 < log.size() && depths[at] - places.back() < reach / kLevelsPerReach)
      continue;
    while (end <= at || (end < log.size() && depths[end] - depths[at] < reach)) ++end;
    while (top < at && depths[at] - depths[top] >= reach) ++top;
    if (at > 0 && depths[at] == places.back()) continue;
    window.resize(std::min(end - top, kMostWindowSamples));
    for (std::size_t i = 0; i < window.size(); ++i)
      window[i] = log[top + (2 * i + 1) * (end - top) / (2 * window.size())];
    places.push_back(depths[at]);
    values.push_back(lower_quantile(window, share));
  }
  for (std::size_t at = 0, above = 0; at < log.size(); ++at) {
    while (above + 2 < places.size() && places[above + 1] <= depths[at]) ++above;
    const std::size_t count = std::min<std::size_t>(2, places.size());
    levels[at] = interpolate({&places[above], count}, {&values[above], count}, depths[at]);
  }
}

// Each change passes over all the numbers without a branch, which is quicker than a search.
class SortedWindow {
 public:
  explicit SortedWindow(std::size_t most) : now_(most + 1, -HUGE_VAL), next_(now_) {}

  Span sorted() const { return {&now_[1], size_}; }

  void add(double value) {
    now_[++size_] = HUGE_VAL;
    const double* from = now_.data();
    double* to = next_.data();
    for (std::size_t i = 0; i < size_; ++i) {
      const double before = from[i], own = from[i + 1];
      const double lesser = own < value ? own : value;
      to[i + 1] = before > lesser ? before : lesser;
    }
    now_.swap(next_);
  }

  void remove(double value) {
    --size_;
    double* numbers = &now_[1];
    for (std::size_t i = 0; i < size_; ++i) {
      const double own = numbers[i], after = numbers[i + 1];
      numbers[i] = own < value ? own : after;
    }
  }

 private:
  std::vector<double> now_, next_;  // each begins with a number below all
  std::size_t size_ = 0;
};

void write_medians(Span log, Span depths, double reach, double* medians) {
  const std::size_t most = std::min(log.size(), 2 * kMostWindowSamples + 1);
  SortedWindow window(most);
  for (std::size_t at = 0, top = 0, end = 0; at < log.size(); ++at) {
    for (; end <= at || (end < log.size() && depths[end] - depths[at] < reach); ++end) {
      if (end - top == most) return write_levels(log, depths, reach, 0.5, medians);
      window.add(log[end]);
    }
    for (; top < at && depths[at] - depths[top] >= reach; ++top) window.remove(log[top]);
    medians[at] = median_of_sorted(window.sorted());
  }
}

// Calls `write(log, depths, results)` for each stretch between nulls and gaps.
template <class Write>
std::vector<double> by_stretch(Span log, Sampling sampling, Write write) {
  std::vector<double> results(log.begin(), log.end());
  for (std::size_t first = 0, end = 1; first < log.size(); first = end++) {
    while (end < log.size() && !std::isnan(log[end - 1] + log[end]) &&
           sampling.depths[end] - sampling.depths[end - 1] <= sampling.gap)
      ++end;
    if (end - first > 1)
      write(log.subspan(first, end - first), sampling.depths.subspan(first, end - first),
            &results[first]);
  }
  return results;
}

// Calls it once, for all the samples that have a value and a depth.
template <class Write>
std::vector<double> across_gaps(Span log, Sampling sampling, Write write) {
  std::vector<double> results(log.size(), NAN);
  if (std::ranges::equal(log, sampling.depths,
                         [](double a, double b) { return !std::isnan(a + b); })) {
    write(log, sampling.depths, results.data());
    return results;
  }
  std::vector<std::size_t> places;
  std::vector<double> values, depths;
  for (std::size_t i = 0; i < log.size(); ++i) {
    if (std::isnan(log[i] + sampling.depths[i])) continue;
    places.push_back(i);
    values.push_back(log[i]);
    depths.push_back(sampling.depths[i]);
  }
  std::vector<double> packed(values.size());
  write(values, depths, packed.data());
  for (std::size_t k = 0; k < places.size(); ++k) results[places[k]] = packed[k];
  return results;
}

}  // namespace

std::vector<double> running_means(Span log, Sampling sampling, Window window) {
  const auto write = [&](Span values, Span depths, double* means) {
    write_means(values, depths, window, means);
  };
  if (!window.contrast) return by_stretch(log, sampling, write);
  std::vector<double> contrasts = across_gaps(log, sampling, write);
  for (std::size_t i = 0; i < log.size(); ++i) contrasts[i] = log[i] - contrasts[i];
  return contrasts;
}

std::vector<double> running_medians(Span log, Sampling sampling, double reach) {
  return by_stretch(log, sampling, [&](Span values, Span depths, double* medians) {
    write_medians(values, depths, reach, medians);
  });
}

std::vector<double> running_levels(Span log, Sampling sampling, double reach, double share) {
  return across_gaps(log, sampling, [&](Span values, Span depths, double* levels) {
    write_levels(values, depths, reach, share, levels);
  });
}

// A random walk moves half as far in one step as in four, and noise moves as far.
bool wanders_like_a_log(Span column) {
  constexpr std::size_t kFar = 4;
  constexpr double kLeastSteps = 50;
  constexpr double kMostRatio = 0.75;
  double steps = 0, near = 0, far = 0, rises = 0, falls = 0;
  for (std::size_t i = kFar; i < column.size(); ++i) {
    const double step = column[i] - column[i - 1];
    if (std::isnan(step + column[i - kFar])) continue;
    steps += 1;
    near += std::abs(step);
    far += std::abs(column[i] - column[i - kFar]);
    rises += step > 0 ? 1 : 0;
    falls += step < 0 ? 1 : 0;
  }
  return steps >= kLeastSteps && near < kMostRatio * far && 4 * std::min(rises, falls) > steps;
}

}  // namespace memeplex
