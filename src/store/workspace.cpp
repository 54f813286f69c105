#include "store/workspace.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <random>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "store/format_1.h"

namespace memeplex {
namespace {

// Later jobs sort after earlier ones, and no two have one name.
std::string new_job_name() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return fmt::format("{}-{:08x}", to_hex(std::chrono::nanoseconds(now).count()),
                     std::random_device()());
}

fs::path checked_output(const fs::path& output) {
  require_results_or_nothing(output);
  return resolve_link(output);
}

// Each costly run under way holds one, and a large job has more runs than the usual soft limit.
void allow_many_open_files() {
  constexpr rlim_t kPlenty = 65536;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, kPlenty));
  setrlimit(RLIMIT_NOFILE, &limit);
}

void remove_files(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) unlink(file.c_str());
}

std::map<RunId, std::vector<fs::path>> find_run_files(const fs::path& folder) {
  std::map<RunId, std::vector<fs::path>> found;
  for (const char* extension : {".state", ".values"}) {
    for (const fs::path& file : files_in(folder, extension)) {
      if (const std::optional<RunId> id = run_of_file(file)) found[*id].push_back(file);
    }
  }
  return found;
}

}  // namespace

std::string run_file_name(RunId id, const std::string& ending) {
  return fmt::format("{}-{}.{}", to_hex(id.fingerprint), id.run + 1, ending);
}

std::vector<RunId> begun_runs_in(const fs::path& folder) {
  std::vector<RunId> ids;
  for (const auto& [id, files] : find_run_files(folder)) ids.push_back(id);
  return ids;
}

Workspace::Workspace(const fs::path& output, bool fresh, Warn warn)
    : output_(checked_output(output)),
      folder_(work_folder_of(output_)),
      warn_(std::move(warn)),
      job_(new_job_name()),
      lock_(folder_, job_),
      fresh_(fresh) {
  allow_many_open_files();
  if (lock_.held()) remove_files(files_in(folder_, ".tmp"));
  first_output_time_ = output_time();
  old_journals_ = files_in(folder_, ".journal");
  replaces_output_ =
      first_output_time_ && (fresh || std::ranges::any_of(old_journals_, is_fresh_start));
  if (!fresh) run_files_ = find_run_files(folder_);
}

std::vector<Results> Workspace::read_saved(Admit admit) const {
  return fresh_ ? std::vector<Results>() : read_saved_work(output_, old_journals_, warn_, {admit});
}

std::vector<RunId> Workspace::begun_runs() const {
  return fresh_ ? std::vector<RunId>() : begun_runs_in(folder_);
}

void Workspace::discard_begun_runs() {
  if (!std::exchange(fresh_, false)) return;
  for (const auto& [id, files] : find_run_files(folder_)) remove_files(files);
  remove_files(files_in(folder_, ".progress"));
}

std::optional<fs::file_time_type> Workspace::output_time() const {
  if (!fs::exists(output_)) return std::nullopt;
  return fs::last_write_time(output_);
}

fs::path Workspace::run_file(RunId id, const std::string& ending) const {
  return folder_ / run_file_name(id, ending);
}

void Workspace::replace(const fs::path& path, std::string_view bytes) const {
  make_folder(folder_);
  replace_file(path, bytes, folder_ / (job_ + ".tmp"));
}

Checkpoint Workspace::read_checkpoint(RunId id, bool warns) const {
  Checkpoint checkpoint;
  for (const fs::path& path : run_files_.at(id)) {
    if (!fs::exists(path)) continue;
    const bool is_state = path.extension() == ".state";
    Bytes& part = is_state ? checkpoint.state : checkpoint.values;
    const bool whole =
        read_frames(File(path, O_RDONLY), path, [&](const Bytes& frame, std::uint64_t format) {
          part += format == 1 && !is_state ? values_in_format_1(frame) : frame;
        });
    if (warns && (!whole || (is_state && part.empty()))) {
      warn_(path.string() + " is cut short or damaged; what it lacks is redone");
    }
  }
  return checkpoint;
}

