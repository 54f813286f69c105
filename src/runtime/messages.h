#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/request_pool.h"

namespace memeplex {

// How much work a rank may keep to itself, and so lose to a kill. More ranks report more seldom,
// which leaves rank 0 with about 60 reports a second up to 240 ranks.
inline double report_seconds(std::size_t ranks) {
  return std::min(static_cast<double>(ranks) / 60, 4.0);
}

// What a rank tells the coordinator. It gets an answer if it wants something or sends a state.
struct Status {
  bool needs_answer() const {
    return wants_work || wants_request || wants_working_point || !state.empty();
  }
  void serialize(Archive& archive) {
    archive(series, run, finished, seconds, share_gained, share_left, state, values, warning, error,
            working_point, wants_working_point, wants_work, stopping, leaving, progress, best,
            ticket, answers, answering_seconds, wants_request, pooled);
  }

  std::uint64_t series = 0;
  std::uint64_t run = 0;  // the one under way
  std::vector<FinishedRun> finished;
  double seconds = 0;  // that those took
  // Of the run under way, in this job. Only a team's leader tells.
  double share_gained = 0;
  double share_left = 1;
  Bytes state;
  Bytes values;
  Record progress;
  BestSoFar best;
  // Of the pool's request that the rank has done, or has given up.
  std::uint64_t ticket = 0;
  std::vector<Bytes> answers;
  double answering_seconds = 0;
  bool wants_request = false;
  bool pooled = false;  // the work that it wants
  std::string warning;
  std::string error;
  std::vector<double> working_point;
  bool wants_working_point = false;
  bool wants_work = false;
  bool stopping = false;
  bool leaving = false;
};

// Runs of one series for a team; none if there is no more to do.
struct Assignment {
  void serialize(Archive& archive) {
    archive(series, runs, saved, followed, earlier, request, working_point, must_wait);
  }

  std::uint64_t series = 0;
  std::vector<std::uint32_t> runs;
  Checkpoint saved;  // of the only run, if it has begun
  Record followed, earlier;
  Request request;                    // instead of runs, if that was asked for
  std::vector<double> working_point;  // instead of runs, if that was asked for
  bool must_wait = false;             // for a run that the next one follows; only rank 0 is told
};

}  // namespace memeplex
