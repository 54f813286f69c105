#include "studies/benchmark/centre_bias.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "base/yaml.h"
#include "simd/elementary.h"
#include "stats/summary.h"
#include "studies/benchmark/series_rows.h"

namespace memeplex {
namespace {

constexpr double kErrorFloor = 1e-8;
constexpr double kBiasedRatio = 10;

struct ShiftEffect {
  double ratio() const { return shifted / plain; }

  const Series* series;  // the shifted one
  double plain, shifted;
  bool alternates;
};

double floored_mean_error(const Results& results, const Series& series) {
  std::vector<double> errors = errors_of(results, {&series});
  for (double& error : errors) error = std::max(error, kErrorFloor);
  return summarize(errors).mean;
}

// For each shifted series that has a plain twin, if both have begun.
std::vector<ShiftEffect> shift_effects(const Results& results) {
  using Twins = std::tuple<std::string, std::string, std::uint64_t>;
  std::map<Twins, const Series*> plain;
  std::vector<std::pair<Twins, const Series*>> shifted;
  std::map<ProblemName, Setting> settings;  // of the first series of each, since parsing is slow
  for (const Series& series : results.manifest().series) {
    if (in_suite(series) || results.finished_runs(series) == 0) continue;
    const auto [own, is_new] = settings.try_emplace(problem_name(series));
    if (is_new) own->second = parse_yaml(series.settings, series.name);
    const Setting* problem = own->second.find("problem");
    const Setting* shift = problem != nullptr ? problem->find("shift") : nullptr;
    if (shift == nullptr || problem->find("name") == nullptr) continue;
    const Twins twins(series.labels[kAlgorithmLabel], problem->find("name")->text,
                      series.facts[&BenchmarkSeries::dimension]);
    if (shift->text == "false") {
      plain.emplace(twins, &series);
    } else {
      shifted.emplace_back(twins, &series);
    }
  }
  std::vector<ShiftEffect> effects;
  for (const auto& [twins, series] : shifted) {
    if (!plain.contains(twins)) continue;
    effects.push_back({series, floored_mean_error(results, *plain.at(twins)),
                       floored_mean_error(results, *series),
                       series->facts[&BenchmarkSeries::shift] < 0});
  }
  return effects;
}

}  // namespace

Table shifts_table(const Results& results) {
  return {columns_with({"plain", "shifted", "ratio"}),
          [effects = shift_effects(results)](const Table::Sink& sink) {
            for (const ShiftEffect& effect : effects)
              sink(row_with(*effect.series, {effect.plain, effect.shifted, effect.ratio()}));
          }};
}

Table bias_table(const Results& results) {
  struct Ratios {
    double mean() const {
      return count == 0 ? NAN : portable_exp(logs / static_cast<double>(count));
    }

    std::uint64_t count = 0;
    double logs = 0;
  };
  struct Tally {
    const Series* series;
    Ratios even = {}, alternating = {};
  };
  std::vector<Tally> tallies;
  std::map<std::pair<std::string, std::uint64_t>, std::size_t> places;
  bool alternates = false;
  for (const ShiftEffect& effect : shift_effects(results)) {
    const Series& series = *effect.series;
    const auto [place, is_new] = places.try_emplace(
        {series.labels[kAlgorithmLabel], series.facts[&BenchmarkSeries::dimension]},
        tallies.size());
    if (is_new) tallies.push_back({&series});
    Tally& tally = tallies[place->second];
    Ratios& ratios = effect.alternates ? tally.alternating : tally.even;
    ++ratios.count;
    ratios.logs += portable_log(effect.shifted) - portable_log(effect.plain);
    alternates = alternates || effect.alternates;
  }
  Table table{{"algorithm", "dimension", "functions", "ratio", "biased"},
              [tallies, alternates](const Table::Sink& sink) {
                for (const auto& [series, even, alternating] : tallies) {
                  Row row = {
                      series->labels[kAlgorithmLabel], series->facts[&BenchmarkSeries::dimension],
                      std::max(even.count, alternating.count), even.mean(),
                      std::fmax(even.mean(), alternating.mean()) > kBiasedRatio ? "yes" : "no"};
                  if (alternates) row.insert(row.end() - 1, alternating.mean());
                  sink(row);
                }
              }};
  if (alternates) table.columns.insert(table.columns.end() - 1, "alternating_ratio");
  return table;
}

}  // namespace memeplex
