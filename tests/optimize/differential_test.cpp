// DE, L-SHADE, jSO, L-SRTDE and RDEx, each beside a plain version that reads the same random
// numbers.

#include "optimize/algorithms/differential.h"

#include <numeric>

#include "support/property.h"
#include "support/script.h"

namespace memeplex {
namespace {

using Picks = std::vector<std::uint32_t>;

struct Scored {
  Point x;
  double f;
};
using Group = std::vector<Scored>;

Group best_first(Group group) {
  std::ranges::stable_sort(group, {}, &Scored::f);
  return group;
}

void drop_worst(Group& group, std::size_t size) {
  while (group.size() > size) group.erase(std::ranges::max_element(group, {}, &Scored::f));
}

// The `pick`-th of 0, 1, 2 ... that is not taken.
std::size_t free_place(std::size_t pick, const std::vector<std::size_t>& taken) {
  for (std::size_t place = 0;; ++place) {
    if (std::ranges::count(taken, place) == 0 && pick-- == 0) return place;
  }
}

double weighted_lehmer(const Point& parameters, const Point& gains) {
  double squares = 0;
  for (std::size_t i = 0; i < gains.size(); ++i)
    squares += gains[i] * parameters[i] * parameters[i];
  return squares / std::inner_product(gains.begin(), gains.end(), parameters.begin(), 0.0);
}

// An optimiser of 20 in three dimensions, and what it should hold.
struct Evolution {
  explicit Evolution(const std::string& entry)
      : algorithm(algorithm_from(entry)),
        optimizer(algorithm.kind->make(algorithm.options, algorithm.shape, box, Key(5))) {
    const std::vector<Point> first = script.points_in(box, 20);
    const Point values = play(0, first);
    for (std::size_t i = 0; i < first.size(); ++i) members.push_back({first[i], values[i]});
  }

  // Checks that one iteration asks for these points, in any batches, and tells it their values.
  Point play(double progress, const std::vector<Point>& points) const {
    return check_iteration(*optimizer, progress, points, bumpy_bowl);
  }

  // Crosses x with v, and returns the share that came from v.
  double cross(Point& x, Point v, double cr, std::size_t forced, bool repairs_at_random,
               const Point& jitter = Point(3)) {
    const Point lots = script.step(2, 32)[0];
    const auto outside = [](double one) { return one < -4 || one > 6; };
    const bool strays = std::ranges::any_of(v, outside);
    const Point anywhere = strays && repairs_at_random ? script.point_in(box) : Point();
    repairs += strays ? 1 : 0;
    double crossed = 0;
    for (std::size_t j = 0; j < 3; ++j) {
      if (outside(v[j])) v[j] = repairs_at_random ? anywhere[j] : (x[j] + (v[j] < 0 ? -4 : 6)) / 2;
      const bool crosses = lots[j] < cr || j == forced;
      x[j] = crosses ? v[j] : x[j] + jitter[j];
      crossed += crosses ? 1 : 0;
    }
    return crossed / 3;
  }

  // Cauchy(mean, 0.1) for each of `means`, drawn again until it is positive.
  Point cauchy_f(const Point& means, double most) {
    Point f(means.size());
    while (const std::size_t left = std::ranges::count_if(f, [](double one) { return one <= 0; })) {
      const Point noise = script.draw(&Random::cauchys, left);
      for (std::size_t i = 0, k = 0; i < f.size(); ++i) {
        if (f[i] <= 0) f[i] = std::min(means[i] + 0.1 * noise[k++], most);
      }
    }
    return f;
  }

  Box box{3, -4, 6};
  Algorithm algorithm;
  std::unique_ptr<Optimizer> optimizer;
  Script script{Key(5)};
  Group members;
  int repairs = 0;
};

Point mutant(const Point& x, double fw, const Point& pbest, double f, const Point& r1,
             const Point& r2) {
  Point v = x;
  for (std::size_t j = 0; j < v.size(); ++j) v[j] += fw * (pbest[j] - x[j]) + f * (r1[j] - r2[j]);
  return v;
}

std::size_t size_at(double u) { return std::lround(20 - 16 * u); }

TEST_CASE("DE follows its equations") {
  Evolution de("{name: de, population: 20, f: 0.8, cr: 0.6}");
  for (int generation = 0; generation < 5; ++generation) {
    const Picks first = de.script.indices(20, 19);
    const Picks second = de.script.indices(20, 18);
    const Picks third = de.script.indices(20, 17);
    const Picks forced = de.script.indices(20, 3);
    std::vector<Point> trials;
    for (std::size_t i = 0; i < 20; ++i) {
      const std::size_t a = free_place(first[i], {i});
      const std::size_t b = free_place(second[i], {i, a});
      const std::size_t c = free_place(third[i], {i, a, b});
      Point v = de.members[a].x;
      for (std::size_t j = 0; j < 3; ++j) v[j] += 0.8 * (de.members[b].x[j] - de.members[c].x[j]);
      de.cross(trials.emplace_back(de.members[i].x), v, 0.6, forced[i], false);
    }
    const Point values = de.play(0, trials);
    for (std::size_t i = 0; i < 20; ++i) {
      if (values[i] <= de.members[i].f) de.members[i] = {trials[i], values[i]};
    }
  }
  CHECK(de.repairs > 0);
}

// jSO, or else L-SHADE.
struct PlainShade : Evolution {
  explicit PlainShade(const std::string& name)
      : Evolution("{name: " + name + ", population: 20}"),
        jso(name == "jso"),
        memory_f(jso ? Point{0.3, 0.3, 0.3, 0.3, 0.9} : Point(6, 0.5)),
        memory_cr(jso ? Point{0.8, 0.8, 0.8, 0.8, 0.9} : Point(6, 0.5)) {}

