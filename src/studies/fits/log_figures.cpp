#include "studies/fits/log_figures.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "models/range.h"
#include "studies/fits/layouts.h"
#include "studies/fits/stored_logs.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostLogsOnPage = 8;

std::vector<HeldOutWell> wells_of_control(const Report& report) {
  std::map<std::size_t, HeldOutWell> chosen;
  for (const Series& series : report.manifest().series) {
    if (series.labels[kModelLabel] != report.control()) continue;
    for (HeldOutWell& well : held_out_wells(report.results(), series)) {
      HeldOutWell& so_far = chosen[well.well];
      if (so_far.places.empty() || (well.is_unseen && !so_far.is_unseen)) so_far = std::move(well);
    }
  }
  std::vector<HeldOutWell> wells;
  wells.reserve(chosen.size());
  for (auto& entry : chosen) wells.push_back(std::move(entry.second));
  return wells;
}

// Of the rows that the study used; empty if no other well has the curve.
Range range_in_other_wells(const Manifest& manifest, std::size_t well, const std::string& curve) {
  const std::vector<std::string>& names = manifest.text("variables");
  Range range{NAN, NAN};
  for (const FitData::CurveStatistics& other : manifest.data[&FitData::log_statistics]) {
    if (other.well >= 0 && count_in(other.well) != well &&
        names[count_in(other.variable) - 1] == curve)
      range = {std::fmin(range.low, other.least), std::fmax(range.high, other.greatest)};
  }
  return range;
}

void add_flags(TargetPicture& target, const WellPicture& picture, const Manifest& manifest,
               const HeldOutWell& well) {
  std::set<std::string> read;
  for (const std::size_t input : stored_inputs(*well.places[0].fit))
    read.insert(manifest.text("variables").at(input));
  std::vector<DepthCurve> traces;
  for (const InputPicture& input : picture.inputs) {
    if (!read.contains(input.variable.name)) continue;
    traces.push_back(input.trace);
    if (!has_several_wells(manifest)) continue;
    const Range range = range_in_other_wells(manifest, well.well, input.variable.name);
    target.unusual.depths = input.trace.depths;
    target.unusual.values.resize(input.trace.depths.size());
    for (std::size_t i = 0; i < input.trace.values.size(); ++i) {
      if (range.excludes(input.trace.values[i])) target.unusual.values[i] = 1;
    }
  }
  target.unusual_means = "an input is outside the other wells' range";
  target.lacking = lacking_in(traces);
}

}  // namespace

std::vector<HeldOutWell> drawn_wells(const Manifest& manifest, std::vector<HeldOutWell> wells) {
  if (wells.size() <= kMostReportedWells) return wells;
  std::vector<HeldOutWell> drawn;
  std::vector<HeldOutWell> others;
  for (HeldOutWell& well : wells)
    (has_stored_logs(manifest, well.well) ? drawn : others).push_back(std::move(well));
  const std::size_t room = kMostReportedWells - std::min(kMostReportedWells, drawn.size());
  for (const std::size_t place : spread_places(others.size(), room))
    drawn.push_back(std::move(others[place]));
  std::ranges::sort(drawn, {}, &HeldOutWell::well);
  return drawn;
}

void add_composite_logs(std::vector<Figure>& figures, const Report& report,
                        const std::function<ScoredWell(const HeldOutWell&)>& score) {
  const Manifest& manifest = report.manifest();
  std::vector<HeldOutWell> wells = wells_of_control(report);
  const std::size_t held_out = wells.size();
  wells = drawn_wells(manifest, std::move(wells));
  if (wells.empty()) return;
  const bool any_unseen = std::ranges::any_of(wells, &HeldOutWell::is_unseen);
  std::vector<WellPicture> pictures;
  pictures.reserve(wells.size());
  std::vector<std::pair<double, std::size_t>> ranked;
  for (const HeldOutWell& well : wells) {
    ScoredWell scored = score(well);
    if (well.is_unseen == any_unseen)
      ranked.emplace_back(std::isnan(scored.error) ? HUGE_VAL : scored.error, pictures.size());
    WellPicture& picture = pictures.emplace_back(stored_picture(manifest, well.well));
    picture.subtitle = fmt::format(
        "{} predicted by {}, {}: {}", target_name(report), report.control(),
        well.is_unseen
            ? "which had not seen this well"
            : "in held-out rows of " + well.series->labels[kValidationLabel] + " validation",
        scored.score);
    add_flags(scored.target, picture, manifest, well);
    picture.targets.push_back(std::move(scored.target));
  }

  std::vector<Figure> logs = composite_logs(pictures);
  for (std::size_t i = 0; i < logs.size(); ++i) {
    logs[i].place = Figure::kFilesOnly;
    if (!has_stored_logs(manifest, wells[i].well))
      logs[i].caption +=
          " These results do not hold its inputs; memeplex predict --figures draws them.";
  }
  std::ranges::sort(ranked);
  for (const std::size_t place : spread_places(ranked.size(), kMostLogsOnPage - 1))
    logs[ranked[place].second].place = Figure::kOnPage;
  Figure& typical = logs[ranked[ranked.size() / 2].second];
  typical.place = Figure::kOpensPage;
  if (ranked.size() > 2)
    typical.caption +=
        fmt::format(" Of {}, this one has the median error.", counted(ranked.size(), "well"));
  if (wells.size() < held_out)
    typical.caption +=
        fmt::format(" They are an even sample of the {}.", counted(held_out, "held-out well"));
  if (std::ranges::count(logs, Figure::kFilesOnly, &Figure::place) > 0)
    typical.caption +=
        " Some of the others are among the figures below, and --figures draws them all.";
  std::ranges::move(logs, std::back_inserter(figures));
}

}  // namespace memeplex
