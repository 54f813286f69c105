#include <numeric>
#include <set>

#include "optimize/algorithms/cmaes_rules.h"
#include "simd/box_moves.h"
#include "support/script.h"

namespace memeplex {
namespace {

TEST_CASE("the parameters of CMA-ES are the tutorial's") {
  // Its table 1, worked out for n = 10 and lambda = 10.
  const CmaesParameters p(10, 10, false);
  CHECK(p.w[0] == Approx(0.456273));
  CHECK(p.w[4] == Approx(0.0255096));
  CHECK(p.mu_eff == Approx(3.16730));
  CHECK(p.c_sigma == Approx(0.284429));
  CHECK(p.d_sigma == Approx(1.284429));
  CHECK(p.c_c == Approx(0.294990));
  CHECK(p.c_1 == Approx(0.0152838));
  CHECK(p.c_mu == Approx(0.0235518));
  // The negative weights are such that C does not decay.
  CHECK(p.c_1 + p.c_mu * p.sum_of_w == Approx(0).margin(1e-15));
  CHECK(p.expected_norm == Approx(std::sqrt(2) * std::tgamma(5.5) / std::tgamma(5)).epsilon(2e-4));
}

double squares_of(const Point& v) { return std::inner_product(v.begin(), v.end(), v.begin(), 0.0); }

// The tutorial's equations in [-1, 1], for a search that keeps clear of the walls.
struct PlainCmaes {
  PlainCmaes(Point mean, std::size_t lambda, bool only_diagonal)
      : n(mean.size()),
        diagonal(only_diagonal),
        p(n, lambda, diagonal),
        m(std::move(mean)),
        p_sigma(n),
        p_c(n),
        c(n, Point(n)) {
    for (std::size_t i = 0; i < n; ++i) c[i][i] = 1;
  }

  std::vector<Point> cholesky() const {
    std::vector<Point> a(n, Point(n));
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        const double rest =
            c[i][j] - std::inner_product(a[i].begin(), a[i].end(), a[j].begin(), 0.0);
        a[i][j] = i == j ? std::sqrt(rest) : rest / a[j][j];
      }
    }
    return a;
  }

  std::vector<Point> sample(Script& script) {
    const Point normals = script.draw(&Random::normals, p.w.size() * padded(n));
    const std::vector<Point> a = cholesky();
    std::vector<Point> x(p.w.size(), m);
    y = z = x;
    for (std::size_t k = 0; k < x.size(); ++k) {
      std::copy_n(&normals[k * padded(n)], n, z[k].begin());
      for (std::size_t i = 0; i < n; ++i) {
        y[k][i] = std::inner_product(a[i].begin(), a[i].end(), z[k].begin(), 0.0);
        x[k][i] += sigma * y[k][i];
      }
    }
    return x;
  }

  void learn(const Point& values) {
    const std::vector<std::uint32_t> order = ranked(values);
    const auto dimension = static_cast<double>(n);
    Point y_w(n);
    for (std::size_t i = 0; i < n; ++i) {
      p_sigma[i] *= 1 - p.c_sigma;
      for (std::size_t rank = 0; rank < order.size() / 2; ++rank) {
        y_w[i] += p.w[rank] * y[order[rank]][i];
        p_sigma[i] +=
            std::sqrt(p.c_sigma * (2 - p.c_sigma) * p.mu_eff) * p.w[rank] * z[order[rank]][i];
      }
    }
    const double length = std::sqrt(squares_of(p_sigma)) / p.expected_norm;
    const double h = length / std::sqrt(1 - std::pow(1 - p.c_sigma, 2 * ++generation)) <
                             1.4 + 2 / (dimension + 1)
                         ? 1
                         : 0;
    stalled_paths += 1 - h;
    for (std::size_t i = 0; i < n; ++i) {
      m[i] += sigma * y_w[i];
      p_c[i] = (1 - p.c_c) * p_c[i] + h * std::sqrt(p.c_c * (2 - p.c_c) * p.mu_eff) * y_w[i];
    }
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = diagonal ? i : 0; j <= i; ++j) {
        c[i][j] *= 1 + p.c_1 * (1 - h) * p.c_c * (2 - p.c_c) - p.c_1 - p.c_mu * p.sum_of_w;
        c[i][j] += p.c_1 * p_c[i] * p_c[j];
        for (std::size_t rank = 0; rank < order.size(); ++rank) {
          const std::size_t k = order[rank];
          c[i][j] += p.c_mu * p.w[rank] * (p.w[rank] < 0 ? dimension / squares_of(z[k]) : 1) *
                     y[k][i] * y[k][j];
        }
      }
    }
    sigma *= std::exp(p.c_sigma / p.d_sigma * (length - 1));
  }

  std::size_t n;
  bool diagonal;
  CmaesParameters p;
  Point m, p_sigma, p_c;
  std::vector<Point> c, z, y;
  double sigma = 2e-4, generation = 0, stalled_paths = 0;
};

