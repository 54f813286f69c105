// The optimiser `auto` as a whole.

#include <numeric>
#include <set>

#include "support/optimizing.h"

namespace memeplex {
namespace {

// Rastrigin's function of running sums, which couples all coordinates.
double coupled_ripples(const Point& x) {
  Point sums(x.size());
  std::partial_sum(x.begin(), x.end(), sums.begin());
  return bumpy_bowl(sums) + 10 * std::abs(std::sin(7 * sums.back() - 7));
}

double rosenbrock(const Point& x) {
  double total = 0;
  for (std::size_t j = 1; j < x.size(); ++j)
    total += 100 * std::pow(x[j] - x[j - 1] * x[j - 1], 2) + std::pow(x[j - 1] - 1, 2);
  return total;
}

// Saves and loads the run anew after every iteration.
Trace resumed_throughout(const RunPlan& plan, Objective& objective) {
  for (Bytes state;;) {
    Run run(plan, objective);
    if (!state.empty()) run.load(state);
    if (run.advance([] { return true; })) return run.trace();
    state = run.save();
  }
}

TEST_CASE("auto: every kind of search goes on from any checkpoint, on any vector target") {
  const Box box(3, -5, 5);
  FunctionObjective objective(coupled_ripples);
  for (const char* entry : {"auto", "{name: auto, parallel: 12}"}) {
    const Algorithm algorithm = algorithm_from(entry);
    const Trace whole = optimize(algorithm, box, evaluations(15'000), coupled_ripples);
    RunPlan plan{algorithm, box, evaluations(15'000), Key(1)};
    const Trace resumed = resumed_throughout(plan, objective);
    CHECK((resumed.improvements == whole.improvements && resumed.point == whole.point));
    plan.keeps_positions = true;
    plan.pause_spacing = 701;
    CHECK((resumed_throughout(plan, objective) == whole));
    on_fused_targets(
        [&] { CHECK((optimize(algorithm, box, evaluations(15'000), coupled_ripples) == whole)); });
  }
}

TEST_CASE("auto: the first 1,000 D evaluations are those of any budget on their side of 5,000 D") {
  const auto first_points = [](std::uint64_t budget) {
    Trace trace =
        optimize(algorithm_from("auto"), Box(4, -5, 5), evaluations(budget), coupled_ripples);
    trace.positions.resize(4000 * 5);
    return trace.positions;
  };
  CHECK((first_points(4000) == first_points(20'000)));
  CHECK((first_points(20'100) == first_points(60'000)));
}

TEST_CASE("auto: a power of two in the objective's scale changes no point") {
  const auto run = [](double scale) {
    return optimize(algorithm_from("auto"), Box(4, -5, 5), evaluations(12'000),
                    [&](const Point& x) { return scale * coupled_ripples(x); });
  };
  CHECK((run(0x1p20).point == run(1).point));
  CHECK((run(0x1p-20).point == run(1).point));
}

TEST_CASE("auto: it solves Rosenbrock's function in 100 D evaluations, or 100 rounds") {
  const Box box(10, -5, 5);
  CHECK(optimize(algorithm_from("auto"), box, evaluations(1000), rosenbrock).best < 1e-8);
  CHECK(optimize(algorithm_from("{name: auto, parallel: 32}"), box, evaluations(3200), rosenbrock)
            .best < 1e-8);
}

TEST_CASE("auto: in 1,000 dimensions its state is a few hundred points") {
  const Box box(1000, -5, 5);
  const Algorithm algorithm = algorithm_from("auto");
  FunctionObjective objective([](const Point& x) {
    double total = (x[0] - 1) * (x[0] - 1);
    for (std::size_t j = 1; j < x.size(); ++j)
      total += std::pow(x[j] - 1 + 0.3 * (x[j - 1] - 1), 2);
    return total;
  });
  Run run({algorithm, box, evaluations(30'000), Key(1), false, 2000}, objective);
  while (!run.advance([] { return true; })) CHECK(run.save().size() < 300 * 1000 * sizeof(double));
  CHECK(run.trace().best < 1e-8);
}

// The least of x + y + (z - 2)^2 in the unit disc, with z = x y, is at x = y = -1 / sqrt(2).
class Disc final : public Objective {
 public:
  // If `guarded`, points outside the disc are drawn into it, as for a constraint on the variables.
  explicit Disc(bool guarded) : guarded_(guarded) {}

  void evaluate(const Batch& points, Evaluations values) override {
    for (std::size_t i = 0; i < points.count; ++i) {
      const double* x = points[i];
      values[i] = x[0] + x[1] + (x[2] - 2) * (x[2] - 2);
      values.outputs(i)[0] = x[0] * x[0] + x[1] * x[1] - 1;
      values.outputs(i)[1] = x[2] - x[0] * x[1];
    }
  }

  void repair(const Batch& points) override {
    for (std::size_t i = 0; guarded_ && i < points.count; ++i) {
      const double radius = std::hypot(points[i][0], points[i][1]);
      for (std::size_t j = 0; radius > 1 && j < 2; ++j) points[i][j] /= radius * (1 + 1e-12);
    }
  }

 private:
  bool guarded_;
};

TEST_CASE("auto: it follows constraints to their optimum in a few steps, and resumes among them") {
  const Algorithm algorithm = algorithm_from("auto");
  const Box box(3, -4, 3);
  for (const bool guarded : {false, true}) {
    Disc disc(guarded);
    RunPlan plan{algorithm, box, evaluations(12'000), Key(1)};
    plan.domain.constraints = {.inequalities = 1, .equalities = 1};
    Run run(plan, disc);
    run.finish();
    const double least = -std::sqrt(2.0) + std::pow(0.5 + 1e-4 - 2, 2);
    const auto near = std::ranges::find_if(
        run.trace().improvements, [&](const Improvement& one) { return one.value < least + 1e-6; });
    REQUIRE(near != run.trace().improvements.end());
    CHECK(near->evaluation < 100);
    CHECK(run.trace().best >= least - 1e-12);
    CHECK((resumed_throughout(plan, disc) == run.trace()));
  }
}

TEST_CASE("auto: it descends from the start") {
  // The start lies in a narrow well, far from the centre.
  FunctionObjective objective([](const Point& x) {
    return std::min(1.0, 100 * (std::pow(x[0] - 4, 2) + std::pow(x[0] + x[1] - 4, 2)));
  });
  const Algorithm algorithm = algorithm_from("auto");
  const Box box(2, -5, 5);
  RunPlan plan{algorithm, box, evaluations(60), Key(1)};
  plan.domain.start = {4.03, NAN};
  Run run(plan, objective);
  run.finish();
  CHECK(run.trace().best < 1e-10);
}

TEST_CASE("auto: it solves a coupled problem of which half or all is integers") {
  const Algorithm algorithm = algorithm_from("auto");
  const Box box(8, -10.5, 10.5);
  for (const std::size_t integers : {4, 8}) {
    FunctionObjective objective([&](const Point& x) {
      double total = 0;
      double partial = 0;
      for (std::size_t j = 0; j < x.size(); ++j) {
        partial += (j < integers ? std::round(x[j]) : x[j]) - static_cast<double>(j) + 3;
        total += static_cast<double>(1 + j * j) * partial * partial;
      }
      return total;
    });
    RunPlan plan{algorithm, box, evaluations(8000), Key(1)};
    plan.domain.integers.assign(integers, true);
    plan.domain.integers.resize(8);
    Run run(plan, objective);
    run.finish();
    CHECK(run.trace().best < 1e-10);
    CHECK((resumed_throughout(plan, objective) == run.trace()));
  }
}

double printed(double value, int digits) {
  return std::stod(fmt::format("{:.{}g}", value, digits));
}

// With seed 1, it checks that the run goes on from a checkpoint after every iteration.
Trace run_in(const Domain& domain, const Box& box, std::uint64_t budget, Objective& objective,
             std::uint64_t seed = 1, const char* entry = "auto") {
  const Algorithm algorithm = algorithm_from(entry);
  RunPlan plan{algorithm, box, evaluations(budget), Key(seed), true};
  plan.domain = domain;
  Run run(plan, objective);
  run.finish();
  if (seed == 1) CHECK((resumed_throughout(plan, objective) == run.trace()));
  return run.trace();
}

// The points of a trace, each as `meaning` sees it.
std::set<Point> distinct_points(const Trace& trace, std::size_t dimension, std::size_t count,
                                double (*meaning)(double)) {
  std::set<Point> points;
  for (std::size_t i = 0; i < count; ++i) {
    Point x(dimension);
    for (std::size_t j = 0; j < dimension; ++j)
      x[j] = meaning(trace.positions.at(i * (dimension + 1) + 1 + j));
    points.insert(x);
  }
  return points;
}

// Fits the logarithms of two amplitudes and two rates of decay. Its least is 1.
double misfit(const Point& x, int digits_of_curve = 17) {
  const auto curve = [](const Point& p, double t) {
    return std::exp(p[0] - std::exp(p[1]) * t) + std::exp(p[2] - std::exp(p[3]) * t);
  };
  double total = 1;
  for (const double t : {0.1, 0.3, 1.0, 2.0, 4.0, 8.0, 16.0, 30.0})
    total += std::pow(printed(curve(x, t), digits_of_curve) - curve({1.5, 0, 0.5, -2.3}, t), 2);
  return total;
}

TEST_CASE("auto: it calibrates from a start in 100 evaluations, with few digits") {
  const Domain domain{.start = {1.2, 0.5, 0.8, -1.8}};
  const Box box(4, -7, 7);
  for (const int digits : {4, 5, 6, 7, 8}) {
    CAPTURE(digits);
    FunctionObjective rounded([&](const Point& x) { return printed(misfit(x), digits); });
    CHECK(run_in(domain, box, 100, rounded).best <= 1 + std::pow(10, 2 - digits));
  }
  FunctionObjective decimals(
      [](const Point& x) { return std::round(1e4 * (misfit(x) - 1)) / 1e4; });
  CHECK(run_in(domain, box, 100, decimals).best <= 1e-3);
  FunctionObjective level([](const Point& x) { return printed(1000 + misfit(x), 6); });
  CHECK(run_in(domain, box, 100, level).best <= 1001.05);
  // The rounding does not show in a value that is computed from rounded ones.
  FunctionObjective hidden([](const Point& x) { return misfit(x, 6); });
  CHECK(run_in(domain, box, 100, hidden).best <= 1.0001);
  FunctionObjective rough([](const Point& x) {
    return misfit(x) + 1e-6 * std::sin(1e11 * (x[0] + x[1] * x[2] + x[3]));
  });
  CHECK(run_in(domain, box, 100, rough).best <= 1.001);
}

TEST_CASE("auto: where no descent can move, it still searches near the start first") {
  FunctionObjective rough([](const Point& x) {
    return misfit(x) * (1 + 0.01 * std::sin(1e11 * (x[0] + x[1] * x[2] + x[3])));
  });
  for (std::uint64_t seed = 1; seed <= 5; ++seed)
    CHECK(run_in({.start = {1.2, 0.5, 0.8, -1.8}}, Box(4, -7, 7), 150, rough, seed).best < 1.3);
}

TEST_CASE("auto: it searches along the axes of a separable function with six digits") {
  FunctionObjective objective([](const Point& x) { return printed(bumpy_bowl(x) + 1, 6); });
  CHECK(run_in({}, Box(10, -5, 5), 400, objective).best < 1.001);
}

// x + y + z on a sphere, as a simulator prints them.
class PrintedSphere final : public Objective {
 public:
  void evaluate(const Batch& points, Evaluations values) override {
    for (std::size_t i = 0; i < points.count; ++i) {
      const double* x = points[i];
      values[i] = printed(x[0] + x[1] + x[2], 6);
      values.outputs(i)[0] = printed(x[0] * x[0] + x[1] * x[1] + x[2] * x[2], 6) - 3;
    }
  }
};

TEST_CASE("auto: it does not stop at a constrained maximum") {
  PrintedSphere sphere;
  const Box box(3, -5, 5);
  Domain domain{.constraints = {.equalities = 1}};
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    CHECK(run_in(domain, box, 60, sphere, seed).best < -2.99);
    CHECK(run_in(domain, box, 480, sphere, seed, "{name: auto, parallel: 32}").best < -2.99);
  }
  for (const double start : {0.0, 0.5, 1.0}) {
    domain.start.assign(3, start);
    CHECK(run_in(domain, box, 120, sphere).best < -2.99);
  }
}

TEST_CASE("auto: it evaluates a start once") {
  PrintedSphere sphere;
  FunctionObjective coupled(rosenbrock);
  FunctionObjective separable(bumpy_bowl);
  const auto distinct = [](Objective& objective, std::size_t equalities) {
    const Domain domain{.start = {2, -1, 0.5}, .constraints = {.equalities = equalities}};
    const Trace trace = run_in(domain, Box(3, -5, 5), 12, objective);
    return distinct_points(trace, 3, 12, [](double x) { return x; }).size();
  };
  CHECK(distinct(sphere, 1) == 12);
  CHECK(distinct(coupled, 0) == 12);
  CHECK(distinct(separable, 0) == 12);
}

TEST_CASE("auto: it crosses wide ranges of integers in a few steps") {
  for (const std::size_t integers : {3, 4}) {
    FunctionObjective objective([&](const Point& x) {
      const Point least = {137, 862, 45, 590};
      double total = 0;
      double partial = 0;
      for (std::size_t j = 0; j < x.size(); ++j) {
        partial = 0.7 * partial + (j < integers ? std::round(x[j]) : x[j]) - least[j];
        total += static_cast<double>(1 + j) * partial * partial;
      }
      return total;
    });
    const Domain domain{.integers = {true, true, true, integers == 4}};
    for (std::uint64_t seed = 1; seed <= 5; ++seed)
      CHECK(run_in(domain, Box(4, -0.5, 1000.5), 150, objective, seed).best < 1e-6);
  }
}

TEST_CASE("auto: it exhausts a small discrete space before it repeats a point") {
  const auto whole = [](double x) { return std::clamp(std::round(x), 0.0, 2.0); };
  FunctionObjective needle([&](const Point& x) {
    const double sum = whole(x[0]) + whole(x[1]) + whole(x[2]) * whole(x[3]);
    return sum == 8 ? -1 : sum;
  });
  const Domain domain{.integers = {true, true, true, true}};
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Trace trace = run_in(domain, Box(4, -0.5, 2.5), 200, needle, seed);
    // The two random points at the beginning may be the same.
    CHECK(distinct_points(trace, 4, 82, whole).size() == 81);
    CHECK(trace.best == -1);
  }
  const Trace wide = run_in(domain, Box(4, -0.5, 2.5), 96, needle, 1, "{name: auto, parallel: 8}");
  CHECK(distinct_points(wide, 4, 88, whole).size() == 81);
}

TEST_CASE("auto: it solves the gear train, and tries no design twice") {
  const auto whole = [](double x) { return std::clamp(std::round(x), 12.0, 60.0); };
  FunctionObjective gears([&](const Point& x) {
    return std::pow(1 / 6.931 - whole(x[0]) * whole(x[1]) / (whole(x[2]) * whole(x[3])), 2);
  });
  const Trace trace =
      run_in({.integers = {true, true, true, true}}, Box(4, 11.5, 60.5), 30'000, gears, 2);
  CHECK(trace.best == Approx(2.70085714889e-12).epsilon(1e-6));
  CHECK(distinct_points(trace, 4, 30'000, whole).size() == 30'000);
}

TEST_CASE("auto: islands do not repeat one another's first search") {
  std::set<Point> points;
  optimize(algorithm_from("{name: auto, islands: {count: 4, interval: never}}"), Box(6, -5, 5),
           evaluations(200), [&](const Point& x) { return rosenbrock(*points.insert(x).first); });
  CHECK(points.size() == 200);
}

}  // namespace
}  // namespace memeplex
