// tests/store/format-1 holds each study as format 1 stored it: finished runs in the HDF5 file and
// in a journal, the states of begun runs and fits, and models of synthetic wells. Every later
// version must open them whole. Never make them again; add a folder for each new format.

#include <sstream>

#include "base/files.h"
#include "store/saved_work.h"
#include "support/testing.h"

namespace memeplex {
namespace {

struct Format1 : Sandbox {
  Format1() {
    fs::copy(MEMEPLEX_SOURCE "/tests/store/format-1", path(), fs::copy_options::recursive);
  }

  // Without the columns that a table has gained since.
  std::string old_columns(const std::string& file, const std::string& table) const {
    std::string text = csv(file, table);
    for (const std::string cell : {",logs,", ",all,"}) {
      for (std::size_t at = 0; table == "recipes" && (at = text.find(cell, at)) != text.npos;)
        text.erase(at, cell.size() - 1);
    }
    const int gained = table == "runs"                            ? 2
                       : table == "points"                        ? 1
                       : table == "timings" && file == "parts.h5" ? 3
                                                                  : 0;
    std::istringstream lines(text);
    std::string kept;
    for (std::string line; std::getline(lines, line);) {
      const bool ends_in_return = line.ends_with('\r');
      for (int column = 0; column < gained; ++column) line.erase(line.rfind(','));
      kept += line + (gained > 0 && ends_in_return ? "\r\n" : "\n");
    }
    return kept;
  }
};

TEST_CASE("results and checkpoints of format 1 open and go on") {
  const Format1 sandbox;
  CHECK(sandbox.old_columns("study.h5", "runs") == sandbox.read("saved-runs.csv"));

  const Outcome resumed = sandbox.succeed({"run", "study.yaml"});
  CHECK(occurrences(resumed.err, "warning") == 0);
  CHECK(sandbox.old_columns("study.h5", "runs") == sandbox.read("finished-runs.csv"));
}

TEST_CASE("models of format 1 open and predict") {
  const Format1 sandbox;
  CHECK(sandbox.csv("models.h5", "scores") == sandbox.read("scores.csv"));
  CHECK(sandbox.csv("classes.h5", "scores") + sandbox.csv("classes.h5", "reducts") +
            sandbox.csv("classes.h5", "confusion") ==
        sandbox.read("classes.txt"));
  std::string predicted;
  for (const auto& [study, models] :
       {std::pair<std::string, Words>(
            "models", {"auto", "isfla-bp", "mlp-ga", "melm-pso", "ridge", "density"}),
        {"classes", {"svm", "svm+exact", "majority"}}}) {
    for (const std::string& model : models) {
      sandbox.succeed(
          {"predict", study + ".h5", "well.csv", "-o", "out", "--fresh", "--model", model});
      predicted += sandbox.read("out/well.csv");
    }
  }
  CHECK(predicted == sandbox.read("predicted.txt"));
  CHECK_SAYS(sandbox.succeed({"run", "classes.yaml"}).err, "nothing new to run");
}

TEST_CASE("fits of format 1 keep their fingerprints and bits unless a fix has changed them") {
  const Format1 sandbox;
  const Words run = {"run",   "models.yaml",           "--set", "models.isfla-bp.decay=0",
                     "--set", "models.mlp-ga.decay=0", "--set", "models.melm-pso.ridge=0.0001"};
  CHECK_SAYS(sandbox.memeplex(run).err, "holds work on auto");
  sandbox.succeed(run + Words{"-o", "again.h5"});
  const std::vector<Series> before = load_results(sandbox / "models.h5").manifest().series;
  const std::vector<Series> after = load_results(sandbox / "again.h5").manifest().series;
  REQUIRE(before.size() == after.size());
  for (std::size_t i = 0; i < before.size(); ++i) {
    CAPTURE(before[i].name);
    CHECK((before[i].fingerprint == after[i].fingerprint) == (before[i].labels[0] != "auto"));
  }
  const auto kept_scores = [&](const std::string& file) {
    Rows rows = sandbox.rows(file, "scores");
    std::erase_if(rows, [](const auto& row) { return row.at("model") == "auto"; });
    return rows;
  };
  CHECK((kept_scores("models.h5") == kept_scores("again.h5")));
}

TEST_CASE("fits that were begun in format 1 go on") {
  const Format1 sandbox;
  for (const std::string begun : {"begun-auto", "begun-network", "begun-svm", "begun-reduct"}) {
    Words run = {"run", begun + ".yaml"};
    if (begun == "begun-network") run = run + Words{"--set", "models={name: bp, decay: 0}"};
    if (begun == "begun-auto") run = run + Words{"--set", "models={name: auto, mix: networks}"};
    if (begun == "begun-svm") run = run + Words{"--set", "models=svm"};
    if (begun == "begun-auto" || begun == "begun-network") {
      CHECK_SAYS(sandbox.memeplex(run).err, "reads other values");
      run = run + Words{"--set", "data.complete_rows=true"};
    }
    const Outcome resumed = sandbox.succeed(run);
    const Outcome unbroken = sandbox.succeed(run + Words{"-o", "unbroken.h5", "--fresh"});
    CHECK(occurrences(resumed.err, "warning") == occurrences(unbroken.err, "warning"));
    CHECK(resumed.out == unbroken.out);
  }
}

TEST_CASE("runs of the other optimisers and of a command that were begun in format 1 go on") {
  const Format1 sandbox;
  std::string runs;
  for (const std::string begun : {"begun-jso", "begun-lsrtde", "begun-cmaes", "begun-command"}) {
    Words run = {"run", begun + ".yaml"};
    if (begun == "begun-lsrtde") {
      CHECK_SAYS(sandbox.memeplex(run).err, "updating");
      run = run + Words{"--set", "algorithms.updating=deferred"};
    }
    CHECK(occurrences(sandbox.succeed(run).err, "warning") == 0);
    CHECK_FALSE(fs::exists(sandbox / (begun + ".h5.work")));
    runs += sandbox.old_columns(begun + ".h5", "runs");
  }
  CHECK(runs == sandbox.read("begun-runs.csv"));
}

// tables.txt has the XXH64 of each table as 0.1.0 printed it, but for the tests between models and
// the findings that quote them.
TEST_CASE("results of format 1 merge and give every table and grow") {
  const Format1 sandbox;
  sandbox.succeed({"merge", "parts.shard-0-of-2.h5", "parts.shard-1-of-2.h5", "-o", "parts.h5"});
  std::istringstream tables(sandbox.read("tables.txt"));
  int count = 0;
  for (std::string file, table, hash; tables >> file >> table >> hash; ++count) {
    CAPTURE(file, table);
    CHECK(to_hex(hash_bytes(sandbox.old_columns(file, table))) == hash);
  }
  CHECK(count == 46);

  const Words more = {"run", "parts.yaml", "--set",
                      "algorithms=[{name: jso, population: 6}, {name: pso, population: 6, islands: "
                      "{count: 2, interval: 3}}, ga]"};
  CHECK_SAYS(sandbox.succeed(more).err, "12 runs to do on 1 rank; 24 saved earlier");
  const Build released{"0.1.0", "d710f41"};
  const auto builds_of = [&](std::size_t series) {
    return load_results(sandbox / "parts.h5").manifest().series.at(series).builds;
  };
  CHECK(builds_of(0) == std::vector{released});
  CHECK(builds_of(2) == std::vector{this_build()});
  sandbox.succeed(more + Words{"--set", "runs=7"});
  CHECK(builds_of(0) == std::vector{released, this_build()});
}

}  // namespace
}  // namespace memeplex
