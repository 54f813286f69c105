#include "problems/problem.h"

namespace memeplex {

Domain Problem::domain() const {
  Domain domain = space.domain();
  domain.constraints = constraints;
  return domain;
}

Key Problem::run_key(std::uint64_t seed, const std::string& algorithm, const std::string& name,
                     std::uint64_t run) const {
  // A function gives the same runs in whichever language it is written.
  const std::string& stream = name == "python" ? "plugin" : name;
  return Key(seed)
      .with(algorithm)
      .with(member.function == 0 ? stream : fmt::format("{} {}", stream, member.function))
      .with(space.dimension())
      .with(member.instance)
      .with(run);
}

void Problem::require_unchanged() const {
  for (const InputFile& file : inputs) file.require_unchanged();
  if (!code) return;
  for (const InputFile& file : *code) file.require_unchanged();
}

std::vector<Option> penalty_options() {
  return {
      Option::number(
          "penalty", Option::kAbsent, 1e-100, 1e100,
          "in place of the feasibility rules: this times each violation is added to the value"),
      Option::whole("penalty_power", Option::kAbsent, 1, 2, "2 to square each violation first")};
}

void read_penalty(const Options& options, Constraints& constraints) {
  if (options.has("penalty")) {
    if (constraints.count() == 0) options["penalty"].refuse("the problem has no constraints");
    constraints.penalty = options.number("penalty");
  }
  if (!options.has("penalty_power")) return;
  if (!constraints.penalty) options["penalty_power"].refuse("needs a penalty");
  constraints.penalty_power = options.number("penalty_power");
}

}  // namespace memeplex