  std::size_t room() const { return jso ? members.size() : 26 * members.size() / 10; }

  void choose_parameters(double u) {
    const Picks cells = script.indices(members.size(), memory_f.size());
    cr = script.draw(&Random::normals, members.size());
    Point means;
    for (std::size_t i = 0; i < cr.size(); ++i) {
      cr[i] = std::clamp(memory_cr[cells[i]] + 0.1 * cr[i], 0.0, 1.0);
      if (jso && u < 0.5) cr[i] = std::max(cr[i], u < 0.25 ? 0.7 : 0.6);
      means.push_back(memory_f[cells[i]]);
    }
    f = cauchy_f(means, jso && u < 0.6 ? 0.7 : 1);
  }

  std::vector<Point> make_trials(double u) {
    const std::size_t n = members.size();
    const std::size_t best =
        std::max(2L, std::lround((jso ? 0.25 * (1 - u / 2) : 0.11) * static_cast<double>(n)));
    const Picks pbest = script.indices(n, best);
    const Picks other = script.indices(n, best - 1);
    const Picks r1 = script.indices(n, n - 1);
    const Picks r2 = script.indices(n, n + archive.size() - 2);
    const Picks forced = script.indices(n, 3);
    const Group order = best_first(members);
    std::vector<Point> trials;
    for (std::size_t i = 0; i < n; ++i) {
      const Point& x = members[i].x;
      const bool leads_itself = jso && u < 0.5 && order[pbest[i]].x == x;
      const Point& leader = order[leads_itself ? free_place(other[i], {pbest[i]}) : pbest[i]].x;
      const std::size_t a = free_place(r1[i], {i});
      const std::size_t b = free_place(r2[i], {i, a});
      const double fw = f[i] * (!jso ? 1 : u < 0.2 ? 0.7 : u < 0.4 ? 0.8 : 1.2);
      cross(trials.emplace_back(x),
            mutant(x, fw, leader, f[i], members[a].x, b < n ? members[b].x : archive[b - n]), cr[i],
            forced[i], false);
    }
    return trials;
  }

  void generation(double u) {
    drop_worst(members, size_at(u));
    archive.resize(std::min(archive.size(), room()));
    choose_parameters(u);
    const std::vector<Point> trials = make_trials(u);
    const Point values = play(u, trials);
    std::vector<std::size_t> successes;
    std::size_t ties = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] < members[i].f) successes.push_back(i);
      if (values[i] != members[i].f) continue;
      members[i].x = trials[i];
      ++ties;
    }
    const Picks places = script.indices(successes.size() + ties, room());
    if (successes.empty()) return;
    Point gains(members.size());
    for (std::size_t k = 0; k < successes.size(); ++k) {
      const std::size_t i = successes[k];
      gains[i] = members[i].f - values[i];
      (archive.size() < room() ? archive.emplace_back() : archive[places[k]]) =
          jso ? members[i].x : trials[i];
      members[i] = {trials[i], values[i]};
    }
    const double kept = !jso ? 0 : turn == 4 ? 1 : 0.5;
    memory_f[turn] = kept * memory_f[turn] + (1 - kept) * weighted_lehmer(f, gains);
    memory_cr[turn] = kept * memory_cr[turn] + (1 - kept) * weighted_lehmer(cr, gains);
    turn = (turn + 1) % memory_f.size();
  }

  bool jso;
  Point memory_f, memory_cr, f, cr;
  std::size_t turn = 0;
  std::vector<Point> archive;
};

