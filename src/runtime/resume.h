#pragma once

#include "runtime/study.h"

namespace memeplex {

// Finished runs that the runs of a study go on from.
struct EarlierRuns {
  const Study& study;
  std::map<RunId, Record> records = {};  // by the run that each is for
};

// Moves saved work into `results`. If any of it, finished or `begun`, is no part of that study, it
// refuses instead and says what differs, since going on would overwrite that work.
void adopt_saved_work(std::vector<Results> saved, const std::vector<RunId>& begun,
                      const fs::path& output, Results& results, EarlierRuns* earlier = nullptr);

// What the name of a program ends with on a processor whose last bits differ.
inline constexpr std::string_view kUnfused = " without fused multiply-add";

// Warns if runs by such a build, or by another, are about to join `results`.
void warn_of_other_build(const Results& piece, const std::string& name, const Results& results);

// Writes the output, with whatever another job has put there meanwhile.
void commit_results(Workspace& workspace, Results& results, Admit admit);

// Which runs are unfinished, in a line; empty if none.
std::string describe_missing(const Results& results);

}  // namespace memeplex
