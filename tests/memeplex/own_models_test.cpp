// A program that links the library and adds models of its own.

#include "memeplex/jobs.h"
#include "models/classifier.h"
#include "models/regressor.h"
#include "optimize/optimizer.h"
#include "studies/fits/predictor.h"
#include "studies/report.h"
#include "support/wells.h"

namespace memeplex {
namespace {

// Its arrays are the columns of the training rows, and then their targets.
ModelArrays remembered(Samples samples) {
  samples.x.push_back(samples.y);
  return samples.x;
}

bool remembers(const ModelArrays& arrays, std::size_t columns) {
  return arrays.size() == columns + 1 && std::ranges::all_of(arrays, [&](const Values& one) {
           return one.size() == arrays[0].size();
         });
}

Values nearest_targets(const ModelArrays& known, const Columns& x, std::size_t rows) {
  Values targets(rows, NAN);
  for (std::size_t row = 0; row < rows; ++row) {
    double least = HUGE_VAL;
    for (std::size_t k = 0; k < known.back().size(); ++k) {
      double distance = 0;
      for (std::size_t i = 0; i < x.size(); ++i) distance += std::abs(x[i][row] - known[i][k]);
      if (distance < least) least = distance, targets[row] = known.back()[k];
    }
  }
  return targets;
}

// It reads its first input twice: as it is, and as a contrast.
class NearestValue final : public Regressor {
  TrainingCost cost(const Dataset& /*dataset*/) const override { return {.seconds = 1e-3}; }
  std::optional<RegressorState> train(const TrainingSet& set, Pausable& /*job*/,
                                      std::string_view /*checkpoint*/) const override {
    const std::size_t input = set.inputs[0];
    RegressorState fit{{input, input}, {{}, set.dataset.well_logs.contrast(2)}};
    Samples samples = samples_of(set.dataset, set.rows, {input});
    samples.x.push_back(pick_rows(set.dataset.column(input, fit.windows[1]), set.rows));
    fit.scaling.learn(samples);
    fit.arrays = remembered(samples);
    return fit;
  }
  Values predict(const RegressorState& fit, Columns x, std::size_t rows) const override {
    return nearest_targets(fit.arrays, x, rows);
  }
  bool can_restore(const RegressorState& fit) const override {
    return remembers(fit.arrays, fit.inputs.size());
  }
};

class NearestClass final : public Classifier {
  TrainingCost cost(const Dataset& /*dataset*/) const override { return {.seconds = 1e-3}; }
  std::optional<ClassifierState> train(const TrainingSet& set, Pausable& /*job*/,
                                       std::string_view /*checkpoint*/) const override {
    ClassifierState fit{set.inputs, learn_features(set.dataset, set.inputs, {}, false, set.rows)};
    fit.arrays = remembered(encoded_rows(fit.features, set.dataset, set.rows));
    return fit;
  }
  Values predict(const ClassifierState& fit, const Columns& x, std::size_t rows) const override {
    return nearest_targets(fit.arrays, x, rows);
  }
  Columns probabilities(const ClassifierState& fit, const Columns& x,
                        std::size_t rows) const override {
    Columns of_class(2);
    for (const double nearest : predict(fit, x, rows)) {
      of_class[0].push_back(nearest == 0 ? 0.75 : 0.25);
      of_class[1].push_back(nearest == 1 ? 0.75 : 0.25);
    }
    return of_class;
  }
  bool can_restore(const ClassifierState& fit) const override {
    return remembers(fit.arrays, fit.features.size());
  }
};

// One synthetic well, in which Y is the square of A, and C says whether A is above 45.
struct OwnStudy : Sandbox {
  OwnStudy(const std::string& study, const std::string& target, const std::string& models) {
    write("w.csv", "DEPTH,A,Y,C\n" + rows_of(61, [](double row) {
                     const double a = 1.5 * std::fmod(row * 7, 61);
                     return fmt::format("{},{},{},{}", 1000 + row, a, a * a, a > 45 ? 1 : 0);
                   }));
    write("s.yaml",
          fmt::format("{{study: {}, data: {{files: w.csv, target: {}, inputs: A}}, models: {}}}",
                      study, target, models));
    World alone;
    Stop stop;
    run(alone, {*this / "s.yaml", *this / "s.h5"}, stop);
  }

  Results results() const { return load(*this / "s.h5"); }

  void check_predicts_its_training_rows(const std::string& target) const {
    const Rows rows = parse_csv(Predictor(results(), "", {}).apply(*this / "w.csv").file);
    REQUIRE(rows.size() == 61);
    for (const auto& row : rows)
      CHECK(number_in(row.at(target + "_PRED")) == number_in(row.at(target)));
  }
};

TEST_CASE("a program adds a regressor and predicts with it", "[.own]") {
  regressor_kinds().add({.name = "nearest",
                         .help = "the target of the nearest training row",
                         .make = [] { return std::make_unique<NearestValue>(); },
                         .revision = 3});
  const OwnStudy study("regression", "Y", "nearest");
  study.check_predicts_its_training_rows("Y");
  CHECK(study.results().manifest().series[0].revision == 3);
  CHECK_SAYS(study.results().manifest().series[0].settings, "revision: 3");

  // A program without the kind still reports on it.
  CHECK(number_in(study.rows("s.h5", "summary").at(0).at("r2")) > 0.8);
  CHECK_SAYS(study.memeplex({"predict", "s.h5", "w.csv", "-o", "out"}).err, "this memeplex lacks");
}

TEST_CASE("a program adds a classifier and predicts with it", "[.own]") {
  classifier_kinds().add({"nearest", "the class of the nearest training row", {}, [] {
                            return std::make_unique<NearestClass>();
                          }});
  const OwnStudy study("classification", "C", "nearest");
  study.check_predicts_its_training_rows("C");
  const auto summary = study.rows("s.h5", "summary").at(0);
  const double accuracy = number_in(summary.at("accuracy"));
  CHECK(accuracy > 0.9);
  CHECK(std::abs(number_in(summary.at("calibration_error")) - (accuracy - 0.75)) < 1e-12);

  const Results results = study.results();
  const std::vector<Figure> figures = Report(results, "", 12).figures();
  const auto figure = std::ranges::find(figures, "reliability-blind", &Figure::name);
  REQUIRE(figure != figures.end());
  const DataPoint bin = figure->panels.at(0).layers.at(0).data.at(0);
  CHECK(bin.x == 75);
  CHECK(bin.y == 100 * accuracy);
}

TEST_CASE("an optimiser that a program adds trains networks too", "[.own]") {
  REQUIRE(find_named(regressor_kinds(), "late-bp") == nullptr);
  OptimizerKind late = *find_named(optimizer_kinds(), "pso");
  late.name = "late";
  late.revision = 2;
  optimizer_kinds().add(late);
  const OwnStudy study("regression", "Y",
                       "{name: late-bp, decay: 0, epochs: 20, budget: {iterations: 2}}");
  CHECK(study.results().manifest().series[0].revision == 2);
  CHECK(number_in(study.rows("s.h5", "summary").at(0).at("r2")) > 0.9);
}

}  // namespace
}  // namespace memeplex