TEST_CASE("jSO and L-SHADE follow their equations through every phase of a run") {
  PlainShade shade(GENERATE("jso", "lshade"));
  for (const double u :
       {0.0, 0.1, 0.19, 0.2, 0.24, 0.25, 0.39, 0.4, 0.49, 0.5, 0.59, 0.6, 0.8, 0.99}) {
    CAPTURE(u);
    shade.generation(u);
  }
  CHECK(shade.repairs > 0);
  CHECK(shade.archive.size() == (shade.jso ? 4 : 10));
}

// L-SRTDE or RDEx, one trial at a time.
struct PlainLsrtde : Evolution {
  PlainLsrtde(const std::string& name, const std::string& repair, const std::string& updating)
      : Evolution(fmt::format("{{name: {}, population: 20, repair: {}, updating: {}}}", name,
                              repair, updating)),
        rdex(name == "rdex"),
        at_random(repair == "random"),
        at_once(updating == "immediate"),
        newest(best_first(members)) {}

  // The parents but x are ranks.
  struct Plan {
    std::size_t x, pbest, r1, r2;
    double f, cr;
    std::size_t forced;
    Point jitter = Point(3);
    bool ordered = false;
  };

  std::vector<Plan> plan_trials(std::size_t n) {
    const auto size = static_cast<double>(n);
    const Picks parents = script.indices(n, n);
    const Picks pbest =
        script.indices(n, std::max(2, static_cast<int>(0.7 * std::exp(-7 * success_rate) * size)));
    const Picks r2 = script.indices(n, n - 1);
    const Point r1 = script.draw(&Random::exponentials, n);
    const Point f_noise = script.draw(&Random::normals, n);
    const Picks cells = script.indices(n, 5);
    const Point cr_noise = script.draw(&Random::normals, n);
    const Picks forced = script.indices(n, 3);
    std::vector<Plan> plans;
    for (std::size_t i = 0; i < n; ++i) {
      plans.push_back({parents[i], pbest[i],
                       static_cast<std::size_t>(std::fmod(r1[i], 3) / 3 * size),
                       free_place(r2[i], {pbest[i]}),
                       0.4 + 0.25 * std::tanh(5 * success_rate) + 0.02 * f_noise[i],
                       memory_cr[cells[i]] + 0.05 * cr_noise[i], forced[i]});
    }
    return plans;
  }

  void add_jitter(std::vector<Plan>& plans) {
    const Point lots = script.draw(&Random::uniforms, plans.size());
    for (std::size_t i = 0; i < plans.size(); ++i) {
      if (lots[i] >= 0.4) continue;
      plans[i].jitter = script.draw(&Random::cauchys, 3);
      for (double& one : plans[i].jitter) one *= 0.1 * 10 / 200;
    }
  }

  // So few members have 2 leaders.
  void add_ordered_mutation(std::vector<Plan>& plans) {
    const std::size_t n = plans.size();
    const Picks cells = script.indices(n, 6);
    const Point noise = script.draw(&Random::normals, n);
    Uniforms lots(script.stream);
    const auto rank_below = [&](std::size_t count) {
      std::size_t rank = lots.below(count);
      while (lots.below(n) < rank) rank = lots.below(count);
      return rank;
    };
    Point means;
    for (std::size_t i = 0; i < n; ++i) {
      Plan& plan = plans[i];
      plan.ordered = lots.next() < rho;
      if (!plan.ordered) continue;
      plan.r2 = plan.pbest = rank_below(2);
      plan.r1 = rank_below(n);
      while (plan.r2 == plan.pbest) plan.r2 = rank_below(n);
      plan.cr = (cells[i] == 5 ? 0.9 : memory_cr[cells[i]]) + 0.1 * noise[i];
      means.push_back(cells[i] == 5 ? 0.9 : memory_f[cells[i]]);
    }
    const Point f = cauchy_f(means, 1);
    for (std::size_t k = 0; Plan & plan : plans) {
      if (plan.ordered) plan.f = f[k++];
    }
  }

