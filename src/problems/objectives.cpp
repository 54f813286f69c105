#include "problems/objectives.h"

#include <algorithm>

#include "base/text.h"
#include "optimize/fronts/solutions.h"

namespace memeplex {
namespace {

NamedObjective read_objective(const Setting& item, const Problem& problem) {
  static const std::vector<Option> declared = {
      Option::text("name", Option::kRequired, "an output or a variable"),
      {"goal", "minimize", "minimize or maximize", "which way is better", spell_goal}};
  NamedObjective objective;
  if (item.is_map()) {
    const Options given(item, declared, "an objective");
    objective = {given.text("name"), given.text("goal") == "maximize"};
  } else {
    objective.name = item.as_text();
  }
  objective.place = std::ranges::find(problem.outputs, objective.name) - problem.outputs.begin();
  if (objective.place < problem.outputs.size()) return objective;
  const std::optional<std::size_t> variable = problem.space.find(objective.name);
  if (!variable) {
    item.refuse("\"{}\" is no output or variable; {}", objective.name,
                suggest(objective.name, problem.outputs));
  }
  if (!problem.space.variables().empty() && problem.space.variables()[*variable].has_words())
    item.refuse("{} is a choice among words, which have no order", objective.name);
  objective.place = *variable;
  objective.is_variable = true;
  return objective;
}

// With no `outputs`, the objectives name them.
void name_outputs(const Setting& given, Problem& problem) {
  for (const Setting& item : given.as_list()) {
    const Setting& name = item.is_map() ? item.at("name") : item;
    require_plain_name(name.as_text(), name);
    if (!problem.space.find(name.text)) problem.outputs.push_back(name.text);
  }
  if (problem.outputs.empty()) given.refuse("are all variables; name an output among them");
}

}  // namespace

std::vector<NamedObjective> numbered_objectives(std::size_t count) {
  std::vector<NamedObjective> objectives;
  objectives.reserve(count);
  for (std::size_t k = 0; k < count; ++k)
    objectives.push_back({.name = fmt::format("f{}", k + 1), .place = k});
  return objectives;
}

Option objectives_option() {
  return Option::structured("objectives", Option::kAbsent,
                            fmt::format("up to {}: a list such as [cost, {{name: yield, goal: "
                                        "maximize}}], or how many",
                                        kMostObjectives),
                            "the outputs or variables to trade off");
}

void read_objectives(const Setting& given, Problem& problem) {
  std::vector<NamedObjective>& objectives = problem.objectives;
  if (given.is_text() && parse_number(given.text)) {
    objectives = numbered_objectives(given.as_whole(1, kMostObjectives));
    if (problem.outputs.empty()) problem.outputs = names_of(objectives);
    if (problem.outputs.size() < objectives.size())
      given.refuse("is more than the {}", counted(problem.outputs.size(), "output"));
    for (NamedObjective& one : objectives) {
      one.name = problem.outputs[one.place];
      if (problem.space.find(one.name))
        given.refuse("{} already names a variable; list the objectives by name", one.name);
    }
  } else {
    if (given.items.size() > kMostObjectives)
      given.items[kMostObjectives].refuse("is beyond the limit of {}",
                                          counted(kMostObjectives, "objective"));
    if (problem.outputs.empty()) name_outputs(given, problem);
    for (const Setting& item : given.as_list()) {
      const NamedObjective objective = read_objective(item, problem);
      if (std::ranges::count(objectives, objective.name, &NamedObjective::name) > 0)
        item.refuse("{} is listed twice", objective.name);
      objectives.push_back(objective);
    }
  }
  if (objectives.size() > 1) return;
  if (objectives[0].is_variable || objectives[0].place > 0)
    given.refuse("a single objective must be the first output, {}", problem.outputs[0]);
  problem.maximize = objectives[0].maximize;
  objectives.clear();
}

std::string spell_goal(const Setting& value) {
  for (const std::string stem : {"min", "max"}) {
    for (const char* ending : {"", "imize", "imise"}) {
      if (same_name(value.as_text(), stem + ending)) return stem + "imize";
    }
  }
  value.refuse("must be minimize or maximize, not \"{}\"", value.text);
}

Option reference_point_option() {
  return Option::structured("reference_point", Option::kAbsent, "a number for each objective",
                            "up to which hypervolume is measured; it changes no run");
}

void read_reference_point(const Options& options, Problem& problem) {
  if (!options.has("reference_point")) return;
  const Setting& given = options["reference_point"];
  if (problem.objectives.empty()) given.refuse("is for a problem with several objectives");
  const std::vector<Setting> numbers = given.as_list();
  if (numbers.size() != problem.objectives.size()) {
    given.refuse("has {}; give one for each of {}", counted(numbers.size(), "number"),
                 join(names_of(problem.objectives), "and"));
  }
  problem.reference_point.clear();
  for (const Setting& number : numbers) problem.reference_point.push_back(number.as_number());
}

}  // namespace memeplex
