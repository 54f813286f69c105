#include "wells/joined_well.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/files.h"
#include "base/text.h"
#include "wells/well_names.h"

namespace memeplex {
namespace {

std::ptrdiff_t raw_readings(const Well& well) {
  std::ptrdiff_t count = 0;
  for (const Curve& curve : well.sheet->curves) {
    if (well.curves->kind_of(curve) == nullptr) continue;
    count += std::ranges::count_if(
        well.rows, [&](std::uint32_t row) { return !std::isnan(curve.values[row]); });
  }
  return count;
}

}  // namespace

JoinedWell::JoinedWell(std::vector<WellFile> parts, bool first_leads)
    : name(parts[0].well.name), first_leads_(first_leads) {
  for (WellFile& part : parts) part.step = usual_step_of(part.depths);
  if (parts.size() == 1) {
    files = std::move(parts);
    depths = std::move(files[0].depths);
    widest_step = files[0].step;
    return;
  }
  std::vector<std::ptrdiff_t> readings;
  readings.reserve(parts.size());
  for (const WellFile& part : parts) readings.push_back(raw_readings(part.well));
  std::vector<std::size_t> order(parts.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin() + (first_leads ? 1 : 0), order.end(),
                   [&](std::size_t a, std::size_t b) {
                     const auto standing = [&](std::size_t p) {
                       return std::tuple(-readings[p], -std::ssize(parts[p].depths),
                                         parts[p].depths[0], parts[p].well.sheet->hash);
                     };
                     return standing(a) < standing(b);
                   });
  for (const std::size_t p : order) files.push_back(std::move(parts[p]));
  merge_depths(std::ranges::count_if(readings, [](std::ptrdiff_t count) { return count > 0; }));
}

void JoinedWell::merge_depths(std::size_t with_logs) {
  struct Sample {
    double depth, step;
  };
  std::vector<Sample> merged;
  for (std::size_t f = 0; f < files.size(); ++f) {
    const double step = files[f].step;
    const std::size_t earlier = merged.size();
    std::size_t below = 0;
    for (const double depth : files[f].depths) {
      if (std::isnan(depth)) break;
      while (below < earlier && merged[below].depth < depth) ++below;
      const Sample upper = below > 0 ? merged[below - 1] : Sample{-HUGE_VAL, 0};
      const Sample lower = below < earlier ? merged[below] : Sample{HUGE_VAL, 0};
      const double nearest = std::min(depth - upper.depth, lower.depth - depth);
      if (nearest > 1e-6 && lower.depth - upper.depth > 1.5 * std::max(upper.step, lower.step) &&
          nearest > std::min({0.04 * step, 0.04 * widest_step, 0.0051}))
        merged.push_back({depth, step});
    }
    if (f == 0 || (f < with_logs && merged.size() > earlier))
      widest_step = std::max(widest_step, step);
    std::ranges::inplace_merge(merged, merged.begin() + static_cast<std::ptrdiff_t>(earlier), {},
                               &Sample::depth);
  }
  depths.reserve(merged.size());
  for (const Sample& sample : merged) depths.push_back(sample.depth);
}

DepthGrid JoinedWell::grid_of(std::size_t file) const {
  return {files.size() == 1 ? depths : files[file].depths, files[file].step};
}

std::vector<LogRun> JoinedWell::runs(const Variable& variable) const {
  struct Candidate {
    Well::Match match;
    std::size_t file;
  };
  std::vector<Candidate> candidates;
  for (std::size_t f = 0; f < files.size(); ++f) {
    for (const Well::Match& match : files[f].well.find_all(variable))
      candidates.push_back({match, f});
  }
  std::ranges::stable_sort(candidates, {}, [&](const Candidate& one) {
    return std::tuple(one.match.is_empty, first_leads_ && one.file > 0, one.match.rank);
  });
  std::vector<LogRun> found;
  for (const Candidate& one : candidates) {
    if (!found.empty() &&
        (one.match.is_empty || (variable.is_one_run && one.match.rank != candidates[0].match.rank)))
      continue;
    found.push_back({one.file, one.match.curve});
  }
  return found;
}

const Curve* JoinedWell::find(const Variable& variable) const {
  const std::vector<LogRun> found = runs(variable);
  return found.empty() ? nullptr : found[0].curve;
}

std::vector<double> JoinedWell::at_rows(std::size_t file, std::vector<double> values,
                                        CurveNature nature) const {
  if (files.size() == 1) return values;
  return resample(values, grid_of(file), grid(), nature);
}

void note_joining(const JoinedWell& well, std::vector<std::string>& notes) {
  if (well.files.size() == 1) return;
  std::vector<std::string> names;
  for (const WellFile& file : well.files)
    names.push_back(fs::path(file.well.sheet->file).filename());
  notes.push_back(fmt::format("{}: is joined from {}, on the depths of the first", well.name,
                              join(names, "and")));
}

WellIndex::WellIndex(const std::vector<JoinedWell>& wells) : wells_(wells) {
  for (std::size_t w = 0; w < wells.size(); ++w) {
    for (const WellFile& file : wells[w].files) {
      for (const std::string& text : file.well.all_names()) {
        const WellName name(text);
        by_key_.emplace(name.key, std::pair(name.country, w));
      }
    }
  }
}

std::vector<std::size_t> WellIndex::find(std::string_view name) const {
  const WellName wanted(name);
  std::vector<std::size_t> found;
  const auto [first, end] = by_key_.equal_range(wanted.key);
  for (auto at = first; at != end; ++at) {
    const auto& [country, well] = at->second;
    if (!country.empty() && !wanted.country.empty() && country != wanted.country) continue;
    if (found.empty() || found.back() != well) found.push_back(well);
  }
  const auto is_one_well = [&] {
    return std::ranges::all_of(
        found, [&](std::size_t w) { return wells_[w].name == wells_[found[0]].name; });
  };
  if (!is_one_well())
    std::erase_if(found, [&](std::size_t w) { return !wanted.matches(WellName(wells_[w].name)); });
  return is_one_well() ? found : std::vector<std::size_t>();
}

}  // namespace memeplex
