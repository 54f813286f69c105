#include "runtime/backlog.h"

#include <algorithm>
#include <cmath>

#include "base/memory.h"
#include "base/text.h"

namespace memeplex {

Backlog find_backlog(const Study& study, const Results& results, std::uint64_t shard) {
  Backlog backlog;
  results.each_missing([&](std::size_t series, std::uint64_t run, std::uint64_t owner) {
    if (owner != shard) return;
    if (backlog.empty() || backlog.back().series != series) {
      backlog.push_back({series, {}, study.workload(series)});
    }
    backlog.back().runs.push_back(static_cast<std::uint32_t>(run));
  });
  return backlog;
}

std::uint64_t count_runs(const Backlog& backlog) {
  std::uint64_t runs = 0;
  for (const Pending& pending : backlog) runs += pending.runs.size();
  return runs;
}

namespace {

std::uint64_t count_pooled_runs(const Backlog& backlog) {
  std::uint64_t runs = 0;
  for (const Pending& pending : backlog) runs += pending.workload.pooled ? pending.runs.size() : 0;
  return runs;
}

// Each has a thread on rank 0, and clusters often allow a user 4,096.
constexpr std::uint64_t kMostPooledRuns = 2048;

// Enough to have several requests out for every rank.
std::uint64_t pooled_runs_at_once(const Backlog& backlog, std::size_t ranks) {
  std::size_t narrowest = SIZE_MAX;
  for (const Pending& pending : backlog) {
    if (pending.workload.pooled) narrowest = std::min(narrowest, pending.workload.useful_ranks);
  }
  return std::min<std::uint64_t>(
      {count_pooled_runs(backlog), 2 * ranks,
       std::clamp<std::uint64_t>(4 * ranks / narrowest, kMostPooledRuns / 4, kMostPooledRuns)});
}

}  // namespace

double estimate_seconds(const Backlog& backlog, Layout layout, std::size_t ranks) {
  constexpr double kSharingEfficiency = 0.9;
  double total = 0;
  double longest = 0;
  double pooled_seconds = 0;
  std::uint64_t at_once = 0;
  for (const Pending& pending : backlog) {
    if (pending.workload.pooled) {
      pooled_seconds += pending.workload.seconds * static_cast<double>(pending.runs.size());
      at_once += pending.workload.useful_ranks * pending.runs.size();
      continue;
    }
    const auto crew = static_cast<double>(layout.crew(ranks / layout.teams, pending.workload));
    const double seconds = pending.workload.seconds / std::max(1.0, kSharingEfficiency * crew);
    total += seconds * static_cast<double>(pending.runs.size());
    longest = std::max(longest, seconds);
  }
  const auto runs = static_cast<double>(
      std::max<std::uint64_t>(1, count_runs(backlog) - count_pooled_runs(backlog)));
  return pooled_seconds / static_cast<double>(std::clamp<std::uint64_t>(at_once, 1, ranks)) +
         std::max(longest, total / runs * std::ceil(runs / static_cast<double>(layout.teams)));
}

Layout choose_layout(const Backlog& backlog, std::size_t ranks, std::size_t ranks_per_run) {
  const std::uint64_t pooled_runs = pooled_runs_at_once(backlog, ranks);
  if (ranks_per_run > 0)
    return {std::max<std::size_t>(1, ranks / ranks_per_run), true, pooled_runs};
  Layout best{ranks, false, pooled_runs};
  double least = estimate_seconds(backlog, best, ranks);
  for (std::size_t size = 2; size <= ranks; ++size) {
    const Layout layout{ranks / size, false, pooled_runs};
    if (layout.teams == ranks / (size - 1)) continue;
    const double seconds = estimate_seconds(backlog, layout, ranks);
    if (seconds < least) std::tie(best, least) = std::pair(layout, seconds);
  }
  return best;
}

std::string advice_on_ranks(const Backlog& backlog, std::optional<std::size_t> ranks) {
  constexpr double kNoticeableSeconds = 10;
  std::uint64_t usable = 0;
  for (const Pending& pending : backlog)
    usable += pending.workload.useful_ranks * pending.runs.size();
  const bool is_costly = count_pooled_runs(backlog) > 0;
  const bool matters =
      is_costly || (ranks && estimate_seconds(backlog, {}, 1) > kNoticeableSeconds);
  if (!matters || usable >= ranks.value_or(SIZE_MAX)) return "";
  const std::string& widening = backlog.front().workload.widening;
  return fmt::format("this study can keep at most {} busy{}; for more, raise {}{}",
                     counted(usable, "rank"), ranks ? fmt::format(", and has {}", *ranks) : "",
                     widening, widening.empty() ? "the number of runs or repeats" : ", or runs");
}

void check_memory(const Study& study, const Manifest& manifest, std::size_t ranks_on_node) {
  // The records, and the file's image twice over while it is written.
  constexpr double kResultCopies = 3;
  double result_bytes = 0;
  Workload largest;
  std::size_t largest_series = 0;
  for (std::size_t s = 0; s < manifest.series.size(); ++s) {
    const Workload workload = study.workload(s);
    result_bytes +=
        kResultCopies * workload.record_bytes * static_cast<double>(manifest.series[s].runs);
    if (workload.run_bytes > largest.run_bytes)
      std::tie(largest, largest_series) = std::pair(workload, s);
  }
  result_bytes /= static_cast<double>(manifest.shards);
  const double for_rank =
      std::min(process_memory_limit(), node_memory() / static_cast<double>(ranks_on_node));
  if (largest.run_bytes > for_rank) {
    largest.place->refuse(
        "a run of {} needs about {} of memory, and a rank has {}; lower the population, the "
        "dimension or what is kept{}",
        manifest.series[largest_series].name, format_size(largest.run_bytes), format_size(for_rank),
        ranks_on_node > 1 ? ", or start fewer ranks on each node" : "");
  }
  const double for_results =
      std::min(process_memory_limit() - largest.run_bytes,
               node_memory() - largest.run_bytes * static_cast<double>(ranks_on_node));
  if (result_bytes > for_results) {
    study.size_setting().refuse(
        "the results of {} need about {} of memory, and there is {}; lower runs or what is kept",
        counted(manifest.total_runs(), "run"), format_size(result_bytes), format_size(for_results));
  }
}

}  // namespace memeplex
