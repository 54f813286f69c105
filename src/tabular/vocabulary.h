#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace memeplex {

// A raw log, under the names that logging companies give it. Interpreted and core curves are not
// here: as inputs they would leak the target.
struct LogKind {
  enum Nature { kPlain, kResistivity, kNeutron, kDensity, kSonic };

  std::vector<std::string> names;  // the usual one first
  Nature nature = kPlain;
};

const std::vector<LogKind>& log_kinds();
// By its mnemonic alone; see also `log_kind_of`.
const LogKind* find_log_kind(std::string_view name);

// "CorePerm (air)" has the words core, perm and air.
std::vector<std::string> words_of(std::string_view name);
// `list` has a space on each side of each word.
bool has_word(std::string_view name, std::string_view list);

// The name of a curve or well without letter case, spaces, dashes and underscores.
std::string bare_name(std::string_view name);
bool same_curve_name(std::string_view a, std::string_view b);

bool is_depth_name(std::string_view name);
// Any depth, such as a true vertical one.
bool measures_depth(std::string_view name);
bool is_well_name(std::string_view name);
// A rarer heading for the well, or one such as API or Hole that may mean something else.
bool is_other_well_name(std::string_view name);
bool is_time(std::string_view name, std::string_view unit);
bool is_row_number_name(std::string_view name);
bool is_porosity_name(std::string_view name);
// One worked out from a single log for an assumed matrix, such as DPHI.
bool is_apparent_porosity_name(std::string_view name);
bool is_saturation_or_volume_name(std::string_view name);
bool is_permeability_name(std::string_view name);
bool is_core_name(std::string_view name);
// Worked out from the logs or measured on core, or written by `predict`.
bool is_interpreted_name(std::string_view name);
// Whether one of its words is `part`, as POR is of POR_CORRECTED, or one is the logarithm of the
// other.
bool is_named_after(std::string_view name, std::string_view part);
// Such as DeltaPHI, or another figure that is worked out from a quantity and has not its range.
bool is_difference_name(std::string_view name);
bool is_logarithm_name(std::string_view name);

}  // namespace memeplex
