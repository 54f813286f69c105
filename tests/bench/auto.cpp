// The figures of docs/default-optimiser.md, each beside its record or its peers. The instances and
// the seeds are not those on which `auto` was tuned.

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <numeric>

#include "bench/bbob_scores.h"
#include "bench/benchmarks.h"
#include "bench/suite_runs.h"
#include "optimize/algorithm_entry.h"
#include "problems/posed_objective.h"
#include "support/suite_problems.h"

namespace memeplex {
namespace {

const Key kCecSeed(3102);

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double six_digits(double value) { return std::stod(fmt::format("{:.5e}", value)); }

// Of a run that stops at `goal` above the least value.
Trace run_on(const Problem& problem, const std::string& entry, std::uint64_t budget, Key key,
             double goal = NAN) {
  const Algorithm algorithm = algorithm_named(entry);
  const std::unique_ptr<Objective> own = problem.make(Stop::never());
  PosedObjective posed(problem, *own);
  RunPlan plan{algorithm, problem.space.box(), {Budget::kEvaluations, budget}, key};
  plan.target = {problem.least(), goal};
  plan.domain = problem.domain();
  Run run(plan, PosedObjective::is_needed(problem) ? posed : *own);
  run.finish();
  return run.trace();
}

// The best of the leading published solvers at each budget, from `first_function` on.
std::string published(const fs::path& folder, const Protocol& protocol,
                      std::size_t first_function) {
  const Rows rows = parse_csv(
      read_file(folder / (first_function == 1 ? "records.csv" : "published-by-function.csv")));
  std::vector<double> bests;
  for (const std::uint64_t budget : protocol.budgets) {
    std::map<std::string, double> scores;
    for (const auto& row : rows) {
      if (std::stoul(row.at("dimension")) != protocol.dimension) continue;
      if (first_function == 1) {
        if (std::stoul(row.at("evaluations_per_dimension")) == budget)
          scores[row.at("its_name")] = std::stod(row.at("best_single"));
      } else if (std::stoul(row.at("function")) >= first_function) {
        scores[row.at("solver")] +=
            std::strtod(row.at(fmt::format("at_{}D", budget)).c_str(), nullptr) /
            static_cast<double>(kFunctions + 1 - first_function);
      }
    }
    double& best = bests.emplace_back(0);
    for (const auto& [solver, score] : scores) best = std::max(best, score);
  }
  return fmt::format("{:.3f}", fmt::join(bests, " | "));
}

void print_records() {
  const fs::path folder = outside_data() / "reference/bbob-records";
  fmt::print("\nbbob | 20 D | 100 D | 200 D | 1,000 D | 10,000 D\n");
  for (const std::size_t dimension : {5, 10, 20}) {
    const Protocol protocol{.dimension = dimension, .budgets = {20, 100, 200, 1000, 10'000}};
    // The longest budget has runs of its own, since it goes without the surrogate.
    Scores scores = bbob_scores({.dimension = dimension, .budgets = {20, 100, 200, 1000}});
    scores.push_back(bbob_scores({.dimension = dimension, .budgets = {10'000}}).front());
    for (const std::size_t first : {1, 6}) {
      fmt::print("D={}, f{} to f24 | {}\n", dimension, first, means(scores, first));
      if (fs::exists(folder))
        fmt::print("  best published | {}\n", published(folder, protocol, first));
    }
  }
}

void print_habits() {
  const std::vector<std::uint64_t> budgets = {20, 100, 200, 1000};
  fmt::print("\nbbob, D=10 | 20 D | 100 D | 200 D | 1,000 D\n");
  for (const double scale : {1.0, 1e6, 1e-6}) {
    const Distortion scaled = [=](double value, double, double, double) { return scale * value; };
    fmt::print("values times {:g} | {}\n", scale,
               means(bbob_scores({.budgets = budgets, .distortion = scaled})));
  }
  fmt::print("random start | {}\n",
             means(bbob_scores({.algorithm = "{name: auto, population: 2}", .budgets = budgets})));
}

void print_flaws() {
  fmt::print("\nbbob, D=10, 100 D | auto | cmaes | jso\n");
  const std::vector<std::pair<std::string, Distortion>> distortions = {
      {"six digits", [](double value, double, double, double) { return six_digits(value); }},
      {"1% noise on the error",
       [](double value, double least, double, double normal) {
         return value + 0.01 * normal * (value - least);
       }},
      {"1% noise on the value",
       [](double value, double, double, double normal) { return value * (1 + 0.01 * normal); }},
      {"5% failures",
       [](double value, double, double uniform, double) { return uniform < 0.05 ? NAN : value; }}};
  for (const auto& [name, distortion] : distortions) {
    fmt::print("{}", name);
    for (const char* algorithm : {"auto", "cmaes", "jso"})
      fmt::print(
          " | {}",
          means(bbob_scores({.algorithm = algorithm, .budgets = {100}, .distortion = distortion})));
    fmt::print("\n");
  }

  fmt::print("\nbbob, D=10, rounds of 32 | 20 | 50 | 100\n");
  for (const char* algorithm : {"{name: auto, parallel: 32}", "{name: cmaes, population: 32}"})
    fmt::print("{} | {}\n", algorithm,
               means(bbob_scores({.algorithm = algorithm, .budgets = {20, 50, 100}, .round = 32})));
}

void print_cec2017(const fs::path& reference) {
  fmt::print("\nCEC 2017, geometric-mean error | auto | jso | lsrtde | cmaes\n");
  for (const auto& [dimension, runs] : {std::pair(10, 51), std::pair(30, 25)}) {
    fmt::print("D={}, {} runs", dimension, runs);
    for (const char* algorithm : {"auto", "jso", "lsrtde", "cmaes"}) {
      double logs = 0;
      for (const std::uint64_t function : cec_functions()) {
        const Problem problem = cec_problem(reference / "input_data", function, dimension);
        double errors = 0;
        for (int run = 0; run < runs; ++run) {
          const Trace trace = run_on(problem, algorithm, 10'000UL * dimension,
                                     kCecSeed.with(function).with(run), kSolved);
          errors += std::max(kSolved, trace.best - problem.least());
        }
        logs += std::log(errors / runs);
      }
      fmt::print(" | {:.3g}", std::exp(logs / static_cast<double>(cec_functions().size())));
    }
    fmt::print("\n");
  }
}

// A run of CEC 2022.
struct Ending {
  double error, evaluations;
};

// The contest's points for one pair of runs. The entries' errors have six digits.
double points_against(const Ending& own, const Ending& other) {
  if (own.error <= kSolved && other.error <= kSolved)
    return own.evaluations == other.evaluations ? 0.5 : own.evaluations < other.evaluations ? 1 : 0;
  if (six_digits(own.error) == six_digits(other.error)) return 0.5;
  return own.error < other.error ? 1 : 0;
}

void print_cec2022(const fs::path& reference) {
  constexpr int kRuns = 30;
  const Rows entries = parse_csv(read_file(reference / "entries-errors.csv"));
  const std::string options = fmt::format("{{data: '{}'}}", (reference / "input_data").string());
  fmt::print("\nCEC 2022, pairs of runs won\n");
  for (const std::size_t dimension : {10, 20}) {
    std::map<std::string, double> scores;
    for (std::uint64_t function = 1; function <= 12; ++function) {
      std::vector<std::pair<std::string, Ending>> runs;
      for (const auto& row : entries) {
        if (std::stoul(row.at("dimension")) == dimension &&
            std::stoul(row.at("function")) == function)
          runs.emplace_back(row.at("algorithm"),
                            Ending{std::stod(row.at("error")), std::stod(row.at("evaluations"))});
      }
      const Problem problem =
          resolved_problem("cec2022", options, {dimension, kSeed, "", {function}});
      for (int run = 0; run < kRuns; ++run) {
        // The contest starts at random.
        const Trace trace =
            run_on(problem, "{name: auto, population: 2}", dimension == 10 ? 200'000 : 1'000'000,
                   kCecSeed.with(function).with(run), kSolved);
        runs.emplace_back(
            "auto", Ending{trace.best - problem.least(), static_cast<double>(trace.evaluations)});
      }
      for (const auto& [name, own] : runs) {
        for (const auto& [rival, other] : runs)
          scores[name] += rival == name ? 0 : points_against(own, other);
      }
    }
    fmt::print("D={}", dimension);
    for (const auto& [name, score] : scores) fmt::print(" | {} {:.0f}", name, score);
    fmt::print("\n");
  }
}

void print_gear_train() {
  constexpr int kRuns = 400;
  const Problem problem = resolved_problem("gear-train", "{}", {4, kSeed, "/"});
  const double goal = 1e-6 * problem.least();
  int successes = 0;
  for (int run = 0; run < kRuns; ++run) {
    if (run_on(problem, "auto", 30'000, kSeed.with(run), goal).best - problem.least() <= goal)
      ++successes;
  }
  fmt::print("\nThe gear train is solved in {} of {} runs of 30,000 evaluations\n", successes,
             kRuns);
}

// The contest's success performance: a success's mean evaluations, over the share that succeed.
void print_cec2006() {
  constexpr int kRuns = 25;
  constexpr double kSuccess = 1e-4;
  const ProblemKind& kind = *find_named(problem_kinds(), "cec2006");
  const Options options(Setting::map(), kind.options, kind.name);
  fmt::print("\nCEC 2006, success performance (successes of {})\n", kRuns);
  std::vector<double> logs;
  int all = 0;
  for (const SuiteMember member : kind.members(options)) {
    if (member.function == 20 || member.function == 22) continue;
    const Problem problem =
        kind.resolve(options, {kind.own_dimension(options, member), kSeed, "/", member});
    int successes = 0;
    double evaluations = 0;
    for (int run = 0; run < kRuns; ++run) {
      const Trace trace =
          run_on(problem, "auto", 500'000, kCecSeed.with(member.function).with(run), kSuccess);
      if (trace.best - problem.least() > kSuccess) continue;
      ++successes;
      evaluations += static_cast<double>(trace.evaluations);
    }
    const double performance = evaluations * kRuns / (successes * successes);
    fmt::print("g{:02} {:.0f} ({}); ", member.function, performance, successes);
    logs.push_back(std::log(performance));
    all += successes;
  }
  fmt::print(
      "\n{} of {} runs, at a geometric mean of {:.0f}; the contest's fastest entries have 14,400\n",
      all, kRuns * logs.size(),
      std::exp(std::accumulate(logs.begin(), logs.end(), 0.0) / static_cast<double>(logs.size())));
}

double evaluations_per_second(const Problem& problem, std::uint64_t budget, int runs) {
  const double before = cpu_seconds();
  for (int run = 0; run < runs; ++run) run_on(problem, "auto", budget, kSeed.with(run));
  return static_cast<double>(budget) * runs / (cpu_seconds() - before);
}

void print_cost() {
  fmt::print(
      "\nMilliseconds for each of 200 D evaluations, at worst over bbob f7, f10, f13 and f15\n");
  for (const std::size_t dimension : {10, 20, 24, 40}) {
    double slowest = HUGE_VAL;
    for (const std::uint64_t function : {7, 10, 13, 15})
      slowest = std::min(slowest,
                         evaluations_per_second(bbob_problem(function, kFirstInstance, dimension),
                                                200 * dimension, 1));
    fmt::print("D={} | {:.2g}\n", dimension, 1e3 / slowest);
  }

  fmt::print("\nMillion evaluations per CPU second on Rastrigin, 10,000 D | auto | pagmo's sade\n");
  for (const std::size_t dimension : {10, 20, 30}) {
    const Problem problem = resolved_problem("rastrigin", "{shift: true}", {dimension, kSeed, "/"});
    const Outcome peer =
        finish(Sandbox(), {PAGMO_PEER, "rastrigin", std::to_string(dimension), "250", "1250000"});
    fmt::print("D={} | {:.2f} | {:.2f}\n", dimension,
               evaluations_per_second(problem, 10'000 * dimension, 20) / 1e6,
               std::stod(peer.out) / peer.cpu_seconds / 1e6);
  }
  if (const std::optional<fs::path> reference = cec_reference()) {
    fmt::print(
        "D=30, rotated | {:.2f} | {:.2f}\n",
        evaluations_per_second(cec_problem(*reference / "input_data", 5, 30), 300'000, 20) / 1e6,
        run_pagmo("sade", 50, 3).evaluations_per_cpu_second / 1e6);
  }

  fmt::print("\nPeak megabytes of a process, over 100 D evaluations of Ackley's function\n");
  for (const int dimension : {250, 500, 1000, 2000}) {
    const Sandbox sandbox;
    sandbox.write("study.yaml",
                  fmt::format("{{problems: {{name: ackley, shift: true}}, algorithms: auto, runs: "
                              "1, dimension: {}, budget: {{evaluations_per_dimension: 100}}}}",
                              dimension));
    fmt::print("D={} | {:.0f}\n", dimension,
               finish(sandbox, memeplex_on(0) + Words{"run", "study.yaml"}).peak_bytes / 1e6);
  }
}

}  // namespace

void bench_auto() {
  print_cost();
  print_habits();
  print_records();
}

void bench_auto_constrained() {
  print_cec2006();
  print_gear_train();
}

void bench_auto_flaws() { print_flaws(); }

void bench_auto_cec2017() {
  if (const std::optional<fs::path> reference = cec_reference()) print_cec2017(*reference);
}

void bench_auto_cec2022() {
  const fs::path folder = outside_data() / "reference/cec2022";
  if (fs::exists(folder)) return print_cec2022(folder);
  fmt::print("skipped: there is no {}\n", folder.string());
}

}  // namespace memeplex
