// Steps of SFLA and ISFLA on known random numbers, against the paper worked out in plain code.

#include <numeric>

#include "support/script.h"

namespace memeplex {
namespace {

Point leap(Script& script, const Point& worst, const Point& leader) {
  const Point r = script.step(2, 32)[0];
  Point landing = worst;
  for (std::size_t j = 0; j < 3; ++j)
    landing[j] += std::clamp(1.5 * r[j] * (leader[j] - worst[j]), -2.0, 2.0);
  return landing;
}

TEST_CASE("SFLA takes the steps of its paper") {
  // Dealt in turn, the memeplexes are frogs {4, 0, 5} and {1, 3, 2}.
  Rehearsal sfla("{name: sfla, memeplexes: 2, frogs: 3, steps: 2, reach: 1.5, max_step: 2}",
                 {3, 2, 6, 4, 1, 5});
  Optimizer& optimizer = *sfla.optimizer;
  const std::vector<Point>& x = sfla.x;
  Script first(sfla.key.with(0));
  Script second(sfla.key.with(1));

  const Point improved = leap(first, x[5], x[4]);
  check_asks(optimizer, 0, {improved, leap(second, x[2], x[1])});
  CHECK_FALSE(optimizer.tell(Point{0.5, 6}));
  // The global best is still that of the shuffle.
  check_asks(optimizer, 0, {leap(second, x[2], x[4])});
  CHECK_FALSE(optimizer.tell(Point{7}));
  const Point fresh = second.point_in(sfla.box);
  check_asks(optimizer, 0, {fresh});
  CHECK_FALSE(optimizer.tell(Point{50}));

  check_asks(optimizer, 0, {leap(first, x[0], improved), leap(second, fresh, x[1])});
  // Both frogs land, so the last step needs no further batch.
  CHECK(optimizer.tell(Point{2.5, 40}));
  CHECK(optimizer.members().f == Point{1, 2, 2.5, 4, 0.5, 40});
}

TEST_CASE("a stuck frog can be replaced by a copy at no cost") {
  Rehearsal sfla("{name: sfla, memeplexes: 1, frogs: 3, steps: 1, replacement: population}",
                 {3, 2, 6});
  for (int leaps = 0; leaps < 2; ++leaps) {
    sfla.optimizer->ask(0);
    sfla.optimizer->tell(Point{9});
  }
  check_asks(*sfla.optimizer, 0, {});
  Script stream(sfla.key.with(0));
  stream.step(2, 32);
  stream.step(2, 32);
  CHECK(sfla.optimizer->members().f[2] == Point{3, 2, 6}[stream.indices(1, 3)[0]]);
}

// The 11-bit code of each of 20 frogs in 4 memeplexes, whose values are their ranks.
std::vector<int> codes_by_rank(const std::vector<Point>& x, const Point& rank) {
  const auto frog = [&](double r) { return x[std::ranges::find(rank, r) - rank.begin()]; };
  std::vector<int> codes(20);
  for (std::size_t i = 0; i < 20; ++i) {
    double best = 19;
    double worst = 0;
    for (std::size_t mate = i % 4; mate < 20; mate += 4)
      best = std::min(best, rank[mate]), worst = std::max(worst, rank[mate]);
    const auto distance = [&](double r) {
      return std::hypot(x[i][0] - frog(r)[0], x[i][1] - frog(r)[1], x[i][2] - frog(r)[2]);
    };
    const auto standing = [](double r) { return 15 - static_cast<int>(r * 16 / 20); };
    codes[static_cast<std::size_t>(rank[i])] =
        (distance(0) < distance(19) ? 1024 : 0) + (distance(best) < distance(worst) ? 512 : 0) +
        (distance(0) < distance(best) ? 256 : 0) + 16 * standing(best) + standing(worst);
  }
  return codes;
}

TEST_CASE("ISFLA deals its frogs by probability times code") {
  const std::string roulette = GENERATE(as<std::string>(), "rank", "fitness", "order", "none");
  const bool uses_code = GENERATE(true, false);
  CAPTURE(roulette, uses_code);
  Point rank(20);
  for (std::size_t i = 0; i < 20; ++i) rank[i] = static_cast<double>((7 * i + 3) % 20);
  Rehearsal isfla(fmt::format("{{name: isfla, memeplexes: 4, frogs: 5, roulette: {}, code: {}}}",
                              roulette, uses_code),
                  rank);

  const auto weight = [&](int r) {
    return roulette == "none" ? 1 : roulette == "fitness" ? 1.0 / (1 + r) : 20 - r;
  };
  std::vector<int> drawn(20);
  std::iota(drawn.begin(), drawn.end(), 0);
  if (roulette == "rank") {
    const std::vector<std::uint32_t> a = isfla.script.indices(20, 20);
    const std::vector<std::uint32_t> b = isfla.script.indices(20, 21);
    for (std::size_t i = 1; i < 20; ++i)
      drawn[i] = static_cast<int>(b[i] > a[i] ? a[i] : 19 - a[i]);
  } else if (roulette == "fitness") {
    const Point spins = isfla.script.draw(&Random::uniforms, 20);
    double total = 0;
    for (int r = 0; r < 20; ++r) total += weight(r);
    for (std::size_t i = 1; i < 20; ++i) {
      drawn[i] = 0;
      for (double left = spins[i] * total; (left -= weight(drawn[i])) > 0;) ++drawn[i];
    }
  }
  const std::vector<int> codes = codes_by_rank(isfla.x, rank);
  std::ranges::stable_sort(drawn, {},
                           [&](int r) { return -weight(r) * (uses_code ? codes[r] : 1); });

  isfla.optimizer->ask(0);
  CHECK(isfla.optimizer->members().f == Point(drawn.begin(), drawn.end()));
}

TEST_CASE("the roulette draws each rank in proportion to its weight") {
  const Algorithm algorithm = algorithm_from("{name: isfla, memeplexes: 1, frogs: 4}");
  const Box box(1, 0, 1);
  constexpr int kTrials = 4000;
  Point share(4);
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::unique_ptr<Optimizer> isfla =
        algorithm.kind->make(algorithm.options, algorithm.shape, box, Key(trial));
    isfla->ask(0);
    isfla->tell(Point{2, 0, 3, 1});
    isfla->ask(0);
    for (const double rank : isfla->members().f)
      share[static_cast<std::size_t>(rank)] += 1.0 / (3 * kTrials);
  }
  share[0] -= 1.0 / 3;  // the best frog's sure place
  for (int rank = 0; rank < 4; ++rank)
    CHECK(share[rank] == Approx((4 - rank) / 10.0).margin(0.015));
}

}  // namespace
}  // namespace memeplex
