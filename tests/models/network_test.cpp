#include "models/least_squares.h"
#include "models/networks/backprop.h"
#include "models/penalty.h"
#include "models/selection/grey.h"
#include "support/learning.h"

namespace memeplex {
namespace {

long double plain_output(const Architecture& architecture, const std::vector<long double>& weights,
                         const Samples& samples, std::size_t row) {
  std::vector<long double> values;
  for (const Point& column : samples.x) values.push_back(column[row]);
  auto weight = weights.begin();
  const auto unit = [&] {
    long double sum = *weight++;
    for (const long double value : values) sum += *weight++ * value;
    return sum;
  };
  for (const std::size_t units : architecture.hidden) {
    std::vector<long double> next(units);
    for (long double& value : next) value = std::tanh(unit());
    values = next;
  }
  return unit();
}

Point random_weights(const Architecture& architecture) {
  Point weights(architecture.weight_count());
  Random(Key(9)).normals(weights);
  return weights;
}

TEST_CASE("networks of any depth agree with plain formulas and finite differences") {
  const Architecture architecture = GENERATE(Architecture{3, {}}, Architecture{5, {5}},
                                             Architecture{2, {6, 1, 3}}, Architecture{1, {2, 4}});
  const std::size_t rows = GENERATE(1, 33, 300);
  const Samples samples = random_samples(architecture.inputs, rows);
  const Point weights = random_weights(architecture);
  const std::size_t order = weights.size() + 1;

  Point outputs;
  Point expected(order * order);
  for (std::size_t row = 0; row < rows; ++row) {
    std::vector<long double> nudged(weights.begin(), weights.end());
    outputs.push_back(static_cast<double>(plain_output(architecture, nudged, samples, row)));
    Point slopes;
    for (long double& weight : nudged) {
      weight += 1e-6L;
      const long double above = plain_output(architecture, nudged, samples, row);
      weight -= 2e-6L;
      slopes.push_back(
          static_cast<double>((above - plain_output(architecture, nudged, samples, row)) / 2e-6L));
      weight += 1e-6L;
    }
    slopes.push_back(samples.y[row] - outputs.back());
    for (std::size_t k = 0; k < expected.size(); ++k)
      expected[k] += slopes[k / order] * slopes[k % order];
  }
  const double mean_square = expected.back() / static_cast<double>(rows);

  std::vector<Point> by_target;
  on_fused_targets([&] {
    const Point found = network_outputs(architecture, weights, samples.x, rows);
    Point products(order * order);
    make_network_errors(architecture, samples)->normal_equations(weights, products);
    double worst_output = 0;
    double worst_product = 0;
    for (std::size_t row = 0; row < rows; ++row)
      worst_output = std::max(worst_output, std::abs(found[row] - outputs[row]));
    Point& bits = by_target.emplace_back(found);
    for (std::size_t k = 0; k < expected.size(); ++k) {
      if (k % order < k / order) continue;
      worst_product =
          std::max(worst_product, std::abs(products[k] - expected[k]) / static_cast<double>(rows));
      bits.push_back(products[k]);
    }
    CHECK(worst_output < 1e-14);
    CHECK(worst_product < 1e-9);
    CHECK(make_network_errors(architecture, samples)->mean_square(weights) ==
          Approx(mean_square).epsilon(1e-13));
    bits.push_back(value_at(*make_network_fitness(architecture, samples), weights));
    CHECK(bits.back() == Approx(mean_square).epsilon(1e-4));
  });
  for (const Point& bits : by_target) CHECK((bits == by_target.front()));
}

TEST_CASE("Levenberg-Marquardt recovers the network that made its targets") {
  const Architecture architecture{2, {3}};
  Samples samples = random_samples(2, 200);
  Point weights = random_weights(architecture);
  samples.y = network_outputs(architecture, weights, samples.x, 200);
  for (double& weight : weights) weight += 0.2;
  const std::unique_ptr<NetworkErrors> errors = make_network_errors(architecture, samples);
  LevenbergMarquardt descent(weights, 1e-4, *errors);
  for (double before = descent.mean_square; !descent.converged && descent.epochs < 5000;
       before = descent.mean_square) {
    descent.step(*errors);
    REQUIRE(descent.mean_square <= before);
  }
  CHECK(descent.mean_square < 1e-20);
}

TEST_CASE("ridge regression finds an exact polynomial and shrinks as worked out") {
  Samples samples{Columns(3)};
  for (int x = 0; x <= 20; ++x) {
    samples.x[0].push_back(x);
    samples.x[1].push_back(x * x);
    samples.x[2].push_back(0.1);
    samples.y.push_back(1 + x + x * x);
  }
  const Point exact = ridge_weights(samples, 1e-9);
  for (std::size_t i = 0; i < 4; ++i) CHECK(exact[i] == Approx(i < 3 ? 1 : 0).margin(1e-6));
  // Standardised, x is -1 and 1, so the slope shrinks by 2 / (2 + penalty).
  CHECK(ridge_weights({{{0, 4}}, {1, 9}}, 2) == Point{3, 1});
}

TEST_CASE("grey grades match a worked example") {
  // Scaled, the target is 0, 1/2, 1. The gaps are 0 0 0, then 0 1/4 0, then 1 0 1; M is 1.
  const Samples samples{{{10, 20, 30}, {0, 1, 4}, {3, 2, 1}}, {1, 2, 3}};
  const Point grades = grey_grades(samples, 0.5, false);
  CHECK(grades[0] == 1);
  CHECK(grades[1] == Approx((2 + 0.5 / 0.75) / 3));
  CHECK(grades[2] == Approx((1 + 2 * 0.5 / 1.5) / 3));
  CHECK(grey_grades(samples, 0.5, true)[2] == 1);
}

TEST_CASE("training goes on from any checkpoint to the same weights") {
  const Samples samples = random_samples(3, 4000);
  for (const OptimizerKind& kind : optimizer_kinds()) {
    const Backprop method{{3}, 12, 1e-4, 2, Swarm{thirty_of(kind.name), evaluations(3000)}, 2};
    check_resumes([&](Pausable& job, std::string_view state) {
      return train_network(method, samples, Key(1), job, state);
    });
  }
}

TEST_CASE("with decay a linear network is the ridge solution") {
  // With no bias to pay, the slope is cov(x, y) / (var(x) + decay).
  const Samples samples{{{1, 3, 1, 3}}, {5, 9, 5, 9}};
  Unpausable never;
  const Trained line =
      train_network({.epochs = 50, .damping = 1e-4, .decay = 1}, samples, Key(1), never, {})
          .value();
  CHECK(line.weights.at(0) == Approx(5));
  CHECK(line.weights.at(1) == Approx(1));
  CHECK(line.descent_curve.back().error == Approx(1));
}

TEST_CASE("the choice of a penalty goes on from any checkpoint to the same weights") {
  const Samples samples = centred(random_samples(3, 4000));
  InnerFolds inner;
  for (std::uint32_t row = 0; row < 3000; ++row) {
    inner.rows.push_back(row);
    inner.folds.push_back(row / 1000);
  }
  const Swarm swarm{thirty_of("pso"), evaluations(1500)};
  const auto check = [&](const auto& method) {
    check_resumes([&](Pausable& job, std::string_view state) {
      return train_regularised(method, samples, inner, Key(1), job, state);
    });
  };
  check(Backprop{{3}, 5, 1e-4, 1, swarm, 2});
  check(Melm{{2, 2}, {9, 10}, 1e-4, swarm});
}

}  // namespace
}  // namespace memeplex
