#include "studies/fits/held_out.h"

#include <algorithm>

namespace memeplex {

std::span<const Record> first_repeat(const Results& results, const Series& series) {
  const std::span<const Record> all = results.records(series);
  const std::size_t run = std::ranges::find(all, false, &Record::empty) - all.begin();
  if (run == all.size() || is_selection(series) || is_final(series)) return {};
  const std::span<const Record> rest = all.subspan(run - run % folds_in(series));
  return rest.first(std::min<std::size_t>(rest.size(), folds_in(series)));
}

std::vector<HeldOutWell> held_out_wells(const Results& results, const Series& series) {
  const Manifest& manifest = results.manifest();
  std::map<std::string_view, double> used;
  const std::span<const double> counts = manifest.data[&FitData::row_counts];
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (manifest.text("count_fates")[i] == "used")
      used[manifest.text("count_wells")[i]] += counts[i];
  }
  const std::vector<std::string>& names = manifest.text("wells");
  std::vector<HeldOutWell> wells(names.size());
  for (const Record& fit : first_repeat(results, series)) {
    if (fit.empty()) continue;
    for (std::size_t i = 0; const HeldOutRow& row : fit[&FitRun::predictions])
      wells[row.well()].places.push_back({&fit, i++, row.depth});
  }
  for (std::size_t w = 0; w < wells.size(); ++w) {
    std::vector<HeldOutWell::Place>& places = wells[w].places;
    wells[w].well = w;
    wells[w].series = &series;
    wells[w].is_unseen = !places.empty() && places.front().fit == places.back().fit &&
                         static_cast<double>(places.size()) == used[names[w]];
    std::erase_if(places,
                  [](const HeldOutWell::Place& place) { return !std::isfinite(place.depth); });
    std::ranges::stable_sort(places, {}, &HeldOutWell::Place::depth);
  }
  std::erase_if(wells, [](const HeldOutWell& well) { return well.places.empty(); });
  return wells;
}

std::vector<std::size_t> spread_places(std::size_t count, std::size_t most) {
  std::vector<std::size_t> places(std::min(count, most));
  for (std::size_t i = 0; i < places.size(); ++i)
    places[i] = places.size() == 1 ? 0 : i * (count - 1) / (places.size() - 1);
  return places;
}

}  // namespace memeplex
