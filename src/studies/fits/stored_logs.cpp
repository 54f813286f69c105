#include "studies/fits/stored_logs.h"

#include <algorithm>
#include <numbers>

#include "simd/elementary.h"
#include "studies/fits/depth_bins.h"
#include "studies/fits/held_out.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostStoredTops = 500;

// `log_of(variable)` is at these depths, or empty.
template <class LogOf>
void store_well(FitData& data, std::size_t well, std::span<const double> depths, double widest_step,
                LogOf log_of) {
  const DepthBins bins(depths, widest_step);
  data.drawn_wells.push_back(
      {static_cast<double>(well), static_cast<double>(bins.depths().size())});
  data.drawn_logs.insert(data.drawn_logs.end(), bins.depths().begin(), bins.depths().end());
  for (const std::uint64_t variable : data.drawn_variables) {
    std::vector<double> values = bins.extremes(log_of(variable - 1));
    values.resize(bins.depths().size(), NAN);
    data.drawn_logs.insert(data.drawn_logs.end(), values.begin(), values.end());
  }
}

// The logs from a little above the well's first row to a little below its last.
void store_interval(FitData& data, const Dataset& dataset, const WellLogs::Interval& logs,
                    TextList& top_names) {
  const std::size_t well = dataset.well[logs.rows[0]];
  const double top = dataset.depth[logs.rows.front()];
  const double base = dataset.depth[logs.rows.back()];
  const double margin = std::max(0.03 * (base - top), 10 * logs.step);
  const auto count_above = [&](double depth) {
    return std::ranges::partition_point(logs.depths, [&](double own) { return own <= depth; }) -
           logs.depths.begin();
  };
  const std::size_t first = count_above(top - margin);
  const std::size_t rows = std::max<std::size_t>(first, count_above(base + margin)) - first;
  store_well(data, well, std::span(logs.depths).subspan(first, rows), logs.widest_step,
             [&](std::size_t v) {
               return logs.logs[v].empty() ? std::span<const double>()
                                           : std::span(logs.logs[v]).subspan(first, rows);
             });
  for (std::size_t count = 0; const Zone& zone : dataset.zones.at(well)) {
    if (zone.base < top - margin || zone.top > base + margin || ++count > kMostStoredTops) continue;
    data.drawn_tops.push_back({static_cast<double>(well), zone.top, zone.base});
    top_names.texts.push_back(zone.name);
  }
}

}  // namespace

double in_own_unit(const Variable& variable, double value) {
  return variable.logarithmic && !std::isnan(value) ? portable_exp(value * std::numbers::ln10)
                                                    : value;
}

TextList store_logs(const Dataset& dataset, FitData& data) {
  TextList top_names{"tops"};
  // A decision table is no log.
  if (!dataset.has_depths() && !dataset.target_variable.labels.empty()) return top_names;
  data.drawn_variables = counted_from_1(drawn_variables(dataset.variables));
  for (const std::size_t well : spread_places(dataset.wells.size(), kMostReportedWells)) {
    const auto [begin, end] = std::equal_range(dataset.well.begin(), dataset.well.end(), well);
    const std::size_t first = begin - dataset.well.begin();
    const std::size_t rows = end - begin;
    const auto logs = std::ranges::find_if(dataset.well_logs.wells, [&](const auto& interval) {
      return interval.rows.size() == rows && interval.rows[0] == first;
    });
    const std::span<const double> depths = std::span(dataset.depth).subspan(first, rows);
    if (logs != dataset.well_logs.wells.end()) {
      store_interval(data, dataset, *logs, top_names);
    } else if (std::ranges::is_sorted(depths)) {
      store_well(data, well, depths, 0,
                 [&](std::size_t v) { return std::span(dataset.columns[v]).subspan(first, rows); });
    }
  }
  return top_names;
}

bool has_stored_logs(const Manifest& manifest, std::size_t well) {
  return std::ranges::count(manifest.data[&FitData::drawn_wells], static_cast<double>(well),
                            &FitData::DrawnWell::well) > 0;
}

WellPicture stored_picture(const Manifest& manifest, std::size_t well) {
  WellPicture picture{.well = manifest.text("wells").at(well),
                      .depth_unit = manifest.text("depth_unit").at(0)};
  const std::vector<Variable> variables = stored_variables(manifest);
  const std::vector<std::size_t> drawn = places_in(manifest.data[&FitData::drawn_variables]);
  std::span<const double> numbers = manifest.data[&FitData::drawn_logs];
  for (const FitData::DrawnWell& stored : manifest.data[&FitData::drawn_wells]) {
    const std::size_t rows = count_in(stored.rows);
    const auto column = [&](std::size_t c) {
      const std::span<const double> part = numbers.subspan(c * rows, rows);
      return std::vector<double>(part.begin(), part.end());
    };
    for (std::size_t k = 0; count_in(stored.well) == well && k < drawn.size(); ++k) {
      InputPicture& input = picture.inputs.emplace_back(
          InputPicture{variables[drawn[k]], {column(0), column(k + 1)}});
      for (double& value : input.trace.values) value = in_own_unit(input.variable, value);
    }
    numbers = numbers.subspan(rows * (1 + drawn.size()));
  }
  for (std::size_t i = 0; const FitData::DrawnTop& top : manifest.data[&FitData::drawn_tops]) {
    const std::string& name = manifest.text("tops").at(i++);
    if (count_in(top.well) == well) picture.zones.push_back({name, top.depth, top.base});
  }
  return picture;
}

}  // namespace memeplex
