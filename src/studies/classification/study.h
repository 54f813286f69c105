#pragma once

#include "base/options.h"
#include "runtime/study.h"

namespace memeplex {

std::unique_ptr<Study> make_classification(const Options& options, const fs::path& folder);

}  // namespace memeplex
