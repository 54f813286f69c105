#include <svm.h>

#include <numeric>

#include "models/svm/svm_tuning.h"
#include "stats/confusion.h"
#include "support/learning.h"

namespace memeplex {
namespace {

// Rings about a centre, which no straight line parts.
Samples ring_samples(std::size_t rows, double rings) {
  Samples samples = random_samples(2, rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const double radius = std::hypot(samples.x[0][row] - 0.5, samples.x[1][row] - 0.5);
    samples.y[row] = std::min(rings - 1, std::floor(radius * 1.8 * rings + 0.2 * samples.y[row]));
  }
  return samples;
}

TEST_CASE("votes equal those of LIBSVM's own prediction") {
  const Samples samples = ring_samples(300, GENERATE(2, 4));
  std::vector<std::array<svm_node, 3>> nodes;
  for (std::size_t row = 0; row < samples.rows(); ++row)
    nodes.push_back({{{1, samples.x[0][row]}, {2, samples.x[1][row]}, {-1, 0}}});
  std::vector<svm_node*> rows(nodes.size());
  std::ranges::transform(nodes, rows.begin(), [](auto& row) { return row.data(); });
  const Svm svm = Svm::train(samples, 8, 3, false);
  CHECK(svm.is_whole(2));

  std::vector<double> classes = samples.y;
  const svm_problem problem{300, classes.data(), rows.data()};
  const svm_parameter parameter{.svm_type = C_SVC,
                                .kernel_type = RBF,
                                .gamma = 3,
                                .cache_size = 10,
                                .eps = 1e-3,
                                .C = 8,
                                .shrinking = 1};
  svm_model* model = svm_train(&problem, &parameter);
  std::vector<double> expected(rows.size());
  std::ranges::transform(rows, expected.begin(),
                         [&](const svm_node* row) { return svm_predict(model, row); });
  svm_free_and_destroy_model(&model);
  CHECK((svm.predict(samples.x, 300) == expected));

  RowList all(300);
  std::iota(all.begin(), all.end(), 0);
  CHECK(
      (make_precomputed_svm(samples)->train(all, 8, 3, false).predict(samples.x, 300) == expected));
}

TEST_CASE("one class or no input gives the commonest class") {
  CHECK(Svm::train({{{1, 2}}, {3, 3}}, 1, 1, false).predict({{9}}, 1)[0] == 3);
  CHECK(Svm::train({{}, {0, 2, 2}}, 1, 1, false).predict({}, 1)[0] == 2);
}

TEST_CASE("tuning finds a machine for rings and resumes") {
  const Samples samples = ring_samples(240, 3);
  std::vector<std::uint32_t> folds(240);
  Random(Key(1)).indices(folds, 3);
  Unpausable never;
  const std::vector<SvmTrial> trials = *SvmTuning().run(samples, folds, 0.5, never, "");
  CHECK(trials[0].accuracy > 0.85);
  CHECK(std::ranges::max(trials, {}, &SvmTrial::accuracy).accuracy == trials[0].accuracy);
  const SvmTuning grid{{1, 2, 3}, {1, 5, 9}};
  CHECK(grid.run(samples, folds, 0.5, never, "")->size() == 9);
  check_resumes([&](Pausable& job, std::string_view state) {
    return grid.run(samples, folds, 0.5, job, state);
  });
}

TEST_CASE("balanced accuracy is the mean recall of the classes that were measured") {
  Confusion confusion(3);
  confusion.counts = {8, 1, 1, 0, 0, 0, 1, 0, 1};
  CHECK(confusion.accuracy() == 0.75);
  CHECK(confusion.balanced_accuracy() == 0.65);
}

}  // namespace
}  // namespace memeplex
