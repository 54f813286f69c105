// The parts of `auto`, each against values worked by hand.

#include <set>

#include "optimize/algorithms/auto/brent_step.h"
#include "optimize/algorithms/auto/descent.h"
#include "optimize/algorithms/auto/integers.h"
#include "optimize/algorithms/auto/least_squares.h"
#include "optimize/algorithms/auto/principal_steps.h"
#include "optimize/algorithms/auto/probe.h"
#include "optimize/algorithms/auto/schedule.h"
#include "optimize/algorithms/auto/strategy.h"
#include "support/optimizing.h"

namespace memeplex::portfolio {
namespace {

void check_near(const Vector& found, const Vector& expected, double margin = 1e-12) {
  REQUIRE(found.size() == expected.size());
  for (std::size_t i = 0; i < found.size(); ++i)
    CHECK(found[i] == Approx(expected[i]).epsilon(0).margin(margin));
}

struct Driven {
  std::size_t evaluations = 0;
  std::size_t largest_batch = 0;
  double best = kWorst;
};

// Runs a part until it ends, or has gone below `goal`.
Driven drive(Part& part, const Function& function, double goal = -kWorst, double record = kWorst) {
  Random random(Key(1));
  Driven driven;
  for (bool goes_on = true; goes_on && driven.best > goal;) {
    const Batch batch = part.ask(random);
    Vector values;
    for (std::size_t i = 0; i < batch.count; ++i)
      values.push_back(function({batch[i], batch[i] + batch.dimension}));
    driven.evaluations += batch.count;
    driven.largest_batch = std::max(driven.largest_batch, batch.count);
    driven.best = std::min(driven.best, std::ranges::min(values));
    goes_on = part.tell({values, values, {Vector(batch.dimension), record}});
  }
  return driven;
}

double tilted_bowl(const Point& x) {
  double total = 0;
  double partial = 0;
  for (const double one : x) {
    partial += one - 1;
    total += partial * partial;
  }
  return total;
}

TEST_CASE("auto: the probe finds any one coupled pair") {
  const Box box(6, -5, 5);
  const Task task(box, 1);
  const auto passes = [&](const Function& function, std::size_t* evaluations = nullptr) {
    Probe probe(task, {Vector(6)}, {{1, -2, 3, 0.5, -1.5, 2.5}});
    const Driven driven = drive(probe, function);
    if (evaluations != nullptr) *evaluations = driven.evaluations;
    return probe.passed();
  };
  std::size_t evaluations = 0;
  CHECK(passes(bumpy_bowl, &evaluations));
  CHECK(evaluations == 2 + 2 * 3);
  CHECK_FALSE(passes(tilted_bowl, &evaluations));
  CHECK(evaluations == 4);
  CHECK_FALSE(passes([](const Point&) { return 3.0; }));
  CHECK_FALSE(passes([](const Point& x) { return x[1] == 0 ? bumpy_bowl(x) : kWorst; }));
  for (std::size_t i = 0; i < 6; ++i) {
    for (std::size_t j = 0; j < i; ++j)
      CHECK_FALSE(passes([&](const Point& x) { return bumpy_bowl(x) + 1e-3 * x[i] * x[j]; }));
  }
}

TEST_CASE("auto: Brent's step is the vertex, or a golden section") {
  // (t - 0.5)^2 - 0.25, whose vertex gains 0.25.
  CHECK(Axis{{{-2, 6}, {0, 0}, {3, 6}}}.brent(0.2, 0) == Approx(0.5));
  CHECK(std::isnan(Axis{{{-2, 6}, {0, 0}, {3, 6}}}.brent(0.3, 0)));
  // (t - 0.5)^2 - 0.25 again, from its three lowest knots and not the far one.
  CHECK(Axis{{{-2, 6}, {-1, 2}, {0, 0}, {3, 90}}}.brent(0.2, 0) == Approx(0.5));
  // A vertex is less than half way to the next knot, unless that is as low.
  CHECK(Axis{{{-0.5, 0.875}, {0, 0}, {3, 0}}}.brent(0.2, 0) == Approx(0.382 * 3));
}

TEST_CASE("auto: STEP halves the gaps of least difficulty") {
  // The roots of the difficulties are 3 / 1, 2 / 2 and 6 / 4.
  const Axis axis{{{0, 9}, {1, 0}, {3, 4}, {7, 16}}};
  check_near(axis.step(5, 0), {2, 5, 0.5});
  check_near(axis.step(1, 2), {5});
}

TEST_CASE("auto: the axis search finds the least of many minima, and leaves a coupled function") {
  const Box box(7, -5, 5);
  const Task task(box, 1);
  BrentStep separable(task, {Vector(7)});
  CHECK(drive(separable, bumpy_bowl).best < 1e-14);
  BrentStep coupled(task, {Vector(7)});
  CHECK(drive(coupled, tilted_bowl).evaluations < 5 * 7);
}

TEST_CASE("auto: a quadratic program has its worked solution") {
  // Nocedal and Wright's example 16.4: the least of (x - 1)^2 + (y - 2.5)^2 in a polygon.
  const double root = std::sqrt(0.5);
  const Matrix z = {{root, 0}, {0, root}};
  QuadraticProgram program{{-2, -5}, {{-1, 2}, {1, 2}, {1, -2}}, {-2, -6, -2}, {0, 0}, {9, 9}};
  const Step step = solve(program, z).value();
  check_near(step.p, {1.4, 1.7});
  check_near(step.bp, {2.8, 3.4});
  check_near(step.multipliers, {0.8, 0, 0});

  // The bound replaces the first constraint, which is taken in and then dropped.
  program.a[0] = {-0.01, 1};
  program.c[0] = -1;
  program.low[0] = 2;
  program.high[1] = 1.015;
  check_near(solve(program, z).value().p, {2, 1.015});
  check_near(solve(program, z).value().multipliers, {0, 0, 0});

  program.low[0] = 7;
  CHECK_FALSE(solve(program, z));
}

TEST_CASE("auto: BFGS meets the secant equation, and damps a negative curvature") {
  const auto step_for = [](const Curvature& curvature, const Vector& g) {
    return curvature.step({.g = g, .low = {-99, -99}, .high = {99, 99}}).value().p;
  };
  Bfgs dense(2);
  LimitedBfgs limited(2);
  for (Curvature* curvature : std::vector<Curvature*>{&dense, &limited}) {
    curvature->reset(1);
    curvature->update({1, 0}, {2, 1}, {1, 0});
    check_near(step_for(*curvature, {-2, -1}), {1, 0});
  }
  // B is now [2, 1; 1, 1.5].
  check_near(step_for(dense, {-1, -1.5}), {0, 1});
  dense.reset(1);
  dense.update({1, 0}, {-1, 0}, {1, 0});
  check_near(step_for(dense, {-1, -1}), {5, 1});
}

TEST_CASE("auto: the line search goes to the vertex of a parabola") {
  const auto second_length = [](double vertex) {
    LineSearch line(vertex * vertex, -2 * vertex, 100);
    line.insert(1, (1 - vertex) * (1 - vertex));
    return line.next(0.05);
  };
  CHECK(second_length(0.25).value() == Approx(0.25));
  CHECK(second_length(0.01).value() == Approx(0.15));
  CHECK(second_length(2).value() == Approx(2));
  CHECK(second_length(50).value() == Approx(4));
  CHECK_FALSE(second_length(1.1));
}

TEST_CASE("auto: the descent solves a quadratic in about D steps, at any scale and width") {
  const Box box(8, -5, 5);
  for (const double scale : {1e-30, 1.0, 1e30}) {
    const Task task(box, 1);
    Descent descent(task, {Vector(8)}, true);
    const Driven driven = drive(
        descent, [&](const Point& x) { return scale * tilted_bowl(x); }, scale * 1e-10);
    CHECK(driven.best <= scale * 1e-10);
    CHECK(driven.evaluations < 20 * 14);
  }
  const Task wide(box, 32);
  Descent descent(wide, {Vector(8)}, true);
  const Driven driven = drive(descent, tilted_bowl, 1e-10);
  CHECK(driven.best <= 1e-10);
  CHECK(driven.largest_batch == 32);
  CHECK(driven.evaluations < 32 * 32);
}

TEST_CASE("auto: the descent ends on a wall, and gets round failures") {
  const Box box(2, -5, 0.5);
  const Task task(box, 1);
  std::size_t calls = 0;
  Descent descent(task, {Vector(2)}, true);
  const Function flaky = [&](const Point& x) { return ++calls % 5 == 0 ? kWorst : tilted_bowl(x); };
  CHECK(drive(descent, flaky).best == Approx(0.25 + 1).epsilon(1e-12));
}

TEST_CASE("auto: the descent leaves a start whose nearest neighbours always fail") {
  const Box box(2, -5, 0.5);
  const Task task(box, 1);
  Descent descent(task, {Vector(2)}, true);
  std::set<double> failing;
  const Function flaky = [&](const Point& x) {
    if (x[0] != 0 && failing.size() < 3) failing.insert(x[0]);
    return failing.contains(x[0]) ? kWorst : tilted_bowl(x);
  };
  CHECK(drive(descent, flaky).best == Approx(0.25 + 1).epsilon(1e-12));
}

TEST_CASE("auto: the poll of the integers rests once it only jumps to and fro") {
  const Box box(1, 1, 8);
  Task task(box, 1);
  task.integers = {0};
  IntegerPoll poll(task);
  poll.learn({1}, {8});
  poll.learn({8}, {1});
  CHECK(poll.is_due());
  poll.learn({1}, {8});
  CHECK(!poll.is_due());
}

TEST_CASE("auto: the resolution is the most digits that a value has had") {
  const auto digits = [](const Vector& values) {
    Resolution resolution;
    resolution.see(values);
    return resolution.digits();
  };
  CHECK(digits({25, -1.2345e-7, kWorst, 0}) == 5);
  CHECK(digits({0.1F}) == 7);
  CHECK(digits({0.1, 1.0 / 3}) == 15);
  CHECK(digits({kWorst}) == 15);
}

TEST_CASE("auto: the quantum follows fixed digits and fixed decimals") {
  const auto quantum = [](const Vector& values, double at) {
    Resolution resolution;
    resolution.see(values);
    return resolution.quantum(at);
  };
  CHECK(quantum({1234.56, 0.0123456}, 1234.5) == Approx(0.01));
  CHECK(quantum({1234.56, 0.0123456}, 0.02) == Approx(1e-7));
  CHECK(quantum({1234.56, 0.01}, 0.02) == Approx(0.01));
  CHECK(quantum({1.0 / 3}, 1) == 0);
}

TEST_CASE("auto: principal steps are long along a valley, and keep off a wall") {
  // B has the curvature 100 along (1, 1), and 1 along (1, -1).
  const double root = std::sqrt(0.5);
  const Matrix z = {{0.1 * root, 0.1 * root}, {root, -root}};
  const Matrix steps = principal_steps(z, 0.04, 1, {1, 1});
  check_near({std::abs(dot(steps[0], z[0])), norm(steps[0]), norm(steps[1])}, {0.002, 0.02, 0.2});
  CHECK(norm(principal_steps(z, 0.04, 0.1, {1, 1})[1]) == Approx(0.1));
  const Matrix walled = principal_steps(z, 0.04, 1, {1, 0});
  check_near(walled[0], {0, 0.2 / std::sqrt(50.5)});
  check_near({std::abs(walled[1][0]), walled[1][1]}, {0.2 / std::sqrt(50.5), 0});
}

TEST_CASE("auto: the descent lengthens its differences for ten digits") {
  const Box box(4, -5, 5);
  Task task(box, 1);
  const Function printed = [](const Point& x) {
    return std::stod(fmt::format("{:.10g}", 1000.0 / 3 + tilted_bowl(x)));
  };
  task.resolution.see(Vector{printed(Point(4))});
  Descent descent(task, {Vector(4)}, true);
  CHECK(drive(descent, printed).best < 1000.0 / 3 + 1e-5);
}

TEST_CASE("auto: the descent strides through the integers") {
  Box box(2, -5, 5);
  box.low[0] = -0.5;
  box.high[0] = 1000.5;
  Task task(box, 1);
  task.pose({.integers = {true, false}});
  const Function mixed = [](const Point& x) {
    return std::pow((std::round(x[0]) - 137) / 10, 2) + std::pow(x[1] - std::round(x[0]) / 137, 2);
  };
  Descent descent(task, {{0, 0}}, true);
  const Driven driven = drive(descent, mixed, 1e-10);
  CHECK(driven.best <= 1e-10);
  CHECK(driven.evaluations < 137);
}

TEST_CASE("auto: least squares weighs its rows") {
  Points rows(3, 2);
  for (std::size_t i = 0; i < 3; ++i) {
    rows[i][0] = 1;
    rows[i][1] = static_cast<double>(i);
  }
  // The normal equations are [4, 4; 4, 6] x = [6, 10].
  check_near(least_squares(rows, {0, 1, 4}, {1, 2, 1}, 1e-13), {-0.5, 2});
}

TEST_CASE("auto: the model recovers a quadratic, and leaves a saddle downhill") {
  const auto optimum_of = [](const Function& function, std::size_t points) {
    Random random(Key(2));
    Matrix z(points, Vector(2));
    Vector f;
    for (Vector& one : z) {
      random.normals(one);
      f.push_back(function(one));
    }
    QuadraticModel model(2);
    model.fit(z, f);
    return std::pair(model.optimum(10), z[position_of_least(f)]);
  };
  check_near(optimum_of(tilted_bowl, 12).first, {1, 1}, 1e-9);
  check_near(optimum_of([](const Point& x) { return 3 * x[0] - 4 * x[1]; }, 6).first, {-6, 8},
             1e-9);
  const auto [optimum, best] =
      optimum_of([](const Point& x) { return x[0] * x[0] - x[1] * x[1]; }, 12);
  check_near(optimum, {0, 2 * best[1]}, 1e-9);
  CHECK(kendall_tau({1, 2, 3, 4}, {1, 3, 2, 4}) == Approx(4.0 / 6));
}

TEST_CASE("auto: the surrogate saves evaluations, and a hopeless search ends early") {
  const Box box(6, -5, 5);
  const Task task(box, 1);
  const auto evaluations_of = [&](std::uint64_t modelled, double record) {
    Strategy strategy(task,
                      {.start = Vector(6), .population = 9, .sigma = 2, .modelled = modelled});
    return drive(strategy, tilted_bowl, 1e-10, record).evaluations;
  };
  const std::size_t plain = evaluations_of(0, kWorst);
  CHECK(evaluations_of(10'000, kWorst) < plain / 8);
  CHECK(evaluations_of(0, -100) < plain / 2);
}

TEST_CASE("auto: centring moves parents onto their integers, and takes back the bias") {
  Vector parents = {0.7, 0.4, 0.2, -0.1};
  centre(parents, 0.1);
  check_near(parents, {1, 0.2, 0.1, -0.1});
}

TEST_CASE("auto: a kind of search is promising while its ends spread wider than it trails") {
  Account account;
  CHECK_FALSE(account.is_promising(0));
  for (const double end : {900, 14, 10, 12, 13}) account.record(100, end);
  CHECK(account.evaluations == 500);
  CHECK(account.is_promising(6));
  CHECK_FALSE(account.is_promising(5.9));
}

}  // namespace
}  // namespace memeplex::portfolio
