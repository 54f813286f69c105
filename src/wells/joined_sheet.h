#pragma once

#include "wells/across_wells.h"
#include "wells/data_settings.h"

namespace memeplex {

// The units, the neutron scale and the labels that the wells of a field share, as they do in a
// study.
struct FieldScales {
  FieldScales(const std::vector<JoinedWell>& wells, std::string unit_of_depths,
              const Options& data);

  std::string depth_unit, matrix;
  std::map<std::string, std::string> units;  // by bare name; the first well to have one sets it
  // By bare name: the labels of a curve of text in all wells, by their folded forms.
  std::map<std::string, std::map<std::string, std::string>> labels;
};

// A well's curves as a study reads them, in one sheet: the raw logs under their usual names, then
// the other curves, then its zones. With a `step`, they are resampled to its multiples.
Sheet joined_sheet(const JoinedWell& well, FieldScales& scales, double step, const Options& data,
                   std::vector<std::string>& notes);

}  // namespace memeplex
