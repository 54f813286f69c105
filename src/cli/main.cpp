#include <CLI/CLI.hpp>
#include <csignal>

#include "base/duration.h"
#include "base/error.h"
#include "cli/commands.h"
#include "runtime/console.h"
#include "runtime/launcher.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

struct Arguments {
  JobOptions job;
  std::string shard, file, output, name;
  std::vector<std::string> files;
  bool partial = false, markdown = false;
  ReportOptions report;
  PredictOptions predict;
  JoinOptions join;
  InspectOptions inspect;
};

void declare_run(CLI::App& run, Arguments& given) {
  JobOptions& job = given.job;
  run.add_option("FILE", given.file, "The experiment, in YAML; - for standard input")->required();
  run.add_option("-o,--output", given.output,
                 "The results; by default FILE's name with .h5, in this folder");
  run.add_option("--set", job.overrides,
                 "Change a setting, as in runs=10 or algorithms.pso.inertia=0.5")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  run.add_flag("--check", job.check, "Check the settings, the data and the output; run nothing");
  run.add_flag("--dry-run", job.dry_run,
               "Print the full settings and estimate the time; write nothing");
  run.add_flag("--fresh", job.fresh, "Discard the output and its saved work first");
  run.add_option("--shard", given.shard, "Do part I of N, counted from 0, for a job array")
      ->type_name("I/N");
  run.add_option("--ranks-per-run", job.ranks_per_run,
                 "Ranks that share each run; by default chosen from the work")
      ->check(CLI::Range(1, 1'000'000));
  run.add_option_function<std::string>(
         "--time-limit", [&job](const std::string& text) { job.time_limit = parse_duration(text); },
         "Stop and save after this long, as in 90s, 45m, 2h, 1h30m or 1:30:00")
      ->type_name("TIME")
      ->check([](const std::string& text) {
        return parse_duration(text)
                   ? ""
                   : "write a time with its unit, as in 90s, 45m, 2h, 1h30m or 1:30:00";
      });
  run.add_option("--checkpoint-every", job.checkpoint_seconds,
                 "Seconds between saves of a long run's state")
      ->check(CLI::Range(0.0, 1e9))
      ->capture_default_str();
}

void declare_report(CLI::App& report, Arguments& given) {
  ReportOptions& options = given.report;
  report.add_option("FILE", given.file, "The results")->required();
  report.add_option("--table", options.table,
                    "The table, such as summary, tests or runs; `memeplex list` has all");
  report.add_option("--format", options.format, "The format")
      ->transform(CLI::IsMember({"text", "csv", "markdown", "latex"}, CLI::ignore_case))
      ->capture_default_str();
  report
      .add_option("--layout", options.layout,
                  "As a paper has it, or row by row; by default paper for markdown and latex")
      ->transform(CLI::IsMember({"paper", "rows"}, CLI::ignore_case));
  report
      .add_option("--control", options.control,
                  "The algorithm or model that the others are tested against; by default the first")
      ->type_name("LABEL");
  const auto add_list = [&](const char* name, std::vector<std::string>& list, const char* help) {
    return report.add_option(name, list, help)->allow_extra_args(false)->type_name("A,B");
  };
  add_list("--algorithms", options.selection.algorithms,
           "Only these algorithms or sweeps, in this order");
  add_list("--problems", options.selection.problems,
           "Only these problems or suites, or a range such as 'bbob f1-5'");
  add_list("--dimensions", options.selection.dimensions, "Only these dimensions");
  report
      .add_option("--indicator", options.selection.indicator,
                  "What runs with several objectives are compared by; by default hypervolume")
      ->transform(CLI::IsMember({"hypervolume", "igd", "igd_plus"}, CLI::ignore_case));
  add_list("--statistics", options.statistics,
           "The rows of a benchmark's summary in the papers' layout; by default mean,std,best")
      ->delimiter(',')
      ->transform(CLI::IsMember({"mean", "std", "best", "median", "worst"}, CLI::ignore_case));
  report
      .add_option("--label", options.label,
                  "LaTeX tables are labelled tab:PREFIX-TABLE; by default after the file")
      ->type_name("PREFIX");
  const auto add_place = [&](const char* name, fs::path& place, const char* kind,
                             const char* help) {
    report
        .add_option_function<std::string>(
            name, [&place](const std::string& path) { place = path; }, help)
        ->type_name(kind)
        ->check([](const std::string& path) { return path.empty() ? "needs a name" : ""; });
  };
  add_place("--html", options.html, "FILE",
            "Write findings, tables, figures and settings as one page");
  add_place("--figures", options.figures, "DIR",
            "Write the figures as SVG, PDF and PNG, with their data");
  add_place("--ioh", options.ioh, "DIR", "Export a benchmark's runs for IOHanalyzer");
  report.add_option("--panels", options.most_panels, "The most panels in one figure")
      ->check(CLI::Range(1, 100))
      ->capture_default_str();
  report.add_flag("--fresh", options.fresh,
                  "Replace files that no report wrote, or that were edited");
}

void declare_merge(CLI::App& merge, Arguments& given) {
  merge
      .add_option("PARTS", given.files,
                  "The results of shards, or of benchmarks with other algorithms or problems")
      ->required();
  merge.add_option("-o,--output", given.output, "The joined results")->required();
  merge.add_flag("--partial", given.partial, "Merge even if runs are missing");
  merge.add_flag("--fresh", given.job.fresh, "Discard what the output holds first");
}

