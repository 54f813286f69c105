#include "store/saved_work.h"

#include <fcntl.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/error.h"
#include "base/text.h"
#include "store/format_1.h"
#include "store/frames.h"
#include "store/results_check.h"

namespace memeplex {
namespace {

void take_journal_frame(const Bytes& frame, std::uint64_t format, std::optional<Results>& results) {
  if (!results) {
    results.emplace(format == 1 ? manifest_in_format_1(frame) : from_bytes<Manifest>(frame));
    return;
  }
  for (FinishedRun& run : from_bytes<std::vector<FinishedRun>>(frame))
    results->put(run.id, std::move(run.record));
}

std::optional<Results> read_journal(const fs::path& path, const Warn& warn) {
  std::optional<File> file;
  try {
    file.emplace(path, O_RDONLY);
  } catch (const Error&) {
    // A job that ends moves its journal into the output, which is read last.
    if (!fs::exists(path)) return std::nullopt;
    throw;
  }
  std::optional<Results> results;
  const bool whole = read_frames(*file, path, [&](const Bytes& frame, std::uint64_t format) {
    try {
      take_journal_frame(frame, format, results);
    } catch (const Error& error) {
      // Its checksum is right, so no kill did this, and it may hold work that another build reads.
      fail("{}: not a journal of this memeplex ({}); move it away to redo its runs", path.string(),
           error.what());
    }
  });
  if (!whole && warn) warn(path.string() + " is cut short or damaged; what it lacks is redone");
  return results;
}

void read_progress(const fs::path& folder, Results& results) {
  for (const fs::path& path : files_in(folder, ".progress")) {
    const std::optional<RunId> id = run_of_file(path);
    if (!id || !results.wants(*id) || results.has(*id)) continue;
    try {
      read_frames(File(path, O_RDONLY), path, [&](const Bytes& frame, std::uint64_t) {
        auto saved = from_bytes<SavedProgress>(frame);
        const std::vector<Field>& fields = results.manifest().run_fields;
        if (saved.fields != names_of(fields)) return;
        const std::vector<bool> all;
        const RecordCheck counts_and_lengths("runs", fields, all, saved.record);
        results.put_progress(*id, std::move(saved.record));
      });
    } catch (const Error&) {
      // A job that ends removes it.
      if (fs::exists(path)) throw;
    }
  }
}

}  // namespace

std::optional<RunId> run_of_file(const fs::path& file) {
  const std::string name = file.filename();
  const char* end = name.data() + name.size();
  RunId id;
  const char* dash = std::from_chars(name.data(), end, id.fingerprint, 16).ptr;
  if (*dash != '-' || std::from_chars(dash + 1, end, id.run).ec != std::errc()) return std::nullopt;
  --id.run;
  return id;
}

fs::path work_folder_of(const fs::path& output) { return output.string() + ".work"; }

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::vector<Results> read_saved_work(const fs::path& output, const std::vector<fs::path>& journals,
                                     const Warn& warn, const Reading& reading) {
  std::vector<Results> pieces;
  const auto fresh = std::find_if(journals.rbegin(), journals.rend(), is_fresh_start);
  const bool from_start = fresh == journals.rend();
  for (const fs::path& journal :
       std::span(from_start ? journals.begin() : fresh.base() - 1, journals.end())) {
    if (std::optional<Results> piece = read_journal(journal, warn))
      pieces.push_back(std::move(*piece));
  }
  if ((from_start || pieces.empty()) && fs::exists(output))
    pieces.push_back(read_results_file(output, reading.needed));
  try {
    for (Results& piece : pieces) {
      if (reading.admit != nullptr) reading.admit(piece, reading.needed);
    }
  } catch (const Error& error) {
    refuse_results_file(output, error.what());
  }
  return pieces;
}

Results load_results(const fs::path& output, const Reading& reading) {
  const fs::path target = resolve_link(output);
  const std::vector<fs::path> journals = files_in(work_folder_of(target), ".journal");
  std::vector<Results> pieces = read_saved_work(target, journals, nullptr, reading);
  if (pieces.empty()) fail("{}: there is no such file, and no job has begun it", output.string());
  // Journals are named by starting time, and the latest job knows the study as it now is.
  const bool has_output = fs::exists(target) && std::ranges::none_of(journals, is_fresh_start);
  const std::size_t latest = pieces.size() - (pieces.size() > 1 && has_output ? 2 : 1);
  Results results = std::move(pieces[latest]);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (i != latest) results.absorb(std::move(pieces[i]));
  }
  read_progress(work_folder_of(target), results);
  return results;
}

}  // namespace memeplex
