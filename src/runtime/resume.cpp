#include "runtime/resume.h"

#include <algorithm>

#include "base/text.h"
#include "base/yaml.h"
#include "runtime/console.h"
#include "runtime/series_match.h"

namespace memeplex {
namespace {

std::string why_unwanted(const Series& saved, const Manifest& study) {
  const auto same_runs = std::ranges::find(study.series, saved.fingerprint, &Series::fingerprint);
  if (same_runs != study.series.end())
    return fmt::format("this experiment asks for only {}", counted(same_runs->runs, "run"));
  const auto same_name = std::ranges::find(study.series, saved.name, &Series::name);
  if (same_name == study.series.end()) return "this experiment no longer has it";
  return difference(saved, *same_name).value_or("another entry has its name");
}

// Runs that were read from a file are no work, and give way to what the file now holds.
bool is_copy(const Series& series) {
  return parse_yaml(series.settings, series.name).find("imported") != nullptr;
}

// Returns false if no run of the study can go on from that one. Later pieces come first.
bool hand_on(const Series& saved, std::uint64_t run, const Record& record, const Results& results,
             EarlierRuns& earlier) {
  const std::vector<Series>& all = results.manifest().series;
  const auto wanted = std::ranges::find(all, saved.name, &Series::name);
  if (wanted == all.end() || run >= wanted->runs || !differs_only_in_budget(saved, *wanted) ||
      !earlier.study.goes_on_from(wanted - all.begin(), saved, record))
    return false;
  earlier.records.try_emplace({wanted->fingerprint, run}, record);
  return true;
}

}  // namespace

void warn_of_other_build(const Results& piece, const std::string& name, const Results& results) {
  // Between versions, the revisions keep apart what would differ.
  const auto is_unfused = [](const Results& one) {
    return one.manifest().program.ends_with(kUnfused);
  };
  if (is_unfused(piece) == is_unfused(results) || piece.finished_runs() == 0) return;
  warn(fmt::format("{} holds runs by {}, which {} may not repeat bit for bit", name,
                   piece.manifest().program, results.manifest().program));
}

void adopt_saved_work(std::vector<Results> saved, const std::vector<RunId>& begun,
                      const fs::path& output, Results& results, EarlierRuns* earlier) {
  const auto refuse = [&](const Series& series) {
    fail("{} holds work on {}, but {}; choose another output with -o, or discard it with --fresh",
         output.string(), series.name, why_unwanted(series, results.manifest()));
  };
  for (Results& piece : saved) {
    inherit_fingerprints(piece.manifest(), results);
    const std::vector<Series>& series = piece.manifest().series;
    piece.each_finished([&](std::size_t index, std::uint64_t run, const Record& record) {
      if (results.wants({series[index].fingerprint, run}) || is_copy(series[index])) return;
      if (earlier == nullptr || !hand_on(series[index], run, record, results, *earlier))
        refuse(series[index]);
    });
    for (const RunId id : begun) {
      if (results.wants(id) || !piece.wants(id)) continue;
      refuse(*std::ranges::find(series, id.fingerprint, &Series::fingerprint));
    }
    warn_of_other_build(piece, output.string(), results);
    results.absorb(std::move(piece));
  }
}

void commit_results(Workspace& workspace, Results& results, Admit admit) {
  if (workspace.output_changed() && !workspace.replaces_output()) {
    adopt_saved_work(read_saved_work(workspace.output(), {}, nullptr, {admit}), {},
                     workspace.output(), results);
  }
  workspace.commit(results);
}

std::string describe_missing(const Results& results) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> named;
  std::size_t unfinished_series = 0;
  for (const Series& series : results.manifest().series) {
    const std::uint64_t missing = series.runs - results.finished_runs(series);
    if (missing > 0 && ++unfinished_series <= kMostNamed + 1) {
      named.push_back(fmt::format("{} of {}", grouped(missing), series.name));
    }
  }
  if (named.empty()) return "";
  if (unfinished_series > named.size())
    named.back() = fmt::format("some of {} other series", grouped(unfinished_series - kMostNamed));
  const std::uint64_t total = results.manifest().total_runs();
  return fmt::format("the study is unfinished, with {} of {} missing: {}",
                     grouped(total - results.finished_runs()), counted(total, "run"),
                     join(named, "and"));
}

}  // namespace memeplex
