// The optimiser `auto` as a whole.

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
    const Trace whole = optimize(algorithm, box, evaluations(24'000), coupled_ripples);
    RunPlan plan{algorithm, box, evaluations(24'000), Key(1)};
    const Trace resumed = resumed_throughout(plan, objective);
    CHECK((resumed.improvements == whole.improvements && resumed.point == whole.point));
    plan.keeps_positions = true;
    plan.pause_spacing = 701;
    CHECK((resumed_throughout(plan, objective) == whole));
    on_fused_targets(
        [&] { CHECK((optimize(algorithm, box, evaluations(24'000), coupled_ripples) == whole)); });
  }
}

TEST_CASE("auto: the first 1,000 D evaluations do not depend on the budget") {
  const auto first_points = [](std::uint64_t budget) {
    Trace trace =
        optimize(algorithm_from("auto"), Box(4, -5, 5), evaluations(budget), coupled_ripples);
    trace.positions.resize(4000 * 5);
    return trace.positions;
  };
  CHECK((first_points(4000) == first_points(40'000)));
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

}  // namespace
}  // namespace memeplex
