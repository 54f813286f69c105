#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "runtime/study.h"
#include "runtime/world.h"
#include "store/results.h"

namespace memeplex {

struct JobOptions {
  fs::path experiment;
  fs::path output;
  std::vector<std::string> overrides;
  bool check = false;
  bool dry_run = false;
  bool fresh = false;
  std::uint64_t shard = 0;
  std::uint64_t shards = 1;
  std::size_t ranks_per_run = 0;  // 0 to let the job choose
  double checkpoint_seconds = 60;
  std::optional<double> time_limit;  // in seconds, after which it stops as on a signal
};

struct JobOutcome {
  std::optional<Results> results;  // on rank 0
  std::string plan;                // of a dry run, on rank 0
  bool stopped = false;            // with work left
};

// Every rank calls this. Only rank 0 throws an Error; the others throw SilentFailure.
JobOutcome run_job(World& world, const JobOptions& options, Stop& stop, MakeStudy make_study,
                   Admit admit);

}  // namespace memeplex
