// The installed interface, as a user's program sees it: this links only the shared library.

#include <cmath>
#include <fstream>
#include <future>

#include "memeplex/memeplex.h"
#include "support/catch.h"

namespace {

using Numbers = std::span<const double>;

double bowl(Numbers x) { return (x[0] - 1) * (x[0] - 1) + (x[1] + 2) * (x[1] + 2); }

const memeplex::Problem kPlane{.bounds = {{-5, 5}, {-5, 5}}};

// Walks along the box's diagonal in equal steps.
class Diagonal final : public memeplex::OwnOptimizer {
 public:
  explicit Diagonal(const Setup& setup)
      : step_(std::stod(setup.parameters.at("step"))), at_(setup.low) {}

  std::vector<double> ask() override { return at_; }
  void tell(Numbers x, Numbers /*f*/) override { at_ = {x[0] + step_, x[1] + step_}; }

 private:
  double step_;
  std::vector<double> at_;
};

TEST_CASE("threads that each call minimize get what one alone does") {
  const auto best = [](const char* algorithm) {
    return memeplex::minimize(bowl, kPlane, {.algorithm = algorithm, .evaluations = 20'000}).x;
  };
  for (const char* algorithm : {"auto", "isfla", "cmaes"}) {
    auto first = std::async(std::launch::async, best, algorithm);
    auto second = std::async(std::launch::async, best, algorithm);
    const std::vector<double> x = first.get();
    CHECK(x == second.get());
    CHECK(x == best(algorithm));
    CHECK(x[1] == Approx(-2).margin(1e-4));
  }
}

TEST_CASE("a batch function gives constraints and its exception comes out as itself") {
  const auto on_line = [](Numbers x, std::span<double> f) {
    for (std::size_t i = 0; i < x.size(); i += 2) {
      f[i] = bowl(x.subspan(i));
      f[i + 1] = 1 - x[i] - x[i + 1];
    }
  };
  CHECK(memeplex::minimize(on_line, {.bounds = kPlane.bounds, .inequalities = 1}).value ==
        Approx(2));
  CHECK_THROWS_AS(
      memeplex::minimize([](Numbers) -> double { throw std::domain_error(""); }, kPlane),
      std::domain_error);
  CHECK_THROWS_WITH(memeplex::Optimizer(kPlane, {.algorithm = "jsoo"}), says("jso\"?"));
}

TEST_CASE("counts beyond their limits are refused") {
  CHECK_THROWS_WITH(
      memeplex::Optimizer({.bounds = kPlane.bounds, .inequalities = SIZE_MAX, .equalities = 2}, {}),
      says("limit of 10,000 constraints"));
  CHECK_THROWS_WITH(memeplex::indicators({}, std::vector<double>(21)), says("give 2 to 20"));
}

TEST_CASE("a study runs a program's own optimiser on its own problem") {
  memeplex::add_optimizer("diagonal",
                          [](const auto& setup) { return std::make_unique<Diagonal>(setup); });
  memeplex::add_problem("bowl", bowl, kPlane);
  std::ofstream("own.yaml") << "{budget: {evaluations: 50}, problems: bowl, algorithms: {name: "
                               "diagonal, sweep: {parameters.step: [0.5, 1]}}}";
  const memeplex::Table runs = memeplex::run("own.yaml", "own.h5", {}, true).table("runs");
  CHECK(runs.number(0, "best") == 4.5);
  CHECK(runs.number(1, "best") == 5);
  CHECK(std::get<std::string>(runs.at(1, "problem")) == "bowl");
}

TEST_CASE("the kept evaluations of a program's own problem name its constraints") {
  const auto fenced = [](Numbers x, std::span<double> f) {
    for (std::size_t i = 0; i < x.size() / 2; ++i) {
      f[3 * i] = bowl(x.subspan(2 * i));
      f[3 * i + 1] = x[2 * i] - 3;
      f[3 * i + 2] = x[2 * i + 1] - 4;
    }
  };
  memeplex::add_problem("fenced", fenced, {.bounds = kPlane.bounds, .inequalities = 2});
  std::ofstream("fenced.yaml")
      << "{budget: {evaluations: 30}, problems: fenced, keep: evaluations}";
  const memeplex::Table kept =
      memeplex::run("fenced.yaml", "fenced.h5", {}, true).table("evaluations");
  REQUIRE(kept.rows.size() == 30);
  for (std::size_t i = 0; i < kept.rows.size(); ++i) {
    const std::vector x = {kept.number(i, "x1"), kept.number(i, "x2")};
    CHECK(kept.number(i, "value") == Approx(bowl(x)));
    CHECK(kept.number(i, "c1") == x[0] - 3);
    CHECK(kept.number(i, "c2") == x[1] - 4);
  }
}

}  // namespace

TEST_CASE("minimize gives the front of several objectives") {
  const auto two_wells = [](std::span<const double> x, std::span<double> f) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      f[2 * i] = x[i] * x[i];
      f[2 * i + 1] = (x[i] - 2) * (x[i] - 2);
    }
  };
  const memeplex::Result result =
      memeplex::minimize(two_wells, {.bounds = {{-9, 9}}, .objectives = 2});
  REQUIRE(result.front_x.size() == 100);
  CHECK(std::abs(result.front_x.front()) < 0.01);
  CHECK(std::abs(result.front_x.back() - 2) < 0.01);
  // The whole front dominates 40 / 3.
  CHECK(memeplex::indicators(result.front_f, std::vector{4.0, 4.0}).hypervolume > 13.25);
}
