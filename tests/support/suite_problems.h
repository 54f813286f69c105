#pragma once

#include "base/text.h"
#include "base/yaml.h"
#include "problems/problem.h"

namespace memeplex {

inline Problem resolved_problem(const std::string& name, const std::string& options,
                                const ProblemContext& context) {
  const ProblemKind& kind = *find_named(problem_kinds(), name);
  return kind.resolve(Options(parse_yaml(options, "test.yaml"), kind.options, name), context);
}

inline Problem bbob_problem(std::uint64_t function, std::uint64_t instance, std::size_t dimension) {
  return resolved_problem("bbob", "{}", {dimension, Key(7), "/", {function, instance}});
}

inline Problem cec_problem(const std::filesystem::path& data, std::uint64_t function,
                           std::size_t dimension) {
  return resolved_problem("cec2017", fmt::format("{{data: '{}'}}", data.string()),
                          {dimension, Key(7), "", {function}});
}

}  // namespace memeplex