TEST_CASE("CMA-ES follows its equations") {
  const std::string covariance = GENERATE("full", "diagonal");
  const Algorithm algorithm =
      algorithm_from("{name: cmaes, population: 13, sigma: 1e-4, covariance: " + covariance + "}");
  // A large matrix is worked on in wider tiles.
  const std::size_t n = GENERATE(11, 53);
  const Box box(n, -1, 1);
  const auto optimizer = algorithm.kind->make(algorithm.options, algorithm.shape, box, Key(5));
  Script script(Key(5));
  Points first(13, n);
  scatter(first.batch(), box, script.stream);
  optimizer->ask(0);
  optimizer->tell(Point(13, 1));
  const Point start(n, 0.25);
  optimizer->admit(3, start, 0);

  PlainCmaes plain(start, 13, covariance == "diagonal");
  for (int generation = 0; generation < 12; ++generation) {
    CAPTURE(covariance, n, generation);
    std::vector<Point> points = plain.sample(script);
    Point values;
    for (Point& point : points) {
      // Values that say nothing keep the path short; those of a slope then stretch it.
      values.push_back(generation < 4 ? static_cast<double>(values.size()) : bumpy_bowl(point));
      for (double& x : point) x *= 1 + 0x1p-39;  // the unit box overshoots the walls
    }
    check_asks(*optimizer, 0, points);
    optimizer->tell(values);
    plain.learn(values);
  }
  // Twelve generations are too few to stretch the path in more dimensions.
  if (n == 11) CHECK(plain.stalled_paths > 0);
  CHECK(plain.stalled_paths < 12);
}

double evaluations_to_solve(const std::string& entry, const Problem& problem) {
  const Algorithm algorithm = algorithm_from(entry);
  const std::unique_ptr<Objective> objective = problem.make(Stop::never());
  double total = 0;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Run run({algorithm,
             problem.space.box(),
             evaluations(500'000),
             Key(seed),
             false,
             1,
             {problem.least(), 1e-8}},
            *objective);
    run.finish();
    total += static_cast<double>(run.trace().evaluations);
  }
  return total / 5;
}

