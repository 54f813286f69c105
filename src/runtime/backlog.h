#pragma once

#include <cstdint>
#include <vector>

#include "runtime/study.h"

namespace memeplex {

// The runs of one series that a job has to do.
struct Pending {
  std::size_t series;
  std::vector<std::uint32_t> runs;
  Workload workload;
};

using Backlog = std::vector<Pending>;

// The unfinished runs of one shard.
Backlog find_backlog(const Study& study, const Results& results, std::uint64_t shard);

std::uint64_t count_runs(const Backlog& backlog);

// How the ranks are grouped. It never changes a result.
struct Layout {
  // The ranks of a team that work on a run.
  std::size_t crew(std::size_t team_size, const Workload& workload) const {
    return chosen_by_user ? team_size : std::min(team_size, workload.useful_ranks);
  }
  void serialize(Archive& archive) { archive(teams, chosen_by_user, pooled_runs); }

  std::uint64_t teams = 1;
  bool chosen_by_user = false;
  std::uint64_t pooled_runs = 0;  // under way at once; all ranks serve those first
};

// The time that the backlog would take, going by its workloads.
double estimate_seconds(const Backlog& backlog, Layout layout, std::size_t ranks);

// The quickest layout, unless `ranks_per_run` is not 0.
Layout choose_layout(const Backlog& backlog, std::size_t ranks, std::size_t ranks_per_run);

// Says so if the backlog cannot keep the ranks busy, and what would; else empty. With `ranks`
// unknown, it says how many a costly study can use.
std::string advice_on_ranks(const Backlog& backlog, std::optional<std::size_t> ranks);

// Refuses a study that would not fit on the node of rank 0, which also holds the results.
void check_memory(const Study& study, const Manifest& manifest, std::size_t ranks_on_node);

}  // namespace memeplex
