#include "models/networks/melm.h"

#include <Eigen/SVD>

#include "models/networks/output_layer.h"
#include "support/learning.h"

namespace memeplex {
namespace {

// The output weights and the mean squared error, by the singular values of the centred last layer.
std::pair<Eigen::VectorXd, double> svd_solution(const Architecture& architecture,
                                                const Point& weights, const Samples& samples,
                                                double ridge) {
  const auto rows = std::ssize(samples.y);
  Eigen::MatrixXd layer(rows, samples.x.size());
  for (Eigen::Index i = 0; i < layer.cols(); ++i)
    layer.col(i) = Eigen::VectorXd::Map(samples.x[i].data(), rows);
  const double* next = weights.data();
  for (const std::size_t units : architecture.hidden) {
    const auto block =
        Eigen::MatrixXd::Map(next, 1 + layer.cols(), static_cast<Eigen::Index>(units));
    next += block.size();
    layer =
        ((layer * block.bottomRows(layer.cols())).rowwise() + block.row(0)).array().tanh().eval();
  }
  const auto y = Eigen::VectorXd::Map(samples.y.data(), rows);
  const Eigen::RowVectorXd means = layer.colwise().mean();
  const Eigen::JacobiSVD<Eigen::MatrixXd> svd(layer.rowwise() - means,
                                              Eigen::ComputeFullU | Eigen::ComputeFullV);
  const Eigen::ArrayXd s = svd.singularValues();
  const Eigen::VectorXd along = svd.matrixU().leftCols(s.size()).transpose() * y;
  const Eigen::VectorXd slopes =
      svd.matrixV().leftCols(s.size()) *
      (s / (s * s + ridge * static_cast<double>(rows)) * along.array()).matrix();
  Eigen::VectorXd output(1 + slopes.size());
  output << y.mean() - means.dot(slopes), slopes;
  return {output, (((layer * slopes).array() + output[0]) - y.array()).square().mean()};
}

TEST_CASE("the output solve matches an SVD also with twin inputs and more units than rows") {
  const Architecture architecture = GENERATE(Architecture{3, {15, 15, 15}}, Architecture{3, {41}});
  Samples samples = random_samples(3, GENERATE(9, 130));
  samples.x[2] = samples.x[0];
  Point hidden(architecture.weight_count() - 1 - architecture.hidden.back());
  Random(Key(1)).uniforms(hidden);
  for (double& weight : hidden) weight = 2 * weight - 1;
  const auto reference = svd_solution(architecture, hidden, samples, 1e-4);
  std::vector<Point> by_target;
  on_fused_targets([&] {
    Point& found = by_target.emplace_back(solve_output_layer(architecture, hidden, samples, 1e-4));
    CHECK((Eigen::VectorXd::Map(&found[hidden.size()], reference.first.size()) - reference.first)
              .norm() < 1e-9);
    found.push_back(value_at(*make_melm_fitness(architecture, samples, 1e-4), hidden));
    CHECK(found.back() == Approx(reference.second).margin(2e-4));
  });
  for (const Point& found : by_target) CHECK((found == by_target.front()));
}

Samples wavy_target(std::size_t rows) {
  Samples samples = random_samples(2, rows);
  for (std::size_t i = 0; i < rows; ++i)
    samples.y[i] = 0.5 + 0.5 * std::sin(5 * samples.x[0][i]) * samples.x[1][i];
  return centred(samples);
}

TEST_CASE("a MELM takes the best shape that it tried and a swarm improves its weights") {
  const Samples samples = wavy_target(400);
  Unpausable job;
  const Trained grid = train_melm({{1, 3}, {2, 9}, 1e-4}, samples, Key(1), job, {}).value();
  REQUIRE(grid.shapes.size() == 3 * 8);
  const ShapeTrial best = std::ranges::min(grid.shapes, {}, &ShapeTrial::error);
  CHECK(grid.hidden ==
        std::vector(static_cast<std::size_t>(best.layers), static_cast<std::size_t>(best.units)));
  for (const OptimizerKind& kind : optimizer_kinds()) {
    const Trained tuned =
        train_melm({{1, 3}, {2, 9}, 1e-4, Swarm{thirty_of(kind.name), evaluations(2000)}}, samples,
                   Key(1), job, {})
            .value();
    CHECK(mean_square_on(samples, tuned) < mean_square_on(samples, grid) / 2);
  }
}

TEST_CASE("a MELM goes on from any checkpoint to the same weights") {
  const Samples samples = wavy_target(5000);
  const Melm method{{2, 3}, {9, 10}, 1e-4, Swarm{thirty_of("pso"), evaluations(1500)}};
  check_resumes([&](Pausable& job, std::string_view state) {
    return train_melm(method, samples, Key(1), job, state);
  });
}

}  // namespace
}  // namespace memeplex
