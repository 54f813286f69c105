#include "base/duration.h"
#include "studies/study_kind.h"
#include "support/optimizing.h"

namespace memeplex {
namespace {

std::string line_at(const Space& space, const Point& point) {
  Point values(point.size());
  space.decode(point, values);
  return space.line_of(values);
}

TEST_CASE("variables reach their bounds and their start exactly") {
  const Space space(
      yaml("{rate: {bounds: [1e-4, 10], scale: log, start: 0.1}, tanks: {bounds: [-2, 1e7], type: "
           "integer, start: 1e6},"
           " wall: {bounds: [0.1, 0.75], step: 0.1, start: 0.3}, law: {choices: [first, two words, "
           "007], start: two words},"
           " cells: {bounds: [1, 1000], type: integer, scale: log, start: 37}}"));
  const Box& box = space.box();
  CHECK(line_at(space, {&box.low[0], &box.low[5]}) == "0.0001 -2 0.1 first 1");
  CHECK(line_at(space, {&box.high[0], &box.high[5]}) == "10 10000000 0.7 007 1000");
  CHECK(line_at(space, space.domain().start) == "0.1 1000000 0.3 \"two words\" 37");
  CHECK(box.high[3] - box.low[3] == 3);
  CHECK(space.variables()[0].value_at((box.low[0] + box.high[0]) / 2) == Approx(std::sqrt(1e-3)));
}

TEST_CASE("mistakes in variables and constraints are refused with their place and cause") {
  const Sandbox sandbox;
  sandbox.write("deck", "title\nrate = {{ rtae }}\n");
  sandbox.write("plain", "no variable");
  const auto [keys, cause] = GENERATE(table<std::string, std::string>({
      {"variables: {rate: {bounds: [0, 1], scale: log}}",
       "variables.rate.bounds: a log scale cannot reach 0"},
      {"variables: {rate: {bounds: [0, 1], start: 2}}",
       "variables.rate.start: 2 is outside its bounds"},
      {"variables: {rate: {bounds: [0, 1], step: 0.25, start: 0.3}}", "the nearest is 0.25"},
      {"variables: {rate: {bounds: [0.5, 3], type: integer}}", "must be whole numbers"},
      {"variables: {rate: {choices: [slow, fast], start: fats}}", "is not among its choices"},
      {"variables: {flow rate: [0, 1]}", "cannot stand in a formula"},
      {"variables: {rate: [0, 1]}, bounds: [0, 1]", "not both"},
      {"variables: {rate: [0, 1]}, dimension: 2", "has its own, which is 1"},
      {"bounds: [[0, 1]], start: [0, 1]", "start: has 2 numbers, but the dimension is 1"},
      {"variables: {rate: [0, 1]}, outputs: [cost, rate]", "outputs[1]: \"rate\" already names"},
      {"variables: {rate: [0, 1]}, outputs: cost, constraints: [stres <= 1]",
       "constraints[0]: \"stres\" is unknown; the variables and outputs are rate and cost"},
      {"variables: {rate: [0, 1]}, constraints: [rate]", "needs <=, >= or =="},
      {"variables: {rate: [0, 1]}, constraints: [max(rate, 1) <= 2]", "put it in quotes"},
      {"variables: {rate: [0, 1]}, constraints: [rate =< 1]", "lacks one of its sides"},
      {"variables: {rate: [0, 1]}, templates: deck",
       "deck: line 2: {{rtae}} is no variable; did you mean \"rate\"?"},
      {"variables: {rate: [0, 1]}, templates: plain", "names no variable"},
      {"variables: {rtae: [0, 1]}, templates: deck, persistent: true", "can have no templates"},
  }));
  CHECK_SAYS(refusal([&, keys = keys] {
               make_study(yaml("{budget: {evaluations: 1}, problems: {name: command, run: cat, " +
                               keys + "}}"),
                          sandbox.path());
             }),
             cause);
}

TEST_CASE("times are read with their units") {
  for (const char* text : {"5400", "90m", "1.5h", "1h30m", "1h 30min", "1:30:00"})
    CHECK(parse_duration(text) == 5400);
  for (const char* text : {"", "0", "-1h", "2x", "1:30", "h", "1h30"})
    CHECK_FALSE(parse_duration(text));
}

}  // namespace
}  // namespace memeplex
