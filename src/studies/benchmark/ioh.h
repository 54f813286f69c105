#pragma once

#include "render/output_files.h"
#include "studies/report.h"

namespace memeplex {

// In IOHprofiler's layout, for IOHanalyzer.
IohExport ioh_export(const Report& report);

}  // namespace memeplex
