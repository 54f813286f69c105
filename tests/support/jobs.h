#pragma once

#include "base/files.h"
#include "support/testing.h"

namespace memeplex {

// A folder with study.yaml, which runs every optimiser and every topology on the test plugin.
struct PluginStudy : Sandbox {
  PluginStudy(int runs, int evaluations, const std::string& algorithms = kAll) {
    write("study.yaml",
          fmt::format("runs: {}\nbudget: {{evaluations: {}}}\nalgorithms: {}\n"
                      "problems: {{name: plugin, library: {}, dimension: 9, bounds: [-5, 5]}}\n",
                      runs, evaluations, algorithms, TEST_PLUGIN));
  }

  // The command for study.h5, with `knobs` such as PLUGIN_SLEEP=0.01 for the plugin.
  static Words job(int ranks, const Words& knobs = {}, const Words& options = {}) {
    return Words{"env", "PLUGIN_TALLY=tally"} + knobs + memeplex_on(ranks) +
           Words{"run", "study.yaml"} + options;
  }

  // The evaluations that those commands have finished.
  std::size_t tally() const {
    return fs::exists(*this / "tally") ? fs::file_size(*this / "tally") : 0;
  }

  void await_tally(const Process& process, std::size_t evaluations) const {
    while (process.running() && tally() < evaluations) sleep_seconds(0.001);
  }

  std::string unbroken_tables(const Words& options = {}) const {
    succeed(Words{"run", "study.yaml", "-o", "unbroken.h5", "--fresh"} + options);
    return all_tables("unbroken.h5");
  }

  void check_finishes_like_unbroken(int ranks = 0) const {
    const Outcome last = execute(job(ranks));
    CAPTURE(last.err);
    CHECK(last.status == 0);
    CHECK(all_tables("study.h5") == unbroken_tables());
    CHECK_FALSE(fs::exists(*this / "study.h5.work"));
  }

  static constexpr const char* kAll = R"(
  - {name: isfla, memeplexes: 6, frogs: 4}
  - {name: pso, population: 14}
  - {name: sfla, memeplexes: 3, frogs: 4, islands: {count: 2, interval: 3}}
  - {name: islands, of: [cmaes, {name: jso, population: 12}, {name: isfla, memeplexes: 2, frogs: 4}], interval: 2}
  - {name: gwo, population: 9, islands: {count: 4, topology: star, interval: 5}}
  - {name: lso, population: 9, islands: {count: 3, topology: full, interval: 2, migrants: 2}}
  - {name: ga, population: 9, islands: {count: 7, topology: random, interval: 2, replace: random}})";
};

}  // namespace memeplex
