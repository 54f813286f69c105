#pragma once

#include "wells/resampling.h"
#include "wells/wells.h"
#include "wells/zones.h"

namespace memeplex {

// What one file has of a well, with its depths in the unit of all.
struct WellFile {
  Well well;
  std::vector<double> depths;  // empty if it has none
  double step = 0;
};

// One of the curves that give a variable in a well.
struct LogRun {
  std::size_t file;
  const Curve* curve;
  std::vector<double> values;  // at its file's rows, once it is read
  // What reading it showed, which matters only if it is used.
  std::vector<std::string> notes;
};

// A whole well: its files on one set of depths. Those are the lead file's, and where it has no rows
// the next file's, so that nothing is resampled without need.
class JoinedWell {
 public:
  // The lead is the file with the most readings of raw logs, unless the first is to `lead`. Then
  // its curves also come before all others.
  explicit JoinedWell(std::vector<WellFile> parts, bool first_leads = false);
  explicit JoinedWell(Well only) : JoinedWell(std::vector<WellFile>{{std::move(only)}}) {}

  const Well& lead() const { return files[0].well; }
  bool has_depths() const { return lead().depth != nullptr; }
  std::size_t rows() const { return files.size() > 1 ? depths.size() : lead().rows.size(); }
  DepthGrid grid() const { return {depths, widest_step}; }
  DepthGrid grid_of(std::size_t file) const;

  // The curves that give a variable, the best first: by their names, and then by their files.
  std::vector<LogRun> runs(const Variable& variable) const;
  // The best of them; null if there is none.
  const Curve* find(const Variable& variable) const;
  // Values at a file's rows, brought to the well's.
  std::vector<double> at_rows(std::size_t file, std::vector<double> values,
                              CurveNature nature) const;

  std::string name;
  std::vector<WellFile> files;  // the lead first
  std::vector<double> depths;   // rising, with any NaN at their end; empty if it has none
  double widest_step = 0;       // of the files whose logs give it rows
  Zonation zones;

 private:
  void merge_depths(std::size_t with_logs);

  bool first_leads_;
};

// Says which files a well was joined from.
void note_joining(const JoinedWell& well, std::vector<std::string>& notes);

// Finds wells by any of their names and numbers, however many there are.
class WellIndex {
 public:
  explicit WellIndex(const std::vector<JoinedWell>& wells);

  // Several, if files of the well have no depths; none, if the name fits different wells.
  std::vector<std::size_t> find(std::string_view name) const;

 private:
  const std::vector<JoinedWell>& wells_;
  std::multimap<std::string, std::pair<std::string, std::size_t>> by_key_;  // with the country
};

}  // namespace memeplex
