// Steps of each optimiser on known random numbers, against its equations worked out in plain code.

#include "support/script.h"

namespace memeplex {
namespace {

TEST_CASE("PSO takes the steps of its equations") {
  Rehearsal pso("{name: pso, population: 3, inertia: -0.6, c1: 1.8, c2: 4, max_speed: 0.7}",
                {5, 2, 9});
  std::vector<Point> own_best = pso.x;
  std::vector<Point> v(3, Point(3));
  int limited = 0;
  int rebounds = 0;
  const auto step = [&](std::size_t best) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::vector<Point> r = pso.script.step(2, 32);
      for (std::size_t j = 0; j < 3; ++j) {
        double& x = pso.x[i][j];
        const double wanted = -0.6 * v[i][j] + 1.8 * r[0][j] * (own_best[i][j] - x) +
                              4 * r[1][j] * (own_best[best][j] - x);
        v[i][j] = std::clamp(wanted, -7.0, 7.0);
        limited += v[i][j] != wanted ? 1 : 0;
        x += v[i][j];
        if (x < -4 || x > 6) v[i][j] /= -2, ++rebounds;
        x = std::clamp(x, -4.0, 6.0);
      }
    }
    check_asks(*pso.optimizer, 0, pso.x);
  };
  step(1);
  pso.optimizer->tell(Point{6, 2, 1});
  own_best[2] = pso.x[2];
  step(2);
  pso.optimizer->tell(Point{7, 7, 7});
  step(2);
  CHECK(limited > 0);
  CHECK(rebounds > 0);
}

TEST_CASE("GWO takes the steps of its equations") {
  // 1 overwrites 2 as alpha, and 2 becomes beta only on request.
  const bool best = GENERATE(false, true);
  Rehearsal gwo(best ? "{name: gwo, population: 5, leaders: best}" : "{name: gwo, population: 5}",
                {2, 1, 5, 8, 9});
  std::vector<Point> leaders = {gwo.x[1], gwo.x[best ? 0 : 2], gwo.x[best ? 2 : 3]};
  const auto step = [&](double progress) {
    const double a = 2 - 2 * progress;
    for (Point& wolf : gwo.x) {
      const std::vector<Point> r1 = gwo.script.step(3, 21);
      const std::vector<Point> r2 = gwo.script.step(3, 21);
      for (std::size_t j = 0; j < 3; ++j) {
        double sum = 0;
        for (std::size_t l = 0; l < 3; ++l) {
          sum += leaders[l][j] -
                 (2 * a * r1[l][j] - a) * std::abs(2 * r2[l][j] * leaders[l][j] - wolf[j]);
        }
        wolf[j] = sum / 3;
      }
    }
    check_asks(*gwo.optimizer, progress, gwo.x);
  };
  step(0.25);
  // A tie with alpha earns no place in the program, and worse wolves keep their new positions.
  gwo.optimizer->tell(Point{1, 50, 3, 50, 50});
  if (best) leaders[2] = leaders[1];
  leaders[1] = gwo.x[best ? 0 : 2];
  step(0.5);
}

TEST_CASE("LSO takes the steps of its equations") {
  // Lion 2 is the king, lions 0 and 3 the lionesses, and the rest cubs.
  Rehearsal lso("{name: lso, population: 12, adults: 0.25, disturbance: 0.05}",
                {2, 4, 1, 3, 5, 6, 7, 8, 9, 10, 11, 12});
  const std::vector<std::size_t> pride = {2, 0, 3, 1, 4, 5, 6, 7, 8, 9, 10, 11};
  std::vector<Point> p = lso.x;
  const auto step = [&](double t, const Point& g) {
    const Point gamma = lso.script.draw(&Random::normals, 12);
    lso.script.indices(2, 1);
    const std::vector<std::uint32_t> choices = lso.script.indices(9, 6);
    for (std::size_t j = 0; j < 3; ++j) {
      lso.x[2][j] = g[j] * (1 + gamma[0] * std::abs(p[2][j] - g[j]));
      for (const std::size_t place : {1, 2}) {
        lso.x[pride[place]][j] =
            (p[0][j] + p[3][j]) / 2 * (1 + 0.5 * std::exp(-30 * std::pow(t, 10)) * gamma[place]);
      }
      for (std::size_t place = 3; place < 12; ++place) {
        const std::uint32_t choice = choices[place - 3];
        const double z = Point{g[j], p[pride[1 + choice / 3]][j], -4 + 6 - g[j]}[choice % 3];
        lso.x[pride[place]][j] = (z + p[pride[place]][j]) / 2 * (1 + 0.5 * (1 - t) * gamma[place]);
      }
    }
    check_asks(*lso.optimizer, t, lso.x);
  };
  step(0.1, p[2]);
  Point values(12, 99);
  values[7] = 0;
  lso.optimizer->tell(values);
  p[7] = lso.x[7];
  step(0.8, p[7]);
}

TEST_CASE("the GA takes the steps of its description") {
  const Point f = {5, 2, 9, 7, 3, 4};
  Rehearsal ga("{name: ga, population: 6, crossover: 0.6, mutations: 1.5}", f);
  const std::vector<std::uint32_t> entrants = ga.script.indices(24, 6);
  const Point chances = ga.script.draw(&Random::uniforms, 6);
  const auto winner = [&](std::size_t k) {
    return ga.x[f[entrants[k + 1]] < f[entrants[k]] ? entrants[k + 1] : entrants[k]];
  };
  std::vector<Point> children;
  for (std::size_t i = 0; i < 6; ++i) {
    Point child = winner(4 * i);
    const Point r = ga.script.step(2, 32)[0];
    for (std::size_t j = 0; j < 3 && chances[i] < 0.6; ++j)
      child[j] += (2 * r[j] - 0.5) * (winner(4 * i + 2)[j] - child[j]);
    children.push_back(child);
  }
  Point gaps;
  Point noise;
  std::size_t mutated = 0;
  for (std::size_t gene = 0;; ++gene, ++mutated) {
    if (mutated % 8 == 0) {
      gaps = ga.script.draw(&Random::exponentials, 8);
      noise = ga.script.draw(&Random::normals, 8);
    }
    gene += static_cast<std::size_t>(gaps[mutated % 8] / -std::log(1 - 1.5 / 3));
    if (gene >= 18) break;
    children[gene / 3][gene % 3] += 0.75 * 0.75 * 0.1 * 10 * noise[mutated % 8];
  }
  CHECK(mutated > 0);
  check_asks(*ga.optimizer, 0.25, children);

  ga.optimizer->tell(Point{6, 6, 8, 6, 6, 6});
  CHECK(ga.optimizer->members().f == Point{6, 6, 2, 6, 6, 6});
  CHECK(ga.optimizer->members().x[2][1] == Approx(ga.x[1][1]));
}

}  // namespace
}  // namespace memeplex
