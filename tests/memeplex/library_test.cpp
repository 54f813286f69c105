// A program that links the library, adds kinds of its own and runs jobs in its threads.

#include <thread>

#include "memeplex/jobs.h"
#include "optimize/optimizer.h"
#include "problems/problem.h"
#include "simd/box_moves.h"
#include "studies/report.h"
#include "support/optimizing.h"

namespace memeplex {
namespace {

class RandomSearch final : public Optimizer {
 public:
  using Optimizer::Optimizer;

 private:
  Batch propose(double /*progress*/) override {
    scatter(members_.x.batch(), box_, random_);
    return members_.x.batch();
  }
  bool accept(std::span<const double> values) override {
    std::ranges::copy(values, members_.f.begin());
    return true;
  }
};

struct DiceRun {
  std::uint64_t pips = stored(&pips, "pips", "what the die showed");
};

class Dice final : public Study {
 public:
  explicit Dice(const Options& options) : options_(options) {}

  Manifest manifest() const override {
    Manifest manifest{.study = "dice", .settings = to_yaml(options_.all())};
    manifest.declare({.runs = &schema_of<DiceRun>()});
    manifest.series.push_back({.runs = options_.whole("throws"), .name = "the die"});
    manifest.series.back().identify(Setting::of("a fair die"));
    return manifest;
  }
  Workload workload(std::size_t /*series*/) const override { return {.seconds = 1e-6}; }
  const Setting& size_setting() const override { return options_["throws"]; }
  double measure_seconds(std::size_t /*series*/, const Stop& /*stop*/) override { return 1e-6; }
  std::optional<Record> run(Task& task) override {
    return Record::of(DiceRun{.pips = 1 + Key(task.run).value() % 6});
  }

 private:
  Options options_;
};

Table throws_table(const Results& results) {
  return {{"pips"}, [&results](const Table::Sink& sink) {
            results.each_finished([&](std::size_t, std::uint64_t, const Record& record) {
              sink({record[&DiceRun::pips]});
            });
          }};
}

JobOutcome run_in(const Sandbox& sandbox, const std::string& name, Stop& stop) {
  World alone;
  return run(alone, {sandbox / (name + ".yaml"), sandbox / (name + ".h5")}, stop);
}

// The registries belong to the process, so these cases are hidden from a run of all in one.
TEST_CASE("a program adds an optimiser and a problem and stops one of its two jobs", "[.own]") {
  static Stop first_stop;
  Stop second_stop;
  optimizer_kinds().add({"random",
                         "uniform draws",
                         {population_option(1)},
                         generational_shape,
                         [](const Options&, const Shape& shape, const Box& box,
                            Key key) -> std::unique_ptr<Optimizer> {
                           return std::make_unique<RandomSearch>(shape.population, box, key);
                         }});
  problem_kinds().add(
      {"stopper", "stops the first job", {}, [](const Options&, const ProblemContext& context) {
         return Problem{.space = {context.dimension, 0, 1},
                        .seconds_per_evaluation = 1e-3,
                        .make = [](const Stop&) {
                          return std::make_unique<FunctionObjective>(
                              [](const Point& x) { return first_stop.request(), x[0]; });
                        }};
       }});
  CHECK_SAYS(refusal([] { optimizer_kinds().add({"PSO"}); }), "already registered");

  const Sandbox sandbox;
  for (const char* name : {"first.yaml", "second.yaml"})
    sandbox.write(name, "{budget: {evaluations: 5000}, algorithms: random, problems: stopper}");
  bool first_stopped = false;
  std::thread first([&] { first_stopped = run_in(sandbox, "first", first_stop).stopped; });
  const bool second_stopped = run_in(sandbox, "second", second_stop).stopped;
  first.join();
  CHECK(first_stopped);
  CHECK_FALSE(second_stopped);
  CHECK(load(sandbox / "first.h5").finished_runs() == 0);
  CHECK(Report(load(sandbox / "second.h5"), "", 1).frame("runs").number("best") < 0.01);
}

TEST_CASE("a program adds a study and gets its tables and resuming", "[.own]") {
  study_kinds().add({.name = "dice",
                     .help = "throws of a die",
                     .options = {Option::whole("throws", "10", 1, 100, "how many")},
                     .make = [](const Options& options, const fs::path&) -> std::unique_ptr<Study> {
                       return std::make_unique<Dice>(options);
                     },
                     .layout = {.runs = &schema_of<DiceRun>()},
                     .tables = {{"throws", "each throw", throws_table}},
                     .overview = [](const Results&) { return Overview{{"throws"}}; }});
  const Sandbox sandbox;
  Stop stop;
  for (const std::size_t throws : {10, 30}) {
    sandbox.write("dice.yaml", fmt::format("{{study: dice, throws: {}}}", throws));
    run_in(sandbox, "dice", stop);
    const Results results = load(sandbox / "dice.h5");
    CHECK(Report(results, "", 1).frame("throws").size() == throws);
  }
}

}  // namespace
}  // namespace memeplex
