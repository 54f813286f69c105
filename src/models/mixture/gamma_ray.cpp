#include "models/mixture/gamma_ray.h"

#include "stats/quantiles.h"
#include "stats/summary.h"
#include "tabular/vocabulary.h"

namespace memeplex {

double trust_in_levels(std::span<const double> log, const WellLogs::Interval& well, double step) {
  constexpr double kTrustedSamples = 200;
  const auto samples = std::ranges::count_if(log, [](double value) { return !std::isnan(value); });
  const double finer = well.step > 0 ? std::min(1.0, well.step / step) : 1;
  return std::min(1.0, static_cast<double>(samples) * finer / kTrustedSamples);
}

GammaRayLevel GammaRayLevel::learn(const Dataset& dataset, const RowList& rows,
                                   const std::vector<std::size_t>& lasting_logs,
                                   const MissingLogs& missing) {
  constexpr std::size_t kSamplesOfWell = 200;
  constexpr std::size_t kLeastWells = 3;
  constexpr double kMostUnexplained = 0.9;  // of its standard deviation
  constexpr double kLeastSpread = 0.15;     // likewise
  const auto gamma = std::ranges::find(lasting_logs, find_log_kind("GR"), [&](std::size_t v) {
    return find_log_kind(dataset.variables[v].name);
  });
  if (gamma == lasting_logs.end() || lasting_logs.size() < 2) return {};
  GammaRayLevel level;
  level.variable_ = *gamma;
  level.witnesses_ = lasting_logs;
  std::erase(level.witnesses_, *gamma);
  level.step_ = dataset.well_logs.usual_step();

  Signs seen;
  std::vector<double> values;
  std::size_t wells = 0;
  for (const WellLogs::Interval& well : dataset.well_logs.wells) {
    RowList samples;
    for (std::size_t i = 0; i < well.rows.size(); ++i) {
      if (std::ranges::binary_search(rows, well.rows[i]))
        samples.push_back(well.positions[i].above);
    }
    if (samples.empty() || well.logs[*gamma].empty()) continue;
    const Signs signs = level.signs_in(well, missing);
    std::erase_if(samples, [&](std::uint32_t i) { return std::isnan(signs.running_excess[i]); });
    wells += samples.empty() ? 0 : 1;
    for (const std::uint32_t i : thinned(samples, kSamplesOfWell)) {
      values.push_back(well.logs[*gamma][i]);
      seen.excess.push_back(signs.excess[i]);
      seen.clean_line.push_back(signs.clean_line[i]);
      seen.running_excess.push_back(signs.running_excess[i]);
    }
  }
  const double deviation = summarize(values).deviation;
  if (wells < kLeastWells || !(summarize(seen.excess).deviation < kMostUnexplained * deviation))
    return {};
  level.usual_clean_line_ = higher_median(seen.clean_line);
  level.usual_excess_ = higher_median(seen.running_excess);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = std::abs(level.agreed_shift(seen.clean_line[i], seen.running_excess[i]));
  // As if they were normal, four fifths of them would lie within 1.28 deviations.
  level.spread_ = std::max(lower_quantile(values, 0.8) / 1.28, kLeastSpread * deviation);
  return level;
}

GammaRayLevel::Signs GammaRayLevel::signs_in(const WellLogs::Interval& well,
                                             const MissingLogs& missing) const {
  const std::vector<double>& gamma = well.logs[variable_];
  Columns logs(well.logs.size());
  std::vector<std::size_t> present(gamma.size());
  for (const std::size_t v : witnesses_) {
    logs[v] = well.logs[v];
    for (std::size_t i = 0; i < logs[v].size(); ++i) present[i] += std::isnan(logs[v][i]) ? 0 : 1;
  }
  missing.fill(logs, gamma.size());
  logs[variable_].resize(gamma.size(), NAN);
  Signs signs{std::move(logs[variable_])};
  for (std::size_t i = 0; i < gamma.size(); ++i)
    signs.excess[i] = 2 * present[i] > witnesses_.size() ? gamma[i] - signs.excess[i] : NAN;
  const double reach = (kCleanLineSteps + 0.5) * step_;
  signs.clean_line = running_levels(gamma, well.sampling(), reach, kCleanShare);
  signs.running_excess = running_levels(signs.excess, well.sampling(), reach, 0.5);
  return signs;
}

// The harmonic mean, which the smaller sign rules.
double GammaRayLevel::agreed_shift(double clean_line, double excess) const {
  const double one = clean_line - usual_clean_line_;
  const double other = excess - usual_excess_;
  return one * other > 0 ? 2 * one * other / (one + other) : 0;
}

// A shift as small as those in training is left, and a much larger one is taken out whole.
std::vector<double> GammaRayLevel::shifts(const WellLogs::Interval& well,
                                          const MissingLogs& missing) const {
  constexpr double kHalfAt = 2.2;  // spreads
  const Signs signs = signs_in(well, missing);
  const double trust = trust_in_levels(signs.excess, well, step_);
  std::vector<double> shifts(signs.excess.size());
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    const double shift = agreed_shift(signs.clean_line[i], signs.running_excess[i]);
    const double size = shift / (kHalfAt * spread_);
    shifts[i] = trust * shift * (1 - 1 / (1 + size * size * size * size));
  }
  return shifts;
}

bool GammaRayLevel::reads_only(const std::vector<std::size_t>& variables) const {
  return std::ranges::all_of(witnesses_,
                             [&](std::size_t v) { return std::ranges::count(variables, v) > 0; });
}

}  // namespace memeplex
