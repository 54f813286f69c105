#include <cmath>

#include "base/text.h"
#include "problems/problem.h"
#include "problems/suites/classic_formulas.h"
#include "simd/random.h"

namespace memeplex {
namespace {

struct ClassicSpec {
  Classic function;
  const char* name;
  const char* help;
  double half_width;
  double optimum_at = 0;  // in every coordinate
  double optimum_per_coordinate = 0;
};

constexpr ClassicSpec kClassics[] = {
    {Classic::kSphere, "sphere", "sum of squares", 100},
    {Classic::kSchwefel222, "schwefel222", "Schwefel 2.22: sum plus product of magnitudes", 10},
    {Classic::kSchwefel12, "schwefel12", "Schwefel 1.2: sum of squared running sums", 100},
    {Classic::kSchwefel221, "schwefel221", "Schwefel 2.21: the greatest magnitude", 100},
    {Classic::kRosenbrock, "rosenbrock", "a curved valley", 30, 1},
    {Classic::kStep, "step", "sum of squares of rounded coordinates", 100},
    {Classic::kQuartic, "quartic", "weighted fourth powers plus uniform noise", 1.28},
    {Classic::kSchwefel226, "schwefel226", "Schwefel 2.26: deceptive, its optimum near a corner",
     500, 420.96874635998203, -418.98288727243371},
    {Classic::kRastrigin, "rastrigin", "a bowl with a grid of local optima", 5.12},
    {Classic::kAckley, "ackley", "a rippled funnel", 32},
    {Classic::kGriewank, "griewank", "a bowl with a product of cosines", 600},
    {Classic::kPenalized1, "penalized1", "first generalised penalized function", 50, -1},
    {Classic::kPenalized2, "penalized2", "second generalised penalized function", 50, 1},
};

// Moves the optimum into the middle 80% of the box. Schwefel 2.26 has better optima just outside
// its box, so it is mirrored along random axes instead.
void shift_optimum(const ClassicSpec& spec, Key key, Placement& placement) {
  std::vector<double> lots(placement.dimension);
  Random(key).uniforms(lots);
  for (std::size_t j = 0; j < lots.size(); ++j) {
    if (spec.function == Classic::kSchwefel226) {
      placement.mirror[j] = lots[j] < 0.5 ? -1 : 1;
    } else {
      // On this grid, x - offset can hit the formula's own optimum exactly.
      const double target = std::round(0.8 * spec.half_width * (2 * lots[j] - 1) * 0x1p40) / 0x1p40;
      placement.offset[j] = target - spec.optimum_at;
    }
  }
}

constexpr std::string_view kAlternating = "alternating";

// 0 unless the shift is a percentage, and negative if its signs alternate.
double shift_percentage(const Setting& shift) {
  const std::string spelled = lower_case(shift.as_text());
  std::string_view text = spelled;
  const bool alternates = text.ends_with(kAlternating);
  if (alternates) text = trim(text.substr(0, text.size() - kAlternating.size()));
  if (!text.ends_with('%')) {
    if (alternates) shift.refuse("needs a percentage, as in 10% alternating");
    return 0;
  }
  const std::optional<double> percentage = parse_number(trim(text.substr(0, text.size() - 1)));
  // Further out, Schwefel 2.26 would gain a better optimum.
  if (!percentage || !(*percentage > 0 && *percentage <= 15)) {
    shift.refuse("must be true, false, or a percentage above 0 and up to 15%, not {}", text);
  }
  return alternates ? -*percentage : *percentage;
}

Option shift_option() {
  Option option = Option::flag(
      "shift", false, "move the optimum to a seeded point in the box, or by a share of the range");
  option.range = "true, false, a percentage up to 15%, or one such as 10% alternating";
  option.spell = [spell_flag = option.spell](const Setting& value) {
    const double percentage = shift_percentage(value);
    if (percentage < 0) return fmt::format("{}% {}", -percentage, kAlternating);
    return percentage > 0 ? fmt::format("{}%", percentage) : spell_flag(value);
  };
  return option;
}

Problem resolve_classic(const ClassicSpec& spec, const Options& options,
                        const ProblemContext& context) {
  const std::size_t dimension = context.dimension;
  if (spec.function == Classic::kRosenbrock && dimension < 2) {
    options.all().refuse("rosenbrock has no terms in one dimension; use 2 or more");
  }
  const Box unit(dimension, 0, 1);
  Placement placement{dimension, unit.low, unit.high, context.key.with("noise")};
  Problem problem{.space = Space(dimension, -spec.half_width, spec.half_width),
                  .shift_share = shift_percentage(options["shift"]) / 100};
  if (problem.shift_share != 0) {
    placement.offset = problem.space.box().widths(-std::abs(problem.shift_share));
    for (std::size_t j = 1; problem.shift_share < 0 && j < dimension; j += 2) {
      placement.offset[j] = -placement.offset[j];
      // Moved that way, its optimum would leave the box.
      if (spec.function == Classic::kSchwefel226) placement.mirror[j] = -1;
    }
  } else if (options.flag("shift")) {
    shift_optimum(spec, context.key.with("shift"), placement);
  }

  problem.optimum = spec.optimum_per_coordinate * static_cast<double>(dimension);
  for (std::size_t j = 0; j < dimension; ++j) {
    problem.optimum_point.push_back(placement.mirror[j] * spec.optimum_at + placement.offset[j]);
  }
  problem.seconds_per_evaluation = 5e-9 + 0.7e-9 * static_cast<double>(padded(dimension));
  problem.make = [&spec, placement](const Stop&) { return make_classic(spec.function, placement); };
  return problem;
}

}  // namespace

std::vector<ProblemKind> classic_kinds() {
  std::vector<ProblemKind> kinds;
  for (const ClassicSpec& spec : kClassics) {
    kinds.push_back({spec.name,
                     fmt::format("{}, in [-{}, {}]", spec.help, spec.half_width, spec.half_width),
                     {shift_option()},
                     [&spec](const Options& options, const ProblemContext& context) {
                       return resolve_classic(spec, options, context);
                     }});
  }
  return kinds;
}

}  // namespace memeplex
