#include "stats/prediction_errors.h"
#include "support/field.h"

namespace memeplex {
namespace {

struct ThreeTargets : FieldFolder {
  ThreeTargets()
      : FieldFolder(
            "{study: regression, data: {files: wells, target: [POR, HAC, RLLD]}, models: ridge,"
            " validation: {name: blind, folds: 3}}") {}
};

TEST_CASE("several targets: each has the fits and tables that it has alone") {
  const ThreeTargets study;
  const Words run = {"run", "study.yaml", "--set", "data.inputs=[GR, RHOB, NPHI]"};
  for (const char* shard : {"0", "1"})
    study.succeed(run + Words{"--shard", std::string(shard) + "/2", "-o", shard});
  study.succeed({"merge", "0", "1", "-o", "all.h5"});
  for (const std::string target : {"POR", "RLLD"}) {
    study.succeed(run + Words{"--set", "data.target=" + target, "-o", target + ".h5"});
    for (const char* table : {"summary", "scores", "predictions", "tests", "logs", "rows"}) {
      CAPTURE(target, table);
      Rows rows = study.rows("all.h5", table);
      std::erase_if(rows, [&](const auto& row) { return row.at("target") != target; });
      for (auto& row : rows) row.erase("target");
      CHECK(!rows.empty());
      CHECK((rows == study.rows(target + ".h5", table)));
    }
  }
  CHECK_SAYS(study.succeed(run + Words{"-o", "POR.h5"}).err, "12 saved earlier");
  CHECK(study.csv("POR.h5", "scores") == study.csv("all.h5", "scores"));
}

TEST_CASE("several targets: none is an input of another, and one predict gives all") {
  const ThreeTargets study;
  study.succeed({"run", "study.yaml"});
  for (const auto& row : study.rows("study.h5", "inputs"))
    CHECK(std::ranges::count(Words{"POR", "DT", "RT", "RS"}, row.at("input")) == 0);
  const auto why = [&](const std::string& setting) {
    return study.memeplex({"run", "study.yaml", "--set", setting, "-o", "bad.h5"}).err;
  };
  CHECK_SAYS(why("data.inputs=[GR, DT]"), "is the target, so it cannot be an input");
  CHECK_SAYS(why("data.target=[POR, por]"), "is listed twice");
  CHECK_SAYS(why("data.scale={PORR: log}"), "is no target; did you mean \"POR\"?");

  Sheet all = study.predict([](Sheet&) {});
  CHECK(find_named(all.curves, "HAC_FILLED") != nullptr);
  Errors errors;
  for (std::size_t row = 0; row < all.rows(); ++row)
    errors.add(std::log(curve_of(all, "RLLD")[row]), std::log(curve_of(all, "RLLD_PRED")[row]));
  CHECK(errors.r2() > 0.3);
  Sheet formula = study.predict([](Sheet&) {}, {"--model", "density"});
  CHECK(find_named(formula.curves, "POR_PRED") != nullptr);
  CHECK(find_named(formula.curves, "HAC_PRED") == nullptr);

  const std::string paper = study.succeed({"report", "study.h5", "--format", "markdown"}).out;
  const std::string findings = study.csv("study.h5", "findings");
  for (const std::string target : {"POR", "HAC", "RLLD"}) {
    CHECK_SAYS(paper, target + ". Test and training errors");
    CHECK_SAYS(findings, target + ",\"In blind validation");
  }
  CHECK_SAYS(findings, "decades");
  CHECK_SAYS(study
                 .succeed({"report", "study.h5", "--table", "wells", "--layout", "paper",
                           "--format", "csv"})
                 .out,
             "Target,Validation,Well,ridge,mean,density");
}

}  // namespace
}  // namespace memeplex
