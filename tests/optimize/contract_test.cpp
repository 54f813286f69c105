// What every registered optimiser must do.

#include <set>

#include "base/thread_team.h"
#include "support/optimizing.h"

namespace memeplex {
namespace {

const Box kCube(5, -5, 5);

#define EACH_OPTIMIZER(name)                                                  \
  const std::string name = GENERATE(from_range(names_of(optimizer_kinds()))); \
  CAPTURE(name)

TEST_CASE("contract: it closes in on a minimum") {
  EACH_OPTIMIZER(name);
  const Trace trace = optimize(thirty_of(name), kCube, evaluations(6000), bumpy_bowl);
  const Trace first = optimize(thirty_of(name), kCube, evaluations(30), bumpy_bowl);
  CHECK(trace.best < first.best / 2);
  CHECK(bumpy_bowl(trace.point) == trace.best);
}

TEST_CASE("contract: ties are broken alike every time") {
  EACH_OPTIMIZER(name);
  const Function constant = [](const Point&) { return 3.0; };
  const Function staircase = [](const Point& x) {
    return std::floor(std::abs(x[0]) + std::abs(x[1]));
  };
  for (const Function& function : {constant, staircase}) {
    const Trace first = optimize(thirty_of(name), kCube, evaluations(900), function);
    CHECK((optimize(thirty_of(name), kCube, evaluations(900), function) == first));
  }
}

TEST_CASE("contract: 30 runs of 4 islands start from 120 populations") {
  EACH_OPTIMIZER(name);
  std::set<Point> points;
  for (std::uint64_t run = 0; run < 30; ++run) {
    optimize(
        thirty_of(name, "islands: {count: 4}"), kCube, evaluations(120),
        [&](const Point& x) { return points.insert(x).first->front(); }, Key(1).with(run));
  }
  CHECK(points.size() == 120 * 30);
}

TEST_CASE("contract: one island has one trace at any migration interval") {
  EACH_OPTIMIZER(name);
  const Trace plain = optimize(thirty_of(name), kCube, evaluations(2000), bumpy_bowl);
  for (const std::string interval : {"1", "7", "never"}) {
    const Algorithm island = thirty_of(name, "islands: {count: 1, interval: " + interval + "}");
    CHECK((optimize(island, kCube, evaluations(2000), bumpy_bowl) == plain));
  }
}

TEST_CASE("contract: the budget is exact") {
  EACH_OPTIMIZER(name);
  for (const char* islands : {"", "islands: {count: 4, interval: 2}"}) {
    for (const std::uint64_t budget : {1003, 120, 31, 30, 7, 1}) {
      std::uint64_t calls = 0;
      const Trace trace =
          optimize(thirty_of(name, islands), kCube, evaluations(budget), [&](const Point& x) {
            ++calls;
            return bumpy_bowl(x);
          });
      CHECK(calls == budget);
      CHECK(trace.evaluations == budget);
      CHECK(bumpy_bowl(trace.point) == trace.best);
    }
  }
}

TEST_CASE("contract: an iteration budget is kept") {
  EACH_OPTIMIZER(name);
  const Algorithm algorithm = thirty_of(name);
  FunctionObjective objective(bumpy_bowl);
  const Budget budget{Budget::kIterations, 12};
  Run run({algorithm, kCube, budget, Key(1)}, objective);
  CHECK(run.advance([] { return false; }));
  CHECK(run.iterations() == 12);
  CHECK(run.trace().evaluations <= algorithm.most_evaluations(budget));
  // A population that shrinks loses 26 / 12 members in each iteration after the first.
  const bool shrinks = algorithm.options.has("last_population");
  // CLPSO does not evaluate the particles that are outside the box.
  if (name == "clpso") return;
  CHECK(run.trace().evaluations >= 30 * 13 - (shrinks ? 26 * 11 / 2 + 1 : 0));
}

void check_survives_bad_values(const Algorithm& algorithm) {
  for (const double bad : {static_cast<double>(NAN), kWorst, -kWorst}) {
    std::uint64_t bad_calls = 0;
    bool points_finite = true;
    const Trace trace = optimize(algorithm, kCube, evaluations(6000), [&](const Point& x) {
      points_finite = points_finite && std::isfinite(bumpy_bowl(x));
      if (bad_calls > 0 && x[0] > 0) return bumpy_bowl(x);
      ++bad_calls;
      return bad;
    });
    CHECK(points_finite);
    CHECK(trace.failures == bad_calls);
    CHECK(trace.best == bumpy_bowl(trace.point));
    CHECK(trace.best < trace.improvements.front().value / 2);

    const Trace hopeless =
        optimize(algorithm, kCube, evaluations(500), [&](const Point&) { return bad; });
    CHECK(hopeless.failures == 500);
    CHECK(hopeless.point.empty());
  }
}

TEST_CASE("contract: NaN and infinities harm nothing") {
  EACH_OPTIMIZER(name);
  check_survives_bad_values(thirty_of(name));
  check_survives_bad_values(thirty_of(name, "islands: {count: 2, interval: 3, accept: always}"));
}

TEST_CASE("NaN and infinities harm no roulette") {
  for (const std::string roulette : {"fitness", "order", "none"}) {
    check_survives_bad_values(thirty_of("isfla", "roulette: " + roulette));
  }
}

TEST_CASE("contract: points stay in the box") {
  EACH_OPTIMIZER(name);
  Box box(3, 2, 3);
  box.low[1] = box.high[1] = -7;
  box.low[2] = -1e100;
  bool inside = true;
  double nearest = kWorst;
  optimize(thirty_of(name), box, evaluations(6000), [&](const Point& x) {
    for (std::size_t j = 0; j < 3; ++j)
      inside = inside && x[j] >= box.low[j] && x[j] <= box.high[j];
    nearest = std::min(nearest, x[0] - 2);
    return x[0] + 1e-100 * x[2];
  });
  CHECK(inside);
  // CLPSO skips a point outside the box, so it only nears a wall.
  CHECK(nearest <= (name == "clpso" ? 1e-4 : 0));
}

TEST_CASE("contract: every vector target gives the same trace") {
  EACH_OPTIMIZER(name);
  for (const std::size_t dimension : {1, 8, 13, 19, 30}) {
    std::vector<Trace> traces;
    on_fused_targets([&] {
      traces.push_back(
          optimize(thirty_of(name), Box(dimension, -5, 5), evaluations(2000), bumpy_bowl));
    });
    for (const Trace& trace : traces) CHECK((trace == traces.front()));
  }
}

TEST_CASE("contract: without vectors it begins alike") {
  EACH_OPTIMIZER(name);
  const auto begin_on = [&](const VectorTarget& target) {
    use_vector_target(target.name);
    return optimize(thirty_of(name), Box(19, -5, 5), evaluations(150), bumpy_bowl).best;
  };
  const double plain = begin_on(vector_targets().back());
  CHECK(plain == Approx(begin_on(vector_targets().front())).epsilon(1e-4));
}

struct Leg {
  Trace trace;
  std::vector<Arrival> arrivals;
  Bytes state;  // empty once the run is finished
};

// Advances a run on a team, from `state`, until its last rank has been asked to pause `asks` times.
Leg run_leg(const RunPlan& plan, std::size_t ranks, const Bytes& state, int asks) {
  Leg leg;
  on_team(ranks, [&](Team team) {
    FunctionObjective objective(bumpy_bowl);
    Run run(plan, objective, team);
    if (!state.empty()) run.load(state);
    int asked = 0;
    const bool finished =
        run.advance([&] { return team.member() == ranks - 1 && ++asked == asks; });
    Leg own{run.trace(), run.arrivals(), finished ? Bytes() : run.save()};
    if (team.leads()) leg = std::move(own);
  });
  return leg;
}

TEST_CASE("contract: the team and its pauses change nothing") {
  EACH_OPTIMIZER(name);
  for (const char* islands :
       {"", "islands: {count: 3, interval: 4, migrants: 2, topology: random, emigrants: random}"}) {
    const Algorithm algorithm = thirty_of(name, islands);
    const RunPlan plan{algorithm, kCube, evaluations(2503), Key(1), true};
    const Leg alone = run_leg(plan, 1, {}, 0);
    const std::uint64_t batch = algorithm.shape.usual_batch;
    for (const std::size_t ranks : {2, 3, 5, 16}) {
      // Where a batch has a point or two, 3 ranks already leave some idle, and more are slow.
      if (batch > 0 && batch <= 3 && ranks > 3) break;
      const Leg shared = run_leg(plan, ranks, {}, 0);
      CHECK((shared.trace == alone.trace && shared.arrivals == alone.arrivals));
    }
    Leg leg;
    std::size_t legs = 0;
    do {
      leg = run_leg(plan, std::array{4, 1, 2, 7}[legs % 4], leg.state, 3);
      ++legs;
    } while (!leg.state.empty());
    CHECK(legs > 4);
    CHECK((leg.trace == alone.trace && leg.arrivals == alone.arrivals));
  }
}

TEST_CASE("a team shares the evaluations of one run") {
  for (const char* name : {"pso", "isfla", "sce"}) {
    const Algorithm algorithm = thirty_of(name);
    std::vector<int> calls(3);
    on_team(3, [&](Team team) {
      FunctionObjective objective(
          [&](const Point& x) { return ++calls[team.member()], bumpy_bowl(x); });
      Run({algorithm, kCube, evaluations(3000), Key(1)}, objective, team).advance([] {
        return false;
      });
    });
    CHECK(calls[0] + calls[1] + calls[2] == 3000);
    for (const int count : calls) CHECK(std::abs(count - 1000) < 150);
  }
}

}  // namespace
}  // namespace memeplex
