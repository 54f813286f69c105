#include <set>

#include "support/optimizing.h"

namespace memeplex {
namespace {

using Islands = std::vector<std::size_t>;

Migration migration_from(const std::string& options) {
  return thirty_of("ga", "islands: {" + options + "}").migration;
}

Islands senders(const std::string& topology, std::size_t island, Key key = Key(1)) {
  const Migration migration = migration_from("count: 5, topology: " + topology);
  return migration.sources(island, migration.ring(key));
}

TEST_CASE("topologies join the islands that they should") {
  CHECK(senders("ring", 0) == Islands{4});
  CHECK(senders("ring", 3) == Islands{2});
  CHECK(senders("full", 2) == Islands{0, 1, 3, 4});
  CHECK(senders("star", 0) == Islands{1, 2, 3, 4});
  CHECK(senders("star", 3) == Islands{0});

  std::set<Islands> heard;
  for (std::uint64_t exchange = 0; exchange < 40; ++exchange) {
    std::set<Islands> in_one_exchange;
    for (std::size_t island = 0; island < 5; ++island)
      in_one_exchange.insert(senders("random", island, Key(exchange)));
    CHECK(in_one_exchange.size() == 5);
    heard.insert(senders("random", 0, Key(exchange)));
  }
  CHECK(heard == std::set<Islands>{{1}, {2}, {3}, {4}});
}

TEST_CASE("each of full islands takes in the best migrants of all the others") {
  constexpr std::size_t kIslands = 9, kMigrants = 3;
  // With so few different values, many tie.
  FunctionObjective objective([](const Point& x) { return std::floor(4 * x[0]); });
  const Algorithm algorithm = algorithm_from(
      "{name: ga, population: 5, islands: {count: 9, topology: full, interval: 1, migrants: 3, "
      "accept: always}}");
  const Box box(1, 0, 1);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto first_arrivals = [&](Migration::Topology topology) {
      Algorithm joined = algorithm;
      joined.migration.topology = topology;
      Run run({joined, box, {Budget::kIterations, 2}, Key(seed)}, objective);
      run.finish();
      return run.arrivals();
    };
    std::vector<Arrival> full = first_arrivals(Migration::kFull);
    std::vector<Arrival> star = first_arrivals(Migration::kStar);
    CHECK(full.size() == kIslands * kMigrants);
    for (const Arrival& arrival : full) CHECK(arrival.from != arrival.to);
    // The hub of a star hears from all others too.
    full.resize(kMigrants);
    star.resize(kMigrants);
    CHECK((full == star));
  }
}

struct SmallIsland {
  SmallIsland() {
    optimizer->ask(0);
    optimizer->tell(Point{4, 1, kWorst, 3, 2});
  }

  Point after(const std::string& policy, const Point& offered_values, Key key = Key(1)) {
    std::vector<Migrant> migrants;
    for (const double value : offered_values) migrants.push_back({1, value, {0.5}});
    std::vector<const Migrant*> offered(migrants.size());
    std::ranges::transform(migrants, offered.begin(),
                           [](const Migrant& migrant) { return &migrant; });
    migration_from("count: 2, " + policy).immigrate(*optimizer, offered, 0, key);
    return optimizer->members().f;
  }

