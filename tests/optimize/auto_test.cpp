// The optimiser `auto` as a whole.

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

TEST_CASE("auto: islands do not repeat one another's first search") {
  std::set<Point> points;
  optimize(algorithm_from("{name: auto, islands: {count: 4, interval: never}}"), Box(6, -5, 5),
           evaluations(200), [&](const Point& x) { return rosenbrock(*points.insert(x).first); });
  CHECK(points.size() == 200);
}

}  // namespace
}  // namespace memeplex
