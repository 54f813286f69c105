#pragma once

#include "render/output_files.h"
#include "studies/report.h"

namespace memeplex {

// What every page starts with.
inline constexpr std::string_view kPageSignature =
    "<!DOCTYPE html>\n<!-- Written by memeplex report, which may replace it. -->\n";

struct PageParts {
  std::string title;
  std::vector<std::string> warnings;
  const std::vector<Figure>& figures;
  const OutputFiles& pictures;  // NAME.svg of each figure, or none
};

// One file with no script, which fetches nothing.
std::string html_page(const Report& report, const PageParts& parts);

}  // namespace memeplex
