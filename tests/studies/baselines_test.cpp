// What is said of a model beside the baselines, and what is stored and predicted of it.

#include "store/saved_work.h"
#include "studies/regression/record.h"
#include "support/wells.h"

namespace memeplex {
namespace {

// A synthetic well. Y is never negative, but a straight line through it is.
struct BentWell : Sandbox {
  BentWell() {
    write("w.csv", "DEPTH,A,Y,C\n" + rows_of(61, [](double row) {
                     const double a = 1.5 * std::fmod(row * 7, 61);
                     return fmt::format("{},{},{},{}", 1000 + row, a, a * a, a > 45 ? 1 : 0);
                   }));
  }

  std::string run(const std::string& models, const char* study = "regression",
                  const char* target = "Y") const {
    write("s.yaml",
          fmt::format("{{study: {}, data: {{files: w.csv, target: {}, inputs: A}}, models: {}}}",
                      study, target, models));
    return succeed({"run", "s.yaml", "--fresh"}).err;
  }

  Words models() const {
    Words labels;
    for (const auto& row : rows("s.h5", "summary")) labels.push_back(row.at("model"));
    return labels;
  }
};

TEST_CASE("baselines are known by their kind and not by their label") {
  const BentWell well;
  CHECK_SAYS(well.run("[{name: ridge, label: stiff, penalty: 1e6}, {name: elm, label: ridge}]"),
             "worse than the baseline ridge-baseline");
  CHECK(well.models() == Words{"stiff", "ridge", "mean", "ridge-baseline"});

  CHECK_SAYS(well.run("[{name: mean, label: flat}, {name: ridge, label: line}]"),
             "flat does worse than the baseline line");
  CHECK(well.models() == Words{"flat", "line"});

  well.run("{name: elm, label: mean}");
  CHECK_SAYS(well.csv("s.h5", "findings"), "mean predicts Y best");

  CHECK_SAYS(well.run("[{name: svm, label: majority, cost: 1e-9, gamma: 1}, "
                      "{name: majority, label: usual}]",
                      "classification", "C"),
             "majority does no better than the commonest class");
}

TEST_CASE("a negligible lead makes no model the best") {
  const BentWell well;
  well.run("{name: ridge, label: twin, penalty: 1.001}");
  CHECK_SAYS(well.csv("s.h5", "findings"), "predict Y about equally well");
}

TEST_CASE("stored predictions keep within their limits") {
  const BentWell well;
  well.run("ridge");
  double least = HUGE_VAL;
  load_results(well / "s.h5").each_finished([&](std::size_t, std::uint64_t, const Record& fit) {
    for (const HeldOutRow& row : fit[&FitRun::predictions]) least = std::min(least, row.predicted);
  });
  CHECK(least == 0);
}

TEST_CASE("a file in which no row can be predicted is an error and holds up no other") {
  const BentWell well;
  well.run("ridge");
  well.write("void.csv", "DEPTH,A\n1,-999.25\n2,-999.25\n");
  const Outcome outcome = well.memeplex({"predict", "s.h5", "void.csv", "w.csv", "-o", "out"});
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "ridge can predict none of its 2 rows");
  CHECK_FALSE(fs::exists(well / "out/void.csv"));
  CHECK(fs::exists(well / "out/w.csv"));
}

}  // namespace
}  // namespace memeplex
