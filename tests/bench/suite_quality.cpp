// What the optimisers find on the suites, beside their authors' results, pagmo and one another.

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.h"
#include "bench/benchmarks.h"
#include "bench/suite_runs.h"
#include "optimize/optimizer.h"
#include "stats/significance.h"
#include "stats/summary.h"

namespace memeplex {
namespace {

// The errors of the runs on each problem.
using ErrorsByProblem = std::map<std::string, std::vector<double>>;

std::string cec_label(std::uint64_t function) { return fmt::format("cec2017 f{}", function); }

std::string cec_entry(const fs::path& reference) {
  return fmt::format("{{name: cec2017, data: '{}'}}", (reference / "input_data").string());
}

// `more` are further keys of the experiment.
ErrorsByProblem own_errors(const std::string& problems, int dimension, int per_dimension, int runs,
                           const std::string& more) {
  const Sandbox sandbox;
  sandbox.write("study.yaml", fmt::format("{{problems: {}, dimension: {}, runs: {}, target: {}, "
                                          "budget: {{evaluations_per_dimension: {}}}, {}}}",
                                          problems, dimension, runs, kSolved, per_dimension, more));
  finish(sandbox, memeplex_on(0) + Words{"run", "study.yaml"});
  ErrorsByProblem errors;
  for (const auto& row : sandbox.rows("study.h5", "runs"))
    errors[row.at("problem")].push_back(std::strtod(row.at("error").c_str(), nullptr));
  return errors;
}

// The authors' errors have six digits. Unrounded, ours would differ from theirs in the same
// optimum.
std::vector<double> as_published(std::vector<double> errors) {
  for (double& error : errors)
    error = error <= kSolved ? 0 : std::stod(fmt::format("{:.6g}", error));
  return errors;
}

std::vector<double> floored_means(const ErrorsByProblem& errors) {
  std::vector<double> means;
  for (auto [problem, runs] : errors) {
    for (double& error : runs) error = std::max(error, kSolved);
    means.push_back(summarize(runs).mean);
  }
  return means;
}

double geometric_mean_error(const ErrorsByProblem& errors) {
  double logs = 0;
  for (const double mean : floored_means(errors)) logs += std::log(mean);
  return std::exp(logs / static_cast<double>(errors.size()));
}

// A row of each contestant's mean rank and, in brackets, its geometric-mean error.
void print_contest(const std::string& title, const std::vector<ErrorsByProblem>& contestants) {
  std::vector<std::vector<double>> blocks(contestants.front().size());
  for (const ErrorsByProblem& errors : contestants) {
    const std::vector<double> means = floored_means(errors);
    for (std::size_t problem = 0; problem < blocks.size(); ++problem)
      blocks[problem].push_back(means[problem]);
  }
  const std::vector<double> ranks = friedman_test(blocks).mean_ranks;
  fmt::print("| {} |", title);
  for (std::size_t i = 0; i < ranks.size(); ++i)
    fmt::print(" {:.2f} ({:.3g}) |", ranks[i], geometric_mean_error(contestants[i]));
  fmt::print("\n");
}

}  // namespace

void bench_jso() {
  const std::optional<fs::path> reference = cec_reference();
  if (!reference) return;
  const Rows published = parse_csv(read_file(*reference / "jso-errors.csv"));
  for (const int dimension : {10, 30}) {
    ErrorsByProblem theirs;
    for (const auto& row : published) {
      if (std::stoi(row.at("dimension")) != dimension) continue;
      theirs[cec_label(std::stoul(row.at("function")))].push_back(std::stod(row.at("error")));
    }
    const ErrorsByProblem ours =
        own_errors(cec_entry(*reference), dimension, 10'000, 51, "algorithms: jso");
    std::vector<double> p;
    for (const auto& [problem, errors] : ours)
      p.push_back(rank_sum_test(as_published(errors), as_published(theirs.at(problem))).p);
    const std::vector<double> adjusted = holm(p);
    fmt::print(
        "D={}: {} of {} functions cannot be told apart; the least p is {:.2g}, or {:.2g} after "
        "Holm\n",
        dimension, std::ranges::count_if(adjusted, [](double one) { return one >= kSignificance; }),
        adjusted.size(), std::ranges::min(p), std::ranges::min(adjusted));
    auto next = adjusted.begin();
    for (const auto& [problem, errors] : ours) {
      if (*next++ >= kSignificance) continue;
      fmt::print("  {}: our median is {:.6g}, and theirs {:.6g}\n", problem,
                 summarize(errors).median, summarize(theirs.at(problem)).median);
    }
  }
}

// pagmo has no default population, so each peer counts at the better of two.
void bench_peers() {
  constexpr int kRuns = 7;
  const std::optional<fs::path> reference = cec_reference();
  if (!reference) return;
  std::vector<ErrorsByProblem> contestants(1);
  for (const char* peer : {"sade", "de1220", "cmaes"}) {
    std::vector<ErrorsByProblem> trials;
    for (const int population : {50, 150}) {
      ErrorsByProblem& errors = trials.emplace_back();
      for (const std::uint64_t function : cec_functions()) {
        errors[cec_label(function)] =
            run_pagmo(peer, population, kRuns,
                      {*reference / "input_data", std::to_string(function)})
                .errors;
      }
      fmt::print("{} of {}: geometric-mean error {:.3g}\n", peer, population,
                 geometric_mean_error(errors));
    }
    contestants.push_back(std::ranges::min(trials, {}, geometric_mean_error));
  }
  fmt::print("Mean rank (and geometric-mean error)\n| | ours | sade | de1220 | cmaes |\n");
  for (const std::string ours : {"algorithms: lsrtde", "algorithms: jso", "algorithms: cmaes"}) {
    contestants.front() = own_errors(cec_entry(*reference), 30, 10'000, kRuns, ours);
    print_contest(ours, contestants);
  }
}

void bench_archipelago() {
  const std::optional<fs::path> reference = cec_reference();
  if (!reference) return;
  std::vector<ErrorsByProblem> contestants;
  for (const std::string entry :
       {"{name: islands, of: [cmaes, jso, lsrtde]}", "cmaes", "jso", "lsrtde"})
    contestants.push_back(
        own_errors(cec_entry(*reference), 10, 10'000, 25, "algorithms: " + entry));
  fmt::print("Mean rank (and geometric-mean error)\n| | islands | cmaes | jso | lsrtde |\n");
  print_contest("D=10", contestants);
}

void bench_default() {
  fmt::print("Mean rank (and geometric-mean error)\n| | {} |\n",
             fmt::join(names_of(optimizer_kinds()), " | "));
  const auto contest = [](const char* suite, const std::string& problems, int dimension, int runs) {
    for (const int per_dimension : {100, 1'000, 10'000}) {
      std::vector<ErrorsByProblem> contestants;
      for (const OptimizerKind& kind : optimizer_kinds()) {
        contestants.push_back(
            own_errors(problems, dimension, per_dimension, runs, "algorithms: " + kind.name));
      }
      print_contest(fmt::format("{}, D={}, {} D", suite, dimension, per_dimension), contestants);
    }
  };
  for (const int dimension : {5, 20})
    contest("bbob", "{name: bbob, instances: 1-15}", dimension, 1);
  if (const std::optional<fs::path> reference = cec_reference()) {
    for (const int dimension : {10, 30}) contest("cec2017", cec_entry(*reference), dimension, 15);
  }
}

}  // namespace memeplex
