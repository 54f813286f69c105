#pragma once

#include <string>

#include "base/archive.h"

namespace memeplex {

// What a program was built from.
struct Build {
  bool operator==(const Build&) const = default;
  void serialize(Archive& archive) { archive(version, commit); }

  std::string version;
  std::string commit;  // with "-dirty" if the source had been edited; "unknown" outside a checkout
};

Build this_build();

}  // namespace memeplex
