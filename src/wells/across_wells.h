#pragma once

#include "base/setting.h"
#include "wells/joined_well.h"
#include "wells/refusals.h"

namespace memeplex {

using WellPointers = std::vector<const JoinedWell*>;
// A variable's values in each well; nothing where it is absent.
using ByWell = std::vector<std::optional<std::vector<double>>>;
using RunsByWell = std::vector<std::vector<LogRun>>;

// Reads variables in many wells. A well that is refused lacks the variable, and the rest go on.
struct CurveReader {
  // Each is in the variable's unit, or if that is empty in the first that any has, which it sets.
  std::vector<WellFile> with_depths(std::vector<Well> parts, Variable& depth) const;
  RunsByWell runs(const WellPointers& wells, Variable& variable) const;
  ByWell numbers(const WellPointers& wells, Variable& variable) const;

  // The same for a class, a column of text or the zones. It sets the labels if there are none.
  RunsByWell label_runs(const WellPointers& wells, Variable& variable) const;
  ByWell labels(const WellPointers& wells, Variable& variable) const;

  const FileHints& hints;
  std::vector<std::string>& notes;
  Refusals& refusals;
  bool keeps_unit = false;  // even an empty one, as a trained model's inputs do
};

// Refuses a name that no well has. `others` are further names to suggest.
[[noreturn]] void refuse_absent(const Setting& name, const WellPointers& wells,
                                const std::vector<std::string>& others = {});

}  // namespace memeplex
