#include "problems/user/command.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdlib>

#include "base/clock.h"
#include "base/files.h"
#include "base/private_folder.h"
#include "base/stop.h"
#include "base/text.h"
#include "problems/user/user_problem.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

constexpr std::size_t kTail = 4096;

std::string last_line(const File& file, std::size_t longest) {
  const off_t size = lseek(file.descriptor(), 0, SEEK_END);
  lseek(file.descriptor(), std::max<off_t>(0, size - static_cast<off_t>(longest)), SEEK_SET);
  const std::string tail = file.read(longest);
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

// Nothing if a word of it is no number.
std::optional<std::vector<double>> numbers_in(std::string_view line) {
  constexpr std::string_view kBetween = " \t,;";
  std::vector<double> numbers;
  for (std::size_t start = 0;
       (start = line.find_first_not_of(kBetween, start)) != std::string_view::npos;) {
    std::string word(line.substr(start, line.find_first_of(kBetween, start) - start));
    start += word.size();
    std::ranges::replace(word, 'D', 'e');  // Fortran's 1.5D+00
    const std::optional<double> number = parse_number(word);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

class CommandForEachPoint final : public Command {
 public:
  using Command::Command;

  void evaluate(const Batch& points, Evaluations values) override {
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    for (std::size_t i = 0; i < points.count; ++i)
      evaluate_one(points.point(i), values.slice(i, 1));
  }

 private:
  // Files stand in for pipes, so that a program may write any amount and need not read its input.
  void evaluate_one(std::span<const double> point, Evaluations result) {
    const PrivateFolder folder;
    File(folder / "in", O_WRONLY | O_CREAT).write(plan_.space.line_of(point) + "\n");
    auto [arguments, start] = plan_.line.stage(folder / "work", plan_.space, point);
    const File input(folder / "in", O_RDONLY);
    const File output(folder / "out", O_RDWR | O_CREAT);
    const File errors(folder / "err", O_RDWR | O_CREAT);
    const ChildEnd end =
        run_child({std::move(arguments), start, input.descriptor(), output.descriptor(),
                   errors.descriptor(), plan_.timeout, stop_});
    const std::string cause =
        end.cause == ChildEnd::kExited && end.code == 0
            ? read_answer(last_line(output, kTail + 32 * plan_.output_count), result)
            : describe(end);
    if (!cause.empty()) fail_with(cause, end, errors, result);
  }
};

Problem resolve_command(const Options& options, const ProblemContext& context) {
  Problem problem = user_problem(options, context.dimension);
  if (options.has("timeout")) problem.timeout = options.number("timeout");
  const Command::Plan plan{CommandLine(options, context.folder, problem),
                           problem.space,
                           options["run"],
                           options.has("outputs") ? options["outputs"] : options.all(),
                           1 + problem.further_outputs(),
                           problem.timeout};
  const bool persists = options.flag("persistent");
  if (persists && plan.line.has_templates())
    options["persistent"].refuse(
        "a program that is started once gets its points on its input, so it can have no templates");
  for (std::size_t j = 0; options.has("templates") && j < problem.space.dimension(); ++j) {
    if (plan.line.fills_in(j)) continue;
    options["templates"].refuse(
        "none has {{{{{}}}}}; write that where its value goes, or in a comment if the program "
        "reads it from its input",
        problem.space.name_of(j));
  }
  problem.costly = true;
  if (!persists) problem.most_points_per_call = 1;
  problem.make = [=](const Stop& stop) -> std::unique_ptr<Objective> {
    if (persists) return make_persistent_command(plan, stop);
    return std::make_unique<CommandForEachPoint>(plan, stop);
  };
  return problem;
}

}  // namespace

std::string Command::read_answer(std::string_view line, Evaluations result) {
  const std::vector<double> numbers = numbers_in(line).value_or(std::vector<double>());
  const bool are_finite =
      !numbers.empty() && std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); });
  if (are_finite && numbers.size() == plan_.output_count) {
    has_answered_ = true;
    result[0] = numbers[0];
    std::ranges::copy(std::span(numbers).subspan(1), result.outputs(0).begin());
    return "";
  }
  // Once may be a line of a run that broke off.
  if (are_finite && !has_answered_ &&
      std::exchange(last_count_, numbers.size()) == numbers.size()) {
    plan_.outputs.refuse(
        "the program's last line has {}, \"{:.100}\", and not {}; name each under outputs, the "
        "objective first",
        counted(numbers.size(), "number"), printable(line), plan_.output_count);
  }
  return fmt::format(
      "its last line was \"{:.100}\", not {}", line,
      plan_.output_count == 1 ? "a finite number" : counted(plan_.output_count, "finite number"));
}

std::string Command::describe(const ChildEnd& end) const {
  if (end.cause == ChildEnd::kTimedOut) return fmt::format("{} of {} s", kTimedOut, plan_.timeout);
  return fmt::format("it ended with {} {}",
                     end.cause == ChildEnd::kExited ? "exit status" : "signal", end.code);
}

void Command::fail_with(const std::string& cause, const ChildEnd& end, const File& errors,
                        Evaluations result) const {
  std::ranges::fill(result.outputs(0), NAN);
  if (ended_by_job_stop(end, stop_)) return result.fail(0, "");
  const std::string said = last_line(errors, kTail);
  result.fail(
      0, printable(fmt::format("{}{}{:.300}", cause, said.empty() ? "" : "; it said: ", said)));
}

ProblemKind command_kind() {
  return {
      "command",
      "your own program: a point on its input, the value as its last line",
      with_program_options(
          {Option::structured("run", Option::kRequired, "a list", "the program and its arguments"),
           Option::number("timeout", Option::kAbsent, 0.001, 1e9,
                          "seconds after which an evaluation has failed"),
           Option::flag("persistent", false, "it is started once, and answers line after line")
               .added("false"),
           Option::structured("templates", Option::kAbsent, "a list of files",
                              "inputs in whose copies {{NAME}} becomes that variable's value"),
           Option::structured("links", Option::kAbsent, "a list of files and folders",
                              "large inputs that it only reads, which are shared and not copied")}),
      resolve_command,
      nullptr,
      count_variables};
}

}  // namespace memeplex
