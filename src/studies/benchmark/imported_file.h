#pragma once

#include "studies/benchmark/record.h"
#include "studies/benchmark/settings.h"

namespace memeplex {

// What a file gives of one algorithm on one of the study's problems.
struct ImportedSeries {
  struct Run {
    double best;         // NaN if it failed
    double evaluations;  // 0 if unknown
    double violation;
  };

  std::string label;
  std::size_t problem;  // its place among the study's
  Setting source;       // all that its numbers depend on, besides the problem
  Setting file;         // a map from the file's name to its hash
  bool of_errors = false;
  // Whether the evaluations of its runs are running times. If all make about the same number,
  // they do not stop at a target.
  bool is_timed = false;
  double digits = NAN, decimals = NAN;
  std::vector<Run> runs = {};  // a paper's summary has one, with its mean
  std::vector<BenchmarkSeries::Published> published = {};
};

// Reads the table of an entry `imported`, by algorithm and then by problem. What was left out or
// changed is added to `notes`.
std::vector<ImportedSeries> read_imported(const Entry& entry, const Options& options,
                                          const fs::path& folder,
                                          const std::vector<ProblemCase>& problems,
                                          std::vector<std::string>& notes);

}  // namespace memeplex
