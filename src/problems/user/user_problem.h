#pragma once

#include "problems/problem.h"

namespace memeplex {

// `own`, followed by the options that every user's objective has.
std::vector<Option> with_user_options(std::vector<Option> own);

// The `own_dimension` of every user's objective.
std::size_t count_variables(const Options& options, SuiteMember member);

// A problem with the space, the constraints, the goal and the optimum that those options give.
Problem user_problem(const Options& options, std::size_t dimension);

// Refuses more constraints than can be repaired, or any among too many variables.
void require_constraints_fit(std::size_t constraints, std::size_t dimension);

// The entries of a list such as `inputs`, unless there are too many.
std::vector<Setting> listed_files(const Setting& list);

// Notes that the problem's values depend on a file, so that results are not reused if it changes.
void depend_on(Problem& problem, const Setting& name, const std::filesystem::path& file);

// The same as `with_user_options`, for a plugin or a command.
std::vector<Option> with_program_options(std::vector<Option> own);

// The same again, for a function that takes whole batches; and the reader of what that adds.
std::vector<Option> with_function_options(std::vector<Option> own);
void read_function_options(const Options& options, const std::filesystem::path& folder,
                           Problem& problem);

// An entry's `parameters`, as a map that may be empty.
Setting parameters_of(const Options& options);
// The same as names and texts; a list or a map is YAML.
std::vector<std::pair<std::string, std::string>> parameter_texts(const Options& options);

}  // namespace memeplex
