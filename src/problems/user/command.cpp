#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdlib>

#include "base/child_process.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/private_folder.h"
#include "base/stop.h"
#include "base/text.h"
#include "problems/user/command_line.h"
#include "problems/user/user_problem.h"
#include "simd/processor.h"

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
bool ended_by_job_stop(const ChildEnd& end, const Stop& stop) {
  const int signal = end.cause == ChildEnd::kSignalled ? end.code : end.code - 128;
  if (signal == SIGTERM || signal == SIGUSR1 || signal == SIGINT || signal == SIGHUP ||
      signal == SIGUSR2 || signal == SIGKILL) {
    for (const Stopwatch waiting; !stop.requested() && waiting.seconds() < 0.5;)
      sleep_seconds(0.005);
  }
  return stop.requested();
}

class Command final : public Objective {
 public:
  Command(Space space, CommandLine line, double timeout, const Stop& stop)
      : space_(std::move(space)), line_(std::move(line)), timeout_(timeout), stop_(stop) {}

  void evaluate(const Batch& points, Evaluations values) override {
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    for (std::size_t i = 0; i < points.count; ++i)
      evaluate_one(points.point(i), values.slice(i, 1));
  }

 private:
  // Files stand in for pipes, so that a program may write any amount and need not read its input.
  void evaluate_one(std::span<const double> point, Evaluations result) const {
    const PrivateFolder folder;
    const std::string line = space_.text_of(point) + "\n";
    File(folder / "in", O_WRONLY | O_CREAT).write(line);
    auto [arguments, start] = line_.stage(folder / "work");
    const File input(folder / "in", O_RDONLY);
    const File output(folder / "out", O_RDWR | O_CREAT);
    const File errors(folder / "err", O_RDWR | O_CREAT);
    const ChildEnd end = run_child({std::move(arguments), start, input.descriptor(),
                                    output.descriptor(), errors.descriptor(), timeout_, stop_});

    std::string cause;
    if (end.cause == ChildEnd::kExited && end.code == 0) {
      std::string answer = last_line(output);
      cause = fmt::format("its last line was \"{:.100}\", not a finite number", answer);
      std::ranges::replace(answer, 'D', 'e');  // Fortran's 1.5D+00
      result[0] = parse_number(answer).value_or(NAN);
      if (!result.failed(0)) return;
    } else if (end.cause == ChildEnd::kTimedOut) {
      cause = fmt::format("it ran past the timeout of {} s", timeout_);
    } else {
      cause = fmt::format("it ended with {} {}",
                          end.cause == ChildEnd::kExited ? "exit status" : "signal", end.code);
    }
    if (ended_by_job_stop(end, stop_)) return result.fail(0, "");
    const std::string said = last_line(errors);
    result.fail(
        0, printable(fmt::format("{}{}{:.300}", cause, said.empty() ? "" : "; it said: ", said)));
  }

  Space space_;
  CommandLine line_;
  double timeout_;
  const Stop& stop_;
};

Problem resolve_command(const Options& options, const ProblemContext& context) {
  Problem problem = user_problem(options, context.dimension);
  const CommandLine line(options, context.folder, problem);
  const double timeout = options.has("timeout") ? options.number("timeout") : HUGE_VAL;
  problem.most_points_per_call = 1;
  problem.make = [=, space = problem.space](const Stop& stop) {
    return std::make_unique<Command>(space, line, timeout, stop);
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