TEST_CASE("CMA-ES learns a rotation and needs its restarts on Rastrigin's function") {
  const double separable = evaluations_to_solve("cmaes", bbob_problem(2, 1, 10));
  const double rotated = evaluations_to_solve("cmaes", bbob_problem(10, 1, 10));
  CHECK(rotated < 5500);
  CHECK(rotated == Approx(separable).epsilon(0.15));
  CHECK(evaluations_to_solve("{name: cmaes, covariance: diagonal}", bbob_problem(2, 1, 10)) <
        0.7 * separable);
  CHECK(evaluations_to_solve("cmaes", bbob_problem(15, 1, 10)) < 200'000);
  CHECK(evaluations_to_solve("{name: cmaes, doublings: 0}", bbob_problem(15, 1, 10)) == 500'000);
}

TEST_CASE("CMA-ES reaches an optimum on many walls at once") {
  const Trace trace =
      optimize(algorithm_from("cmaes"), Box(12, -5, 5), evaluations(8000), [](const Point& x) {
        double sum = 0;
        for (std::size_t j = 0; j < x.size(); ++j)
          sum += std::pow(x[j] - static_cast<double>(j), 2);
        return sum;
      });
  for (std::size_t j = 0; j < 12; ++j)
    CHECK(trace.point[j] == Approx(std::min<std::size_t>(j, 5)).margin(1e-5));
}

TEST_CASE("CMA-ES doubles its population at each restart and resumes across them") {
  const Algorithm algorithm =
      algorithm_from("{name: cmaes, doublings: 3}").fitted(3, evaluations(1'000'000));
  const Box box(3, -5, 5);
  const auto make = [&] {
    return algorithm.kind->make(algorithm.options, algorithm.shape, box, Key(1));
  };
  const std::unique_ptr<Optimizer> unbroken = make();
  Bytes state = to_bytes(*unbroken);
  std::vector<std::size_t> sizes;
  for (int generation = 0; generation < 700; ++generation) {
    const std::unique_ptr<Optimizer> resumed = make();
    load_with(state, [&](Archive& archive) { archive(*resumed); });
    for (Optimizer* optimizer : {unbroken.get(), resumed.get()}) {
      const Batch batch = optimizer->ask(0);
      Point values(batch.count);
      FunctionObjective(bumpy_bowl).evaluate(batch, values);
      optimizer->tell(values);
      if (sizes.empty() || sizes.back() != batch.count) sizes.push_back(batch.count);
    }
    state = to_bytes(*resumed);
  }
  CHECK((state == to_bytes(*unbroken)));
  CHECK(sizes == std::vector<std::size_t>{7, 14, 28, 56});
}

TEST_CASE("CMA-ES takes one path at any scale of the objective") {
  const auto steps = [](double scale) {
    const Trace trace = optimize(algorithm_from("cmaes"), Box(4, -5, 5), evaluations(8000),
                                 [&](const Point& x) { return scale * (1 + bumpy_bowl(x)); });
    return Point(trace.positions.end() - 4, trace.positions.end());
  };
  CHECK(steps(0x1p-300) == steps(1));
  CHECK(steps(0x1p300) == steps(1));
}

TEST_CASE("a better migrant draws CMA-ES to it from anywhere in the box") {
  const Algorithm algorithm = algorithm_from("{name: cmaes, population: 6, sigma: 0.01}");
  const Box box(2, 10, 30);
  for (const Point& goal : {Point{12, 25}, Point{29.9, 10}}) {
    const auto optimizer = algorithm.kind->make(algorithm.options, algorithm.shape, box, Key(1));
    for (int generation = 0; generation < 100; ++generation) {
      optimizer->ask(0);
      optimizer->tell(Point(6, 1));
      if (generation > 0) optimizer->admit(0, goal, -generation);
    }
    const Batch last = optimizer->ask(0);
    CHECK(std::hypot(last[1][0] - goal[0], last[1][1] - goal[1]) < 0.01);
  }
}

// Valleys that no axis follows: the sum of all coordinates hardly matters, and their alternating
// sum matters most.
double slanted_valley(const Point& x) {
  double plain = 0;
  double alternating = 0;
  for (std::size_t j = 0; j < x.size(); ++j) {
    plain += x[j];
    alternating += j % 2 == 0 ? x[j] : -x[j];
  }
  const auto n = static_cast<double>(x.size());
  return squares_of(x) - 0.9999 * plain * plain / n + 3 * alternating * alternating / n;
}

TEST_CASE("a lagged covariance learns a valley as fast as the exact one") {
  const auto evaluations_needed = [](const std::string& entry) {
    const Algorithm algorithm = algorithm_from(entry);
    const Box box(258, -4, 5);
    FunctionObjective objective(slanted_valley);
    Run run({algorithm, box, evaluations(200'000), Key(1), false, 1, {0, 1e-8}}, objective);
    run.finish();
    return static_cast<double>(run.trace().evaluations);
  };
  const double exact = evaluations_needed("{name: cmaes, exact: true}");
  const double lagged = evaluations_needed("cmaes");
  CHECK(exact < 150'000);
  CHECK(lagged != exact);
  CHECK(lagged == Approx(exact).epsilon(0.1));
}

TEST_CASE("a lagged covariance resumes, and has the same bits on every target") {
  const std::size_t n = GENERATE(257, 272);
  const Algorithm algorithm = algorithm_from("{name: cmaes, population: 40}");
  const Box box(n, -4, 5);
  std::set<Bytes> states;
  on_fused_targets([&] {
    for (const int pause : {-1, 20, 70}) {
      auto optimizer = algorithm.kind->make(algorithm.options, algorithm.shape, box, Key(1));
      for (int generation = 0; generation < 100; ++generation) {
        const Batch batch = optimizer->ask(0);
        Point values(batch.count);
        FunctionObjective(slanted_valley).evaluate(batch, values);
        optimizer->tell(values);
        if (generation != pause) continue;
        const Bytes state = to_bytes(*optimizer);
        optimizer = algorithm.kind->make(algorithm.options, algorithm.shape, box, Key(1));
        load_with(state, [&](Archive& archive) { archive(*optimizer); });
      }
      states.insert(to_bytes(*optimizer));
    }
  });
  CHECK(states.size() == 1);
}

TEST_CASE("a full covariance is refused where it would be too large") {
  const auto fitted = [](const std::string& entry, std::size_t dimension) {
    return algorithm_from(entry).fitted(dimension, evaluations(100));
  };
  CHECK_SAYS(refusal([&] { fitted("{name: cmaes, covariance: full}", 1001); }),
             "test.yaml:1: covariance: a full matrix is too slow to learn beyond 1,000 dimensions, "
             "and this problem has 1,001");
  CHECK(fitted("cmaes", 1000).bytes(1000) > 16e6);
  CHECK(fitted("cmaes", 1001).bytes(1001) < 4e6);
  const Trace trace =
      optimize(algorithm_from("cmaes"), Box(1001, -5, 5), evaluations(1000), bumpy_bowl);
  CHECK(trace.best < trace.improvements.front().value);
}

}  // namespace
}  // namespace memeplex
