#include "problems/user_problem.h"

#include <cmath>

#include "core/files.h"
#include "core/text.h"

namespace memeplex {
namespace {

std::pair<double, double> read_interval(const Setting& pair) {
  if (!pair.is_list() || pair.items.size() != 2) {
    pair.refuse("must be [low, high], or a list of such pairs with one for each coordinate");
  }
  const double low = pair.items[0].as_number();
  const double high = pair.items[1].as_number();
  if (low > high) pair.refuse("the low bound {} is above the high bound {}; swap them", low, high);
  // Moves multiply coordinates together, and the product must stay finite.
  constexpr double kWidest = 1e100;
  if (low < -kWidest || high > kWidest) pair.refuse("must lie within +-{}", kWidest);
  return {low, high};
}

Box read_bounds(const Setting& bounds, std::size_t dimension) {
  if (bounds.items.empty() || !bounds.items.front().is_list()) {
    const auto [low, high] = read_interval(bounds);
    return {dimension, low, high};
  }
  if (bounds.items.size() != dimension) {
    bounds.refuse("has {}, but the dimension is {}; give one pair for each coordinate",
                  counted(bounds.items.size(), "pair"), dimension);
  }
  Box box(dimension, 0, 0);
  for (std::size_t j = 0; j < dimension; ++j) {
    std::tie(box.low[j], box.high[j]) = read_interval(bounds.items[j]);
  }
  return box;
}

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
  Problem problem{.box = read_bounds(options["bounds"], dimension),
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
