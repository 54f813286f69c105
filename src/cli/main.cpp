#include <CLI/CLI.hpp>
#include <csignal>

#include "cli/commands.h"
#include "core/error.h"
#include "core/processor.h"
#include "jobs/console.h"
#include "parallel/launcher.h"

namespace memeplex {
namespace {

constexpr const char* kProgram = "memeplex " MEMEPLEX_VERSION;

struct Arguments {
  JobOptions job{.program = kProgram};
  std::string shard, file, output, table, format = "text", name;
  std::vector<std::string> parts;
  bool partial = false;
};

void declare_run(CLI::App& run, Arguments& given) {
  JobOptions& job = given.job;
  run.add_option("FILE", given.file, "The experiment, in YAML")->required();
  run.add_option("-o,--output", given.output,
                 "The results; by default FILE's name with .h5, in this folder");
  run.add_option("--set", job.overrides,
                 "Change a setting, as in runs=10 or algorithms.pso.inertia=0.5")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  run.add_flag("--dry-run", job.dry_run,
               "Print the full settings and estimate the time; write nothing");
  run.add_flag("--fresh", job.fresh, "Discard the output and its saved work first");
  run.add_option("--shard", given.shard, "Do part I of N, counted from 0, for a job array")
      ->type_name("I/N");
  run.add_option("--ranks-per-run", job.ranks_per_run,
                 "Ranks that share each run; by default chosen from the work")
      ->check(CLI::Range(1, 1'000'000));
  run.add_option("--checkpoint-every", job.checkpoint_seconds,
                 "Seconds between saves of a long run's state")
      ->check(CLI::Range(0.0, 1e9))
      ->capture_default_str();
}

int run_main(int count, char** words) {
  Arguments given;
  CLI::App app(
      "Runs swarm optimisers on any number of MPI ranks, from one YAML file into one HDF5 file.",
      "memeplex");
  app.set_version_flag("--version", [] {
    use_vector_target_from_environment();
    return fmt::format("{} (vectors: {})", kProgram, current_vector_target().name);
  });
  app.require_subcommand(0, 1);

  CLI::App* run =
      app.add_subcommand("run", "Run an experiment, or go on with it, and print its main table");
  declare_run(*run, given);

  CLI::App* report =
      app.add_subcommand("report", "Print a table of a results file, finished or not");
  report->add_option("FILE", given.file, "The results")->required();
  report->add_option("--table", given.table,
                     "The table, such as summary or runs; `memeplex list` has all");
  report->add_option("--format", given.format, "The format")
      ->transform(CLI::IsMember({"text", "csv"}, CLI::ignore_case))
      ->capture_default_str();

  CLI::App* merge = app.add_subcommand("merge", "Join the shards of a study");
  merge->add_option("PARTS", given.parts, "The shards' results")->required();
  merge->add_option("-o,--output", given.output, "The joined results")->required();
  merge->add_flag("--partial", given.partial, "Merge even if runs are missing");
  merge->add_flag("--fresh", given.job.fresh, "Discard what the output holds first");

  CLI::App* list =
      app.add_subcommand("list", "List the algorithms, problems and tables, or the options of one");
  list->add_option("NAME", given.name, "What to describe");

  // Every rank of a launch gets the same words, and one answer is enough.
  const bool speaks = Launcher::detect().rank == 0;
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return !speaks || app.exit(error) == 0 ? kSuccess : kBadUsage;
  }
  if (run->parsed()) {
    given.job.experiment = given.file;
    given.job.output = given.output;
    return run_command(given.job, given.shard);
  }
  if (!speaks) return kSuccess;
  if (report->parsed()) return report_command(given.file, given.table, given.format);
  if (list->parsed()) return list_command(given.name);
  if (merge->parsed()) {
    return merge_command({given.parts.begin(), given.parts.end()}, given.output, given.partial,
                         given.job.fresh);
  }
  std::fputs(app.help().c_str(), stderr);
  return kBadUsage;
}

}  // namespace
}  // namespace memeplex

int main(int count, char** words) {
  using namespace memeplex;
  // A file size limit then gives an error, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = run_main(count, words);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      fail("cannot write to standard output: {}", system_cause());
    }
    return status;
  } catch (const std::exception& failure) {
    say("error: " + describe_failure(failure));
    return kFailure;
  }
}
