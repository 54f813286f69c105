#include <set>
#include <sstream>

#include <numeric>

#include "base/files.h"
#include "base/thread_team.h"
#include "optimize/fronts/directions.h"
#include "optimize/fronts/front_archive.h"
#include "stats/quantiles.h"
#include "support/front_runs.h"
#include "support/optimizing.h"

namespace memeplex {
namespace {

std::vector<double> spaced_numbers(const std::string& cell) {
  std::istringstream words(cell);
  return {std::istream_iterator<double>(words), {}};
}

// Empty, with a word for ctest, if the reference values are absent.
Rows front_reference(const char* name) {
  const fs::path file = outside_data() / "reference/multiobjective" / name;
  if (fs::exists(file)) return parse_csv(read_file(file));
  WARN("skipped: no public data");
  return {};
}

// Whole numbers below `levels`, so that there are ties and repeats.
std::vector<double> coarse_points(std::size_t count, std::size_t objectives, double levels) {
  std::vector<double> numbers(count * objectives);
  Random(Key(objectives)).uniforms(numbers);
  for (double& number : numbers) number = std::floor(levels * number);
  return numbers;
}

TEST_CASE("non-dominated sorting agrees with the definition") {
  const std::size_t objectives = GENERATE(2, 3, 5);
  const std::vector<double> numbers = coarse_points(200, objectives, GENERATE(4, 1000));
  const ObjectiveRows points{numbers, objectives};
  std::vector<std::uint32_t> left(points.size());
  std::iota(left.begin(), left.end(), 0);
  for (std::vector<std::uint32_t> front : sort_into_fronts(points, points.size())) {
    std::vector<std::uint32_t> best, rest;
    for (const std::uint32_t i : left) {
      const bool beaten = std::ranges::any_of(left, [&](std::uint32_t other) {
        return weakly_dominates(points[other], points[i]) &&
               !weakly_dominates(points[i], points[other]);
      });
      (beaten ? rest : best).push_back(i);
    }
    std::ranges::sort(front);
    CHECK(front == best);
    left = rest;
  }
  CHECK(left.empty());
}

TEST_CASE(
    "among thousands of points each is dominated from the front before and not from its own") {
  const std::size_t objectives = GENERATE(3, 4);
  const std::vector<double> numbers = coarse_points(4200, objectives, GENERATE(8, 1000));
  const ObjectiveRows points{numbers, objectives};
  const auto fronts = sort_into_fronts(points, points.size());
  const auto is_beaten = [&](std::uint32_t i, std::size_t front) {
    return std::ranges::any_of(fronts[front], [&](std::uint32_t other) {
      return weakly_dominates(points[other], points[i]) &&
             !weakly_dominates(points[i], points[other]);
    });
  };
  std::set<std::uint32_t> placed;
  for (std::size_t front = 0; front < fronts.size(); ++front) {
    for (const std::uint32_t i : fronts[front]) {
      if (!is_beaten(i, front) && (front == 0 || is_beaten(i, front - 1))) placed.insert(i);
    }
  }
  CHECK(placed.size() == points.size());
  CHECK(sort_into_fronts(points, 1) == std::vector(1, fronts[0]));
}

TEST_CASE("the hypervolume of whole numbers is a count of cells") {
  const std::size_t objectives = GENERATE(2, 3, 4, 6);
  const std::vector<double> numbers = coarse_points(15, objectives, 5);
  const ObjectiveRows points{numbers, objectives};
  double cells = 0;
  std::vector<double> corner(objectives);
  for (std::size_t cell = 0; cell < std::size_t{1} << (2 * objectives); ++cell) {
    for (std::size_t k = 0; k < objectives; ++k)
      corner[k] = static_cast<double>(cell >> (2 * k) & 3);
    bool covered = false;
    for (std::size_t i = 0; i < points.size(); ++i) covered |= weakly_dominates(points[i], corner);
    cells += covered ? 1 : 0;
  }
  const std::vector<double> reference(objectives, 4);
  const Hypervolume exact = hypervolume(points, reference);
  CHECK(exact.volume == cells);
  CHECK_FALSE(exact.is_estimate);
  const Hypervolume sampled = sampled_hypervolume(points, reference);
  CHECK(sampled.is_estimate);
  CHECK(std::abs(sampled.volume - cells) <= 4 * sampled.standard_error);
}

TEST_CASE("the indicators equal pymoo's") {
  for (const auto& row : front_reference("indicators.csv")) {
    const std::size_t objectives = std::stoul(row.at("objectives"));
    const std::vector<double> points = spaced_numbers(row.at("points"));
    const InvertedDistances distances =
        inverted_distances({points, objectives}, {spaced_numbers(row.at("front")), objectives});
    CHECK(hypervolume({points, objectives}, std::vector(objectives, 1.1)).volume ==
          Approx(number_in(row.at("hypervolume"))).epsilon(1e-13));
    CHECK(distances.igd == Approx(number_in(row.at("igd"))).epsilon(1e-13));
    CHECK(distances.igd_plus == Approx(number_in(row.at("igd_plus"))).epsilon(1e-13));
  }
}

TEST_CASE("ZDT and DTLZ equal pymoo's") {
  for (const auto& row : front_reference("values.csv")) {
    const std::string& name = row.at("problem");
    CAPTURE(name);
    const Problem problem = front_suite_problem(
        name, name[0] == 'z' ? "{}" : "{objectives: " + row.at("objectives") + "}");
    const std::vector<double> x = spaced_numbers(row.at("x")), f = spaced_numbers(row.at("f"));
    REQUIRE(x.size() == problem.space.dimension());
    Points point(1, x.size());
    std::ranges::copy(x, point[0]);
    std::vector<double> own(f.size());
    problem.make(Stop::never())
        ->evaluate(point.batch(), {std::span(own).first(1), {}, std::span(own).subspan(1)});
    for (std::size_t k = 0; k < f.size(); ++k)
      CHECK(own[k] == Approx(f[k]).epsilon(1e-12).margin(1e-14));
  }
}

TEST_CASE("the true fronts are non-dominated and have their known volumes") {
  const double pi = std::numbers::pi;
  for (const auto& [name, volume] : {std::pair("zdt1", 0.21 + 2.0 / 3),
                                     {"zdt2", 0.21 + 1.0 / 3},
                                     {"dtlz1", 0.166375 - 0.125 / 6},
                                     {"dtlz2", 1.331 - pi / 6}}) {
    const Problem problem = front_suite_problem(name);
    const double sampled =
        hypervolume({problem.true_front, problem.objective_count()}, problem.reference_point)
            .volume;
    CHECK(sampled < volume);
    CHECK(sampled > volume * (name[0] == 'z' ? 0.999 : 0.975));
  }
  for (const char* name : {"zdt3", "zdt6", "dtlz5", "dtlz7"}) {
    const Problem problem = front_suite_problem(name);
    const ObjectiveRows front{problem.true_front, problem.objective_count()};
    CHECK(non_dominated(front).size() + 5 > front.size());
  }
}

TEST_CASE("there are as many reference directions as in NSGA-III's paper") {
  for (const auto& [objectives, count] :
       {std::pair<std::size_t, std::size_t>(3, 91), {5, 210}, {8, 156}, {10, 275}, {15, 135}}) {
    const Options usual(yaml("{}"), {auto_population_option(2)}, "");
    CHECK(count_directions(usual, objectives) == count);
    CHECK(reference_directions(objectives, count).size() == count * objectives);
  }
}

TEST_CASE("the optimisers of several objectives reach the IGD of pymoo's and pagmo's") {
  // The bounds lie a little round the peers' medians; auto must beat the best of them.
  const auto [entry, name, budget, least, most] =
      GENERATE(table<const char*, const char*, int, double, double>(
          {{"nsga2", "zdt1", 25'000, 0.0043, 0.0053},
           {"{name: nsga2, population: 92}", "dtlz2", 23'000, 0.066, 0.080},
           {"nsga3", "dtlz1", 36'800, 0.0200, 0.0210},
           {"nsga3", "dtlz2", 23'000, 0.0532, 0.0537},
           {"{name: moead, normalize: false}", "dtlz2", 23'000, 0.072, 0.081},
           {"{name: moead, normalize: false}", "zdt1", 25'000, 0.009, 0.027},
           {"{name: moead, variation: sbx}", "zdt1", 25'000, 0.0036, 0.008},
           {"auto", "zdt4", 25'000, 0.0036, 0.0042},
           {"{name: auto, population: 92}", "dtlz1", 36'800, 0.019, 0.0203}}));
  INFO(std::string(entry) + " on " + name);
  const Problem problem = front_suite_problem(name);
  std::vector<double> distances(3);
  for (std::size_t run = 0; run < distances.size(); ++run)
    distances[run] = igd_of(front_found(entry, problem, budget, 100 + run), problem);
  CHECK(Quantiles(distances).at(0.5) > least);
  CHECK(Quantiles(distances).at(0.5) < most);
}

TEST_CASE("an archive gives an even front with its ends and no stragglers") {
  FrontArchive archive(1, 2, 11);
  Solutions seen(1, 2);
  for (int i = 0; i <= 9000; ++i) {
    const double x = i * i / 81e6;  // crowded at one end
    seen.add({&x, 1}, std::vector{1e6 * x, 1 - x}, 0);
  }
  seen.add(std::vector{0.0}, std::vector{-1e-3, 50.0}, 0);
  archive.add(seen);
  const Solutions front = archive.front();
  REQUIRE(front.size() == 11);
  for (std::size_t i = 0; i < 11; ++i)
    CHECK(front.x[i][0] == Approx(static_cast<double>(i) / 10).margin(0.005));
}

TEST_CASE("a front is the same when paused or shared or at any vector width") {
  const std::string entry =
      GENERATE("auto", "nsga2", "{name: nsga3, population: 16}", "{name: moead, population: 15}",
               "{name: moead, population: 15, variation: sbx, updating: deferred}",
               "{name: islands, interval: 2, migrants: 3, of: [auto, {name: nsga2, population: 9}, "
               "{name: moead, population: 10}]}");
  CAPTURE(entry);
  const Problem problem = front_suite_problem("dtlz2");
  const Budget budget = evaluations(611);
  const Algorithm algorithm = fitted_to(entry, problem, budget);
  const RunPlan plan{algorithm, problem.space.box(), budget, Key(3)};
  const auto objective = problem.make(Stop::never());
  Run whole(plan, *objective);
  whole.finish();
  CHECK(whole.trace().evaluations == 611);
  CHECK(whole.front_history().snapshots.back().f == whole.front_history().front.f);
  CHECK(whole.arrivals().empty() == (algorithm.migration.islands == 1));
  const Bytes expected = to_bytes(whole.front_history());

  Bytes state;
  for (bool done = false; !done;) {
    Run part(plan, *objective);
    if (!state.empty()) part.load(state);
    done = part.advance([] { return true; });
    state = part.save();
    if (done) CHECK((to_bytes(part.front_history()) == expected));
  }

  Bytes shared;
  on_team(4, [&](Team team) {
    const auto own = problem.make(Stop::never());
    Run run(plan, *own, team);
    run.finish();
    Bytes found = to_bytes(run.front_history());
    if (team.leads()) shared = std::move(found);
  });
  CHECK((shared == expected));

  on_fused_targets([&] {
    Run run(plan, *objective);
    run.finish();
    CHECK((to_bytes(run.front_history()) == expected));
  });
}

}  // namespace
}  // namespace memeplex
