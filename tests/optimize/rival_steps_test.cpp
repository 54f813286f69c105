// Iterations of WOA, SCA, HHO, TLBO, ABC, CLPSO and SCE-UA on known random numbers, against their
// equations in plain code that takes one point at a time.

#include <numbers>
#include <numeric>
#include <set>

#include "optimize/algorithms/picks.h"
#include "support/script.h"

namespace memeplex {
namespace {

constexpr std::array kShares = {0.0, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.75, 0.9};

// Members with made-up first values, and the points that an iteration should ask for.
struct PlainSwarm : Rehearsal {
  explicit PlainSwarm(const std::string& entry, const Point& values = {30, 12, 45, 21, 60, 18, 26})
      : Rehearsal(entry, values), f(values) {}

  template <class Formula>
  static Point point_of(Formula formula) {
    return {formula(0), formula(1), formula(2)};
  }

  static bool is_inside(const Point& point) {
    return std::ranges::all_of(point, [](double one) { return one >= -4 && one <= 6; });
  }

  Point mean() const {
    return point_of([&](std::size_t j) {
      return std::accumulate(x.begin(), x.end(), 0.0,
                             [&](double sum, const Point& one) { return sum + one[j] / 7; });
    });
  }

  double evaluate(const Point& point) {
    asked.push_back(point);
    return bumpy_bowl(point);
  }

  bool keep_if_better(std::size_t i, const Point& trial) {
    const double value = evaluate(trial);
    if (value >= f[i]) return false;
    x[i] = trial;
    f[i] = value;
    return true;
  }

  void evaluate_all() {
    for (std::size_t i = 0; i < 7; ++i) {
      f[i] = evaluate(x[i]);
      if (f[i] < least) std::tie(g, least) = std::pair(x[i], f[i]);
    }
  }

  void check(double u) {
    CAPTURE(u);
    check_iteration(*optimizer, u, asked, bumpy_bowl);
    asked.clear();
  }

  Point f;
  Point g = x[1];
  double least = f[1];
  std::vector<Point> asked;
  std::set<std::string> seen;  // the branches that were taken
};

TEST_CASE("WOA takes the steps of its equations") {
  PlainSwarm woa("{name: woa, population: 7}");
  for (const double u : kShares) {
    const std::vector<Point> r = woa.script.step(2, 32);
    const std::vector<Point> more = woa.script.step(2, 32);
    for (std::size_t i = 0; i < 7; ++i) {
      const double a = 2 * (1 - u) * (2 * r[0][i] - 1);
      const double l = 1 - (2 + u) * more[0][i];
      const bool spirals = more[1][i] >= 0.5;
      const bool searches = !spirals && std::abs(a) >= 1;
      woa.seen.insert(spirals ? "spiral" : searches ? "search" : "encircle");
      const auto others = searches ? woa.script.indices(3, 7) : std::vector<std::uint32_t>();
      for (std::size_t j = 0; j < 3; ++j) {
        double& x = woa.x[i][j];
        const double z = searches ? woa.x[others[j]][j] : woa.g[j];
        x = spirals ? z + std::abs(z - x) * std::exp(l) * std::cos(2 * std::numbers::pi * l)
                    : z - a * std::abs(2 * r[1][i] * z - x);
      }
    }
    woa.evaluate_all();
    woa.check(u);
  }
  CHECK(woa.seen.size() == 3);
}

TEST_CASE("SCA takes the steps of its equations") {
  PlainSwarm sca("{name: sca, population: 7}");
  for (const double u : kShares) {
    for (Point& x : sca.x) {
      const std::vector<Point> r = sca.script.step(2, 32);
      for (std::size_t j = 0; j < 3; ++j)
        x[j] -= 2 * (1 - u) * std::cos(std::numbers::pi * r[0][j]) *
                std::abs(2 * r[1][j] * sca.g[j] - x[j]);
    }
    sca.evaluate_all();
    sca.check(u);
  }
}

struct PlainHho : PlainSwarm {
  PlainHho() : PlainSwarm("{name: hho, population: 7}") {}

