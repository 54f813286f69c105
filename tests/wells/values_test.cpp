// Values, units and headers that would otherwise be misread in silence.

#include "base/text.h"
#include "support/wells.h"
#include "tabular/writers.h"
#include "wells/physical_range.h"

namespace memeplex {
namespace {

// Twenty rows with a porosity, in which `cell` gives the curve's text.
Dataset with_curve(const std::string& curve, const std::function<std::string(double)>& cell) {
  const Sandbox sandbox;
  sandbox.write("w.las", las_text_of({"DEPT.M", curve, "Y."}, rows_of(20, [&](double i) {
                                       return fmt::format("{} {} {}", i, cell(i), i);
                                     })));
  return dataset_in(sandbox,
                    "{files: w.las, target: Y, inputs: " + curve.substr(0, curve.find('.')) + "}");
}

Dataset with_table(const std::string& heading, const std::function<std::string(double)>& cell) {
  const Sandbox sandbox;
  sandbox.write("t.csv", "Depth,x," + heading + "\n" + rows_of(20, [&](double i) {
                           return fmt::format("{0},{0},{1}", i, cell(i));
                         }));
  return dataset_in(sandbox, "{files: t.csv, inputs: x, target: " + heading + "}");
}

TEST_CASE("a well that has the target under another name is named") {
  const Sandbox sandbox;
  const auto rows = [](double first) {
    return rows_of(20,
                   [&](double i) { return fmt::format("{},{},{}", i, first + i * i, first + i); });
  };
  sandbox.write("a.csv", "Depth,GR,PERM (mD)\n" + rows(10));
  sandbox.write("b.csv", "Depth,GR,KX9 (mD)\n" + rows(35));
  const auto notes = [&](const std::string& more) {
    return join(dataset_in(sandbox, "{files: [a.csv, b.csv], target: PERM" + more + "}").notes,
                "and");
  };
  CHECK_SAYS(notes(""), "no row with PERM is used from b; if PERM has another name there");
  CHECK(notes(", aliases: {PERM: [KX9]}").find("no row with") == std::string::npos);
}

TEST_CASE("a value that its curve cannot have is missing and is counted") {
  const auto [curve, good, bad] =
      GENERATE(table<std::string, double, double>({{"RHOB.G/C3", 2.3, 0},
                                                   {"DEN.", 2300, 0},
                                                   {"DT.US/F", 80, -5},
                                                   {"DTS.US/M", 400, 0},
                                                   {"GR.GAPI", 50, -1},
                                                   {"GR.", 50, 9999},
                                                   {"NPHI.V/V", 0.2, -99},
                                                   {"NPHI.V/V", 0.2, 999},
                                                   {"CALI.IN", 8, 0},
                                                   {"PEF.B/E", 3, 0},
                                                   {"DRHO.G/C3", 0.1, -99},
                                                   {"THOR.PPM", 5, -99},
                                                   {"PHIE.%", 20, -99},
                                                   {"CORE_POR.%", 20, -1},
                                                   {"SW.", 0.5, -1},
                                                   {"VSH.V/V", 0.5, -9},
                                                   {"PERM.MD", 10, -1}}));
  CAPTURE(curve, bad);
  const Dataset dataset = with_curve(
      curve, [good = good, bad = bad](double i) { return fmt::to_string(i < 4 ? bad : good); });
  CHECK(dataset.columns[0] == Values(16, good));
  CHECK_SAYS(all_of(dataset.notes), "has 4 values that it cannot physically have");
  CHECK(dataset.revised);
}

TEST_CASE("readings that stray a little or are rescaled are kept") {
  for (const auto& one : {std::pair("NPHI.V/V", "-0.03"),
                          {"DPHI.V/V", "-0.2"},
                          {"VSH.V/V", "1.1"},
                          {"SP.MV", "-150"},
                          {"DeltaPHI.%", "-40"},
                          {"NEU.CPS", "2000"}}) {
    CAPTURE(one.first);
    const Dataset dataset =
        with_curve(one.first, [&](double i) { return i == 3 ? one.second : "0.2"; });
    CHECK(dataset.rows() == 20);
    CHECK(!dataset.revised);
  }
  CHECK(with_table("RHOB", [](double i) { return fmt::to_string((i - 10) / 6); }).rows() == 20);
}

TEST_CASE("each usual null is missing in any curve but a depth") {
  for (const std::string null :
       {"-999.25", "-999", "-9999", "-9999.25", "-999.99", "-99999", "9999.25"})
    CHECK(with_curve("X.", [&](double i) { return i == 3 ? null : "1"; }).rows() == 19);
  CHECK(with_curve("TVD.FT", [](double i) { return fmt::to_string(9990.25 + i); }).rows() == 20);
}

TEST_CASE("fillers and stray cells never decide a unit") {
  const Dataset density = with_curve("RHOB.KG/M3", [](double i) { return i < 10 ? "0" : "2300"; });
  CHECK(density.variables[0].unit == "KG/M3");
  CHECK(density.rows() == 10);
  const Dataset nulls = with_table("POR", [](double i) { return i < 5 ? "999" : "0.2"; });
  CHECK(nulls.target == Values(15, 0.2));
  const Dataset fractions = with_table("POR", [](double i) { return i == 3 ? "18%" : "0.18"; });
  CHECK(fractions.target == Values(20, 0.18));
  CHECK(fractions.target_variable.unit == "v/v");
  const Dataset percent = with_table("POR", [](double i) { return i == 3 ? "18%" : "18"; });
  CHECK(percent.target == Values(20, 18));
  CHECK(!percent.revised);
}

TEST_CASE("rare spellings of units and words for no unit are understood") {
  const auto [curve, first, second, value] =
      GENERATE(table<std::string, std::string, std::string, double>(
          {{"NPHI", "V/V 0.2", "v/v_decimal 0.2", 0.2},
           {"NPHI", "DECI 0.2", "PERCNT 20", 0.2},
           {"NPHI", "VOL/VO 0.2", "None 20", 0.2},
           {"RHOB", "gm/c3 2", "UNKNOWN 2000", 2},
           {"RHOB", "g/ccm 2", "_ 2", 2},
           {"GR", "API-GR 5", "APIU 5", 5},
           {"SP", "MV 5", "MVOLT 5", 5},
           {"PEF", "b/elec 5", "B/E 5", 5},
           {"SW", "V/V 0.5", "UNITLESS 50", 0.5},
           {"CALI", "IN 10", "UNKNOWN 254", 10},
           {"DT", "US/F 60", "US/M 60", 60}}));
  CAPTURE(curve, second);
  const Sandbox sandbox;
  for (const auto& one : {std::pair("a", first), {"b", second}}) {
    const std::size_t space = one.second.find(' ');
    sandbox.write(one.first + std::string(".las"),
                  las_text_of({"DEPT.M", curve + "." + one.second.substr(0, space), "Y."},
                              rows_of(6,
                                      [&](double i) {
                                        return fmt::format("{}{} 1", i, one.second.substr(space));
                                      }),
                              one.first));
  }
  const Dataset dataset = dataset_in(sandbox, "{files: '*.las', target: Y, inputs: " + curve + "}");
  REQUIRE(dataset.rows() == 12);
  CHECK(dataset.columns[0].back() == Approx(value));
}

TEST_CASE("the physical range is in the curve's unit") {
  CHECK(physical_range("POR", "PERCNT").high == Approx(100));
  CHECK(physical_range("VSH", "", false, Values{0.1, 0.9}).high == 1);
  CHECK(physical_range("DTC", "us/m").low == Approx(30 / 0.3048));
  CHECK(physical_range("Growth", "%", false, Values{-5, 5}).low == -HUGE_VAL);
  CHECK(physical_range("Y", "").high == HUGE_VAL);
}

TEST_CASE("curves listed out of order get their own columns") {
  const std::string curves = "~W\nSTRT.M 10 :\n~C\nGR.GAPI :\nRHOB. :\nDEPT.M :\n";
  for (const char* data : {"~A DEPT GR RHOB\n10 50 2\n11 40 3\n12 60 2\n",
                           "~A\n10 50 2\n11 40 3\n12 60 2\n", "~A\n50 2 10\n40 3 11\n60 2 12\n"}) {
    const Sheet sheet = parse_sheet(curves + data, "w.las");
    CHECK(names_of(sheet.curves) == Words{"DEPT", "GR", "RHOB"});
    CHECK(numbers_of(sheet) == "10 11 12 | 50 40 60 | 2 3 2 | ");
    CHECK(sheet.notes.size() == 1);
  }
  CHECK(parse_sheet("~C\nTIME.S :\nDEPT.M :\n~A\n1 5\n2 4\n3 6\n", "w.las").curves[0].name ==
        "TIME");
}

TEST_CASE("a LAS file that ends well short of its STOP is said to look cut off") {
  const auto read = [](const std::string& stop, const std::string& data) {
    return parse_sheet("~W\nSTRT.M 10 :\nSTOP." + stop + " :\n~C\nDEPT.M :\nGR. :\n~A\n" + data,
                       "w.las");
  };
  CHECK_SAYS(all_of(read("M 20", "10 55\n11 55\n").notes),
             "w.las:9: the data end at 11, but STOP is 20");
  CHECK_SAYS(all_of(read("M 1", "10 55\n9 55\n").notes), "looks cut off");
  CHECK(numbers_of(read("M 20", "10 55\n11 5")) == "10 11 | 55 - | ");
  CHECK(read("M 12", "10 55\n11 55").notes.empty());
  CHECK(read("FT 36", "10 55\n11 55").notes.empty());
}

TEST_CASE("a written LAS file has a standard index and only numbers") {
  const auto rewritten = [](const std::string& text) {
    return parse_sheet(to_las(parse_sheet(text, "w.las")), "again.las");
  };
  const Sheet sheet = rewritten(
      "~W\nSTRT.feet 1 :\n~P\nBS. 1 :\nBS. 2 :\n~C\nMD. :\nLITH. :\nGR. :\n~A\n1 sand 1.5\n2 shale "
      "bad\n3 sand 2.5\n");
  CHECK(sheet.curves[0].name + sheet.curves[0].unit + sheet.well_items[0].unit == "DEPTFTFT");
  CHECK(numbers_of(sheet) == "1 2 3 | - - - | 1.5 - 2.5 | ");
  CHECK(sheet.curves[2].words.empty());
  CHECK_SAYS(to_las(sheet),
             "\r\nLITH 1 = sand\r\nLITH 2 = shale\r\n~ASCII\r\n           1           1  ");
  CHECK(names_of(sheet.parameters) == Words{"BS", "BS_2"});
  CHECK(numbers_of(rewritten("~C\nDEPT..1IN :\n~A\n120\n180\n")) == "1 1.5 | ");
  CHECK(rewritten("~C\nETIM.S :\n~A\n1\n").curves[0].name == "TIME");
}

TEST_CASE("text that was written to a LAS file is read back as that text") {
  const Sheet given = parse_sheet(
      "depth,Rock type,y\n1,песок,1\n2,глина,2\n3,,3\n4,5%41 = {x},4\n5,7,5\n6,песок,6\n", "w.csv");
  const std::string las = to_las(given);
  CHECK(std::ranges::all_of(las, [](unsigned char c) { return c < 128; }));
  const Sheet again = parse_sheet(las, "w.las");
  CHECK(again.curves[1].words.texts() == Words{"песок", "глина", "5%41 = {x}"});
  CHECK(*again.curves[1].words.at(5) == "песок");
  CHECK(numbers_of(again) == numbers_of(given));
  CHECK(to_las(again) == las);
  // Another program's key may belong to codes that other wells have without one.
  CHECK(parse_sheet("~C\nDEPT.M :\nLITH. :\n~O\nLITH 1 = sand\n~A\n1 1\n", "w.las")
            .curves[1]
            .words.empty());
}

TEST_CASE("the ~A line may call a curve by another of its names") {
  for (const std::string headings : {"DEPTH GR DT XY", "MD GAMMA AC XY", "DEPT GR DT X"}) {
    const Sheet sheet =
        parse_sheet("~C\nDEPT.M :\nDT. :\nXY. :\nGR. :\n~A " + headings + "\n1 50 80 7\n", "w.las");
    CHECK(names_of(sheet.curves) == Words{"DEPT", "GR", "DT", "XY"});
    CHECK(sheet.curves[1].revised);
  }
}

// Sixty rows of the curves, which `cells` gives.
Dataset with_logs(Words curves, const std::function<std::string(double)>& cells,
                  const std::string& more) {
  const Sandbox sandbox;
  curves.insert(curves.begin(), "DEPT.M");
  sandbox.write("w.las", las_text_of(curves, rows_of(60, [&](double i) {
                                       return fmt::format("{} {}", i, cells(i));
                                     })));
  return dataset_in(sandbox, "{files: w.las, " + more + "}");
}

TEST_CASE("zeros that fill an interval are dropped where they cannot be readings") {
  const auto with_top = [](const std::string& top, const std::string& more) {
    return with_logs(
        {"GR.GAPI", "RHOB.G/C3", "POR.V/V", "FVDC.1/M"},
        [&](double i) { return i < 30 ? top : "50 2.3 0.2 1"; }, more);
  };
  for (const char* more :
       {"target: POR", "target: POR, inputs: RHOB", "target: FVDC, complete_rows: true"}) {
    const Dataset filled = with_top("0 2.3 0 1", more);
    CHECK(filled.rows() == 30);
    CHECK(filled.revised);
    CHECK_SAYS(all_of(filled.notes), "is filled with 0 in 30 rows");
  }
  const Dataset suspect = with_top("50 2.3 0 0", "target: POR");
  CHECK(suspect.rows() == 60);
  CHECK(!suspect.revised);
  CHECK_SAYS(all_of(suspect.notes), "POR is exactly 0 in 30 rows");
  CHECK(occurrences(all_of(with_top("50 2.3 0 0", "target: FVDC").notes), " 0 in ") == 0);
}

TEST_CASE("a neutron log below 1% in dense rock is asked about") {
  const auto with_density = [](double density, const std::string& more = "") {
    return with_logs(
        {"NPHI.%", "RHOB.G/C3", "Y."},
        [&](double i) { return fmt::format("{} {} 1", 0.2 + i / 300, density); },
        "target: Y, inputs: NPHI" + more);
  };
  CHECK(with_density(2.3).variables[0].unit == "v/v");
  CHECK_THROWS_WITH(with_density(2.95), says("may be tight rock or a fraction"));
  CHECK(with_density(2.95, ", units: {NPHI: '%'}").variables[0].unit == "%");
}

TEST_CASE("a curve that changes between percent and fractions is asked about") {
  const auto with_fractions = [](double from, double to, const std::string& more = "") {
    return with_logs(
        {"GR.GAPI", "POR."},
        [&](double i) {
          return fmt::format("50 {}", (15 + i / 10) / (i >= from && i < to ? 100 : 1));
        },
        "target: POR" + more);
  };
  for (const auto& [from, to] : {std::pair(0, 40), {20, 60}, {20, 40}, {50, 60}})
    CHECK_THROWS_WITH(with_fractions(from, to), says("between percent and fractions"));
  CHECK(with_fractions(20, 25).rows() == 60);
  CHECK(with_fractions(20, 60, ", units: {POR: '%'}").rows() == 60);
}

TEST_CASE("a sonic log slower than any rock is not in us/ft") {
  const auto with_slowness = [](const char* value) {
    return with_curve("DT.US/F", [&](double) { return value; });
  };
  CHECK_SAYS(all_of(with_slowness("260").notes), "is labelled US/F but is plainly in us/m");
  CHECK_THROWS_WITH(with_slowness("200"), says("may be in us/m"));
  CHECK(with_slowness("170").variables[0].unit == "US/F");
}

}  // namespace
}  // namespace memeplex
