#include "models/trees/boosting.h"

#include <numeric>

#include "simd/ranking.h"
#include "support/learning.h"

namespace memeplex {
namespace {

Forest grow_forest(const Boosting& boosting, const Samples& samples, std::size_t classes = 0) {
  return boost_trees(boosting, samples, std::vector<double>(samples.rows(), 1), classes, Key(1));
}

TEST_CASE("a leaf has the weight of Chen and Guestrin's equation 5") {
  const Samples samples{{{1, 2, 3, 4, 5}}, {2, 2, 2, -3, -3}};
  const Forest forest = grow_forest(
      {.rounds = 1, .depth = 3, .rate = 0.5, .column_share = 1, .least_weight = 2, .penalty = 1},
      samples);
  const std::vector<double> sums = forest.predict({{-100, 3, 4, 100}}, 4)[0];
  for (const std::size_t row : {0, 1}) CHECK(sums[row] == Approx(0.5 * 6 / (3 + 1)));
  for (const std::size_t row : {2, 3}) CHECK(sums[row] == Approx(0.5 * -6 / (2 + 1)));
}

TEST_CASE("each row takes its own path down trees of any depth") {
  const std::size_t depth = GENERATE(0, 1, 3, 5, 7);
  const Samples samples = random_samples(3, 150);
  Forest forest{depth};
  const std::size_t inner = forest.leaves_of_tree() - 1;
  for (std::size_t node = 0; node < inner; ++node) {
    forest.columns.push_back(static_cast<double>(node % 3));
    forest.thresholds.push_back(samples.x[node % 3][node]);
  }
  forest.leaves.resize(inner + 1);
  std::iota(forest.leaves.begin(), forest.leaves.end(), inner);
  std::vector<double> expected(samples.rows());
  for (std::size_t row = 0; row < samples.rows(); ++row) {
    std::size_t node = 0;
    while (node < inner)
      node = 2 * node + (samples.x[node % 3][row] < forest.thresholds[node] ? 1 : 2);
    expected[row] = static_cast<double>(node);
  }
  CHECK(forest.predict(samples.x, samples.rows())[0] == expected);
}

TEST_CASE("trees learn classes that no one column tells and survive as arrays") {
  Samples samples = random_samples(3, 1000);
  for (std::size_t row = 0; row < samples.rows(); ++row)
    samples.y[row] = (samples.x[0][row] < 0.3 ? 1 : 0) + (samples.x[2][row] < 0.6 ? 1 : 0);
  const ModelArrays arrays = ArrayArchive::write(grow_forest(
      {.rounds = 20, .depth = 3, .rate = 0.5, .column_share = 1, .least_weight = 1}, samples, 3));
  const Columns sums = ArrayArchive::read<Forest>(arrays).predict(samples.x, samples.rows());
  std::size_t right = 0;
  for (std::size_t row = 0; row < samples.rows(); ++row) {
    const std::size_t best = position_of_greatest(Point{sums[0][row], sums[1][row], sums[2][row]});
    right += static_cast<double>(best) == samples.y[row] ? 1 : 0;
  }
  CHECK(right > 970);
  for (std::size_t a = 0; a < arrays.size(); ++a) {
    ModelArrays shortened = arrays;
    shortened[a].pop_back();
    CHECK_THROWS_AS(ArrayArchive::read<Forest>(shortened), UnfitArchive);
  }
}

}  // namespace
}  // namespace memeplex