  void move(std::size_t i, double u, const double* r) {
    const double e = 2 * (1 - u) * (2 * r[0] - 1);
    const bool heads = r[1] < 0.5;
    const bool explores = std::abs(e) >= 1;
    const bool soft = std::abs(e) >= 0.5;
    seen.insert(fmt::format("{} {} {}", explores, soft, heads));
    const Point m = mean();
    const Point& z = x[static_cast<std::size_t>(7 * r[4])];
    const Point y = point_of([&](std::size_t j) {
      const double own = x[i][j];
      if (explores)
        return heads ? z[j] - r[2] * std::abs(z[j] - 2 * r[3] * own)
                     : g[j] - m[j] - r[2] * (-4 + 10 * r[3]);
      if (!heads) return g[j] - e * std::abs(2 * r[2] * g[j] - (soft ? own : m[j]));
      return soft ? g[j] - own - e * std::abs(2 * r[2] * g[j] - own)
                  : g[j] - e * std::abs(g[j] - own);
    });
    if (explores || heads) {
      x[i] = y;
    } else if (!keep_if_better(i, y)) {
      const Point n = script.draw(&Random::normals, 16);
      const Point lots = script.step(1, 52)[0];
      const bool lands = keep_if_better(i, point_of([&](std::size_t j) {
                                          return y[j] + lots[j] * 0.6965745 * n[j] /
                                                            std::pow(std::abs(n[8 + j]), 2.0 / 3);
                                        }));
      seen.insert(lands ? "flight" : "stay");
    }
  }
};

TEST_CASE("HHO takes the steps of its equations") {
  PlainHho hho;
  for (const double u : kShares) {
    const Point lots = hho.script.draw(&Random::uniforms, 35);
    for (std::size_t i = 0; i < 7; ++i) hho.move(i, u, &lots[5 * i]);
    hho.evaluate_all();
    hho.check(u);
  }
  CHECK(hho.seen.size() == 8);
}

TEST_CASE("TLBO takes the steps of its equations") {
  PlainSwarm tlbo("{name: tlbo, population: 7}");
  const auto phase = [&](std::uint32_t choices, auto direction) {
    const std::vector<std::uint32_t> picks = tlbo.script.indices(7, choices);
    std::vector<Point> trials = tlbo.x;
    for (std::size_t i = 0; i < 7; ++i) {
      const Point r = tlbo.script.step(2, 32)[0];
      for (std::size_t j = 0; j < 3; ++j) trials[i][j] += r[j] * direction(i, picks[i], j);
    }
    for (std::size_t i = 0; i < 7; ++i) tlbo.keep_if_better(i, trials[i]);
  };
  for (const double u : kShares) {
    phase(2, [&](std::size_t, std::size_t coin, std::size_t j) {
      return tlbo.x[position_of_least(tlbo.f)][j] - (coin == 0 ? 1 : 2) * tlbo.mean()[j];
    });
    phase(6, [&](std::size_t i, std::size_t pick, std::size_t j) {
      const std::size_t other = skipping(pick, i);
      return (tlbo.f[i] < tlbo.f[other] ? 1 : -1) * (tlbo.x[i][j] - tlbo.x[other][j]);
    });
    tlbo.check(u);
  }
}

TEST_CASE("ABC takes the steps of its equations") {
  PlainSwarm abc("{name: abc, population: 7, limit: 4}");
  std::vector<int> failures(7);
  const auto visit = [&](const std::vector<std::size_t>& sources) {
    const std::vector<std::uint32_t> partners = abc.script.indices(7, 6);
    const std::vector<std::uint32_t> coordinates = abc.script.indices(7, 3);
    const Point r = abc.script.draw(&Random::uniforms, 7);
    for (std::size_t k = 0; k < 7; ++k) {
      const std::size_t i = sources[k];
      const std::size_t j = coordinates[k];
      Point trial = abc.x[i];
      trial[j] += (2 * r[k] - 1) * (trial[j] - abc.x[skipping(partners[k], i)][j]);
      failures[i] = abc.keep_if_better(i, trial) ? 0 : failures[i] + 1;
    }
  };
  for (const double u : kShares) {
    visit({0, 1, 2, 3, 4, 5, 6});
    std::vector<std::size_t> chosen;
    while (chosen.size() < 7) {
      const Point r = abc.script.draw(&Random::uniforms, 7);
      for (std::size_t i = 0; i < 7; ++i) {
        if (r[i] < 0.1 + 0.9 * (1 + std::ranges::min(abc.f)) / (1 + abc.f[i])) chosen.push_back(i);
      }
    }
    visit(chosen);
    const auto most = std::ranges::max_element(failures);
    abc.seen.insert(*most > 4 ? "scout" : "none");
    if (*most > 4) {
      const std::size_t i = most - failures.begin();
      abc.x[i] = abc.script.point_in(abc.box);
      abc.f[i] = abc.evaluate(abc.x[i]);
      *most = 0;
    }
    abc.check(u);
  }
  CHECK(abc.seen.size() == 2);
}

// `x` are the personal bests.
struct PlainClpso : PlainSwarm {
  PlainClpso() : PlainSwarm("{name: clpso, population: 7, refreshing_gap: 2}") {
    for (Point& speed : v) {
      const Point r = script.step(2, 32)[0];
      speed = point_of([&](std::size_t j) { return 4 * r[j] - 2; });
    }
  }

