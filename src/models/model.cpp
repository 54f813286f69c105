#include "models/model.h"
#include "base/entries.h"

namespace memeplex {

std::vector<Option> window_options() {
  const char* range = "a number of samples, or a list";
  return {Option::structured("context", Option::kAbsent, range,
                             "adds each input's mean over this many samples above, and below"),
          Option::structured("contrast", Option::kAbsent, range,
                             "adds each input less its mean over this many samples each way")};
}

std::vector<std::size_t> read_steps(const ModelSetup& setup, const char* option) {
  constexpr std::size_t kMostWindows = 8;
  std::vector<std::size_t> steps;
  if (!setup.options.has(option)) return steps;
  const Setting& given = setup.options[option];
  for (const Setting& item : given.as_list()) steps.push_back(item.as_whole(0, 1'000'000));
  if (steps.size() > kMostWindows)
    given.refuse("has more than the limit of {}", counted(kMostWindows, "window"));
  setup.resolved.put(
      option, list_of(steps, [](std::size_t count) { return Setting::of(std::to_string(count)); }));
  std::erase(steps, 0);
  if (!steps.empty() && setup.dataset.well_logs.usual_step() == 0)
    given.refuse("needs the depth of each row; name its column with data.depth");
  return steps;
}

std::vector<Window> read_windows(const ModelSetup& setup) {
  const WellLogs& logs = setup.dataset.well_logs;
  std::vector<Window> windows = logs.windows(read_steps(setup, "context"));
  for (const std::size_t steps : read_steps(setup, "contrast"))
    windows.push_back(logs.contrast(steps));
  return windows;
}

WholeLogs::WholeLogs(const Dataset& dataset) : dataset_(dataset) {
  if (dataset.has_depths()) return;
  numbered_ = {dataset.rows(), std::vector<WellLogs::Interval>(dataset.wells.size()),
               dataset.well_logs.classes};
  for (std::uint32_t row = 0; row < dataset.rows(); ++row) {
    WellLogs::Interval& well = numbered_.wells[dataset.well[row]];
    well.positions.push_back({well.rows.size(), 0});
    well.rows.push_back(row);
    // A well may come in several files, each of which counts its own rows.
    const double step = well.depths.empty() ? 0 : dataset.depth[row] - dataset.depth[row - 1];
    well.depths.push_back(well.depths.empty() ? 0 : well.depths.back() + (step > 0 ? step : 1e4));
  }
  for (WellLogs::Interval& well : numbered_.wells) {
    well.step = 1;
    for (const std::vector<double>& column : dataset.columns)
      well.logs.push_back(pick_rows(column, well.rows));
  }
}

Samples samples_of(const Dataset& dataset, const RowList& rows,
                   const std::vector<std::size_t>& variables) {
  Samples samples{.y = pick_rows(dataset.target, rows)};
  for (const std::size_t variable : variables)
    samples.x.push_back(pick_rows(dataset.columns[variable], rows));
  return samples;
}

}  // namespace memeplex
