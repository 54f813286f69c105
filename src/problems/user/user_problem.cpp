#include "problems/user/user_problem.h"

#include <cmath>

#include "base/files.h"
#include "base/text.h"
#include "base/yaml.h"
#include "problems/objectives.h"

namespace memeplex {
namespace {

void read_outputs(const Setting& names, Problem& problem) {
  constexpr std::size_t kMostOutputs = 1000;
  if (names.items.size() > kMostOutputs)
    names.refuse("has more than the limit of {}", counted(kMostOutputs, "output"));
  for (const Setting& name : names.as_list()) {
    require_plain_name(name.as_text(), name);
    if (problem.space.find(name.text) || std::ranges::count(problem.outputs, name.text) > 0)
      name.refuse("\"{}\" already names a variable or an output", name.text);
    problem.outputs.push_back(name.text);
  }
}

void read_constraints(const Options& options, Problem& problem) {
  Constraints& constraints = problem.constraints;
  if (options.has("constraints")) {
    const ConstraintTexts texts(options["constraints"], problem.space, problem.outputs);
    constraints.inequalities = texts.inequalities.size();
    constraints.equalities = texts.equalities.size();
    constraints.needs_evaluation =
        ConstraintFormulas(texts, problem.space, problem.outputs).has_any_on_outputs();
    if (constraints.count() > 0) problem.formulas = texts;
  }
  if (options.has("tolerance")) constraints.tolerance = options.number("tolerance");
  read_penalty(options, constraints);
}

void read_several_objectives(const Options& options, Problem& problem) {
  if (options.has("objectives")) {
    if (problem.maximize) {
      options["goal"].refuse(
          "does not go with objectives; give each its own, as in {{name: yield, goal: maximize}}");
    }
    read_objectives(options["objectives"], problem);
  }
  for (const char* key : {"optimum", "penalty"}) {
    if (options.has(key) && !problem.objectives.empty())
      options[key].refuse("is for a problem with one objective; leave it out");
  }
  read_reference_point(options, problem);
}

}  // namespace

std::vector<Option> with_user_options(std::vector<Option> own) {
  own.push_back(Option::structured("bounds", Option::kAbsent,
                                   "[low, high], or one such pair for each coordinate", "the box"));
  own.push_back(Option::structured("variables", Option::kAbsent,
                                   "a map; see `memeplex list variable`",
                                   "in place of bounds: the variables by name"));
  own.push_back(Option::structured("start", Option::kAbsent, "a list of numbers",
                                   "with bounds: each run's first point"));
  own.push_back(Option::structured("outputs", Option::kAbsent, "a list of names",
                                   "the numbers that it gives; the first is the objective"));
  own.insert(own.end(), {objectives_option(), reference_point_option()});
  own.push_back(Option::structured("constraints", Option::kAbsent, "a list such as [stress <= 250]",
                                   "comparisons of formulas in the variables and outputs"));
  own.push_back(Option::number("tolerance", Option::kAbsent, 0, 1e100,
                               "within which an equality holds; by default 1e-4"));
  std::ranges::move(penalty_options(), std::back_inserter(own));
  own.push_back({"goal", "minimize", "minimize or maximize", "which way is better", spell_goal});
  own.push_back(Option::number("optimum", Option::kAbsent, -HUGE_VAL, HUGE_VAL,
                               "the best possible value, if known, from which errors are taken"));
  return own;
}

std::size_t count_variables(const Options& options, SuiteMember /*member*/) {
  if (options.has("bounds") == options.has("variables"))
    options.all().refuse("needs \"bounds\" or \"variables\"{}",
                         options.has("bounds") ? ", not both" : "");
  return options.has("variables") ? Space(options["variables"]).dimension() : 0;
}

Problem user_problem(const Options& options, std::size_t dimension) {
  Problem problem{.space = options.has("variables") ? Space(options["variables"])
                                                    : Space(options["bounds"], dimension),
                  .maximize = options.text("goal") == "maximize",
                  .users_own = true};
  if (options.has("start")) problem.space.set_start(options["start"]);
  if (options.has("outputs")) read_outputs(options["outputs"], problem);
  read_several_objectives(options, problem);
  read_constraints(options, problem);
  problem.noisy = options.has("noisy") && options.flag("noisy");
  if (options.has("optimum")) problem.optimum = options.number("optimum");
  if (options.has("give_up_after")) problem.most_first_failures = options.whole("give_up_after");
  return problem;
}

void require_constraints_fit(std::size_t constraints, std::size_t dimension) {
  // A repair holds the derivative of each constraint in each variable, and a point for each.
  constexpr std::size_t kMost = 10'000;
  if (constraints > kMost)
    fail("there are more than the limit of {}; merge them by their maximum",
         counted(kMost, "constraint"));
  if (constraints > 0 && dimension > kMost)
    fail("a problem with constraints takes up to {}; add a penalty in the objective instead",
         counted(kMost, "variable"));
}

std::vector<Setting> listed_files(const Setting& list) {
  constexpr std::size_t kMostListed = 1000;
  if (list.items.size() > kMostListed)
    list.refuse("has more than the limit of {}; name their folder", counted(kMostListed, "file"));
  return list.as_list();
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
  own.push_back(Option::flag("noisy", false,
                             "a point may give another value each time, so it is evaluated again")
                    .added("false"));
  return with_user_options(std::move(own));
}

std::vector<Option> with_function_options(std::vector<Option> own) {
  own.push_back(
      {"costly", Option::kAbsent, "true or false",
       "keeps its evaluations and deals them to any free rank; by default if they take 2 ms",
       Option::flag("", false, "").spell});
  own.push_back(Option::whole("batch", Option::kAbsent, 1, 1'000'000'000,
                              "most points in a call; a stop waits for the call under way"));
  return with_program_options(std::move(own));
}

void read_function_options(const Options& options, const fs::path& folder, Problem& problem) {
  if (options.has("inputs")) {
    for (const Setting& name : listed_files(options["inputs"]))
      depend_on(problem, name, folder / name.as_text());
  }
  problem.costly = options.has("costly") ? std::optional(options.flag("costly")) : std::nullopt;
  if (options.has("batch")) problem.most_points_per_call = options.whole("batch");
}

Setting parameters_of(const Options& options) {
  if (!options.has("parameters")) return Setting::map();
  if (!options["parameters"].is_map())
    options["parameters"].refuse("must be a map, such as {{scale: 2}}");
  return options["parameters"];
}

std::vector<std::pair<std::string, std::string>> parameter_texts(const Options& options) {
  std::vector<std::pair<std::string, std::string>> texts;
  for (const Setting& item : parameters_of(options).items)
    texts.emplace_back(item.name, item.is_text() ? item.text : to_flow_yaml(item));
  return texts;
}

}  // namespace memeplex
