#include <fcntl.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdlib>

#include "core/child_process.h"
#include "core/clock.h"
#include "core/files.h"
#include "core/private_folder.h"
#include "core/processor.h"
#include "core/stop.h"
#include "core/text.h"
#include "problems/command_line.h"
#include "problems/user_problem.h"

namespace memeplex {
namespace {

std::string last_line(const File& file) {
  constexpr off_t kTail = 4096;
  const off_t size = lseek(file.descriptor(), 0, SEEK_END);
  lseek(file.descriptor(), std::max<off_t>(0, size - kTail), SEEK_SET);
  const std::string tail = file.read(kTail);
  const std::string_view text = trim(tail);
  return std::string(trim(text.substr(text.find_last_of("\r\n") + 1)));
}

// A batch system signals every process of a job, and ours may hear of it just after the child.
// That death is no verdict on the point.
bool ended_by_job_stop(const ChildEnd& end) {
  const int signal = end.cause == ChildEnd::kSignalled ? end.code : end.code - 128;
  if (signal == SIGTERM || signal == SIGUSR1 || signal == SIGINT || signal == SIGHUP ||
      signal == SIGUSR2 || signal == SIGKILL) {
    for (const Stopwatch waiting; !stop_requested() && waiting.seconds() < 0.5;)
      sleep_seconds(0.005);
  }
  return stop_requested();
}

class Command final : public Objective {
 public:
  Command(CommandLine line, double timeout, Complain complain)
      : line_(std::move(line)), timeout_(timeout), complain_(std::move(complain)) {}

  void evaluate(const Batch& points, std::span<double> values) override {
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    for (std::size_t i = 0; i < points.count; ++i) values[i] = value_at(points.point(i));
  }

 private:
  // Files stand in for pipes, so that a program may write any amount and need not read its input.
  double value_at(std::span<const double> point) const {
    const PrivateFolder folder;
    const std::string line = fmt::format("{}\n", fmt::join(point, " "));
    File(folder / "in", O_WRONLY | O_CREAT).write(line);
    auto [arguments, start] = line_.stage(folder / "work");
    const File input(folder / "in", O_RDONLY);
    const File output(folder / "out", O_RDWR | O_CREAT);
    const File errors(folder / "err", O_RDWR | O_CREAT);
    const ChildEnd end = run_child({std::move(arguments), start, input.descriptor(),
                                    output.descriptor(), errors.descriptor(), timeout_});

    std::string cause;
    if (end.cause == ChildEnd::kExited && end.code == 0) {
      std::string answer = last_line(output);
      cause = fmt::format("its last line was \"{:.100}\", not a finite number", answer);
      std::ranges::replace(answer, 'D', 'e');  // Fortran's 1.5D+00
      const double value = parse_number(answer).value_or(NAN);
      if (std::isfinite(value)) return value;
    } else if (end.cause == ChildEnd::kTimedOut) {
      cause = fmt::format("it ran past the timeout of {} s", timeout_);
    } else {
      cause = fmt::format("it ended with {} {}",
                          end.cause == ChildEnd::kExited ? "exit status" : "signal", end.code);
    }
    if (ended_by_job_stop(end)) return NAN;
    const std::string said = last_line(errors);
    complain_(
        printable(fmt::format("{}{}{:.300}", cause, said.empty() ? "" : "; it said: ", said)));
    return NAN;
  }

  CommandLine line_;
  double timeout_;
  Complain complain_;
};

Problem resolve_command(const Options& options, const ProblemContext& context) {
  Problem problem = user_problem(options, context.dimension);
  const CommandLine line(options, context.folder, problem);
  const double timeout = options.has("timeout") ? options.number("timeout") : HUGE_VAL;
  problem.most_points_per_call = 1;
  problem.make = [=](const Complain& complain) {
    return std::make_unique<Command>(line, timeout, complain);
  };
  return problem;
}

}  // namespace

ProblemKind command_kind() {
  return {
      "command", "your own program: a point on its input, the value as its last line",
      with_program_options(
          {Option::structured("run", Option::kRequired, "a list", "the program and its arguments"),
           Option::number("timeout", Option::kAbsent, 0.001, 1e9,
                          "seconds after which an evaluation has failed"),
           Option::structured("links", Option::kAbsent, "a list of files and folders",
                              "large inputs that it only reads, which are shared and not copied")}),
      resolve_command};
}

}  // namespace memeplex
