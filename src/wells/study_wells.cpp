#include "wells/study_wells.h"

#include <map>

#include "base/text.h"
#include "wells/field_files.h"

namespace memeplex {
namespace {

Sheets without_copies(const Sheets& sheets, std::vector<std::string>& notes) {
  Sheets kept;
  std::map<std::uint64_t, const Sheet*> firsts;
  for (const auto& sheet : sheets) {
    const Sheet* first = firsts.emplace(sheet->hash, sheet.get()).first->second;
    if (first != sheet.get()) {
      notes.push_back(
          fmt::format("{}: is a copy of {}, and is read once", sheet->file, first->file));
      continue;
    }
    notes.insert(notes.end(), sheet->notes.begin(), sheet->notes.end());
    kept.push_back(sheet);
  }
  return kept;
}

void give_zones(const Tops& tops, std::vector<JoinedWell>& wells, Dataset& dataset) {
  dataset.notes.insert(dataset.notes.end(), tops.notes.begin(), tops.notes.end());
  bool any = false;
  for (JoinedWell& well : wells) {
    if (!well.has_depths())
      fail("{}: has no depths to match tops to; name their column with data.depth",
           well.lead().sheet->file);
    well.zones = tops.zones_of(well, dataset.depth_unit, wells.size() == 1);
    any = any || !well.zones.zones().empty();
    if (well.zones.zones().empty()) dataset.notes.push_back(well.name + ": has no tops");
  }
  if (!any)
    fail(
        "{}: has tops of none of the wells, such as {}; name the column of their names or UWIs "
        "with tops.well",
        tops.tables[0]->file, wells[0].name);
}

}  // namespace

std::vector<JoinedWell> join_wells(const DataSettings& settings, const CurveReader& reader,
                                   Dataset& dataset) {
  FieldFiles field(
      without_copies(settings.sheets, dataset.notes), [&](const Sheet&) { return settings.hints; },
      dataset.notes, reader.refusals);
  if (field.wells.empty()) reader.refusals.raise();
  Variable depth{"depth", {}, Variable::kDepth};
  std::vector<WellFile> files = reader.with_depths(std::move(field.parts), depth);
  dataset.depth_unit = depth.unit;
  dataset.revised = dataset.revised || depth.revised;
  std::vector<JoinedWell> wells;
  for (const std::vector<std::size_t>& parts : field.wells) {
    std::vector<WellFile> own;
    for (const std::size_t p : parts) {
      dataset.revised = dataset.revised || files[p].well.revised || parts.size() > 1;
      own.push_back(std::move(files[p]));
    }
    note_joining(wells.emplace_back(std::move(own)), dataset.notes);
  }
  if (settings.tops) give_zones(*settings.tops, wells, dataset);
  return wells;
}

}  // namespace memeplex
