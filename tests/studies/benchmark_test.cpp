#include <set>

#include "store/saved_work.h"
#include "studies/benchmark/record.h"
#include "studies/benchmark/settings.h"
#include "support/cec_data.h"

namespace memeplex {
namespace {

struct FinishedStudy : Sandbox {
  explicit FinishedStudy(const std::string& experiment) {
    write("study.yaml", experiment);
    outcome = memeplex({"run", "study.yaml"});
  }

  Rows table(const std::string& name) const { return rows("study.h5", name); }

  Outcome outcome;
};

TEST_CASE("each stored point evaluates to its stored value") {
  std::string experiment = "{runs: 2, dimension: [2, 11], budget: {evaluations: 1500}, problems: [";
  for (const ProblemKind& kind : problem_kinds()) {
    if (find_named(kind.options, "shift") != nullptr)
      experiment += fmt::format("{{name: {}, shift: true}},", kind.name);
  }
  experiment += "], algorithms: [";
  for (const OptimizerKind& kind : optimizer_kinds()) {
    experiment += fmt::format(
        "{0}, {{name: {0}, label: {0} ring, islands: {{count: 2, interval: 1}}}},", kind.name);
  }
  const FinishedStudy study(experiment += "]}");
  const BenchmarkSettings settings(Options(yaml(experiment), BenchmarkSettings::options(), ""),
                                   "/");
  const Results results = load_results(study / "study.h5");
  CHECK(results.finished_runs() == optimizer_kinds().size() * 2 * 13 * 2 * 2);
  results.each_finished([&](std::size_t series, std::uint64_t, const Record& record) {
    const Problem& problem = settings.problems[series / settings.algorithms.size()].problem;
    CHECK(value_at(*problem.make(Stop::never()),
                   {record[&BenchmarkRun::point].begin(), record[&BenchmarkRun::point].end()}) ==
          record[&BenchmarkRun::best]);
  });
}

TEST_CASE("history and hits follow from the positions visited") {
  const FinishedStudy study(
      "{dimension: 2, budget: {iterations: 40}, keep: [improvements, positions], problems: sphere, "
      "algorithms: isfla}");
  const Results results = load_results(study / "study.h5");
  const Series& series = results.manifest().series.at(0);
  const Record& record = results.records(series)[0];
  Point best_so_far;
  for (std::size_t i = 0; i < record[&BenchmarkRun::positions].size(); i += 3) {
    best_so_far.push_back(
        std::min(record[&BenchmarkRun::positions][i], i == 0 ? kWorst : best_so_far.back()));
  }
  REQUIRE(best_so_far.size() == record[&BenchmarkRun::evaluations]);
  const auto best_at = [&](double evaluation) {
    return best_so_far[std::min(static_cast<std::size_t>(evaluation), best_so_far.size()) - 1];
  };

  REQUIRE(record[&BenchmarkRun::history].size() ==
          series.facts[&BenchmarkSeries::checkpoints].size());
  for (std::size_t c = 0; c < record[&BenchmarkRun::history].size(); ++c)
    CHECK(record[&BenchmarkRun::history][c] ==
          best_at(series.facts[&BenchmarkSeries::checkpoints][c]));
  REQUIRE(record[&BenchmarkRun::hits].size() == 51);
  for (std::size_t t = 0; t < 51; ++t) {
    const double target = series.facts[&BenchmarkSeries::targets][t];
    CHECK(target == Approx(std::pow(10, 2 - 0.2 * static_cast<double>(t))).epsilon(1e-13));
    CHECK(record[&BenchmarkRun::hits][t] ==
          1 + std::ranges::count_if(best_so_far, [&](double best) { return best > target; }));
  }
  CHECK(record[&BenchmarkRun::improvements].size() ==
        std::set(best_so_far.begin(), best_so_far.end()).size());
  CHECK(number_in(study.table("history").back().at("evaluations")) ==
        record[&BenchmarkRun::evaluations]);
}

TEST_CASE("seeds share no run and labels and neighbours change none") {
  const auto bests = [](const std::string& more) {
    Words values;
    for (const auto& row :
         FinishedStudy("{runs: 30, budget: {evaluations: 100}, " + more + "}").table("runs"))
      values.push_back(row.at("best"));
    return values;
  };
  const Words first = bests("problems: sphere, algorithms: gwo");
  const Words both = first + bests("problems: sphere, algorithms: gwo, seed: 2");
  CHECK(std::set(both.begin(), both.end()).size() == 60);
  const Words among_others = bests(
      "problems: [ackley, {name: sphere, label: b}], algorithms: [pso, {name: gwo, label: w}]");
  CHECK(Words(among_others.begin() + 90, among_others.end()) == first);
}

TEST_CASE("exact sets runs of cmaes apart only where it changes them") {
  const auto fingerprint = [](int dimension, const char* more) {
    const FinishedStudy study(fmt::format(
        "{{dimension: {}, budget: {{evaluations: 60}}, problems: sphere, algorithms: {{name: "
        "cmaes{}}}}}",
        dimension, more));
    const Series series = load_results(study / "study.h5").manifest().series.at(0);
    // The settings of 0.1.0 had no such key.
    CHECK((series.settings.find("exact") == std::string::npos) == (dimension == 256 || *more != 0));
    return series.fingerprint;
  };
  CHECK(fingerprint(256, "") == fingerprint(256, ", exact: true"));
  CHECK(fingerprint(257, "") != fingerprint(257, ", exact: true"));
}

TEST_CASE("the summary is that of the runs") {
  const FinishedStudy study(
      "{runs: 3, budget: {evaluations: 500}, problems: schwefel226, algorithms: ga}");
  Point values;
  for (const auto& row : study.table("runs")) {
    values.push_back(number_in(row.at("best")));
    CHECK(number_in(row.at("error")) == Approx(values.back() + 12569.4866));
  }
  std::ranges::sort(values);
  const auto summary = study.table("summary").at(0);
  CHECK(number_in(summary.at("mean")) == Approx((values[0] + values[1] + values[2]) / 3));
  CHECK(Point{number_in(summary.at("best")), number_in(summary.at("median")),
              number_in(summary.at("worst"))} == values);
}

TEST_CASE("a sweep makes a labelled entry for each combination") {
  const FinishedStudy study(
      "{budget: {evaluations: 600}, problems: sphere, algorithms: [sfla, {name: sfla, sweep: "
      "{reach: [1, 2], max_step: [1, 50%]}}]}");
  const Rows runs = study.table("runs");
  REQUIRE(runs.size() == 5);
  CHECK(runs[2].at("algorithm") == "sfla reach=1 max_step=50%");
  CHECK(runs[4].at("best") == runs[0].at("best"));
  CHECK(runs[3].at("best") != runs[0].at("best"));
}

TEST_CASE("an override replaces a sweep") {
  const FinishedStudy study(
      "{budget: {evaluations: 9}, problems: sphere, algorithms: {name: ga, sweep: {islands.count: "
      "[1, 2]}}}");
  study.succeed({"run", "study.yaml", "--fresh", "--set", "algorithms.islands.count=3"});
  CHECK(study.table("runs").size() == 1);
}

TEST_CASE("a maximum is found and shown in the user's sense") {
  const FinishedStudy study(
      "{runs: 3, budget: {evaluations: 3000}, algorithms: pso, problems: {name: expression,"
      " formula: 7 - (x1 - 2)^2 + x2, bounds: [[0, 5], [-3, -1]], goal: maximise, optimum: 6.5}}");
  CHECK_SAYS(study.outcome.out, ", -1]");
  const auto summary = study.table("summary").at(0);
  CHECK(number_in(summary.at("best")) == Approx(6));
  CHECK(number_in(summary.at("best")) > number_in(summary.at("worst")));
  CHECK(study.table("best").at(0).at("best") == summary.at("best"));
  CHECK(number_in(study.table("runs").at(0).at("error")) == Approx(0.5));
}

TEST_CASE("a value better than the declared optimum is no error of 0") {
  const FinishedStudy study(
      "{runs: 2, budget: {evaluations: 2000}, target: 1e-8, algorithms: [pso, jso], problems: "
      "{name: expression, formula: x1^2 - 3, bounds: [[-5, 5]], optimum: 0}}");
  CHECK_SAYS(study.outcome.err, "better than the declared optimum of 0");
  for (const auto& run : study.table("runs")) {
    CHECK(run.at("evaluations") == "2000");
    CHECK(number_in(run.at("error")) == Approx(-3));
  }
  CHECK(study.table("ert").empty());
  CHECK_SAYS(study.succeed({"report", "study.h5", "--layout", "paper"}).out, "-3.00");
}

TEST_CASE("failed evaluations and failed runs are shown") {
  const std::string start =
      "{runs: 2, dimension: 1, budget: {evaluations: 200}, algorithms: isfla, problems: {name: "
      "expression, formula: sqrt(x1), ";
  const FinishedStudy half(start + "bounds: [-1, 1]}}");
  CHECK(half.outcome.status == 0);
  CHECK_SAYS(half.outcome.err, "of 400 evaluations failed");
  CHECK(number_in(half.table("runs").at(0).at("failed_evaluations")) > 50);

  const FinishedStudy all(start + "bounds: [-2, -1]}}");
  CHECK(all.outcome.status == 1);
  CHECK_SAYS(all.outcome.err, "2 runs failed throughout");
  CHECK(all.table("runs").at(1).at("status") == "failed");
  CHECK(all.table("summary").at(0).at("failed") == "2");
  CHECK(all.table("summary").at(0).at("mean").empty());
}

TEST_CASE("migrations are logged") {
  const FinishedStudy study(
      "{budget: {iterations: 10}, problems: sphere, algorithms: {name: ga, islands: {count: 3, "
      "interval: 4, migrants: 2, accept: always}}}");
  std::string log;
  for (const auto& row : study.table("migrations"))
    log += row.at("iteration") + ":" + row.at("from") + row.at("to") + " ";
  CHECK(log == "4:20 4:20 4:01 4:01 4:12 4:12 8:20 8:20 8:01 8:01 8:12 8:12 ");
}

TEST_CASE("the stored settings repeat the study") {
  const FinishedStudy study(
      "{seed: 9, runs: 2, dimension: [2, 3], budget: {iterations: 3}, problems: [{name: step, "
      "shift: yes, label: 'a: \"b\"'},"
      " {name: expression, formula: 'sum(x)', bounds: [0, 1]}], algorithms: {name: lso, sweep: "
      "{islands.count: [1, 2]}}}");
  const FinishedStudy again(load_results(study / "study.h5").manifest().settings);
  CHECK(again.all_tables("study.h5") == study.all_tables("study.h5"));
}

TEST_CASE("a suite's functions are problems and its instances are pooled") {
  const FinishedStudy study(
      "{runs: 2, dimension: 3, budget: {evaluations: 300}, algorithms: [pso, ga], problems: "
      "[{name: "
      "bbob, functions: [8, 1-2], instances: 4-6}, {name: bbob, label: b, functions: 8, instances: "
      "5}]}");
  const Rows runs = study.table("runs");
  const Rows summary = study.table("summary");
  REQUIRE(runs.size() == (3 * 3 + 1) * 2 * 2);
  REQUIRE(summary.size() == 4 * 2);
  CHECK(study.table("best").size() == 3 * 3 + 1);
  CHECK(study.table("timings").size() == summary.size());
  CHECK(summary[2].at("problem") == "bbob f1");
  for (const auto& pooled : summary) {
    Point errors;
    for (const auto& run : runs) {
      if (run.at("algorithm") == pooled.at("algorithm") &&
          run.at("problem") == pooled.at("problem"))
        errors.push_back(number_in(run.at("error")));
    }
    CHECK(pooled.at("runs") == (pooled.at("problem") == "b f8" ? "2" : "6"));
    CHECK(pooled.at("of") == "errors");
    CHECK(number_in(pooled.at("worst")) == std::ranges::max(errors));
  }
  // A run is the same in any list.
  CHECK(runs[4].at("instance") == "5");
  CHECK(runs[4].at("best") == runs[36].at("best"));
  CHECK(number_in(runs[4].at("best")) - number_in(runs[4].at("error")) ==
        Approx(*bbob_problem(8, 5, 3).optimum));
}

TEST_CASE("a run stops with the iteration that meets its target") {
  const std::string start =
      "{runs: 3, budget: {evaluations: 100000}, keep: improvements, algorithms: [pso, sfla, jso, "
      "{name: cmaes, islands: {count: 3, interval: 5}}], problems: {name: expression, formula: 7 - "
      "sum(x^2), dimension: 3, bounds: [-5, 4], goal: max, optimum: 7}";
  const FinishedStudy stopped(start + ", target: 3e-4}");
  const FinishedStudy whole(start + "}");
  const Results results = load_results(stopped / "study.h5");
  const Results unstopped = load_results(whole / "study.h5");
  results.each_finished([&](std::size_t series, std::uint64_t run, const Record& record) {
    const std::span<const double> targets =
        results.manifest().series[series].facts[&BenchmarkSeries::targets];
    REQUIRE(targets.back() == 3e-4);
    REQUIRE(record[&BenchmarkRun::hits].size() == targets.size());
    CHECK(7 - record[&BenchmarkRun::best] <= 3e-4);
    const double most_late = std::array{50, 375, 47, 3 * 5 * 7}[series];
    CHECK(record[&BenchmarkRun::evaluations] < record[&BenchmarkRun::hits].back() + most_late);
    const Record& longer = unstopped.records(unstopped.manifest().series[series])[run];
    CHECK(std::ranges::equal(record[&BenchmarkRun::hits].first(targets.size() - 1),
                             longer[&BenchmarkRun::hits].first(targets.size() - 1)));
  });
  CHECK(results.finished_runs() == 12);
}

TEST_CASE("expected running time counts the evaluations of the runs that fail") {
  const FinishedStudy study(
      "{runs: 4, dimension: 2, budget: {evaluations: 900}, keep: improvements, targets: [0, 1000, "
      "0.5], algorithms: pso, problems: {name: bbob, functions: 15, instances: 1-5}}");
  const Results results = load_results(study / "study.h5");
  double spent = 0;
  double successes = 0;
  results.each_finished([&](std::size_t series, std::uint64_t, const Record& record) {
    const std::span log = record[&BenchmarkRun::improvements];
    std::size_t at = 0;
    while (at < log.size() && log[at].value - *bbob_problem(15, series + 1, 2).optimum > 0.5) ++at;
    spent += at < log.size() ? log[at].evaluation : 900;
    successes += at < log.size() ? 1 : 0;
  });
  REQUIRE((successes > 0 && successes < 20));
  const Rows ert = study.table("ert");
  REQUIRE(ert.size() == 3);
  CHECK(ert[0].at("successes") == "20");
  CHECK(ert[1].at("target") == "0.5");
  CHECK(number_in(ert[1].at("successes")) == successes);
  CHECK(number_in(ert[1].at("ert")) == spent / successes);
  CHECK(ert[2].at("ert") == "inf");
}

TEST_CASE("the default optimiser is auto") {
  const Setting study = yaml("{problems: sphere, budget: {evaluations: 1000}}");
  CHECK(BenchmarkSettings(Options(study, BenchmarkSettings::options(), ""), "/")
            .algorithms.at(0)
            .label == "auto");
}

TEST_CASE("a budget can follow the dimension") {
  const FinishedStudy study(
      "{dimension: [2, 5], budget: {evaluations_per_dimension: 150}, problems: sphere}");
  const Rows runs = study.table("runs");
  REQUIRE(runs.size() == 2);
  CHECK(runs[0].at("algorithm") == "auto");
  CHECK(runs[0].at("evaluations") == "300");
  const FinishedStudy plain(
      "{dimension: 5, budget: {evaluations: 750}, problems: sphere, algorithms: auto}");
  CHECK(plain.table("runs").at(0) == runs[1]);
}

TEST_CASE("the stored settings repeat a study of suites on any ranks") {
  const Sandbox data;
  write_cec_data(data.path(), 10);
  const FinishedStudy study(fmt::format(
      "{{runs: 2, dimension: 10, budget: {{evaluations_per_dimension: 300}}, target: 20, targets: "
      "[50, 500], "
      "problems: [{{name: bbob, functions: [1, 21], instances: [2, 7]}}, {{name: cec2017, "
      "functions: [4, 30], data: '{}'}}], "
      "algorithms: [jso, cmaes, {{name: lsrtde, islands: {{count: 2, interval: 3}}}}]}}",
      data.path().string()));
  const Sandbox again;
  again.write("study.yaml", load_results(study / "study.h5").manifest().settings);
  again.succeed({"run", "study.yaml", "--ranks-per-run", "3"}, 3);
  CHECK(again.all_tables("study.h5") == study.all_tables("study.h5"));
  CHECK(again.csv("study.h5", "ert") == study.csv("study.h5", "ert"));
}

TEST_CASE("the shipped suites run and their work outlives a move of the data but not a change") {
  const Sandbox sandbox;
  const Words shorter = {"--set",        "runs=1", "--set",
                         "dimension=10", "--set",  "budget.evaluations=200"};
  sandbox.succeed(Words{"run", MEMEPLEX_SOURCE "/experiments/suites/bbob.yaml"} + shorter);
  CHECK(sandbox.rows("bbob.h5", "runs").size() == 24 * 15 * 3);

  const auto run_cec = [&](const std::string& folder) {
    return sandbox.memeplex(Words{"run", MEMEPLEX_SOURCE "/experiments/public/cec2017.yaml",
                                  "--set", "problems.cec2017.data=" + (sandbox / folder).string()} +
                            shorter);
  };
  write_cec_data(sandbox / "here", 10);
  CHECK(run_cec("here").status == 0);
  CHECK(sandbox.rows("cec2017.h5", "runs").size() == 29 * 3);
  std::filesystem::rename(sandbox / "here", sandbox / "there");
  CHECK_SAYS(run_cec("there").err, "nothing new to run");
  sandbox.write("there/M_5_D10.txt", sandbox.read("there/M_6_D10.txt"));
  const Outcome changed = run_cec("there");
  CHECK(changed.status == 1);
  CHECK_SAYS(changed.err, "M_5_D10.txt");
}

TEST_CASE("Kudela's test covers every optimiser and tells GWO from PSO") {
  const std::string file = MEMEPLEX_SOURCE "/experiments/centre-bias.yaml";
  const Sandbox sandbox;
  CHECK_SAYS(sandbox.succeed({"run", file, "--set", "runs=3"}).out, "biased");
  std::map<std::string, double> log_ratios, alternating;
  for (const auto& row : sandbox.rows("centre-bias.h5", "shifts")) {
    CHECK(number_in(row.at("plain")) >= 1e-8);
    (row.at("problem").ends_with("alternating") ? alternating : log_ratios)[row.at("algorithm")] +=
        std::log(number_in(row.at("shifted")) / number_in(row.at("plain")));
  }
  for (const OptimizerKind& kind : optimizer_kinds()) CHECK(log_ratios.contains(kind.name));
  std::map<std::string, std::string> biased;
  for (const auto& row : sandbox.rows("centre-bias.h5", "bias")) {
    CHECK(row.at("functions") == "13");
    CHECK(number_in(row.at("ratio")) == Approx(std::exp(log_ratios.at(row.at("algorithm")) / 13)));
    CHECK(number_in(row.at("alternating_ratio")) ==
          Approx(std::exp(alternating.at(row.at("algorithm")) / 13)));
    biased[row.at("algorithm")] = row.at("biased");
  }
  CHECK(biased.at("gwo") == "yes");
  CHECK(biased.at("pso") == "no");
}

}  // namespace
}  // namespace memeplex
