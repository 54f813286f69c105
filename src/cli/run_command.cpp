#include <charconv>

#include "base/error.h"
#include "base/stop.h"
#include "base/text.h"
#include "cli/commands.h"
#include "memeplex/jobs.h"
#include "runtime/console.h"
#include "studies/study_kind.h"

namespace memeplex {
namespace {

void read_shard(const std::string& text, JobOptions& options) {
  const char* end = text.data() + text.size();
  const auto [slash, error] = std::from_chars(text.data(), end, options.shard);
  options.shards = 0;
  if (error != std::errc() || *slash != '/' ||
      std::from_chars(slash + 1, end, options.shards).ptr != end ||
      options.shard >= options.shards || options.shards > kMostRuns) {
    fail("--shard {}: write I/N, with I from 0 to N - 1, as in --shard 0/8", text);
  }
}

fs::path default_output(const JobOptions& options) {
  const std::string part =
      options.shards > 1 ? fmt::format(".shard-{}-of-{}", options.shard, options.shards) : "";
  return (options.experiment == "-" ? "study" : options.experiment.stem().string()) + part + ".h5";
}

int conclude(const JobOutcome& outcome, const JobOptions& options) {
  std::fputs(outcome.plan.c_str(), stdout);
  if (outcome.stopped) return kStopped;
  if (!outcome.results) return kSuccess;
  if (options.shards == 1) return show_results(*outcome.results);
  // Statistics of a part would only mislead.
  say(fmt::format("this is shard {}/{}; `memeplex merge` joins the shards", options.shard,
                  options.shards));
  const Overview overview = study_kind_of(outcome.results->manifest()).overview(*outcome.results);
  if (!overview.all_failed) return kSuccess;
  say("error: every run of this shard failed");
  return kFailure;
}

}  // namespace

void say_error(const std::string& message) {
  const std::string text = "error: " + message;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find("\n  ", start), text.size());
    say(text.substr(start, end - start));
    start = end + 1;
  }
}

int run_command(JobOptions options, const std::string& shard) {
  static Stop stop;
  catch_stop_signals(stop);
  World world;
  const fs::path start = fs::current_path();
  // Everything is said before MPI ends, since a launcher may then kill the ranks that remain.
  try {
    if (!shard.empty()) read_shard(shard, options);
    if (options.output.empty()) options.output = default_output(options);
    const int status = conclude(run(world, options, stop), options);
    std::fflush(stdout);
    return status;
  } catch (const SilentFailure&) {
    return kFailure;
  } catch (const std::exception& failure) {
    std::string message = describe_failure(failure);
    if (!options.output.empty())
      replace_all(message, (start / options.output).string(), options.output.string());
    if (world.rank() == 0) say_error(message);
    return kFailure;
  }
}

}  // namespace memeplex
