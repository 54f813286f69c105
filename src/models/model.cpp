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

std::vector<Window> read_windows(const ModelSetup& setup) {
  const Options& model = setup.options;
  const Dataset& dataset = setup.dataset;
  constexpr std::size_t kMostWindows = 8;
  const auto read_steps = [&](const char* name) {
    std::vector<std::size_t> steps;
    if (!model.has(name)) return steps;
    for (const Setting& item : model[name].as_list()) steps.push_back(item.as_whole(0, 1'000'000));
    if (steps.size() > kMostWindows)
      model[name].refuse("has more than the limit of {}", counted(kMostWindows, "window"));
    setup.resolved.put(
        name, list_of(steps, [](std::size_t count) { return Setting::of(std::to_string(count)); }));
    std::erase(steps, 0);
    if (!steps.empty() && dataset.well_logs.usual_step() == 0)
      model[name].refuse("needs the depth of each row; name its column with data.depth");
    return steps;
  };
  std::vector<Window> windows = dataset.well_logs.windows(read_steps("context"));
  for (const std::size_t steps : read_steps("contrast"))
    windows.push_back(dataset.well_logs.contrast(steps));
  return windows;
}

Samples samples_of(const Dataset& dataset, const RowList& rows,
                   const std::vector<std::size_t>& variables) {
  Samples samples{.y = pick_rows(dataset.target, rows)};
  for (const std::size_t variable : variables)
    samples.x.push_back(pick_rows(dataset.columns[variable], rows));
  return samples;
}

}  // namespace memeplex