  void generation(double u) {
    const std::size_t n = size_at(u);
    const std::size_t culled = newest.size() - n;
    drop_worst(newest, n);
    members = best_first(members);
    members.resize(n);
    std::vector<Plan> plans = plan_trials(n);
    if (rdex) add_jitter(plans);
    if (rdex && u >= 0.7) add_ordered_mutation(plans);
    std::vector<std::size_t> order(n);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return newest[i].f; });
    const Group before = newest;
    const Group& pool = at_once ? newest : before;
    std::vector<Point> trials;
    Point f, crossed, gains;
    double plain_gain = 0;
    double ordered_gain = 0;
    for (const Plan& plan : plans) {
      const Scored x = pool[plan.x];
      Group three = {members[plan.pbest], pool[order[plan.r1]], members[plan.r2]};
      if (plan.ordered) three = best_first(three);
      f.push_back(plan.f);
      crossed.push_back(cross(trials.emplace_back(x.x),
                              mutant(x.x, plan.f, three[0].x, plan.f, three[1].x, three[2].x),
                              plan.cr, plan.forced, at_random, plan.jitter));
      const Scored trial{trials.back(), bumpy_bowl(trials.back())};
      gains.push_back(std::max(0.0, x.f - trial.f));
      (plan.ordered ? ordered_gain : plain_gain) += gains.back();
      if (trial.f > x.f) continue;
      members.push_back(trial);
      if (oldest >= n) oldest = 0;
      newest[oldest++] = trial;
    }
    play(u, trials);
    rho = plain_gain * ordered_gain > 0 ? ordered_gain / (plain_gain + ordered_gain) : 0.7;
    success_rate = static_cast<double>(members.size() - n) / static_cast<double>(n);
    if (success_rate == 0) return;
    if (at_once) members.resize(std::max(n, members.size() - std::min(culled, members.size())));
    memory_f[turn] = weighted_lehmer(f, gains);
    memory_cr[turn] = (memory_cr[turn] + weighted_lehmer(crossed, gains)) / 2;
    turn = (turn + 1) % 5;
  }

  bool rdex, at_random, at_once;
  Group newest;
  Point memory_f = Point(5, 1), memory_cr = Point(5, 1);
  double success_rate = 0.5, rho = 0.7;
  std::size_t oldest = 0, turn = 0;
};

TEST_CASE("L-SRTDE and RDEx follow their equations with either repair and either updating") {
  const std::string name = GENERATE("lsrtde", "rdex");
  const std::string repair = GENERATE("random", "midpoint");
  const std::string updating = GENERATE("immediate", "deferred");
  PlainLsrtde plain(name, repair, updating);
  for (const double u : {0.0, 0.01, 0.02, 0.1, 0.2, 0.4, 0.69, 0.7, 0.71, 0.72, 0.75, 0.9}) {
    CAPTURE(name, repair, updating, u);
    plain.generation(u);
  }
  CHECK(plain.repairs > 0);
}

TEST_CASE("culling keeps the best members in their order and ranks them") {
  check_property([] {
    const auto values =
        *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 20)));
    const auto size = *rc::gen::inRange<std::size_t>(1, values.size() + 1);
    Population members(values.size(), 9);
    Group expected;
    for (std::size_t i = 0; i < values.size(); ++i) {
      expected.push_back({Point(9, static_cast<double>(i)), static_cast<double>(values[i])});
      members.set(i, expected.back().x, expected.back().f);
    }
    expected = best_first(expected);
    Culling culling;
    const std::span<const std::uint32_t> order = culling.keep_best(members, size);
    RC_ASSERT(order.size() == size && members.size() == size);
    for (std::size_t i = 0; i < size; ++i) {
      RC_ASSERT(std::ranges::equal(members.x.point(order[i]), expected[i].x));
      RC_ASSERT(members.f[order[i]] == expected[i].f);
      if (i > 0) RC_ASSERT(members.x[i - 1][0] < members.x[i][0]);
    }
  });
}

TEST_CASE("populations are the published ones at the competition's budget and smaller below it") {
  const auto population = [](const std::string& entry, std::size_t dimension, Budget budget) {
    return algorithm_from(entry).fitted(dimension, budget).shape.population;
  };
  const Budget competition{Budget::kPerDimension, 10'000};
  CHECK(population("jso", 10, competition) == 182);
  CHECK(population("jso", 30, competition) == 466);
  CHECK(population("jso", 100, competition) == 1151);
  CHECK(population("lsrtde", 30, competition) == 600);
  CHECK(population("lsrtde", 100, competition) == 2000);
  CHECK(population("lshade", 30, competition) == 540);
  CHECK(population("rdex", 30, competition) == 540);
  CHECK(population("jso", 1, competition) == 25);
  CHECK(population("jso", 30, evaluations(10'000)) == 50);
  CHECK(population("lsrtde", 30, evaluations(10'000)) == 200);
  CHECK(population("{name: jso, islands: {count: 4}}", 30, evaluations(40'000)) == 50);
  CHECK(population("jso", 30, evaluations(5)) == 12);
  CHECK(population("lsrtde", 5000, {Budget::kIterations, 100}) == 100);
  CHECK(population("{name: jso, population: 700}", 30, evaluations(1000)) == 700);
}

TEST_CASE("more migrants than a shrunken island has places do no harm") {
  for (const char* name : {"jso", "lsrtde", "lshade", "rdex"}) {
    const Algorithm algorithm = thirty_of(
        name, "islands: {count: 3, interval: 1, migrants: 29, topology: full, accept: always}");
    CHECK(optimize(algorithm, Box(4, -5, 5), evaluations(3000), bumpy_bowl).evaluations == 3000);
  }
}

}  // namespace
}  // namespace memeplex
