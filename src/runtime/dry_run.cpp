#include "runtime/dry_run.h"

#include "base/stop.h"
#include "base/text.h"

namespace memeplex {
namespace {

// Replaces the rough costs by measured ones. Of very many series it tries a sample, and scales the
// others alike. Returns the seconds of all runs on one rank.
double measure_backlog(Study& study, const Stop& stop, Backlog& backlog) {
  constexpr std::size_t kMostTrials = 150;
  const double share = std::min(1.0, kMostTrials / static_cast<double>(backlog.size()));
  double measured = 0;
  double expected = 0;
  double total = 0;
  for (std::size_t i = 0; i < backlog.size(); ++i) {
    if (stop.requested()) fail("the trial was interrupted");
    double& seconds = backlog[i].workload.seconds;
    // Scrambled, so that the sample does not fall in step with the list of algorithms.
    if (static_cast<double>(scramble(i)) * 0x1p-64 <= share) {
      expected += seconds;
      seconds = study.measure_seconds(backlog[i].series, stop);
      measured += seconds;
    } else {
      seconds *= measured / expected;
    }
    total += seconds * static_cast<double>(backlog[i].runs.size());
  }
  return total;
}

}  // namespace

std::string describe_layout(Layout layout, std::size_t ranks) {
  const std::string on = "on " + counted(ranks, "rank");
  return layout.teams == ranks ? on : fmt::format("{} in {}", on, counted(layout.teams, "team"));
}

std::string describe_dry_run(Study& study, const Stop& stop, const Results& results,
                             Backlog backlog, std::size_t ranks, std::size_t ranks_per_run) {
  const Manifest& manifest = results.manifest();
  const Layout layout = choose_layout(backlog, ranks, ranks_per_run);
  const double cpu_seconds = measure_backlog(study, stop, backlog);
  return fmt::format(
      "{}\n# {} in {} series: {} saved, {} to do.\n# Estimate: {} of one core, or {} {}.\n",
      manifest.settings, counted(manifest.total_runs(), "run"), manifest.series.size(),
      results.finished_runs(), count_runs(backlog), format_duration(cpu_seconds),
      format_duration(estimate_seconds(backlog, layout, ranks)), describe_layout(layout, ranks));
}

}  // namespace memeplex
