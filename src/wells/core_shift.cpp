#include "wells/core_shift.h"

#include <algorithm>
#include <cmath>

#include "simd/elementary.h"
#include "stats/quantiles.h"

namespace memeplex {
namespace {

constexpr double kFarthestMetres = 4;
constexpr std::size_t kLeastPlugs = 8;
// Likelihood ratios, as chi-squares. Chance seldom reaches the first among all shifts of all logs.
constexpr double kEvidenceOfMatch = 22;
constexpr double kEvidenceOfShift = 14;
constexpr double kEvidenceOverRival = 4;
// A few plugs at the edges of beds can favour the next sample of a core that is right.
constexpr double kEvidenceOfOneStep = 50;

struct ShiftTrial {
  // The share of the plugs' variance that the log leaves.
  double unexplained() const { return std::max(1 - correlation * correlation, 1e-12); }

  double correlation = 0;
  double plugs = 0;
  double independent = 0;  // fewer, where neighbouring plugs miss the line alike
};

ShiftTrial correlate(const std::vector<Plug>& plugs,
                     const std::vector<std::optional<LogPosition>>& positions,
                     const std::vector<double>& log) {
  std::vector<std::pair<double, double>> pairs;
  double mean_x = 0, mean_y = 0;
  for (std::size_t i = 0; i < plugs.size(); ++i) {
    const double x = positions[i] ? positions[i]->value_in(log) : NAN;
    if (std::isnan(x)) continue;
    pairs.emplace_back(x, plugs[i].value);
    mean_x += x;
    mean_y += plugs[i].value;
  }
  if (pairs.size() < kLeastPlugs) return {};
  const auto count = static_cast<double>(pairs.size());
  double xx = 0, xy = 0, yy = 0;
  for (auto& [x, y] : pairs) {
    x -= mean_x / count;
    y -= mean_y / count;
    xx += x * x;
    xy += x * y;
    yy += y * y;
  }
  if (!(xx * count > 1e-20 * mean_x * mean_x && yy * count > 1e-20 * mean_y * mean_y)) return {};
  double squares = 0, products = 0, last = 0;
  for (const auto& [x, y] : pairs) {
    const double residual = y - x * xy / xx;
    squares += residual * residual;
    products += residual * last;
    last = residual;
  }
  const double serial = squares > 0 ? std::max(0.0, products / squares) : 0;
  return {xy / std::sqrt(xx * yy), count, (count - 2) * (1 - serial) / (1 + serial)};
}

// In steps, by the parabola through a trial and its two neighbours.
double offset_of_peak(const ShiftTrial* best) {
  const double above = best[-1].unexplained() - best->unexplained();
  const double below = best[1].unexplained() - best->unexplained();
  if (!(above > 0 && below > 0)) return 0;
  // Rounded, so that a core that is off by whole steps comes to lie on its samples.
  return std::round(2 * (above - below) / (above + below)) / 4;
}

// What the best other peak leaves unexplained, of those over `apart` trials from this one.
double next_best_peak(const std::vector<ShiftTrial>& trials, int best, double apart) {
  double least = 1;
  for (int k = 1; k + 1 < std::ssize(trials); ++k) {
    const double own = trials[k].unexplained();
    if (std::abs(k - best) > apart && trials[k].plugs >= 0.7 * trials[best].plugs &&
        own <= std::min(trials[k - 1].unexplained(), trials[k + 1].unexplained()))
      least = std::min(least, own);
  }
  return least;
}

// A few very permeable plugs must not decide alone.
void straighten(std::vector<Plug>& plugs) {
  std::vector<double> positive;
  for (const Plug& plug : plugs) {
    if (plug.value < 0) return;
    if (plug.value > 1e-300) positive.push_back(plug.value);
  }
  const Quantiles quantiles(std::move(positive));
  const double middle = quantiles.at(0.5);
  if (!(quantiles.at(0.95) > 3 * middle || quantiles.at(0.05) < middle / 30)) return;
  for (Plug& plug : plugs) plug.value = portable_log(std::max(plug.value, quantiles.at(0)));
}

}  // namespace

std::vector<std::size_t> cores_by_gaps(std::span<const double> depths, double metre) {
  constexpr std::size_t kLeastToStandAlone = 15;
  const double gap = std::max(3 * metre, 5 * usual_step_of(depths));
  std::vector<std::size_t> cores(depths.size());
  for (std::size_t i = 1, first = 0; i < depths.size(); ++i) {
    const bool parts = depths[i] - depths[i - 1] > gap && i - first >= kLeastToStandAlone &&
                       depths.size() - i >= kLeastToStandAlone;
    if (parts) first = i;
    cores[i] = cores[i - 1] + (parts ? 1 : 0);
  }
  return cores;
}

CoreMatch match_core(std::vector<Plug> plugs, std::span<const double> depths,
                     const std::vector<GuideLog>& logs, double metre) {
  if (plugs.size() < kLeastPlugs) return {};
  const double log_step = usual_step_of(depths);
  if (log_step == 0 || logs.empty()) return {CoreMatch::kFollowsNoLog};
  straighten(plugs);
  // By whole steps, since halfway between two samples a log is smoother, and so fits better.
  const double step = log_step * std::ceil(0.01 * metre / log_step);
  const auto reach = static_cast<int>(std::ceil(kFarthestMetres * metre / step));
  const DepthMatcher matcher(depths, log_step / 2);
  std::vector<std::vector<ShiftTrial>> trials(logs.size());
  std::vector<std::optional<LogPosition>> positions(plugs.size());
  double most_plugs = 0;
  for (int k = -reach; k <= reach; ++k) {
    for (std::size_t i = 0; i < plugs.size(); ++i)
      positions[i] = matcher.locate(plugs[i].depth + k * step);
    for (std::size_t l = 0; l < logs.size(); ++l)
      most_plugs = std::max(
          most_plugs, trials[l].emplace_back(correlate(plugs, positions, logs[l].values)).plugs);
  }

  ShiftTrial best;
  std::size_t log = 0;
  int steps = 0;
  double unmoved = 1;
  for (std::size_t l = 0; l < logs.size(); ++l) {
    unmoved = std::min(unmoved, trials[l][reach].unexplained());
    for (int k = -reach; k <= reach; ++k) {
      const ShiftTrial& trial = trials[l][k + reach];
      if (trial.plugs >= 0.7 * most_plugs && trial.unexplained() < best.unexplained())
        std::tie(best, log, steps) = std::tuple(trial, l, k);
    }
  }
  const auto evidence = [&](double otherwise) {
    return best.independent * portable_log(otherwise / best.unexplained());
  };
  // At the end of the search, a better shift lies further on.
  if (evidence(1) < kEvidenceOfMatch || std::abs(steps) == reach) return {CoreMatch::kFollowsNoLog};
  const double shift = step * (steps + offset_of_peak(&trials[log][steps + reach]));
  const double needed = std::abs(shift) < 1.3 * step ? kEvidenceOfOneStep : kEvidenceOfShift;
  const bool moves = evidence(unmoved) >= needed && std::abs(shift) > 0.9 * step;
  if (moves &&
      evidence(next_best_peak(trials[log], steps + reach, metre / step)) < kEvidenceOverRival)
    return {CoreMatch::kAmbiguous};
  return {moves ? CoreMatch::kMoved : CoreMatch::kInPlace, moves ? shift : 0, logs[log].name,
          trials[log][reach].correlation, best.correlation};
}

}  // namespace memeplex
