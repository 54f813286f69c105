#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/text.h"
#include "bench/benchmarks.h"

namespace {

// A child's peak memory is at least its parent's, so one benchmark's must not be left to the next.
bool run_in_own_process(void (*benchmark)()) {
  const pid_t child = fork();
  if (child == 0) {
    benchmark();
    std::exit(EXIT_SUCCESS);
  }
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

int main(int count, char** words) {
  using namespace memeplex;
  struct Benchmark {
    std::string name;
    void (*run)();
  };
  const std::vector<Benchmark> all = {{"speed", bench_speed},
                                      {"functions", bench_functions},
                                      {"sizes", bench_sizes},
                                      {"slowest", bench_slowest},
                                      {"startup", bench_startup},
                                      {"two-ranks", bench_two_ranks},
                                      {"shared-run", bench_shared_run},
                                      {"many-ranks", bench_many_ranks},
                                      {"ranks-32", [] { bench_ranks(32, false); }},
                                      {"ranks-128", [] { bench_ranks(128, false); }},
                                      {"ranks-256", [] { bench_ranks(256, false); }},
                                      {"hosts", [] { bench_ranks(128, true); }},
                                      {"writes", bench_writes},
                                      {"corners", bench_corners},
                                      {"tiny-runs", bench_tiny_runs},
                                      {"messages", bench_messages},
                                      {"saving", bench_saving},
                                      {"busy", bench_busy},
                                      {"persistent", bench_persistent},
                                      {"python", bench_python},
                                      {"reactor", bench_reactor},
                                      {"rotated", bench_rotated},
                                      {"suites", bench_suites},
                                      {"authors", bench_authors},
                                      {"rivals", bench_rivals},
                                      {"populations", bench_populations},
                                      {"departures", bench_departures},
                                      {"large-cmaes", bench_large_cmaes},
                                      {"cmaes-targets", bench_cmaes_targets},
                                      {"peers", bench_peers},
                                      {"default", bench_default},
                                      {"archipelago", bench_archipelago},
                                      {"auto", bench_auto},
                                      {"auto-flaws", bench_auto_flaws},
                                      {"auto-constrained", bench_auto_constrained},
                                      {"auto-cec2017", bench_auto_cec2017},
                                      {"auto-cec2022", bench_auto_cec2022},
                                      {"fronts", bench_fronts},
                                      {"front-speed", bench_front_speed},
                                      {"network", bench_network},
                                      {"las", bench_las},
                                      {"tables", bench_tables},
                                      {"wells", bench_wells},
                                      {"field", bench_field},
                                      {"logs", bench_logs},
                                      {"shifts", bench_shifts},
                                      {"blind", bench_blind},
                                      {"predict", bench_predict},
                                      {"reducts", bench_reducts},
                                      {"dependency", bench_dependency},
                                      {"commands", bench_commands},
                                      {"models", bench_models}};
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const std::string& name :
       count > 1 ? std::vector<std::string>(words + 1, words + count) : names_of(all)) {
    const Benchmark* benchmark = find_named(all, name);
    if (benchmark == nullptr) {
      fmt::print(stderr, "there is no benchmark \"{}\"; {}\n", name, suggest(name, names_of(all)));
      return 2;
    }
    fmt::print("\n== {}\n", name);
    if (!run_in_own_process(benchmark->run)) return 1;
  }
}