void declare_predict(CLI::App& predict, Arguments& given) {
  predict.add_option("RESULTS", given.file, "The results of a regression or classification study")
      ->required();
  predict.add_option("WELLS", given.files, "LAS files or tables, or folders of them")->required();
  predict.add_option("-o,--output", given.output, "The folder to write them to")->required();
  predict.add_option("--model", given.predict.model,
                     "The model's label; by default the study's first");
  predict
      .add_option("--set", given.predict.overrides,
                  "Change how files are read, as in data.aliases.RHOB=ZDEN")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  predict
      .add_option("--figures", given.predict.figures,
                  "Draw each well's composite log in this folder")
      ->type_name("DIR");
  predict.add_flag("--fresh", given.predict.fresh, "Replace files that are there");
}

void declare_join(CLI::App& join, Arguments& given) {
  join.add_option("FILES", given.files, "LAS files or tables, or folders of them")->required();
  join.add_option("-o,--output", given.output, "The folder to write the wells to")->required();
  join.add_option("--step", given.join.step, "Resample to this step, in each well's unit of depth")
      ->check(CLI::Range(1e-6, 1e6));
  join.add_option("--set", given.join.overrides,
                  "Change how files are read, as in data.tops.file=tops.csv")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  join.add_flag("--fresh", given.join.fresh, "Replace files that are there");
}

void declare_inspect(CLI::App& inspect, Arguments& given) {
  inspect.add_option("FILES", given.files, "LAS files, tables or workbooks, or folders of them")
      ->required();
  inspect.add_flag("--csv", given.inspect.as_csv, "Print the rows as they were read");
  inspect.add_option("--decimal", given.inspect.decimal, "A table's decimal mark")
      ->check(CLI::IsMember({"point", "comma"}));
  inspect.add_option("--encoding", given.inspect.encoding,
                     "The code page of files that are not Unicode, such as windows-1252 or gbk");
  inspect.add_option("--sheet", given.inspect.sheet,
                     "A workbook's sheet or a LAS file's data set, by name or number");
  inspect.add_option("--separator", given.inspect.separator,
                     "A table's separator: comma, semicolon, tab, space, bar or another sign");
  inspect.add_option("--header", given.inspect.header, "The line that names a table's columns");
  inspect.add_option("--well", given.inspect.well, "A table's column of well names");
  inspect.add_option("--depth", given.inspect.depth, "A table's column of depths");
}

int run_main(int count, char** words) {
  Arguments given;
  CLI::App app(
      "Runs swarm optimisers, and well-log models built on them, on any number of MPI ranks.",
      "memeplex");
  app.set_version_flag("--version", [] {
    use_vector_target_from_environment();
    return fmt::format("memeplex {} (commit {}, vectors: {})", this_build().version,
                       this_build().commit, current_vector_target().name);
  });
  app.require_subcommand(0, 1);

  CLI::App* run =
      app.add_subcommand("run", "Run an experiment, or go on with it, and print its main table");
  declare_run(*run, given);

  CLI::App* report =
      app.add_subcommand("report", "Make tables, figures and a page of results, finished or not");
  declare_report(*report, given);
  CLI::App* predict = app.add_subcommand("predict", "Add a fitted model's prediction to wells");
  declare_predict(*predict, given);
  CLI::App* join =
      app.add_subcommand("join", "Write each well as one LAS file, as a study sees it");
  declare_join(*join, given);
  CLI::App* inspect =
      app.add_subcommand("inspect", "Describe what is read from LAS files or tables");
  declare_inspect(*inspect, given);
  CLI::App* example =
      app.add_subcommand("example", "Write the synthetic example field as LAS files");
  example->add_option("FOLDER", given.output, "Where to write them")->required();

  CLI::App* merge =
      app.add_subcommand("merge", "Join the shards of a study, or several benchmarks");
  declare_merge(*merge, given);

  CLI::App* list =
      app.add_subcommand("list", "List the algorithms, problems and tables, or the options of one");
  CLI::Option* name = list->add_option("NAME", given.name, "What to describe");
  list->add_flag("--markdown", given.markdown, "Print the options of everything, as one page")
      ->excludes(name);

  // The ranks of a launch get the same words, and one answer is enough. A script on each rank may
  // well give its own.
  const Launcher launcher = Launcher::detect();
  const bool defers = launcher.rank > 0 && launcher.is_direct;
  const auto defer = [&] {
    say(fmt::format("rank {} does nothing: it leaves this command to rank 0", launcher.rank));
    return kSuccess;
  };
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    if (defers) return defer();
    return app.exit(error) == 0 ? kSuccess : kBadUsage;
  }
  if (run->parsed()) {
    // A check repeats no study, so it needs no ranks that reach one another.
    if (given.job.check && !launcher.offers_mpi) {
      if (defers) return defer();
      launcher.dismiss();
    }
    given.job.experiment = given.file;
    given.job.output = given.output;
    return run_command(given.job, given.shard);
  }
  if (defers) return defer();
  if (report->parsed()) {
    given.report.results = given.file;
    return report_command(given.report);
  }
  if (list->parsed()) return given.markdown ? reference_command() : list_command(given.name);
  if (example->parsed()) return example_command(given.output);
  const std::vector<fs::path> files(given.files.begin(), given.files.end());
  if (merge->parsed()) return merge_command(files, given.output, given.partial, given.job.fresh);
  if (inspect->parsed()) {
    given.inspect.files = files;
    return inspect_command(given.inspect);
  }
  if (join->parsed()) {
    given.join.files = files;
    given.join.folder = given.output;
    return join_command(given.join);
  }
  if (predict->parsed()) {
    given.predict.results = given.file;
    given.predict.wells = files;
    given.predict.folder = given.output;
    return predict_command(given.predict);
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
    say_error(describe_failure(failure));
    return kFailure;
  }
}
