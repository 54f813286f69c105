#include "base/thread_team.h"
#include "models/selection/feature_selection.h"
#include "support/learning.h"

namespace memeplex {
namespace {

TEST_CASE("the wrapper finds the 4 of 15 inputs that make a target in 9 of 10 seeds") {
  const FeatureSelection wrapper(yaml("method: wrapper"), 15);
  int found = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    // Inputs 6 and 13 only tell anything together.
    Samples samples = random_samples(15, 500 + seed);
    const Columns& x = samples.x;
    for (std::size_t i = 0; i < samples.rows(); ++i) {
      samples.y[i] = 0.3 * samples.y[i] + x[1][i] + std::sin(3 * x[9][i]) +
                     4 * (x[6][i] - 0.5) * (x[13][i] - 0.5);
    }
    Unpausable job;
    const SelectedFeatures chosen = wrapper.choose(samples, Key(seed), job, {}).value();
    CHECK(chosen.subsets.size() == 15);
    found += chosen.inputs == std::vector<std::size_t>{1, 6, 9, 13} ? 1 : 0;
  }
  CAPTURE(found);
  CHECK(found >= 9);
}

TEST_CASE("the paper's GA can train the wrapper's network") {
  Samples samples = random_samples(4, 200);
  for (std::size_t i = 0; i < samples.rows(); ++i) samples.y[i] = samples.x[0][i] - samples.x[3][i];
  Unpausable job;
  CHECK(FeatureSelection(yaml("{method: wrapper, trainer: ga, keep: 2}"), 4)
            .choose(samples, Key(1), job, {})
            ->inputs == std::vector<std::size_t>{0, 3});
}

// Sees every set of scores that the search has had.
struct ScoreWatcher final : Pausable {
  bool pause_wanted(double /*progress*/) override { return true; }
  bool checkpoint(const std::function<Bytes()>& save) override {
    known.push_back(from_bytes<std::vector<ScoredSubset>>(save()).size());
    return true;
  }

  std::vector<std::size_t> known;
};

TEST_CASE(
    "the wrapper scores only new subsets and gives one answer on any team and after any stop") {
  const Samples samples = centred(random_samples(6, 60));
  const Wrapper method{{.hidden = {2}, .epochs = 2, .damping = 1},
                       Swarm{thirty_of("ga"), evaluations(300)}};
  ScoreWatcher alone;
  const Bytes expected = to_bytes(best_subsets(method, samples, Key(1), alone, {}).value());
  CHECK(std::ranges::adjacent_find(alone.known) == alone.known.end());
  CHECK(alone.known.back() < 64);

  std::vector<Bytes> shared(3);
  on_team(3, [&](Team team) {
    Unpausable job;
    job.team = team;
    shared[team.member()] = to_bytes(best_subsets(method, samples, Key(1), job, {}).value());
  });
  CHECK((shared == std::vector(3, expected)));
  check_resumes([&](Pausable& job, std::string_view state) {
    return best_subsets(method, samples, Key(1), job, state);
  });
}

TEST_CASE("a wrapper refuses a saved score that cannot be") {
  const FeatureSelection wrapper(yaml("{method: wrapper}"), 2);
  const Bytes state = to_bytes(std::vector<ScoredSubset>{{{0}, GENERATE(-1.0, HUGE_VAL)}});
  Unpausable never;
  CHECK_THROWS_AS(wrapper.choose(random_samples(2, 20), Key(1), never, state), UnfitArchive);
}

}  // namespace
}  // namespace memeplex