  Box box{1, 0, 1};
  Algorithm algorithm = algorithm_from("{name: ga, population: 5}");
  std::unique_ptr<Optimizer> optimizer =
      algorithm.kind->make(algorithm.options, algorithm.shape, box, Key(1));
};

TEST_CASE("policies choose who leaves") {
  const SmallIsland island;
  const auto leaving = [&](const std::string& policy, std::uint64_t exchange) {
    Point values;
    for (const Migrant& migrant : migration_from("count: 2, " + policy)
                                      .emigrate(island.optimizer->members(), 0, Key(exchange))) {
      values.push_back(migrant.value);
    }
    return values;
  };
  CHECK(leaving("migrants: 2", 0) == Point{1, 2});
  CHECK(leaving("migrants: 5", 0) == Point{1, 2, 3, 4});
  std::set<Point> seen;
  for (std::uint64_t exchange = 0; exchange < 40; ++exchange)
    seen.insert(leaving("emigrants: random", exchange));
  CHECK(seen == std::set<Point>{{1}, {2}, {3}, {4}});
}

TEST_CASE("policies choose who is replaced") {
  CHECK(SmallIsland().after("migrants: 2", {9, 0, 7}) == Point{4, 1, 0, 3, 2});
  CHECK(SmallIsland().after("migrants: 2, accept: always", {9, 0, 7}) == Point{7, 1, 0, 3, 2});
  std::set<Point> seen;
  for (std::uint64_t exchange = 0; exchange < 40; ++exchange) {
    const Point values = SmallIsland().after("replace: random, accept: always", {9}, Key(exchange));
    CHECK(values[1] == 1);
    seen.insert(values);
  }
  CHECK(seen.size() == 4);
}

TEST_CASE("islands take turns on the run's evaluation axis") {
  Trace run{.best = 10, .evaluations = 100};
  const std::vector<Trace> islands = {
      {.best = 5, .evaluations = 4, .point = {0}, .improvements = {{2, 8}, {4, 5}}},
      {.best = 9, .evaluations = 1, .point = {1}, .improvements = {{1, 9}}},
      {.best = 4, .evaluations = 5, .point = {2}, .improvements = {{2, 8.5}, {3, 4}}}};
  run.interleave(islands, 1);
  // The turns go 0 1 2, 0 2, 0 2, 0 2, 2.
  CHECK((run.improvements == std::vector<Improvement>{{102, 9}, {104, 8}, {107, 4}}));
  CHECK(run.evaluations == 110);
  CHECK(run.point == Point{2});
}

TEST_CASE("a run's improvements are those of its positions in order") {
  for (const char* name : {"sfla", "pso"}) {
    const Trace trace = optimize(thirty_of(name, "islands: {count: 3, interval: 2}"), Box(2, -5, 5),
                                 evaluations(2000), bumpy_bowl);
    REQUIRE(trace.positions.size() == 3 * 2000);
    std::vector<Improvement> replayed;
    for (std::uint64_t i = 0; i < 2000; ++i) {
      const double value = trace.positions[3 * i];
      if (replayed.empty() || value < replayed.back().value) replayed.push_back({i + 1, value});
    }
    CHECK((replayed == trace.improvements));
  }
}

TEST_CASE("migrants change the search of every optimiser") {
  for (const OptimizerKind& kind : optimizer_kinds()) {
    const auto best_with = [&](const std::string& migrants) {
      return optimize(thirty_of(kind.name,
                                "islands: {count: 3, interval: 2, migrants: " + migrants + "}"),
                      Box(9, -5, 5), evaluations(3000), bumpy_bowl)
          .positions;
    };
    CHECK((best_with("0") != best_with("2")));
  }
}

TEST_CASE("each of mixed islands runs its own optimiser") {
  const auto values_on = [](const std::string& entry, std::size_t island) {
    const Trace trace =
        optimize(algorithm_from(entry), Box(2, -5, 5), evaluations(2000), bumpy_bowl);
    Point values;
    for (std::size_t i = island; i < 2000; i += 2) values.push_back(trace.positions.at(3 * i));
    return values;
  };
  const std::string apart = "{name: islands, of: [cmaes, jso], interval: never}";
  CHECK(values_on(apart, 0) == values_on("{name: cmaes, islands: {count: 2, interval: never}}", 0));
  CHECK(values_on(apart, 1) == values_on("{name: jso, islands: {count: 2, interval: never}}", 1));
  CHECK(values_on(apart, 1) != values_on("{name: islands, of: [cmaes, jso], interval: 2}", 1));
  CHECK_SAYS(refusal([&] { values_on("{name: islands, of: [pso, ga, jso], count: 2}", 0); }),
             "is less than the 3 optimisers");
  CHECK_SAYS(refusal([&] { values_on("{name: islands, of: [islands]}", 0); }),
             "cannot have islands of its own");
}

}  // namespace
}  // namespace memeplex
