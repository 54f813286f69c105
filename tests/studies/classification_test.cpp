#include <fmt/ranges.h>
#include "fuzz/tiny_studies.h"
#include "store/saved_work.h"
#include "studies/classification/record.h"
#include "studies/classification/tables.h"
#include "support/field.h"

namespace memeplex {
namespace {

const std::string kExperiments = MEMEPLEX_SOURCE "/experiments/";

struct LayerStudy : FieldFolder {
  LayerStudy()
      : FieldFolder(
            "{study: classification, data: {files: wells, target: OIL, inputs: [AMP_RMS, "
            "FREQ_INST, "
            "PHASE_INST, DEN, SPEC_SLOPE]},"
            " validation: {name: blind, folds: 2}, reducts: [exact, bpso, ga], runs: 4, models: "
            "[{name: svm, rows: 300, context: 2, contrast: 20}]}") {}

  std::string tables(const std::string& file) const {
    std::string text;
    for (const TableKind& table : classification_tables())
      text += table.name == "timings" ? "" : csv(file, table.name);
    return text;
  }
};

TEST_CASE("the five-row table has its two published reducts") {
  const Sandbox sandbox;
  sandbox.succeed({"run", kExperiments + "reducts-five-rows.yaml", "-o", "r.h5"});
  CHECK_SAYS(sandbox.csv("r.h5", "reducts"),
             "\nexact,1,2,1,a c,2,proven least\nexact,1,2,1,c d,2,proven least\nbpso,1,");
  CHECK_SAYS(sandbox.csv("r.h5", "comparison"), "\nbpso,50,2,50,1,");
  for (const auto& row : sandbox.rows("r.h5", "attributes"))
    CHECK((row.at("core") == "yes") == (row.at("attribute") == "c"));
  CHECK_SAYS(sandbox.memeplex({"predict", "r.h5", kExperiments + "five-rows.csv", "-o", "out"}).err,
             "only found reducts");
  sandbox.succeed(
      {"run", kExperiments + "reducts-five-rows.yaml", "-o", "r.h5", "--set", "models=svm"});
  CHECK(sandbox.rows("r.h5", "predictions").size() == 4 * 5);
}

TEST_CASE("a classification is the same on any ranks and in shards") {
  const LayerStudy study;
  study.succeed({"run", "study.yaml"});
  const std::string expected = study.tables("study.h5");
  for (const auto& row : study.rows("study.h5", "summary"))
    CHECK((row.at("model") == "majority" ? number_in(row.at("balanced_accuracy")) == 0.5
                                         : number_in(row.at("accuracy")) > 0.95));
  for (const char* team : {"1", "3"}) {
    study.succeed(
        {"run", "study.yaml", "--fresh", "--ranks-per-run", team, "--checkpoint-every", "0"}, 3);
    CHECK((study.tables("study.h5") == expected));
  }
  for (const std::string shard : {"0", "1"})
    study.succeed({"run", "study.yaml", "--shard", shard + "/2", "-o", shard});
  study.succeed({"merge", "0", "1", "-o", "merged.h5"});
  CHECK((study.tables("merged.h5") == expected));
  CHECK_SAYS(study.succeed({"run", "study.yaml", "--dry-run", "-o", "dry.h5"}).out, "Estimate: ");
}

TEST_CASE("a final fit that is given its reduct stores what it would have found itself") {
  const LayerStudy folder;
  const std::unique_ptr<Study> study = make_study(yaml(folder.read("study.yaml")), folder.path());
  const auto run = [&](std::size_t series, Record followed) {
    EagerTask task(series, SIZE_MAX);
    task.followed = std::move(followed);
    return study->run(task).value();
  };
  std::size_t followers = 0;
  for (std::size_t series = 0; series < study->manifest().series.size(); ++series) {
    const std::optional<std::size_t> search = study->workload(series).follows;
    if (!search) continue;
    ++followers;
    const Record alone = run(series, {});
    const Record given = run(series, run(*search, {}));
    for (std::size_t field = 0; field < alone.fields(); ++field) {
      if (field == FieldPlace(&FitRun::seconds).index ||
          field == FieldPlace(&ClassificationRun::found_seconds).index)
        continue;
      CHECK(fmt::to_string(fmt::join(alone.numbers(field), " ")) ==
            fmt::to_string(fmt::join(given.numbers(field), " ")));
    }
  }
  CHECK(followers == 3);
}

TEST_CASE("held-out wells change no cut or reduct or machine") {
  LayerStudy study;
  study.succeed({"run", "study.yaml", "-o", "before.h5"});
  for (const char* name : {"AMP_RMS", "DEN", "OIL"})
    std::ranges::reverse(find_named(study.field[0].curves, name)->values);
  for (double& value : find_named(study.field[2].curves, "FREQ_INST")->values) value *= 9;
  for (const Sheet& well : study.field) study.save("wells", well);
  study.succeed({"run", "study.yaml", "-o", "after.h5"});
  check_same_fits(study / "before.h5", study / "after.h5", 3, 7,
                  {&FitRun::training, &FitRun::inputs, &ClassificationRun::reducts,
                   &ClassificationRun::progress, &ClassificationRun::svm_trials});
}

TEST_CASE("the stored machine predicts its training wells as the study scored them") {
  const LayerStudy study;
  study.succeed({"run", "study.yaml"});
  double right = 0;
  for (std::size_t w = 0; w < 6; ++w) {
    study.succeed({"predict", "study.h5", "wells/" + study.field[w].file, "-o", "out", "--model",
                   "svm+exact"});
    const Sheet well = read_sheet(study / "out" / study.field[w].file);
    for (std::size_t row = 0; row < well.rows(); ++row) {
      right += find_named(well.curves, "OIL")->values[row] ==
                       find_named(well.curves, "OIL_PRED")->values[row]
                   ? 1
                   : 0;
      CHECK(find_named(well.curves, "OIL_FLAG")->values[row] == 0);
    }
  }
  CHECK_SAYS(study.csv("study.h5", "scores"),
             fmt::format("svm+exact,final,1,train,,{},", right / 1920));
}

TEST_CASE("classes that are words come out as text in a table and with a key in LAS") {
  const Sandbox sandbox;
  sandbox.write("t.csv", "GR;rock;class\n" + rows_of(60, [](double i) {
                           const bool lime = std::fmod(i, 3) == 0;
                           return fmt::format("{};{};{}", std::fmod(i, 2) * 50 + i / 8,
                                              lime ? "lime" : "sand",
                                              lime                   ? "=tight"
                                              : std::fmod(i, 2) == 0 ? "\"oil; light\""
                                                                     : "dry");
                         }));
  sandbox.write("s.yaml",
                "{study: classification, data: {files: t.csv, target: class}, models: svm}");
  sandbox.succeed({"run", "s.yaml"});
  sandbox.write("new.csv", "ROCK;gr\nSand;3\nlime;55\nsand;54\nsalt;54\n?;?\n");
  sandbox.write("new.las", las_text_of({"DEPT.m", "GR.", "ROCK."}, "1 3 sand\n2 55 lime\n"));
  sandbox.succeed({"predict", "s.h5", "new.csv", "new.las", "-o", "out"});
  CHECK_SAYS(sandbox.read("out/new.csv"),
             "ROCK;gr;class_PRED;class_FLAG\nSand;3;\"oil; "
             "light\";0\nlime;55;'=tight;0\nsand;54;dry;0\nsalt;54;");
  CHECK_SAYS(sandbox.read("out/new.csv"), ";1\n?;?;;\n");
  const Sheet well = read_sheet(sandbox / "out/new.las");
  CHECK(Words{*well.curves.at(3).words.at(0), *well.curves.at(3).words.at(1)} ==
        Words{"oil; light", "=tight"});
  CHECK_SAYS(sandbox.read("out/new.las"),
             "class_PRED 1 = =tight\r\nclass_PRED 2 = dry\r\nclass_PRED 3 = oil; light\r\n");
  sandbox.write("known.las", las_text_of({"DEPT.m", "GR.", "ROCK.", "CLASS."}, "1 54 sand DRY\n"));
  sandbox.succeed({"predict", "s.h5", "known.las", "-o", "out"});
  CHECK_SAYS(sandbox.read("out/known.las"), "CLASS 2 = dry\r\n");
  sandbox.succeed({"join", "out/new.las", "-o", "joined"});
  CHECK_SAYS(read_file(fs::directory_iterator(sandbox / "joined")->path()),
             "1 = =tight; 2 = dry; 3 = oil; light");
  CHECK_SAYS(well.curves.at(3).description, "1 = =tight; 2 = dry; 3 = oil; light");
}

TEST_CASE("predict writes a table in the encoding that it was read in") {
  const Sandbox sandbox;
  // In GBK, oil and water.
  const std::array classes = {"\xD3\xCD", "\xCB\xAE"};
  sandbox.write("t.csv", "x,class\n" + rows_of(40, [&](double i) {
                           return fmt::format("{},{}", i / 7, classes[i < 20 ? 0 : 1]);
                         }));
  sandbox.write(
      "t.yaml",
      "{study: classification, reducts: [], data: {files: t.csv, target: class, encoding: gbk}}");
  sandbox.succeed({"run", "t.yaml"});
  CHECK_SAYS(sandbox.csv("t.h5", "confusion"), ",油,油,");
  sandbox.succeed({"predict", "t.h5", "t.csv", "-o", "out"});
  CHECK_SAYS(sandbox.read("out/t.csv"), fmt::format("\n0,{0},{0},0,", classes[0]));
}

TEST_CASE("a few wrong labels do not empty the reduct") {
  const Sandbox sandbox;
  sandbox.write("t.csv", "x,z,class\n" + rows_of(300, [](double i) {
                           const double x = std::fmod(37 * i, 301) + 0.5;
                           return fmt::format(
                               "{},{},{}", x, std::fmod(53 * i, 97) / 7,
                               (x > 150) != (std::fmod(x, 25) == 12.5) ? "oil" : "dry");
                         }));
  sandbox.write("s.yaml",
                "{study: classification, data: {files: t.csv, target: class}, models: []}");
  sandbox.succeed({"run", "s.yaml"});
  CHECK(sandbox.rows("s.h5", "reducts").at(0).at("attributes").starts_with("x"));
  CHECK_SAYS(sandbox.succeed({"run", "s.yaml", "--fresh", "--set", "cuts=entropy"}).err,
             "the reduct is empty");
}

TEST_CASE("a classification says what it could not do") {
  const Sandbox sandbox;
  sandbox.write("t.csv", "x,y,class\n" + rows_of(60, [](double i) {
                           return fmt::format("{},0.5,{}", std::fmod(i, 2) + 0.5,
                                              std::fmod(i, 3) == 0 ? "a" : "b");
                         }));
  sandbox.write("s.yaml",
                "{study: classification, data: {files: t.csv, target: class}, models: svm}");
  const std::string said = sandbox.succeed({"run", "s.yaml"}).err;
  CHECK_SAYS(said, "the reduct is empty");
  CHECK_SAYS(said, "svm does no better than the commonest class");
  sandbox.succeed({"predict", "s.h5", "t.csv", "-o", "out", "--model", "svm+exact"});
  CHECK(occurrences(sandbox.read("out/t.csv"), ",b,0\n") == 60);
  const auto why = [&](const std::string& setting) {
    return sandbox.memeplex({"run", "s.yaml", "--set", setting}).err;
  };
  CHECK_SAYS(why("reducts=pso"), "did you mean \"bpso\"?");
  CHECK_SAYS(why("cuts=entopy"), "entropy");
  CHECK_SAYS(why("models={name: svm, context: 3}"), "needs the depth of each row");
  CHECK_SAYS(why("models={name: svm, cost: 0}"), "must be from 1e-9");
}

TEST_CASE("the least reducts of the UCI tables have their known sizes") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  const Sandbox sandbox;
  const auto search = [&](const std::string& table, const std::string& method) {
    sandbox.succeed({"run", kExperiments + "public/uci-reducts.yaml", "-o", "r.h5", "--fresh",
                     "--set", "reducts=" + method, "--set",
                     "data.files=" + (*data / "uci" / (table + ".csv")).string()});
    return sandbox.rows("r.h5", "reducts").at(0);
  };
  for (const auto& [table, size] : std::map<std::string, std::string>{{"zoo", "5"},
                                                                      {"vote", "9"},
                                                                      {"mushroom", "4"},
                                                                      {"lymphography", "6"},
                                                                      {"m-of-n", "6"},
                                                                      {"exactly2", "10"},
                                                                      {"kr-vs-kp", "29"},
                                                                      {"spect", "16"}}) {
    CAPTURE(table);
    const auto found = search(table, "exact");
    CHECK(found.at("size") == size);
    CHECK(found.at("status") == "proven least");
    CHECK(number_in(found.at("dependency")) == (table == "spect" ? 218.0 / 267 : 1));
  }
  CHECK(search("splice", "{name: exact, work: 50}").at("status") == "not proven least");
}

}  // namespace
}  // namespace memeplex
