#include <map>
#include <set>

#include "models/rough/cuts.h"
#include "models/rough/reduct.h"
#include "support/learning.h"
#include "support/property.h"

namespace memeplex {
namespace {

struct PlainTable {
  // Each attribute has up to `values` values. The class depends on the first few, with some noise.
  PlainTable(std::size_t rows, std::size_t attributes, std::uint32_t values, std::uint64_t seed)
      : columns(attributes, Codes(rows)), classes(rows) {
    Random random{Key(seed)};
    for (std::size_t a = 0; a < attributes; ++a)
      random.indices(columns[a], a % 3 == 2 ? 2 : values);
    random.indices(classes, 8);
    for (std::size_t row = 0; row < rows; ++row) {
      const std::uint32_t noise = classes[row] == 0 && seed % 2 == 1 ? 1 : 0;
      classes[row] =
          (columns[0][row] + columns[attributes / 2][row] * columns.back()[row] + noise) % 3;
    }
  }

  DecisionTable table() const {
    return {classes, columns.size(), [&](std::size_t a) { return columns[a]; }};
  }

  // By the definition.
  std::size_t positive(const Attributes& attributes) const {
    std::map<Codes, std::multiset<std::uint32_t>> groups;
    for (std::size_t row = 0; row < classes.size(); ++row) {
      Codes key;
      for (const std::uint32_t a : attributes) key.push_back(columns[a][row]);
      groups[key].insert(classes[row]);
    }
    std::size_t rows = 0;
    for (const auto& [key, group] : groups)
      rows += *group.begin() == *group.rbegin() ? group.size() : 0;
    return rows;
  }

  std::vector<Codes> columns;
  Codes classes;
};

Attributes subset_of_bits(std::uint64_t bits) {
  Attributes attributes;
  each_attribute(0, bits, [&](std::uint32_t a) { attributes.push_back(a); });
  return attributes;
}

Reducts exact_of(DecisionTable& table, ExactMethod method = {UINT64_MAX, 1}) {
  Unpausable never;
  return *exact_reducts(table, method, never, "");
}

Algorithm bit_swarm(const OptimizerKind& kind, const std::string& options = "{}") {
  return {kind, Options(yaml(options), kind.options, kind.name)};
}

TEST_CASE("the exact search and the core equal brute force") {
  check_property([] {
    const auto attributes = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, 8));
    const PlainTable plain(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, 30)), attributes,
                           *rc::gen::element(1U, 2U, 3U, 4U, 20U),
                           *rc::gen::arbitrary<std::uint32_t>());
    DecisionTable table = plain.table();
    const std::size_t full = plain.positive(table.all_attributes());
    RC_ASSERT(table.full_positive() == full);
    std::map<std::size_t, std::set<Attributes>> sufficient;
    std::uint64_t in_all = UINT64_MAX;
    for (std::uint64_t bits = 0; bits < (1U << attributes); ++bits) {
      const Attributes subset = subset_of_bits(bits);
      const std::size_t positive = plain.positive(subset);
      RC_ASSERT(table.positive(subset) == positive);
      if (positive < full) continue;
      sufficient[subset.size()].insert(subset);
      in_all &= bits;
    }
    const auto& [size, least] = *sufficient.begin();
    const Reducts all = exact_of(table, {UINT64_MAX, 1000});
    RC_ASSERT(all.sets == std::vector(least.begin(), least.end()));
    RC_ASSERT(all.complete);
    const Reducts one = exact_of(table);
    RC_ASSERT(one.lower_bound == size);
    RC_ASSERT(least.contains(one.sets.at(0)));
    RC_ASSERT(find_core(table) == subset_of_bits(in_all));
  });
}

