#include "support/cec_data.h"

#include <sstream>

#include "base/files.h"
#include "simd/box_moves.h"
#include "support/property.h"
#include "support/wells.h"

namespace memeplex {
namespace {

Point numbers_of(std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  return {std::istream_iterator<double>(words), {}};
}

// Checks `value_and_reference(numbers)` on each line of a file, and returns how many there were.
template <class Evaluate>
std::size_t check_references(const fs::path& file, Evaluate value_and_reference) {
  std::istringstream lines(read_file(file));
  std::size_t count = 0;
  double worst = 0;
  for (std::string line; std::getline(lines, line);) {
    const Point numbers = numbers_of(line);
    if (numbers.empty()) continue;
    const auto [value, reference] = value_and_reference(numbers);
    const double error = std::abs(value / reference - 1);
    CAPTURE(line, value);
    CHECK(error <= 1e-8);
    worst = std::max(worst, error);
    ++count;
  }
  INFO(file.filename() << ": the worst relative error is " << worst);
  CHECK(worst <= 1e-8);
  return count;
}

std::uint64_t whole_of(double number) { return static_cast<std::uint64_t>(number); }

// The points were drawn as -5 + 10 k / (2^31 - 1), and printed to 10 digits. That rounding alone
// moves the steepest functions by more than 1e-8, but it leaves no doubt about k.
double before_printing(double printed) {
  constexpr double kSteps = 2147483647;
  const double drawn = printed == 0 ? 0 : std::round((printed + 5) / 10 * kSteps) / kSteps * 10 - 5;
  if (number_in(fmt::format("{:.10g}", drawn)) != printed)
    FAIL(printed << " was not drawn in that way");
  return drawn;
}

TEST_CASE("public: bbob matches every value of IOHexperimenter") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  for (const char* file : {"values-d5.txt", "values-d20.txt"}) {
    CHECK(check_references(*data / "../reference/bbob" / file, [](const Point& line) {
            Point x(line.begin() + 2, line.end() - 1);
            std::ranges::transform(x, x.begin(), before_printing);
            const Problem problem = bbob_problem(whole_of(line[0]), whole_of(line[1]), x.size());
            return std::pair(value_at(*problem.make(Stop::never()), x), line.back());
          }) == 720);
  }
}

TEST_CASE("public: cec2017 matches every value of the organisers' program") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  const fs::path folder = *data / "../reference/cec2017";
  CHECK(check_references(folder / "values.csv", [&](const Point& line) {
          const Problem problem =
              cec_problem(folder / "input_data", whole_of(line[0]), whole_of(line[1]));
          return std::pair(value_at(*problem.make(Stop::never()), {line.begin() + 3, line.end()}),
                           line[2]);
        }) == 290);
}

Problem cec2022_problem(const fs::path& data, std::uint64_t function, std::size_t dimension) {
  return resolved_problem("cec2022", fmt::format("{{data: '{}'}}", data.string()),
                          {dimension, Key(7), "", {function}});
}

TEST_CASE("public: cec2022 matches every value of the organisers' program") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  const fs::path folder = *data / "../reference/cec2022";
  CHECK(check_references(folder / "values.csv", [&](const Point& line) {
          const Problem problem =
              cec2022_problem(folder / "input_data", whole_of(line[0]), whole_of(line[1]));
          return std::pair(value_at(*problem.make(Stop::never()), {line.begin() + 3, line.end()}),
                           line[2]);
        }) == 222);
  CHECK_SAYS(refusal([&] { cec_problem(folder / "input_data", 5, 10); }),
             "holds the data of cec2022; cec2017 needs");
  CHECK_SAYS(refusal([&] { cec2022_problem(folder / "../cec2017/input_data", 5, 10); }),
             "holds the data of cec2017; cec2022 needs");
}

TEST_CASE("bbob's first instances have the optima that COCO publishes") {
  const Point optima = {79.48,  -209.88, -462.09, -462.09, -9.21, 35.9,   92.94, 149.15,
                        123.83, -54.94,  76.27,   -621.11, 29.97, -52.35, 1000,  71.35,
                        -16.94, -16.94,  -102.55, -546.5,  40.78, -1000,  6.87,  102.61};
  for (std::size_t i = 0; i < optima.size(); ++i)
    CHECK(bbob_problem(i + 1, 1, 2).optimum == optima[i]);
  const Point sphere = bbob_problem(1, 1, 2).optimum_point;
  CHECK(sphere[0] == Approx(0.2528));
  CHECK(sphere[1] == Approx(-1.1568));
}

