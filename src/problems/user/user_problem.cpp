#include "problems/user/user_problem.h"

#include <cmath>

#include "base/files.h"
#include "base/text.h"

namespace memeplex {
namespace {

std::string spell_goal(const Setting& value) {
  for (const std::string stem : {"min", "max"}) {
    for (const char* ending : {"", "imize", "imise"}) {
      if (same_name(value.as_text(), stem + ending)) return stem + "imize";
    }
  }
  value.refuse("must be minimize or maximize, not \"{}\"", value.text);
}

}  // namespace

std::vector<Option> with_user_options(std::vector<Option> own) {
  own.push_back(Option::structured("bounds", Option::kRequired,
                                   "[low, high], or one such pair for each coordinate", "the box"));
  own.push_back({"goal", "minimize", "minimize or maximize", "which way is better", spell_goal});
  own.push_back(Option::number("optimum", Option::kAbsent, -HUGE_VAL, HUGE_VAL,
                               "the best possible value, if known, from which errors are taken"));
  return own;
}

Problem user_problem(const Options& options, std::size_t dimension) {
  Problem problem{.space = Space(options["bounds"], dimension),
                  .maximize = options.text("goal") == "maximize"};
  if (options.has("optimum")) problem.optimum = options.number("optimum");
  if (options.has("give_up_after")) problem.most_first_failures = options.whole("give_up_after");
  return problem;
}

void depend_on(Problem& problem, const Setting& name, const std::filesystem::path& file) {
  try {
    if (std::ranges::count(problem.inputs, name.text, &InputFile::name) == 0)
      problem.inputs.emplace_back(name.text, file);
  } catch (const Error& error) {
    name.refuse("{}; paths are relative to the experiment file", error.what());
  }
}

std::vector<Option> with_program_options(std::vector<Option> own) {
  own.push_back(Option::structured("inputs", Option::kAbsent, "a list of files and folders",
                                   "what else it reads; saved work is not reused if that changes"));
  own.push_back(Option::whole("give_up_after", Option::kAbsent, 1, 1'000'000'000'000'000,
                              "failures that stop the job if no point has worked; by default 50"));
  return with_user_options(std::move(own));
}

}  // namespace memeplex
