#pragma once

#include <functional>

#include "wells/refusals.h"
#include "wells/wells.h"

namespace memeplex {

using Sheets = std::vector<std::shared_ptr<const Sheet>>;

// Which files hold which well. A well is known by its UWI or API number, and then by its name.
struct FieldFiles {
  FieldFiles(const Sheets& sheets, const std::function<FileHints(const Sheet&)>& hints_for,
             std::vector<std::string>& notes, Refusals& refusals);

  // What each file has of each well, under the name that the whole well goes by.
  std::vector<Well> parts;
  // The parts to join. One that has no depths is alone.
  std::vector<std::vector<std::size_t>> wells;
};

}  // namespace memeplex
