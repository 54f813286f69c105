// What the optimisers find on the suites, beside their authors' results, pagmo and one another.

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text.h"
#include "bench/benchmarks.h"
#include "bench/suite_runs.h"
#include "optimize/optimizer.h"
#include "stats/significance.h"
#include "stats/summary.h"
#include "support/classic_runs.h"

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

// The runs of a reference file at one dimension, but for the `unwanted` functions.
ErrorsByProblem reference_errors(const std::string& file, const std::string& suite, int dimension,
                                 const std::string& algorithm, const std::set<int>& unwanted = {}) {
  ErrorsByProblem errors;
  for (const auto& row : parse_csv(read_file(outside_data() / "reference" / file))) {
    if (std::stoi(row.at("dimension")) != dimension ||
        unwanted.contains(std::stoi(row.at("function"))) ||
        (row.contains("algorithm") && row.at("algorithm") != algorithm))
      continue;
    errors[suite + " f" + row.at("function")].push_back(std::stod(row.at("error")));
  }
  return errors;
}

void print_agreement(const std::string& title, const ErrorsByProblem& ours,
                     const ErrorsByProblem& theirs) {
  std::vector<double> p;
  for (const auto& [problem, errors] : theirs)
    p.push_back(rank_sum_test(as_published(ours.at(problem)), as_published(errors)).p);
  const std::vector<double> adjusted = holm(p);
  fmt::print(
      "{}: {} of {} functions cannot be told apart; the least p is {:.2g}, or {:.2g} after Holm\n",
      title, std::ranges::count_if(adjusted, [](double one) { return one >= kSignificance; }),
      adjusted.size(), std::ranges::min(p), std::ranges::min(adjusted));
  auto next = adjusted.begin();
  for (const auto& [problem, errors] : theirs) {
    if (*next++ >= kSignificance) continue;
    fmt::print("  {}: our median is {:.6g}, and theirs {:.6g}\n", problem,
               summarize(ours.at(problem)).median, summarize(errors).median);
  }
}

// As many runs as the reference has, of its functions.
void compare_with(const std::string& algorithm, const std::string& file, int dimension,
                  const std::set<int>& unwanted = {}) {
  const bool is_2022 = file.starts_with("cec2022");
  const std::string suite = is_2022 ? "cec2022" : "cec2017";
  const ErrorsByProblem theirs = reference_errors(file, suite, dimension, algorithm, unwanted);
  Words functions;
  for (const auto& entry : theirs)
    functions.push_back(entry.first.substr(entry.first.rfind('f') + 1));
  const std::string problems =
      fmt::format("{{name: {}, functions: [{}], data: '{}'}}", suite, fmt::join(functions, ", "),
                  (outside_data() / "reference" / suite / "input_data").string());
  const auto runs = static_cast<int>(theirs.begin()->second.size());
  print_agreement(
      fmt::format("{} at D={} beside {}", algorithm, dimension, file),
      own_errors(problems, dimension, is_2022 ? 20'000 : 10'000, runs, "algorithms: " + algorithm),
      theirs);
}

}  // namespace

void bench_authors() {
  if (!cec_reference()) return;
  for (const int dimension : {10, 30}) {
    compare_with("jso", "cec2017/jso-errors.csv", dimension);
    compare_with("lsrtde", "cec2017-winners/lsrtde-program.csv", dimension);
  }
  compare_with("{name: lsrtde, updating: deferred}", "cec2017-winners/lsrtde-program.csv", 10);
  // On these RDEx left the box, or L-SRTDE's own program does not repeat what it submitted.
  for (const char* algorithm : {"lsrtde", "rdex"})
    compare_with(algorithm, "cec2017-winners/errors.csv", 30, {4, 25, 27, 29, 30});
  for (const char* algorithm : {"lshade", "{name: lshade, archived: parents}"})
    compare_with(algorithm, "cec2022/lshade-errors.csv", 10);
}

void bench_rivals() {
  if (!cec_reference()) return;
  std::map<std::string, std::vector<bool>> agreements;
  for (const auto& row : classic_reference())
    agreements[row.at("algorithm")].push_back(brackets_median(row, 51));
  for (const auto& [name, agrees] : agreements)
    fmt::print("{}: {} of {} medians lie among our runs\n", name, std::ranges::count(agrees, true),
               agrees.size());
}

void bench_populations() {
  const std::optional<fs::path> reference = cec_reference();
  if (!reference) return;
  fmt::print(
      "Mean rank (and geometric-mean error) at D=30\n| | our population | the published |\n");
  for (const auto& [name, published] :
       {std::pair("lshade", 540), {"jso", 466}, {"lsrtde", 600}, {"rdex", 540}}) {
    for (const int per_dimension : {100, 1'000}) {
      std::vector<ErrorsByProblem> contestants;
      for (const std::string& population : {std::string("auto"), std::to_string(published)}) {
        contestants.push_back(
            own_errors(cec_entry(*reference), 30, per_dimension, 10,
                       fmt::format("algorithms: {{name: {}, population: {}}}", name, population)));
      }
      print_contest(fmt::format("{}, {} D", name, per_dimension), contestants);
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
  for (const std::string ours :
       {"algorithms: {name: lsrtde, updating: deferred}", "algorithms: jso", "algorithms: cmaes"}) {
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
  const Words entries = {"sfla", "isfla", "pso", "gwo",
                         "lso",  "ga",    "jso", "{name: lsrtde, updating: deferred}",
                         "cmaes"};
  fmt::print("Mean rank (and geometric-mean error)\n| | {} |\n", fmt::join(entries, " | "));
  const auto contest = [&](const char* suite, const std::string& problems, int dimension,
                           int runs) {
    for (const int per_dimension : {100, 1'000, 10'000}) {
      std::vector<ErrorsByProblem> contestants;
      for (const std::string& entry : entries) {
        contestants.push_back(
            own_errors(problems, dimension, per_dimension, runs, "algorithms: " + entry));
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
