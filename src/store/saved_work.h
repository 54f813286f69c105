#pragma once

#include <functional>
#include <vector>

#include "base/files.h"
#include "store/results_file.h"

namespace memeplex {

// One frame of a journal holds a list of these; its first frame holds the manifest.
struct FinishedRun {
  RunId id;
  Record record;

  void serialize(Archive& archive) { archive(id, record); }
};

// The record of a run that is under way, and the names of its fields.
struct SavedProgress {
  void serialize(Archive& archive) { archive(fields, record); }

  std::vector<std::string> fields;
  Record record;
};

// The run that a file of a work folder belongs to, if any.
std::optional<RunId> run_of_file(const fs::path& file);

using Warn = std::function<void(const std::string&)>;

// Brings what was read to the fields that its study declares, or throws.
using Admit = void (*)(Results&, const FieldFilter&);

struct Reading {
  Admit admit = nullptr;
  FieldFilter needed = nullptr;
};

// OUT.h5.work, which holds what is not yet in OUT.h5.
fs::path work_folder_of(const fs::path& output);

// The files of a folder with an extension, by name; none if there is no such folder.
std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension);

// The ending of the journal of a job with --fresh. Earlier journals and the output do not count.
inline constexpr const char* kFreshJournal = ".fresh.journal";
inline bool is_fresh_start(const fs::path& journal) {
  return journal.string().ends_with(kFreshJournal);
}

// The contents of each journal, then of the output file if it exists. A job may be running.
std::vector<Results> read_saved_work(const fs::path& output, const std::vector<fs::path>& journals,
                                     const Warn& warn, const Reading& reading);

// All that is saved of the study at `output`, finished or not.
Results load_results(const fs::path& output, const Reading& reading = {});

}  // namespace memeplex
