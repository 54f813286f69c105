#pragma once

#include <filesystem>
#include <functional>

#include "store/results.h"

namespace memeplex {

// The bytes of the HDF5 file, laid out as docs/results.md says.
Bytes results_file_image(const Results& results);

// Says which fields of the runs are needed; the others are left empty.
using FieldFilter = std::function<bool(const Manifest&, const Field&)>;

[[noreturn]] void refuse_results_file(const std::filesystem::path& path, std::string_view cause);

// Refuses an output that is anything else than a results file, whole or damaged.
void require_results_or_nothing(const std::filesystem::path& output);

Results read_results_file(const std::filesystem::path& path, const FieldFilter& needed = nullptr);

}  // namespace memeplex
