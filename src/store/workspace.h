#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "store/frames.h"
#include "store/job_lock.h"
#include "store/saved_work.h"

namespace memeplex {

// What is saved of a run that has begun.
struct Checkpoint {
  Bytes state;
  Bytes values;  // of a costly objective, beyond that state

  void serialize(Archive& archive) { archive(state, values); }
};

std::string run_file_name(RunId id, const std::string& ending);

// The runs that have a state or values in a work folder.
std::vector<RunId> begun_runs_in(const fs::path& folder);

// One job's hold on an output file and its work folder. Each file there has one writer:
//
//   JOB.journal      the manifest, then finished runs as they come
//   JOB.lease        a sign of life
//   RUN.state        the latest state of an unfinished run, replaced whole
//   RUN.JOB.values   a costly objective's values, as they come
//   RUN.progress     the record of an unfinished run so far, for reports
class Workspace {
 public:
  // With `fresh`, the output and the saved work do not count, and go when this job commits.
  Workspace(const fs::path& output, bool fresh, Warn warn);

  const fs::path& output() const { return output_; }
  // Whether the output holds results that this job, or an earlier one, was told to discard.
  bool replaces_output() const { return replaces_output_; }
  std::vector<Results> read_saved(Admit admit) const;
  bool has_journals() const { return !old_journals_.empty(); }
  std::vector<RunId> begun_runs() const;
  bool has_begun(RunId id) const { return run_files_.contains(id); }
  Checkpoint read_checkpoint(RunId id, bool warns = true) const;

  void open_journal(const Manifest& manifest);
  void save_finished(const std::vector<FinishedRun>& runs);
  void save_state(RunId id, const Bytes& state);
  void save_values(RunId id, const Bytes& values);
  void save_progress(RunId id, const Record& so_far);
  // Makes all that was saved outlive a power cut, and only then removes the states and values of
  // runs that have finished. Any thread may call it.
  void sync();

  // Whether a job that got past the lock has written the output since this one began.
  bool output_changed() const { return output_time() != first_output_time_; }
  // Writes the output, and removes what that makes needless.
  void commit(const Results& results);

 private:
  std::optional<fs::file_time_type> output_time() const;
  fs::path run_file(RunId id, const std::string& ending) const;
  void replace(const fs::path& path, std::string_view bytes) const;
  void append(const std::shared_ptr<FrameWriter>& file, const Bytes& frame);
  void discard_begun_runs();
  // Both give the files to remove.
  std::vector<fs::path> forget(RunId id);
  std::vector<fs::path> drop_own_values(RunId id);

  fs::path output_, folder_;
  Warn warn_;
  std::string job_;
  JobLock lock_;
  bool fresh_;  // until the begun runs are discarded
  bool replaces_output_ = false;
  fs::path journal_path_;
  std::vector<std::string> field_names_;  // of a run
  std::optional<fs::file_time_type> first_output_time_;
  std::vector<fs::path> old_journals_;
  std::map<RunId, std::vector<fs::path>> run_files_;

  std::shared_ptr<FrameWriter> journal_;
  std::map<RunId, std::shared_ptr<FrameWriter>> value_logs_;
  std::mutex unsynced_mutex_;
  std::set<std::shared_ptr<FrameWriter>> unsynced_;
  std::vector<fs::path> superseded_;  // by what is unsynced in the journal
};

}  // namespace memeplex
