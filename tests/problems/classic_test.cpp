#include "simd/box_moves.h"
#include "support/optimizing.h"
#include "support/plain_functions.h"

namespace memeplex {
namespace {

TEST_CASE("each function agrees with its long-double formula over its box") {
  static constexpr double kMostUlp = 8;
  on_fused_targets([] {
    for (const auto& function : plain_functions<long double>()) {
      const std::string& name = function.first;
      for (const std::size_t dimension : {2, 3, 7, 8, 9, 16, 17, 30, 100}) {
        const Problem problem = problem_from(name, "{}", dimension);
        REQUIRE(problem.space.box().high[dimension - 1] == function.second.half_width);
        Points points(203, dimension);
        Random random{Key(dimension)};
        scatter(points.batch(), problem.space.box(), random);
        Point values(points.size());
        problem.make(Stop::never())->evaluate(points.batch(), values);

        long double worst = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
          const PlainSum<long double> plain = function.second.value(points.point(i));
          long double error = values[i] - plain.value;
          if (name == "quartic") error -= std::clamp(error, 0.0L, 1.0L);
          worst = std::max(worst, std::abs(error) / (plain.magnitude * 0x1p-52));
        }
        CAPTURE(name, dimension);
        // A product of D factors rounds D times, each time by a share of the whole.
        CHECK(worst <= std::max(kMostUlp, name == "schwefel222" ? std::sqrt(dimension) : 0));
      }
    }
  });
}

TEST_CASE("functions have their hand-worked values") {
  const auto at = [](const char* name, const Point& x) {
    return value_at(*problem_from(name, "{}", x.size()).make(Stop::never()), x);
  };
  CHECK(at("sphere", {-3}) == 9);
  CHECK(at("schwefel222", {1, -2, 3}) == 12);
  CHECK(at("schwefel12", {1, -2, 4}) == 11);
  CHECK(at("schwefel221", {1, -7, 4}) == 7);
  CHECK(at("rosenbrock", {-1.2, 1}) == Approx(24.2));
  CHECK(at("step", {0.49, -0.51, 2.5}) == 10);
  CHECK(at("rastrigin", {0.5, -1}) == Approx(21.25));
  CHECK(at("ackley", {1, 1}) == Approx(3.6253849384403627));
  CHECK(at("penalized1", {3}) == Approx(std::numbers::pi));
  CHECK(at("penalized2", {6}) == Approx(102.5));
  CHECK(at("schwefel226", Point(30, 420.9687)) == Approx(-12569.487));
}

TEST_CASE("a value does not depend on its batch or on the vector target") {
  for (const auto& function : plain_functions<double>()) {
    const Problem problem = problem_from(function.first, "shift: true", 16);
    Points points(11, 16);
    Random random(Key(1));
    scatter(points.batch(), problem.space.box(), random);
    Point values(points.size());
    problem.make(Stop::never())->evaluate(points.batch(), values);
    on_fused_targets([&] {
      for (std::size_t i = 0; i < points.size(); ++i) {
        CHECK(value_at(*problem.make(Stop::never()), {points[i], points[i] + 16}) == values[i]);
      }
    });
  }
}

TEST_CASE("shift moves the optimum inside the box and gives no better one") {
  for (const auto& function : plain_functions<double>()) {
    CAPTURE(function.first);
    const Problem plain = problem_from(function.first, "{}", 10);
    const Problem moved = problem_from(function.first, "shift: true", 10);
    CHECK(moved.optimum_point != plain.optimum_point);
    for (const double x : moved.optimum_point) CHECK(std::abs(x) < moved.space.box().high[0]);
    for (const Problem* problem : {&plain, &moved}) {
      const double error =
          value_at(*problem->make(Stop::never()), problem->optimum_point) - *problem->optimum;
      CHECK(std::abs(error) < (function.first == "quartic" ? 1 : 1e-11));
    }
  }
  const Problem line = problem_from("schwefel226", "shift: true", 1);
  const std::unique_ptr<Objective> objective = line.make(Stop::never());
  double least = kWorst;
  for (int x = -500; x <= 500; ++x)
    least = std::min(least, value_at(*objective, {static_cast<double>(x)}));
  CHECK(least == Approx(*line.optimum).epsilon(1e-5));
}

TEST_CASE("the quartic's noise is uniform") {
  const std::unique_ptr<Objective> quartic = problem_from("quartic", "{}", 1).make(Stop::never());
  std::vector<int> tenths(10);
  for (int i = 1; i <= 5000; ++i)
    ++tenths.at(static_cast<std::size_t>(10 * value_at(*quartic, {1e-9 * i})));
  for (const int count : tenths) CHECK(std::abs(count - 500) < 80);
}

TEST_CASE("Schwefel 2.22 stays finite where its product overflows") {
  const std::unique_ptr<Objective> objective =
      problem_from("schwefel222", "{}", 5000).make(Stop::never());
  Point x(5000, 9);
  CHECK(std::isfinite(value_at(*objective, x)));
  x[4999] = 0;
  CHECK(value_at(*objective, x) == 9 * 4999);
}

TEST_CASE("a shift by a share of the range moves every coordinate and keeps the optimum") {
  for (const ProblemKind& kind : problem_kinds()) {
    if (find_named(kind.options, "shift") == nullptr) continue;
    CAPTURE(kind.name);
    const Problem plain = problem_from(kind.name, "{}", 3);
    const Problem moved = problem_from(kind.name, "{shift: 15%}", 3);
    const std::unique_ptr<Objective> objective = moved.make(Stop::never());
    const double range = 2 * plain.space.box().high[0];
    CHECK(moved.optimum_point[2] == Approx(plain.optimum_point[2] - 0.15 * range));
    const double noise = kind.name == "quartic" ? 1 : 1e-9;
    CHECK(value_at(*objective, moved.optimum_point) == Approx(*plain.optimum).margin(noise));
    double least = kWorst;
    for (int step = 0; step <= 200; ++step) {
      least = std::min(least, value_at(*objective, Point(3, range * (step / 200.0 - 0.5))));
    }
    CHECK(least >= *plain.optimum - 1e-9);
  }
}

TEST_CASE("an alternating shift moves the optimum off the diagonal and keeps it the least") {
  CHECK(problem_from("sphere", "{shift: 10% alternating}", 3).optimum_point == Point{-20, 20, -20});
  for (const char* name : {"rosenbrock", "schwefel226", "penalized1"}) {
    const Problem problem = problem_from(name, "{shift: 15% alternating}", 2);
    const auto objective = problem.make(Stop::never());
    CHECK(value_at(*objective, problem.optimum_point) == Approx(*problem.optimum).margin(1e-9));
    const double edge = problem.space.box().high[1];
    CHECK(std::abs(problem.optimum_point[1]) < edge);
    for (int step = -200; step <= 200; ++step)
      CHECK(value_at(*objective, {problem.optimum_point[0], edge * step / 200}) >
            *problem.optimum - 1e-9);
  }
}

}  // namespace
}  // namespace memeplex