Point values_at(const Problem& problem, Points& points) {
  Point values(points.size());
  problem.make(Stop::never())->evaluate(points.batch(), values);
  return values;
}

Points scattered(const Problem& problem, std::size_t count) {
  Points points(count, problem.space.dimension());
  Random random(Key{count});
  scatter(points.batch(), problem.space.box(), random);
  return points;
}

bool is_least_at_its_optimum(const Problem& problem) {
  Points points = scattered(problem, 20);
  return std::abs(value_at(*problem.make(Stop::never()), problem.optimum_point) -
                  *problem.optimum) < 1e-10 &&
         std::ranges::all_of(values_at(problem, points), [&](double value) {
           return value > *problem.optimum && value < kWorst;
         });
}

TEST_CASE("every bbob instance is least at its optimum in any dimension") {
  check_property([] {
    const auto instance = *rc::gen::inRange<std::uint64_t>(1, 200'001);
    const auto dimension = *rc::gen::inRange<std::size_t>(2, 45);
    for (std::uint64_t function = 1; function <= 24; ++function) {
      RC_ASSERT(is_least_at_its_optimum(bbob_problem(function, instance, dimension)));
    }
  });
  // Rosenbrock's scale starts at 65 dimensions, and Katsuura's product would overflow at 200.
  for (const std::uint64_t function : {8, 9, 19})
    CHECK(is_least_at_its_optimum(bbob_problem(function, 3, 81)));
  CHECK(is_least_at_its_optimum(bbob_problem(23, 3, 250)));
}

TEST_CASE("every cec2017 function but Levy's is least at its shift") {
  const Sandbox sandbox;
  for (const std::size_t dimension : {2, 10, 20, 50}) {
    write_cec_data(sandbox.path(), dimension);
    for (std::uint64_t function = 1; function <= 30; ++function) {
      const bool hybrid = (function > 10 && function <= 20) || function > 28;
      if (function == 2 || (hybrid && dimension == 2)) continue;
      CAPTURE(function, dimension);
      const Problem problem = cec_problem(sandbox.path(), function, dimension);
      CHECK(problem.optimum == 100 * function);
      CHECK((function == 9 ? problem.optimum_point.empty() : is_least_at_its_optimum(problem)));
    }
  }
}

TEST_CASE("a cec2017 hybrid is the sum of its parts on shuffled and rotated coordinates") {
  const Sandbox sandbox;
  write_cec_data(sandbox.path(), 10);
  const Problem problem = cec_problem(sandbox.path(), 11, 10);
  const Point x = {3, -71, 45, 8, -19, 99, 0, 27, -64, 12};
  const Matrix rotation = bbob_rotation(10, 110);
  Point z;
  for (const std::uint32_t row : shuffled(10, Key(110))) {
    z.push_back(0);
    for (std::size_t j = 0; j < 10; ++j)
      z.back() += rotation(row, j) * (x[j] - problem.optimum_point[j]);
  }
  const double tilt = 0.5 * z[0] + z[1];
  double expected = 1100 + z[0] * z[0] + z[1] * z[1] + std::pow(tilt, 2) + std::pow(tilt, 4);
  for (std::size_t i = 2; i < 5; ++i) {
    const double a = 0.02048 * z[i] + 1;
    expected += 100 * std::pow(a * a - (0.02048 * z[i + 1] + 1), 2) + std::pow(a - 1, 2);
  }
  for (std::size_t i = 6; i < 10; ++i) {
    expected +=
        std::pow(0.0512 * z[i], 2) + 10 - 10 * std::cos(2 * std::numbers::pi * 0.0512 * z[i]);
  }
  CHECK(value_at(*problem.make(Stop::never()), x) == Approx(expected).epsilon(1e-13));
}

void check_same_bits(const Problem& problem) {
  CAPTURE(problem.member.function, problem.space.dimension());
  Points points = scattered(problem, 21);
  const std::unique_ptr<Objective> objective = problem.make(Stop::never());
  Point one_by_one;
  for (std::size_t i = 0; i < points.size(); ++i) {
    one_by_one.push_back(value_at(*objective, {points[i], points[i] + points.dimension()}));
  }
  on_fused_targets([&] { CHECK(values_at(problem, points) == one_by_one); });
}

TEST_CASE("a suite's values do not depend on the batch or the vector target") {
  const Sandbox sandbox;
  write_cec_data(sandbox.path(), 30);
  for (std::uint64_t function = 1; function <= 30; ++function) {
    if (function != 2) check_same_bits(cec_problem(sandbox.path(), function, 30));
    for (const std::size_t dimension : {2, 8, 29}) {
      if (function <= 24) check_same_bits(bbob_problem(function, 2, dimension));
    }
  }
}

TEST_CASE("every cec2022 function is least at its shift, with the same bits on any target") {
  const Sandbox sandbox;
  write_cec_data(sandbox.path(), 20);
  const Point optima = {300, 400, 600, 800, 900, 1800, 2000, 2200, 2300, 2400, 2600, 2700};
  for (std::uint64_t function = 1; function <= 12; ++function) {
    const Problem problem = cec2022_problem(sandbox.path(), function, 20);
    CHECK(problem.optimum == optima[function - 1]);
    CHECK(is_least_at_its_optimum(problem));
    check_same_bits(problem);
  }
  CHECK_SAYS(refusal([&] { cec2022_problem(sandbox.path(), 6, 2); }),
             "cec2022 f6 is not defined at D=2; use 10 or 20");
}

TEST_CASE("cec2017 data as editors save it gives the clean file's optimum") {
  const Sandbox sandbox;
  write_cec_data(sandbox.path(), 10);
  const std::vector<double> clean = cec_problem(sandbox.path(), 21, 10).optimum_point;
  REQUIRE(clean.size() == 10);
  std::string text = sandbox.read("shift_data_21.txt");
  std::erase(text, '\n');
  sandbox.write("shift_data_21.txt", "\xEF\xBB\xBF" + text + "\x1A");
  CHECK(cec_problem(sandbox.path(), 21, 10).optimum_point == clean);
}

TEST_CASE("bad cec2017 data is refused with the file and the cause") {
  const Sandbox sandbox;
  write_cec_data(sandbox.path(), 10);
  const auto why = [&](std::uint64_t function, std::size_t dimension = 10) {
    return refusal([&] { cec_problem(sandbox.path(), function, dimension); });
  };
  CHECK_SAYS(refusal([&] { cec_problem(sandbox / "absent", 1, 10); }),
             "test.yaml:1: data: " + (sandbox / "absent").string() + " is not a folder");
  CHECK_SAYS(why(1, 30),
             "M_1_D30.txt: cannot read: No such file or directory; f1 needs this file at D=30");
  CHECK_SAYS(why(1, 7), "cec2017 f1 is not defined at D=7; use 2, 10, 20, 30, 50 or 100");
  CHECK_SAYS(why(11, 2), "use 10, 20");
  sandbox.write("M_3_D10.txt", "1 0 0\n0 1");
  CHECK_SAYS(why(3), "M_3_D10.txt has 5 numbers, but f3 needs 100 at D=10");
  sandbox.write("M_4_D10.txt", "1 0\n\n0 1,5\n");
  CHECK_SAYS(why(4), "M_4_D10.txt:3: \"1,5\" is not a number");
  sandbox.write("shift_data_5.txt", "");
  CHECK_SAYS(why(5), "shift_data_5.txt needs 1 line of at least 10 numbers");
  sandbox.write("shift_data_21.txt", "1 2 3 4 5 6 7 8 9 10\n");
  CHECK_SAYS(why(21), "needs 3 lines");
  sandbox.write("shuffle_data_12_D10.txt", "1 2 3 4 5 6 7 8 9 11");
  CHECK_SAYS(why(12), "shuffle 1 does not hold each of 1 to 10 once");
}

}  // namespace
}  // namespace memeplex
