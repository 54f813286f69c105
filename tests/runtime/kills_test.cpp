// Kills each kind of job at random moments. Those of a plain plugin are in faults_test.cpp.

#include <csignal>
#include <random>

#include "store/saved_work.h"
#include "studies/study_kind.h"
#include "support/jobs.h"

namespace memeplex {
namespace {

// A folder with study.yaml. An objective in it adds a byte to the file `tally` for each point.
struct KilledStudy : Sandbox {
  explicit KilledStudy(const std::string& settings) { write("study.yaml", settings); }

  Words job(int ranks, const std::string& output) const {
    // A killed job leaves its temporary folders behind.
    return Words{"env", "TMPDIR=" + path().string(), "TALLY=" + (path() / "tally").string(),
                 "PLUGIN_SPIN=0.0001"} +
           memeplex_on(ranks) +
           Words{"run", "study.yaml", "-o", output, "--checkpoint-every", "0.01"};
  }

  double take_tally() const {
    const std::size_t points = fs::exists(*this / "tally") ? read("tally").size() : 0;
    fs::remove(*this / "tally");
    return static_cast<double>(points);
  }

  std::string tables_but_timings(const std::string& file) const {
    std::string text;
    for (const TableKind& table : study_kind_of(load_results(*this / file).manifest()).tables) {
      if (table.name != "timings") text += csv(file, table.name);
    }
    return text;
  }

  // Returns how many killed it before it could finish.
  int kill_until_finished(int most, double seconds, std::mt19937& random) const {
    std::uint64_t saved = 0;
    for (int kills = 0;; ++kills) {
      Process process(job(std::array{0, 2, 3}[random() % 3], "study.h5"), path());
      if (kills < most) {
        sleep_seconds(std::uniform_real_distribution(0.0, seconds)(random));
        process.signal_all(SIGKILL);
      }
      const Outcome outcome = process.wait(600);
      CAPTURE(outcome.err);
      if (outcome.status == 0) return kills;
      REQUIRE(outcome.status == 128 + SIGKILL);
      std::uint64_t runs = 0;
      refusal([&] { runs = load_results(*this / "study.h5").finished_runs(); });
      CHECK(runs >= std::exchange(saved, runs));
    }
  }

  void check_kills() const {
    constexpr int kKills = 20;
    constexpr double kLaunchSeconds = 0.5;
    // Of three ranks: the points under way, and those whose values have not been saved.
    constexpr double kMostLostPoints = 12;
    const Outcome unbroken = execute(job(0, "unbroken.h5"), 600);
    CAPTURE(unbroken.err);
    REQUIRE(unbroken.status == 0);
    const std::string expected = tables_but_timings("unbroken.h5");
    const double points = take_tally();
    std::mt19937 random(1);
    for (int left = kKills; left > 0;) {
      const int kills = kill_until_finished(left, kLaunchSeconds + unbroken.seconds / 6, random);
      left -= kills;
      CHECK((tables_but_timings("study.h5") == expected));
      CHECK(take_tally() <= points + kills * kMostLostPoints);
      fs::remove(*this / "study.h5");
    }
  }
};

TEST_CASE("kills of a costly command lose only the points under way", "[.soak]") {
  const KilledStudy study(fmt::format(R"(
runs: 2
budget: {{evaluations: 50}}
algorithms: [auto, {{name: isfla, memeplexes: 2, frogs: 4}}]
problems:
  - name: command
    run: ./simulate
    variables: {{a: [0, 3], n: {{bounds: [1, 9], type: integer}}}}
    outputs: [cost, load]
    constraints: [load <= 4, a + n <= 9]
    {})",
                                      GENERATE("templates: deck", "persistent: true")));
  study.write("deck", "{{a}} {{n}}\n");
  study.write_script("simulate", R"sh([ -e deck ] && exec < deck
    while read a n; do sleep 0.02; echo >> "$TALLY"
      awk "BEGIN { print ($a - 1) ^ 2 + ($n - 5) ^ 2, $a * $n }"; done)sh");
  study.check_kills();
}

TEST_CASE("kills change no front", "[.soak]") {
  KilledStudy(fmt::format(R"(
runs: 2
budget: {{evaluations: 3000}}
algorithms: [auto, nsga3, moead, {{name: nsga2, population: 20, islands: {{count: 3, interval: 4}}}}]
problems: {{name: plugin, library: {}, parameters: {{OUTPUTS: 3}}, dimension: 5, bounds: [-5, 5],
           outputs: [f, g, h], objectives: [f, g], constraints: h >= 8, costly: false}})",
                          TEST_PLUGIN))
      .check_kills();
}

TEST_CASE("kills of a Python objective and optimiser lose only the points under way", "[.soak]") {
  const KilledStudy study(R"(
runs: 2
budget: {evaluations: 60}
algorithms: [{name: jso, population: 8}, {name: python, class: "own.py:Walk"}]
problems: {name: python, function: "own.py:bowl", dimension: 3, bounds: [-5, 5]})");
  study.write("own.py", R"(
import os, time

def bowl(x):
    time.sleep(0.02)
    with open(os.environ["TALLY"], "a") as tally:
        tally.write(".")
    return ((x - 1) ** 2).sum()

class Walk:
    def __init__(self, low, high, evaluations, rng):
        self.at, self.rng = (low + high) / 2, rng

    def ask(self):
        return self.rng.normal(self.at, 1, (6, len(self.at)))

    def tell(self, x, f):
        self.at = x[f.argmin()]
)");
  study.check_kills();
}

TEST_CASE("kills change no fit of auto", "[.soak]") {
  KilledStudy(
      GENERATE(as<std::string>(),
               "{study: regression, data: {example: true, target: POR}, validation: random}",
               "{study: classification, data: {example: true, target: OIL}, validation: random}"))
      .check_kills();
}

}  // namespace
}  // namespace memeplex
