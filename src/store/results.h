#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/archive.h"
#include "base/setting.h"
#include "base/version.h"
#include "store/record.h"

namespace memeplex {

// Of the HDF5 file and of the files in its work folder.
inline constexpr std::uint64_t kFormatVersion = 2;

// In a whole study.
inline constexpr std::uint64_t kMostRuns = 100'000'000;

// Runs that differ only in their number.
struct Series {
  // Sets the settings and the fingerprint, from all that the runs depend on.
  void identify(Setting identity);
  void add_build(const Build& build);

  std::uint64_t fingerprint = 0;  // of everything that the results depend on
  std::uint64_t runs = 0;
  std::string name;      // for messages
  std::string settings;  // what the fingerprint covers, as YAML
  std::vector<std::string> labels;
  Record facts;
  std::uint64_t revision = 1;      // of its algorithm or model
  std::vector<Build> builds = {};  // that made its runs

  void serialize(Archive& archive);
};

struct TextList {
  std::string name;
  std::vector<std::string> texts;

  void serialize(Archive& archive) { archive(name, texts); }
};

struct NoFields {};

// What one kind of study stores.
struct StoredLayout {
  std::vector<std::string> labels;  // of a series
  const Schema* series = &schema_of<NoFields>();
  const Schema* runs = &schema_of<NoFields>();
  const Schema* data = &schema_of<NoFields>();  // of the study as a whole
  std::vector<std::string> texts = {};          // the lists that it must have
};

// What a study is made of, whether or not it has been run.
struct Manifest {
  std::string study;
  std::string settings;
  std::string program;
  std::uint64_t shards = 1;
  std::vector<std::string> label_names;
  std::vector<Field> fact_fields;
  std::vector<Field> run_fields;
  std::vector<Series> series;
  // What describes the study as a whole.
  std::vector<Field> data_fields;
  Record data;
  std::vector<TextList> texts;  // `notes` are shown when a job starts

  // Sets the labels and the fields.
  void declare(const StoredLayout& layout);
  std::uint64_t total_runs() const;
  // Refuses to let `output` replace one of the files that the study read.
  void require_no_input(const std::filesystem::path& output) const;
  // Empty if there is no such list.
  const std::vector<std::string>& text(std::string_view name) const;
  void serialize(Archive& archive) {
    archive(study, settings, program, shards, label_names, fact_fields, run_fields, series,
            data_fields, data, texts);
  }
};

// Names a run in any study that has it. Runs count from 0 here and from 1 for users.
struct RunId {
  std::uint64_t fingerprint = 0;
  std::uint64_t run = 0;

  bool operator<(const RunId& other) const {
    return std::pair(fingerprint, run) < std::pair(other.fingerprint, other.run);
  }
  void serialize(Archive& archive) { archive(fingerprint, run); }
};

// A study and the runs of it that are finished.
class Results {
 public:
  // Refuses counts of runs or shards that no study has.
  explicit Results(Manifest manifest);

  const Manifest& manifest() const { return manifest_; }
  bool wants(RunId id) const;
  bool has(RunId id) const { return wants(id) && !records_.at(id.fingerprint)[id.run].empty(); }
  // Keeps the first record of a run, and ignores runs that the study does not have.
  void put(RunId id, Record record);
  // What an unfinished run has found so far. It is never written to the file.
  void put_progress(RunId id, Record so_far) { progress_[id] = std::move(so_far); }
  // Leaves the run unfinished.
  Record take(RunId id) { return std::exchange(records_.at(id.fingerprint).at(id.run), {}); }
  // Notes that a build has a part in the runs of a series.
  void add_build(std::size_t series, const Build& build) {
    manifest_.series[series].add_build(build);
  }
  // Rearranges all records into the declared fields, and refuses fields that cannot be.
  void conform(const StoredLayout& layout);
  void change_fingerprint(std::uint64_t from, std::uint64_t to);
  // Takes the runs of `other` that this study has.
  void absorb(Results&& other);

  // The record of each run of a series, empty where it is unfinished.
  std::span<const Record> records(const Series& series) const {
    return records_.at(series.fingerprint);
  }
  // A scalar field of each finished run.
  std::vector<double> scalars(const Series& series, FieldPlace field) const;
  std::uint64_t finished_runs(const Series& series) const;
  std::uint64_t finished_runs() const;

  // Calls `visit(series, run, shard)` for each unfinished run. A series that repeats another under
  // a new label has no runs of its own.
  void each_missing(
      const std::function<void(std::size_t, std::uint64_t, std::uint64_t)>& visit) const;

  // Calls `visit(series, run, record)` for each finished run.
  template <class Visit>
  void each_finished(Visit visit) const {
    for (std::size_t series = 0; series < manifest_.series.size(); ++series) {
      const std::span<const Record> runs = records(manifest_.series[series]);
      for (std::uint64_t run = 0; run < runs.size(); ++run) {
        if (!runs[run].empty()) visit(series, run, runs[run]);
      }
    }
  }

  // The same, and in their places for the runs that are under way.
  void each_begun(
      const std::function<void(std::size_t, std::uint64_t, const Record&)>& visit) const;

 private:
  Manifest manifest_;
  std::map<RunId, Record> progress_;
  std::unordered_map<std::uint64_t, std::vector<Record>> records_;
};

}  // namespace memeplex
