#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include "problems/suites/cec_files.h"
#include "problems/suites/cec_formulas.h"
#include "problems/suites/suite.h"

namespace memeplex {
namespace {

std::vector<SuiteMember> cec2022_members(const Options& options) {
  std::vector<SuiteMember> members;
  for (const std::uint64_t function : read_numbers(options["functions"], 12))
    members.push_back({function});
  return members;
}

std::vector<SuiteMember> cec2017_members(const Options& options) {
  std::vector<SuiteMember> members;
  for (const std::uint64_t function : read_numbers(options["functions"], 30)) {
    if (function == 2)
      options["functions"].refuse("the organisers withdrew f2; leave it out, as in [1, 3-30]");
    members.push_back({function});
  }
  return members;
}

std::vector<double> weights_of(CecBasic basic, std::size_t count) {
  if (basic == CecBasic::kEllipsoid) return geometric_ramp(count, 1e6);
  std::vector<double> turns;
  for (std::size_t i = 1; basic == CecBasic::kGriewank && i <= count; ++i) {
    turns.push_back(0.5 * std::numbers::inv_pi / std::sqrt(i));
  }
  return turns;
}

// The last part takes what the others leave.
std::vector<CecFunction::Part> deal_rows(const CecComponent& definition, std::size_t dimension) {
  std::vector<CecFunction::Part> parts;
  std::size_t first = 0;
  for (const auto& [basic, share] : definition.parts) {
    const std::size_t count =
        parts.size() + 1 == definition.parts.size()
            ? dimension - first
            : static_cast<std::size_t>(std::ceil(share * static_cast<double>(dimension)));
    parts.push_back({basic, first, count, weights_of(basic, count)});
    first += count;
  }
  return parts;
}

// Lunacek's function turns its i-th argument round where the i-th shift is negative.
double argument_scale(CecBasic basic, double shift) {
  return basic == CecBasic::kLunacek && shift < 0 ? -cec_scale(basic) : cec_scale(basic);
}

// The shuffle and each part's scale go into the matrix. In the organisers' program, Schaffer's F7
// reads the first of a hybrid's coordinates and not its own.
Matrix folded_matrix(const CecFunction::Component& component, const Matrix& rotation,
                     const std::vector<std::size_t>& shuffle) {
  Matrix matrix(rotation.rows(), rotation.columns());
  for (const CecFunction::Part& part : component.parts) {
    for (std::size_t i = 0; i < part.count; ++i) {
      const std::size_t source = shuffle[part.basic == CecBasic::kSchafferF7 ? i : part.first + i];
      const double scale = argument_scale(part.basic, component.shift[i]);
      for (std::size_t j = 0; j < matrix.columns(); ++j)
        matrix(part.first + i, j) = scale * rotation(source, j);
    }
  }
  return matrix;
}

CecFunction::Component join_component(const CecComponent& definition,
                                      const std::vector<double>& shift, const Matrix& rotation,
                                      const std::vector<std::size_t>& shuffle) {
  CecFunction::Component component{.shift = shift,
                                   .parts = deal_rows(definition, shift.size()),
                                   .sigma = definition.sigma,
                                   .lambda = definition.lambda,
                                   .bias = definition.bias};
  if (definition.parts.size() == 1 && definition.parts[0].basic == CecBasic::kLunacek) {
    for (const double one : shift)
      component.stretch.push_back(argument_scale(CecBasic::kLunacek, one));
    component.matrix = rotation;
  } else if (definition.rotated) {
    component.matrix = folded_matrix(component, rotation, shuffle);
  } else if (const double scale = cec_scale(definition.parts[0].basic); scale != 1) {
    component.stretch.assign(shift.size(), scale);
  }
  return component;
}

Problem resolve_cec(const CecSuite& suite, const Options& options, const ProblemContext& context) {
  const std::size_t dimension = context.dimension;
  const std::uint64_t number = context.member.function;
  const auto [least, definitions] = suite.define(number);
  const bool hybrid = definitions.front().parts.size() > 1;
  const auto defined = std::span(suite.dimensions).subspan(hybrid ? 1 : 0);
  if (std::ranges::count(defined, dimension) == 0) {
    options.all().refuse("{} f{} is not defined at D={}; use {} or {}", suite.name, number,
                         dimension, fmt::join(defined.first(defined.size() - 1), ", "),
                         defined.back());
  }

  Problem problem{.space = Space(dimension, -100, 100), .optimum = least, .member = context.member};
  CecFiles files(suite, options["data"], context, definitions.size(), problem);
  const std::vector<std::vector<double>> shifts = files.shifts();
  const std::vector<Matrix> rotations = files.rotations();
  std::vector<std::size_t> in_order(dimension);
  std::iota(in_order.begin(), in_order.end(), 0);
  const auto shuffles = hybrid ? files.shuffles() : std::vector(definitions.size(), in_order);

  const auto function = std::make_shared<CecFunction>(CecFunction{.least = least});
  for (std::size_t c = 0; c < definitions.size(); ++c) {
    function->components.push_back(
        join_component(definitions[c], shifts[c], rotations[c], shuffles[c]));
  }
  if (definitions.front().parts.front().basic != CecBasic::kLevy)
    problem.optimum_point = shifts.front();
  problem.seconds_per_evaluation = suite_seconds(dimension, definitions.size());
  problem.make = [function](const Stop&) { return make_cec(function); };
  return problem;
}

}  // namespace

ProblemKind cec2017_kind() {
  return {"cec2017",
          "the 29 bound-constrained functions of CEC 2017, in [-100, 100]",
          {numbers_option("functions", "[1, 3-30]", "which of them; 2 is withdrawn"),
           Option::text("data", Option::kRequired, "the organisers' input_data folder")},
          std::bind_front(resolve_cec, std::cref(cec2017_suite())),
          cec2017_members};
}

ProblemKind cec2022_kind() {
  return {"cec2022",
          "the 12 bound-constrained functions of CEC 2022, in [-100, 100]",
          {numbers_option("functions", "1-12", "which of them"),
           Option::text("data", Option::kRequired, "the organisers' input_data folder")},
          std::bind_front(resolve_cec, std::cref(cec2022_suite())),
          cec2022_members};
}

}  // namespace memeplex