TEST_CASE("positive regions are right in tables that take several rounds") {
  const auto values = GENERATE(2U, 5U, 300U, 70'000U);
  const PlainTable plain(1500, 40, values, 1);
  DecisionTable table = plain.table();
  for (std::uint64_t draw = 0; draw < 6; ++draw) {
    const Attributes subset =
        subset_of_bits(scramble(draw) & scramble(draw + 9) & ((1ULL << (10 + 6 * draw)) - 1));
    CHECK(table.positive(subset) == plain.positive(subset));
  }
}

TEST_CASE("a reduct is found among hundreds of attributes") {
  DecisionTable table = PlainTable(600, 301, 3, 2).table();
  CHECK((exact_of(table, {UINT64_MAX, 10}).sets == std::vector<Attributes>{{0, 150, 300}}));
}

TEST_CASE("at the limit of its work the exact search gives a reduct and a true bound") {
  DecisionTable table = PlainTable(150, 30, 3, 1).table();
  const Reducts proven = exact_of(table);
  const Reducts limited = exact_of(table, {200'000, 1});
  CHECK(proven.lower_bound == proven.sets[0].size());
  CHECK(limited.lower_bound < proven.lower_bound);
  CHECK(table.suffices(limited.sets[0]));
  CHECK((without_needless(table, limited.sets[0]) == limited.sets[0]));
  CHECK((exact_of(table, {200'000, 1}).sets == limited.sets));
}

TEST_CASE("searches for reducts resume") {
  DecisionTable table = PlainTable(400, 40, 3, 1).table();
  check_resumes([&](Pausable& job, std::string_view state) {
    return exact_reducts(table, {20'000'000, 1}, job, state);
  });
  const OptimizerKind kind = GENERATE(binary_pso_kind(), binary_ga_kind());
  const Algorithm algorithm = bit_swarm(kind);
  check_resumes([&](Pausable& job, std::string_view state) {
    std::optional<Reducts> found =
        swarm_reduct(table, algorithm, {Budget::kIterations, 2000}, Key(1), job, state);
    if (found) found->seconds = 0;
    return found;
  });
}

TEST_CASE("an exact search refuses a state that lists reducts before their size is proven") {
  DecisionTable table = PlainTable(400, 40, 3, 1).table();
  StopAfter job(1);
  REQUIRE_FALSE(exact_reducts(table, {20'000'000, 1}, job, "").has_value());
  // Two counts of work and the best set come before the list.
  const std::size_t list =
      24 + sizeof(std::uint32_t) * from_bytes<std::uint64_t>(job.state.substr(16, 8));
  REQUIRE(job.state.substr(list, 8) == to_bytes(std::vector<Attributes>()));
  job.state.replace(list, 8, to_bytes(std::vector<Attributes>{{0}}));
  CHECK_THROWS_AS(exact_reducts(table, {20'000'000, 1}, job, job.state), UnfitArchive);
}

TEST_CASE("swarms keep their best subset and spend their budget") {
  const PlainTable plain(80, 12, 3, 2);
  DecisionTable table = plain.table();
  const OptimizerKind kind = GENERATE(binary_pso_kind(), binary_ga_kind());
  Unpausable never;
  const Reducts found = *swarm_reduct(table, bit_swarm(kind, "{population: 31}"),
                                      {Budget::kIterations, 200}, Key(1), never, "");
  CHECK(found.positive == plain.positive(found.sets[0]));
  CHECK(found.sets[0].size() == exact_of(table).lower_bound);
  REQUIRE(found.progress.size() == 201);
  CHECK(found.evaluations > 31 * found.iteration);
  CHECK(found.evaluations <= 31 * (found.iteration + 1));
  for (std::size_t i = 1; i < found.progress.size(); ++i)
    CHECK(std::pair(-found.progress[i].dependency, found.progress[i].size) <=
          std::pair(-found.progress[i - 1].dependency, found.progress[i - 1].size));
}

TEST_CASE("a binary particle at its speed limit sets a bit as often as the sigmoid says") {
  const OptimizerKind kind = binary_pso_kind();
  const Box box(4000, 0, 1);
  const auto swarm = kind.make(
      bit_swarm(kind, "{population: 1, max_speed: 1, c1: 10, c2: 10}").options, {}, box, Key(1));
  const Batch first = swarm->ask(0);
  const std::vector<double> best(first.point(0).begin(), first.point(0).end());
  double agreeing = 0;
  for (int step = 0; step < 30; ++step) {
    swarm->tell(std::vector<double>{static_cast<double>(step)});
    const Batch bits = swarm->ask(0);
    agreeing = 0;
    for (std::size_t j = 0; j < best.size(); ++j)
      agreeing += bits[0][j] == std::round(best[j]) ? 1 : 0;
  }
  CHECK(agreeing / 4000 == Approx(1 / (1 + std::exp(-1))).margin(0.025));
}

TEST_CASE("the binary GA crosses at one point and mutates one bit") {
  const OptimizerKind kind = binary_ga_kind();
  const Box box(40, 0, 1);
  const bool crosses = GENERATE(true, false);
  const auto ga = kind.make(bit_swarm(kind, crosses ? "{population: 2, crossover: 1, mutation: 0}"
                                                    : "{population: 2, crossover: 0, mutation: 1}")
                                .options,
                            {}, box, Key(1));
  const Batch parents = ga->ask(0);
  std::fill_n(parents[0], 40, 0.0);
  std::fill_n(parents[1], 40, 1.0);
  ga->tell(std::vector<double>{1, 1});
  int mixed = 0;
  for (int draw = 0; draw < 20; ++draw) {
    const std::span<double> child = ga->ask(0).point(0);
    const auto ones = std::ranges::count(child, 1.0);
    CHECK((crosses ? std::ranges::is_sorted(child) || std::ranges::is_sorted(child, std::greater())
                   : ones == 1 || ones == 39));
    mixed += ones % 40 != 0 ? 1 : 0;
  }
  CHECK(mixed >= 5);
}

std::vector<double> cuts_by(const std::string& options, const std::vector<double>& column,
                            const Codes& classes = {}) {
  return Discretizer(Options(yaml(options), Discretizer::options(), "cuts")).cuts(column, classes);
}

TEST_CASE("columns are cut by width and by frequency") {
  const std::vector<double> column = {0.5, 1, 1, 1, 2, 3, NAN, 4, 8.5};
  CHECK((cuts_by("{method: width}", column) == std::vector{2.5, 4.5, 6.5}));
  CHECK((cuts_by("{method: frequency}", column) == std::vector{0.75, 1.5, 3.5}));
  CHECK(cuts_by("{method: frequency}", {0.5, 0.5, NAN}).empty());
  CHECK((cuts_by("{method: width, bins: 2}", {7, 1, 100, 7}) == std::vector{7.0, 100.0}));
  CHECK((intervals_of(column, std::vector{1.0, 3.5}) == Codes{0, 1, 1, 1, 1, 1, 3, 2, 2}));
}

TEST_CASE("an entropy cut is made only if it pays for its description") {
  // The temperatures of Witten and Frank's weather data, in which the criterion accepts no cut.
  CHECK(cuts_by("{levels: 0}", {64, 65, 68, 69, 70, 71, 72, 72, 75, 75, 80, 81, 83, 85},
                {1, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0, 1, 1, 0})
            .empty());
  // One odd row at the end of n gains n H bits, and costs log2(n - 1) + log2(7) - 2 H: 3.90 against
  // 3.83 for 6 rows, and 4.14 against 4.21 for 7.
  CHECK((cuts_by("{levels: 0}", {1, 2, 3, 4, 5, 6}, {0, 0, 0, 0, 0, 1}) == std::vector{5.5}));
  CHECK(cuts_by("{levels: 0}", {1, 2, 3, 4, 5, 6, 7}, {0, 0, 0, 0, 0, 0, 1}).empty());
  std::vector<double> column(60);
  Codes classes(60);
  for (std::uint32_t row = 0; row < 60; ++row)
    std::tie(column[row], classes[row]) = std::pair(row, row / 20 % 2);
  CHECK((cuts_by("{}", column, classes) == std::vector{19.5, 39.5}));
}

}  // namespace
}  // namespace memeplex
