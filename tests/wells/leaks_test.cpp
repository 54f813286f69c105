// Ways in which held-out rows or the target itself could reach a model.

#include "base/text.h"
#include "support/wells.h"

namespace memeplex {
namespace {

double noise(double row, std::uint64_t stream) {
  return static_cast<double>(Key(stream).with(static_cast<std::uint64_t>(row)).value() % 1000) /
         1000;
}

// A row of depth, gamma ray, density and porosity, in units of `scale`.
std::string row_of(double i, std::uint64_t well, double length = 1, double scale = 1) {
  return fmt::format("{:.2f} {:.1f} {:.4g} {:.3g}", (100 + i) / length, 100 * noise(i, well),
                     (2 + noise(i, well + 100)) * scale * scale * scale,
                     0.3 * noise(i, well + 200) * scale * scale);
}

struct Field : Sandbox {
  Field() {
    add("HW-3", 40, [](double i) { return row_of(i, 3); });
    add("HW-4", 40, [](double i) { return row_of(i, 4); });
  }
  void add(const std::string& well, int rows, const std::function<std::string(double)>& row,
           const Words& curves = {"DEPT.M", "GR.GAPI", "RHOB.G/C3", "POR.V/V"}) const {
    write(well + ".las", las_text_of(curves, rows_of(rows, row), well));
  }
  Dataset with(const std::string& more = "") const {
    return dataset_in(*this, "{files: '*.las', target: POR, " + more + "}");
  }
};

TEST_CASE("a well given twice is known by its rows and used once") {
  const Field field;
  const Dataset once = field.with();
  CHECK(!once.revised);
  SECTION("whole") {
    field.add("HW3", 40, [](double i) { return row_of(i, 3); });
  }
  SECTION("in part") {
    field.add("X", 6, [](double i) { return row_of(i + 9, 3); });
  }
  SECTION("every other row") {
    field.add("X", 20, [](double i) { return row_of(2 * i, 3); });
  }
  SECTION("reversed and in other units") {
    field.add("X", 40, [](double i) { return row_of(39 - i, 3, 0.3048, 10); },
              {"DEPT.FT", "GR.GAPI", "DEN.KG/M3", "POR.%"});
  }
  SECTION("from another datum") {
    field.add("X", 40, [](double i) { return fmt::to_string(i) + row_of(i, 3).substr(6); });
  }
  SECTION("within one file") {
    field.add("HW-3", 80, [](double i) { return row_of(std::fmod(i, 40), 3); });
  }
  const Dataset twice = field.with();
  CHECK(twice.wells == once.wells);
  CHECK(twice.columns == once.columns);
  CHECK_SAYS(twice.notes.back(), "(given twice)");
  CHECK(twice.revised);
}

TEST_CASE("a shuffled copy of a table with no depths is used once") {
  const Sandbox sandbox;
  sandbox.write("all.csv", "u v w y\n" + rows_of(50, [](double i) { return row_of(i, 1); }));
  sandbox.write("train.csv", "u v w y\n" + rows_of(40, [](double i) {
                               return row_of(std::fmod(7 * i, 50), 1);
                             }));
  const Dataset dataset = dataset_in(sandbox, "{files: '*.csv', target: y}");
  CHECK(dataset.wells == Words{"all"});
  CHECK(dataset.rows() == 50);
}

TEST_CASE("a sidetrack is held out with the well whose rows it shares") {
  const Field field;
  field.add("ST", 30, [](double i) { return row_of(i, i < 15 ? 3 : 5); });
  const Dataset dataset = field.with();
  CHECK(dataset.wells == Words{"HW-3", "HW-4"});
  CHECK(dataset.rows() == 95);
}

TEST_CASE("wells are told apart and joined by their UWI") {
  const Sandbox sandbox;
  const auto wells = [&](const std::string& name, const std::string& uwi, double top) {
    const Words curves = {"DEPT.M", "GR.", "RHOB.", "POR."};
    sandbox.write("a.las", las_text_of(curves, rows_of(20, [](double i) { return row_of(i, 1); }),
                                       "OIL CO :\nUWI. 99-001-00001"));
    sandbox.write("b.las",
                  las_text_of(curves, rows_of(20, [&](double i) { return row_of(top + i, 2); }),
                              name + " :\nUWI. " + uwi));
    return dataset_in(sandbox, "{files: '*.las', target: POR}").wells;
  };
  for (const double top : {0, 500})
    CHECK(wells("OIL CO", "99-001-00002", top) == Words{"99-001-00001", "99-001-00002"});
  CHECK(wells("OIL CO", "99001000010000", 500) == Words{"OIL CO"});
  CHECK(wells("OIL CO", "UNKNOWN", 500) == Words{"OIL CO"});
  CHECK(wells("Run 2", "99-001-00001", 500) == Words{"OIL CO"});
}

TEST_CASE("a column of wells is found under any usual heading") {
  const Sandbox sandbox;
  const auto wells = [&](const std::string& heading, const std::string& stem,
                         const std::string& end = "") {
    sandbox.write("t.csv", heading + ",Depth,GR,POR\n" + rows_of(30, [&](double i) {
                             return fmt::format("{}{}{},{},{},{}", stem, std::floor(i / 6), end,
                                                std::fmod(i, 6), 100 * noise(i, 1),
                                                noise(i, 2) / 3);
                           }));
    return dataset_in(sandbox, "{files: t.csv, target: POR}").wells.size();
  };
  for (const char* heading : {"Well No.", "Well #", "Well Number", "Hole", "HoleID", "BHID",
                              "Borehole name", "API No", "井号"}) {
    CAPTURE(heading);
    CHECK(wells(heading, "") == 5);
  }
  CHECK(wells("API", "420010000") == 5);
  CHECK(wells("Site", "K") == 5);
  CHECK(wells("API", "3") == 1);
  CHECK(wells("Hole", "", ".5") == 1);
}

TEST_CASE("a misspelt curve or well in the data settings is refused") {
  const Field field;
  const auto why = [&](const std::string& more) { return refusal([&] { field.with(more); }); };
  for (const char* typo :
       {"ignore: [RHOBB]", "units: {RHOBB: g/cc}", "aliases: {RHOBB: GR}", "aliases: {DT: RHOBB}"})
    CHECK_SAYS(why(typo), "no file has a curve \"RHOBB\"; did you mean \"RHOB\"?");
  CHECK_SAYS(why("units: {RHOB: {HW-33: g/cc}}"), "there is no such well");
  CHECK_SAYS(why("units: {POR: precent}"), "is no known unit");
  CHECK_SAYS(why("inputs: [GR], ignore: [GR]"), "is also under ignore");
  CHECK(why("ignore: [DTS], units: {RHOB: {hw3: g/cc}, depth: m}") == "(accepted)");
}

TEST_CASE("interpreted and core columns are no default inputs") {
  const Sandbox sandbox;
  sandbox.write(
      "t.csv",
      "Sample,u,v (m/s),PHIE,CORE_PERM,Sw,VSH,CORE_POR_PRED,CORE_POR\n" + rows_of(12, [](double i) {
        return fmt::format("{0},{1},{1},{1},{1},{1},{1},{1},{1}", i, noise(i, 1) / 3);
      }));
  const auto inputs = [&](const std::string& more) {
    return names_of(
        dataset_in(sandbox, "{files: t.csv, target: CORE_POR, " + more + "}").variables);
  };
  CHECK(inputs("") == Words{"u", "v"});
  CHECK(inputs("ignore: ['v (m/s)']") == Words{"u"});
  CHECK(inputs("inputs: PHIE") == Words{"PHIE"});
}

TEST_CASE("moved files resume and predictions follow a table's headings") {
  const Field field;
  const std::string plugs = "Well,Depth,K\n" + rows_of(30, [](double i) {
                              return fmt::format("HW-{},{},{}", i < 15 ? 3 : 4, 100 + i, i);
                            });
  field.write("core.csv", plugs);
  field.write("moved/core.csv", plugs);
  field.write("s.yaml",
              "study: regression\ndata: {files: '*.las', target: K, units: {K: mD}, core: {file: "
              "core.csv}}\nmodels: [ridge]\n");
  field.succeed({"run", "s.yaml", "-o", "s.h5"});
  field.succeed({"run", "s.yaml", "-o", "s.h5", "--set", "data.core.file=moved/core.csv"});
  field.write("plain.csv", "GR,RHOB\n50,2.4\n");
  field.write("units.csv", "GR (API),RHOB\n50,2.4\n");
  field.succeed({"predict", "s.h5", "plain.csv", "units.csv", "-o", "out"});
  const auto mistyped = field.memeplex(
      {"predict", "s.h5", "plain.csv", "-o", "out", "--set", "data.units.RHOBB=kg/m3"});
  CHECK_SAYS(mistyped.err, "did you mean \"RHOB\"?");
  CHECK_SAYS(field.read("out/plain.csv"), "RHOB,K_PRED,K_FLAG");
  CHECK_SAYS(field.read("out/units.csv"), "RHOB,K_PRED (mD),K_FLAG");
}

TEST_CASE("a well that was exported again is known by the shapes of its logs") {
  const Field field;
  const auto row = [](double i, double datum, double gain, int decimals) {
    return fmt::format("{0} {1:.{4}f} {2:.{4}f} {3:.{4}f}", datum + i,
                       gain * 100 * noise(i, 5) + gain, 2 + noise(i, 6), 0.1 * noise(i, 7),
                       decimals);
  };
  field.add("A", 150, [&](double i) { return row(i, 100, 1, 4); });
  const Dataset once = field.with();
  CHECK(!once.revised);
  const auto [datum, gain, decimals] =
      GENERATE(table<double, double, int>({{100, 1, 2}, {100, 1.2, 4}, {131.5, 1.2, 2}}));
  CAPTURE(datum, gain, decimals);
  field.add("B", 150, [&, datum = datum, gain = gain, decimals = decimals](double i) {
    return row(i, datum, gain, decimals);
  });
  const Dataset twice = field.with();
  CHECK(twice.wells == once.wells);
  CHECK(twice.columns == once.columns);
  CHECK(twice.revised);
}

TEST_CASE("the target's logarithm is no default input") {
  const auto [column, target] = GENERATE(table<std::string, std::string>({{"logK", "PERM"},
                                                                          {"LOG_K", "PERM"},
                                                                          {"lnK", "PERM"},
                                                                          {"Log10K", "PERM"},
                                                                          {"K_log", "PERM"},
                                                                          {"LOGK", "PERM"},
                                                                          {"K", "PERM"},
                                                                          {"Ka (mD)", "PERM"},
                                                                          {"LOGFD", "FD"},
                                                                          {"Q", "lnQ"}}));
  CAPTURE(column);
  const Sandbox sandbox;
  sandbox.write("t.csv", "Log_1," + column + "," + target + "\n" + rows_of(12, [](double i) {
                           return fmt::format("{0},{1},{1}", noise(i, 1), noise(i, 2));
                         }));
  const Dataset dataset = dataset_in(sandbox, "{files: t.csv, target: " + target + "}");
  CHECK(names_of(dataset.variables) == Words{"Log_1"});
  CHECK(dataset.revised);
}

}  // namespace
}  // namespace memeplex