void Workspace::open_journal(const Manifest& manifest) {
  require_writable(output_);
  field_names_ = names_of(manifest.run_fields);
  journal_path_ = folder_ / (job_ + (fresh_ ? kFreshJournal : ".journal"));
  // It gets its name only with its manifest, since a fresh one hides all earlier work.
  const fs::path unnamed = folder_ / (job_ + ".tmp");
  journal_ = std::make_shared<FrameWriter>(unnamed);
  journal_->append(to_bytes(manifest));
  discard_begun_runs();
  fs::rename(unnamed, journal_path_);
}

void Workspace::save_finished(const std::vector<FinishedRun>& runs) {
  append(journal_, to_bytes(runs));
  for (const FinishedRun& run : runs) {
    if (!has_begun(run.id)) continue;
    const std::vector<fs::path> files = forget(run.id);
    const std::scoped_lock lock(unsynced_mutex_);
    unsynced_.insert(journal_);
    superseded_.insert(superseded_.end(), files.begin(), files.end());
  }
}

void Workspace::save_state(RunId id, const Bytes& state) {
  const fs::path path = run_file(id, "state");
  replace(path, frames_mark() + make_frame(state));
  if (std::ranges::count(run_files_[id], path) == 0) run_files_[id].push_back(path);
  // An earlier job's values stay: the run may not have caught up with them all.
  const std::vector<fs::path> values = drop_own_values(id);
  if (!values.empty()) sync_folder(folder_);
  remove_files(values);
}

void Workspace::save_values(RunId id, const Bytes& values) {
  std::shared_ptr<FrameWriter>& log = value_logs_[id];
  if (!log) {
    make_folder(folder_);
    log = std::make_shared<FrameWriter>(run_file(id, job_ + ".values"));
    run_files_.try_emplace(id);
  }
  append(log, values);
}

// It can be made again from the rest, so it need not outlive a power cut.
void Workspace::save_progress(RunId id, const Record& so_far) {
  make_folder(folder_);
  const fs::path unnamed = folder_ / (job_ + ".tmp");
  File(unnamed, O_WRONLY | O_CREAT | O_TRUNC)
      .write(frames_mark() + make_frame(to_bytes(SavedProgress{field_names_, so_far})));
  fs::rename(unnamed, run_file(id, "progress"));
}

void Workspace::append(const std::shared_ptr<FrameWriter>& file, const Bytes& frame) {
  file->append(frame);
  const std::scoped_lock lock(unsynced_mutex_);
  unsynced_.insert(file);
}

std::vector<fs::path> Workspace::drop_own_values(RunId id) {
  const auto log = value_logs_.extract(id);
  if (log.empty()) return {};
  const std::scoped_lock lock(unsynced_mutex_);
  unsynced_.erase(log.mapped());
  return {run_file(id, job_ + ".values")};
}

std::vector<fs::path> Workspace::forget(RunId id) {
  std::vector<fs::path> files = drop_own_values(id);
  std::ranges::move(run_files_.extract(id).mapped(), std::back_inserter(files));
  return files;
}

void Workspace::sync() {
  std::set<std::shared_ptr<FrameWriter>> files;
  std::vector<fs::path> superseded;
  {
    const std::scoped_lock lock(unsynced_mutex_);
    files.swap(unsynced_);
    superseded.swap(superseded_);
  }
  for (const auto& file : files) file->sync();
  // Once for all new states, since thousands of ranks may wait to send theirs.
  if (fs::exists(folder_)) sync_folder(folder_);
  remove_files(superseded);
}

void Workspace::commit(const Results& results) {
  require_writable(output_);
  replace(output_, results_file_image(results));
  sync_folder(fs::absolute(output_).parent_path());
  discard_begun_runs();
  unsynced_.clear();
  remove_files(std::exchange(superseded_, {}));
  journal_.reset();
  // Without a lock, another journal may be that of a job still at work on the missing runs.
  if (lock_.held() || replaces_output_ ||
      results.finished_runs() == results.manifest().total_runs()) {
    remove_files(old_journals_);
  }
  remove_files({journal_path_});
  for (const fs::path& file : files_in(folder_, ".progress")) {
    const std::optional<RunId> id = run_of_file(file);
    if (!id || !results.wants(*id) || results.has(*id)) remove_files({file});
  }
  for (const RunId id : begun_runs()) {
    if (results.has(id) && has_begun(id)) remove_files(forget(id));
  }
}

}  // namespace memeplex