  void choose_exemplars() {
    Uniforms lots(script.stream);
    RandomBuffer<&Random::exponentials> gaps(script.stream);
    const auto tournament = [&] {
      const std::size_t a = lots.below(7);
      const std::size_t b = lots.below(7);
      return f[a] < f[b] ? a : b;
    };
    for (std::size_t i = 0; i < 7; ++i) {
      if (failures[i] < 2) continue;
      failures[i] = 0;
      exemplars[i] = {i, i, i};
      const double chance = 0.5 * std::expm1(5.0 * static_cast<double>(i) / 6) / std::expm1(5);
      const auto gap = [&] { return std::floor(gaps.next() / std::abs(std::log1p(-chance))); };
      double j = gap();
      seen.insert(j < 3 ? "by chance" : "forced");
      if (j >= 3) {
        const std::size_t forced = lots.below(3);
        exemplars[i][forced] = tournament();
      }
      while (j < 3) {
        exemplars[i][static_cast<std::size_t>(j)] = tournament();
        j += 1 + gap();
      }
    }
  }

  void fly(double inertia) {
    for (std::size_t i = 0; i < 7; ++i) {
      const Point r = script.step(2, 32)[0];
      for (std::size_t j = 0; j < 3; ++j) {
        v[i][j] = std::clamp(
            inertia * v[i][j] + 1.49445 * r[j] * (x[exemplars[i][j]][j] - places[i][j]), -2.0, 2.0);
        places[i][j] += v[i][j];
      }
    }
    for (std::size_t i = 0; i < 7; ++i) {
      seen.insert(is_inside(places[i]) ? "inside" : "outside");
      if (is_inside(places[i]) && !keep_if_better(i, places[i])) ++failures[i];
    }
  }

  std::vector<Point> places = x, v = x;
  std::vector<int> failures = std::vector(7, 2);
  std::array<std::array<std::size_t, 3>, 7> exemplars{};
};

TEST_CASE("CLPSO takes the steps of its equations") {
  PlainClpso clpso;
  // The inertia falls as if every iteration spent as much as the first population did.
  for (int iteration = 1; iteration <= 12; ++iteration) {
    clpso.choose_exemplars();
    clpso.fly(0.9 - 0.7 * std::min(0.1 * iteration, 1.0));
    clpso.check(0.09 + 0.01 * iteration);
  }
  CHECK(clpso.seen.size() == 4);
}

TEST_CASE("CLPSO spends its budget though no particle lands in the box") {
  const Trace trace = optimize(thirty_of("clpso"), Box(500, -5, 5), evaluations(100), bumpy_bowl);
  CHECK(trace.evaluations == 100);
}

struct PlainSce : PlainSwarm {
  explicit PlainSce(const Point& values)
      : PlainSwarm(fmt::format("{{name: sce, complexes: 1, points: {}}}", values.size()), values) {}

  // The ranks of eight simplexes, one to a lane.
  std::vector<std::set<std::size_t>> draw_simplexes() {
    const auto m = static_cast<double>(f.size());
    std::vector<std::set<std::size_t>> simplexes(kLanes, {0});
    while (std::ranges::any_of(simplexes, [](const auto& ranks) { return ranks.size() < 4; })) {
      const std::vector<Point> r = own.step(2, 32);
      for (std::size_t k = 0; k < kLanes; ++k) {
        if (simplexes[k].size() < 4)
          simplexes[k].insert(static_cast<std::size_t>(std::min(m * r[0][k], (m + 1) * r[1][k])));
      }
    }
    return simplexes;
  }

  void step(const std::set<std::size_t>& ranks) {
    const std::vector<std::uint32_t> order = ranked(f);
    std::vector<std::size_t> simplex;
    simplex.reserve(std::size(ranks));
    for (const std::size_t rank : ranks) simplex.push_back(order[rank]);
    const std::size_t w = simplex[3];
    const Point c = point_of([&](std::size_t j) {
      return (x[simplex[0]][j] + x[simplex[1]][j] + x[simplex[2]][j]) / 3;
    });
    Point trial = point_of([&](std::size_t j) { return 2 * c[j] - x[w][j]; });
    seen.insert(is_inside(trial) ? "reflect" : "outside");
    if (keep_if_better(w, is_inside(trial) ? trial : own.point_in(box))) return;
    seen.insert("contract");
    if (keep_if_better(w, point_of([&](std::size_t j) { return (c[j] + x[w][j]) / 2; }))) return;
    seen.insert("replace");
    x[w] = own.point_in(box);
    f[w] = evaluate(x[w]);
  }

  Script own{key.with(std::size_t{0})};
};

TEST_CASE("SCE-UA takes the steps of its equations") {
  Point values(GENERATE(7, 70));
  std::iota(values.begin(), values.end(), 10);
  PlainSce sce(values);
  std::vector<std::set<std::size_t>> simplexes;
  for (int shuffle = 0; shuffle < 4; ++shuffle) {
    for (std::size_t step = 0; step < values.size(); ++step) {
      if (step % kLanes == 0) simplexes = sce.draw_simplexes();
      sce.step(simplexes[step % kLanes]);
    }
    sce.check(0);
  }
  CHECK(sce.seen.size() == 4);
}

}  // namespace
}  // namespace memeplex
