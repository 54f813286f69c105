// Wells that come in several files, and logs that come in several runs.

#include <fmt/ranges.h>

#include <set>

#include "base/text.h"
#include "support/field.h"
#include "tabular/readers.h"
#include "wells/well_names.h"

namespace memeplex {
namespace {

// Each curve is a straight line in depth, so interpolation has one right answer.
double true_reading(const std::string& curve, double metres) {
  const double below = metres - 100;
  if (curve.starts_with("GR")) return 20 + 2 * below;
  if (curve.starts_with("RHOB")) return (curve.ends_with("KG/M3") ? 1000 : 1) * (2.7 - below / 100);
  if (curve.starts_with("POR")) return 0.05 + below / 200;
  if (curve.starts_with("FACIES")) return below < 10.1 ? 1 : 7;
  return 1 + below;
}

struct Delivery : Sandbox {
  struct Run {
    double top = 100, step = 0.5;
    int rows = 41;
    std::string well = "W-1";
    bool in_feet = false;
    // May change a reading.
    std::function<double(const std::string&, double, double)> edit = {};
  };

  void add(const std::string& file, const Words& curves, const Run& run) const {
    const auto row = [&](double i) {
      const double metres = run.top + i * run.step;
      std::string line = fmt::to_string(run.in_feet ? metres / 0.3048 : metres);
      for (const std::string& curve : curves) {
        const double value = true_reading(curve, metres);
        line += fmt::format(" {}", run.edit ? run.edit(curve, metres, value) : value);
      }
      return line;
    };
    write(file, las_text_of(Words{run.in_feet ? "DEPT.FT" : "DEPT.M"} + curves,
                            rows_of(run.rows, row), run.well));
  }
  Dataset with(const std::string& more = "") const {
    return dataset_in(*this, "{files: '*.las', target: POR, " + more + "}");
  }
};

void check_true_readings(const Dataset& dataset, const Words& curves) {
  REQUIRE(dataset.input_count == curves.size());
  for (std::size_t row = 0; row < dataset.rows(); ++row) {
    CHECK(dataset.target[row] == Approx(true_reading("POR", dataset.depth[row])));
    for (std::size_t v = 0; v < curves.size(); ++v)
      CHECK(dataset.columns[v][row] == Approx(true_reading(curves[v], dataset.depth[row])));
  }
}

TEST_CASE("joining: tools on other steps and in other units meet at the target's own depths") {
  const Delivery files;
  files.add("a.las", {"GR.GAPI"}, {.step = 0.25, .rows = 81});
  files.add("b.las", {"RHOB.G/C3"}, {.top = 99.9, .step = 0.3048, .rows = 70, .in_feet = true});
  files.add("c.las", {"POR.V/V"}, {.top = 102.1, .step = 0.7, .rows = 20});
  const Dataset dataset = files.with();
  CHECK(dataset.wells == Words{"W-1"});
  REQUIRE(dataset.rows() == 20);
  CHECK(dataset.depth[1] == Approx(102.8));
  check_true_readings(dataset, {"GR", "RHOB"});
  CHECK_SAYS(all_of(dataset.notes), "W-1: is joined from a.las, b.las and c.las");
  CHECK(dataset.revised);
}

TEST_CASE("joining: runs that overlap give each depth once in any order of the files") {
  const Delivery files;
  files.add("a.las", {"GR.GAPI", "RHOB.G/C3", "POR.V/V"}, {});
  files.add("b.las", {"GR.GAPI", "RHOB.KG/M3", "POR.V/V"},
            {.top = 115.2, .step = 0.2, .rows = 100});
  const Dataset dataset = files.with();
  CHECK(dataset.rows() == 100 + 31);
  CHECK(std::ranges::adjacent_find(dataset.depth, std::greater_equal()) == dataset.depth.end());
  check_true_readings(dataset, {"GR", "RHOB.KG/M3"});
  CHECK_SAYS(all_of(dataset.notes),
             "GR is taken from GR of b.las, and where that has no value from GR of a.las");
  CHECK(occurrences(all_of(dataset.notes), "grossly") == 0);
  CHECK(dataset_in(files, "{files: [b.las, a.las], target: POR}").columns == dataset.columns);
  // The coarser run is no string of gaps to a depth window.
  CHECK(dataset.column(0, {0, 0.75})[0] == Approx(20.5));
}

TEST_CASE("joining: no gap or null is bridged and no class is blended") {
  const Delivery files;
  files.add("a.las", {"GR.GAPI", "POR.V/V"}, {.step = 0.2, .rows = 101});
  const auto with_holes = [](const std::string& curve, double metres, double value) {
    return !curve.starts_with("RHOB") ? value : metres == 103 ? -999.25 : metres == 105 ? 0 : value;
  };
  files.add("b.las", {"RHOB.G/C3", "FACIES."}, {.rows = 27, .edit = with_holes});
  files.add("c.las", {"RHOB.G/C3", "FACIES."}, {.top = 116, .rows = 9});
  const Dataset dataset = files.with("inputs: [RHOB, FACIES], complete_rows: true");
  CHECK(dataset.rows() == 101 - 5 - 5 - 14);
  for (std::size_t row = 0; row < dataset.rows(); ++row) {
    CHECK(dataset.columns[0][row] == Approx(true_reading("RHOB", dataset.depth[row])));
    CHECK(dataset.columns[1][row] == (dataset.depth[row] < 10.25 + 100 ? 1 : 7));
  }
}

TEST_CASE("joining: a log that changes its name with depth keeps all its rows") {
  const Delivery files;
  const auto add = [&](double lower_from, double gain) {
    files.add("a.las", {"GR.GAPI", "AT90.OHMM", "ILD.OHMM", "POR.V/V"},
              {.edit = [=](const std::string& curve, double metres, double value) {
                if (curve.starts_with("AT90")) return metres < 112 ? gain * value : -999.25;
                return curve.starts_with("ILD") && metres < lower_from ? -999.25 : value;
              }});
  };
  add(110, 1);
  const Dataset dataset = files.with("complete_rows: true");
  REQUIRE(dataset.rows() == 41);
  CHECK(dataset.columns[1][9] == Approx(std::log10(5.5)));
  CHECK_SAYS(all_of(dataset.notes), "RT is taken from ILD, and where that has no value from AT90");
  CHECK(dataset.revised);
  // One run must not fill the other if it is the target.
  CHECK_SAYS(refusal([&] { dataset_in(files, "{files: a.las, target: ILD, inputs: [AT90]}"); }),
             "only 4 rows");

  add(110, 5);
  CHECK_SAYS(all_of(files.with().notes),
             "AT90 disagrees grossly with ILD, by a median factor of 5 over 4 shared rows");
  CHECK(files.with("complete_rows: true").rows() == 41);
  add(102, 5);
  CHECK(files.with("complete_rows: true").rows() == 37);
}

TEST_CASE("joining: a well is known by its number and then by its name however written") {
  const auto same = [](const char* a, const char* b) { return WellName(a).matches(WellName(b)); };
  for (const char* name : {"NO 15/9-F-12", "NO_15/9-F-12", "15_9-f-12", "Well 15/9 F12"})
    CHECK(same(name, "15/9-F-12"));
  CHECK(!same("NO 15/9-1", "UK 15/9-1"));
  CHECK(!same("1/59-1", "15/9-1"));
  CHECK(!same("15/9-F-12 A", "15/9-F-12"));
  CHECK(!same("NO-3", "DE-3"));
  CHECK(same("KB-04", "KB 4"));
  CHECK(same("NO 15/09-F-012", "15/9-F-12"));
  CHECK(same("05-123-45678", "512345678"));
  CHECK(!same("KB-104", "KB-14"));
  CHECK(!same("KB-40", "KB-4"));

  const auto wells = [](const std::string& first, const std::string& second) {
    const Delivery files;
    files.add("a.las", {"GR.GAPI", "POR.V/V"}, {.well = first});
    files.add("b.las", {"GR.GAPI", "POR.V/V"},
              {.top = 117,
               .rows = 30,
               .well = second,
               .edit = [](const std::string&, double, double value) { return 1.5 * value; }});
    return files.with().wells;
  };
  CHECK(wells("Volve :\nUWI. NO 15/9-F-12", "NO_15/9-F-12") == Words{"Volve"});
  CHECK(wells("A :\nUWI. X-17 :\nAPI. 42-001-00007", "B :\nAPI. 42001000070000") == Words{"A"});
  CHECK(wells("NO 15/9-1", "UK 15/9-1").size() == 2);
  CHECK(wells("A-1 :\nUWI. 77", "A-1 ST2 :\nUWI. 77").size() == 2);
  CHECK(wells("A :\nUWI. 77", "A :\nUWI. 78") == Words{"77", "78"});
}

TEST_CASE("joining: a study says which curves it leaves unused and why") {
  const Delivery files;
  files.add("a.las", {"GR.GAPI", "RHOB.G/C3", "ILD.OHMM", "SW.", "QQ.", "POR.V/V"}, {});
  files.add("b.las", {"GR.GAPI", "RHOB.G/C3", "POR.V/V"}, {.top = 130, .well = "W-2"});
  const std::string notes = all_of(files.with("ignore: [RHOB], quantity: other").notes);
  CHECK_SAYS(notes, "not used: RHOB (under ignore)");
  CHECK_SAYS(notes, "not used: ILD (most wells lack it");
  CHECK_SAYS(notes, "not used: SW (interpreted or from core");
  CHECK_SAYS(notes, "not used: QQ (not known as a raw log");
  CHECK_SAYS(all_of(files.with("inputs: [RHOB]").notes),
             "not used: GR, ILD, SW and QQ (not under inputs)");
}

TEST_CASE("joining: every bad file is named in one attempt") {
  const Delivery files;
  for (const char* name : {"a", "b", "c", "d", "e"})
    files.add(name + std::string(".las"), {name[0] == 'c' ? "GR.CPS" : "GR.GAPI", "POR.V/V"},
              {.well = name});
  files.write("b.las", files.read("b.las") + "121 3\n122 3 0.1\n");
  files.write("d.las", las_text_of({"DEPT.M", "GR.GAPI"}, ""));
  files.add("f.las", {"GR.GAPI", "GR.GAPI", "POR.V/V"}, {.well = "f"});
  const std::string message = refusal([&] { files.with(); });
  for (const char* part : {"4 problems", "b.las:53", "c.las: GR is in CPS",
                           "d.las: there are no rows", "f.las: 2 curves are called GR"})
    CHECK_SAYS(message, part);
}

TEST_CASE("joining: join writes each well as one file that gives the same study") {
  const Delivery files;
  files.add("a.las", {"GR.GAPI", "AT90.OHMM", "FACIES."}, {.well = "NO 15/9-F-12"});
  files.add("b.las", {"GR.GAPI", "ILD.OHMM", "FACIES."},
            {.top = 118, .rows = 21, .well = "15/9-F-12", .in_feet = true});
  files.add("c.las", {"POR.V/V"}, {.top = 105, .well = "NO_15/9-F-12"});
  files.write("tops.csv", "Formation,Top\nUpper,100\nLower,110\n");
  files.succeed(
      {"join", "a.las", "b.las", "c.las", "-o", "out", "--set", "data.tops.file=tops.csv"});
  Sheet joined = read_sheet(files / "out/NO_15_9-F-12.las");
  CHECK(names_of(joined.curves) == Words{"DEPT", "GR", "RT", "AT90", "FACIES", "POR", "ZONE"});
  REQUIRE(joined.rows() == 57);
  CHECK(joined.well_item("STEP") == "0.5");
  for (std::size_t row = 0; row < joined.rows(); ++row) {
    CHECK(curve_of(joined, "RT")[row] == Approx(1 + 0.5 * static_cast<double>(row)));
    CHECK(*joined.curves.back().words.at(row) == (row < 20 ? "Upper" : "Lower"));
  }
  const Dataset again = dataset_in(files, "{files: out, target: POR}");
  CHECK(again.rows() == files.with().rows());

  files.succeed({"join", "a.las", "-o", "fine", "--step", "0.2"});
  joined = read_sheet(files / "fine/NO_15_9-F-12.las");
  CHECK(joined.rows() == 101);
  CHECK(curve_of(joined, "GR")[1] == Approx(20.4));
  CHECK(std::ranges::count(curve_of(joined, "FACIES"), 1) +
            std::ranges::count(curve_of(joined, "FACIES"), 7) ==
        101);

  files.write("bad.las", "~V\n");
  const Outcome partly = files.memeplex({"join", "bad.las", "c.las", "-o", "rest"});
  CHECK(partly.status == 1);
  CHECK_SAYS(partly.err, "bad.las");
  CHECK(fs::exists(files / "rest/NO_15_9-F-12.las"));
  CHECK_SAYS(files.memeplex({"join", "out", "-o", "out", "--fresh"}).err, "would be overwritten");
}

TEST_CASE("joining: leading zeros part no well from its files or its core or its tops") {
  const Delivery files;
  files.add("a.las", {"GR.GAPI"}, {.well = "KB-04"});
  files.add("b.las", {"RHOB.G/C3"}, {.well = "KB-4"});
  files.add("c.las", {"GR.GAPI", "RHOB.G/C3"}, {.top = 130, .well = "KB-5"});
  files.write("tops.csv", "Well,Zone,Top\nKB-004,Upper,100\nKB4,Lower,115\n");
  files.write("core.csv", "Well,Depth,POR\n" + rows_of(20, [](double i) {
                            return fmt::format("KB 0004,{},{}", 100 + i, 0.1 + i / 100);
                          }));
  const Dataset dataset = files.with(
      "core: {file: core.csv}, tops: {file: tops.csv}, zones: [Upper], units: {GR: {KB004: API}}");
  CHECK(dataset.rows() == 15);
  CHECK(dataset.input_count == 2);
}

TEST_CASE("joining: routine notes come before those of what is lost") {
  CHECK(
      condense_notes(
          {"A: has no tops", "a.las:9: -999 in GR is read as missing", "B: DEN is read as RHOB"}) ==
      Words{"B: DEN is read as RHOB", "A: has no tops", "a.las:9: -999 in GR is read as missing"});
}

TEST_CASE("joining: join gives all wells the same units and neutron scale") {
  const Sandbox files;
  files.write(
      "in/a.las",
      las_text_of({"DEPT.M", "NPLS.V/V", "GR.GAPI", "POR_FLAG."},
                  rows_of(30, [](double i) { return fmt::format("{} 0.2 50 0", i); }), "A"));
  files.write("in/b.las",
              las_text_of({"DEPT.FT", "NPSS.%", "GR.CPS"}, "1000 24 7\n1001 34 8\n", "B"));
  const std::string said = files.succeed({"join", "in", "-o", "out"}).err;
  Sheet joined = read_sheet(files / "out/B.las");
  CHECK(curve_of(joined, "DEPT")[0] == Approx(304.8));
  CHECK(curve_of(joined, "NPHI") == Values{0.2, 0.3});
  CHECK_SAYS(find_named(joined.curves, "NPHI")->description, "limestone");
  CHECK(find_named(joined.curves, "GR")->unit == "CPS");
  CHECK_SAYS(said, "B: GR cannot be brought to the unit");
  CHECK(occurrences(said, "exactly 0") == 0);
}

TEST_CASE("joining: a table in a folder of logs gives the zones that a study asks for") {
  const Delivery files;
  files.add("in/a.las", {"GR.GAPI", "POR.V/V"}, {});
  files.write("in/facies.csv", "Top,Base,Facies\n100,110,Sand\n110,115,Shale\n");
  for (const std::string target : {"zone", "Facies"}) {
    const Dataset dataset = assemble(DataSettings(yaml("{files: in, target: " + target + "}"),
                                                  files.path(), TargetType::kCategorical));
    CHECK(dataset.rows() == 30);
    CHECK(occurrences(all_of(dataset.notes), "in the folder") == 0);
  }
  CHECK(dataset_in(files, "{files: in, target: POR, zones: [Sand]}").rows() == 20);
  const char* note = "facies.csv: in the folder but not used";
  CHECK_SAYS(all_of(dataset_in(files, "{files: in, target: POR}").notes), note);
  CHECK_SAYS(files.succeed({"join", "in", "-o", "out"}).err, note);
}

TEST_CASE("joining: a label has one code and one spelling in all wells") {
  const Sandbox sandbox;
  sandbox.write("a.csv",
                "Well,Depth,GR,Rock\nA,1,10,Shale\nA,2,20,Sand\nB,1,5,SHALE\nB,2,9,lime\n");
  sandbox.succeed({"join", "a.csv", "-o", "once"});
  sandbox.succeed({"join", "once/B.las", "-o", "twice"});
  for (const char* file : {"once/A.las", "once/B.las", "twice/B.las"})
    CHECK_SAYS(sandbox.read(file), "Rock 1 = lime\r\nRock 2 = Sand\r\nRock 3 = Shale\r\n");
  CHECK(*read_sheet(sandbox / "twice/B.las").curves.back().words.at(0) == "Shale");
}

TEST_CASE("joining: a categorical curve is never interpolated") {
  const Delivery files;
  files.add("a.las", {"GR.GAPI", "POR.V/V"}, {});
  files.add(
      "b.las", {"FACIES."},
      {.top = 100.2, .edit = [](const std::string&, double, double code) { return code / 2; }});
  files.succeed({"join", "a.las", "b.las", "-o", "out", "--set", "data.categorical=facies"});
  Values codes = read_sheet(files / "out/W-1.las").curves.back().values;
  std::erase_if(codes, [](double code) { return std::isnan(code); });
  CHECK(std::set(codes.begin(), codes.end()) == std::set{0.5, 3.5});
}

TEST_CASE("joining: the codes that predict adds are not held to the range of their target") {
  const Sandbox sandbox;
  sandbox.write("a.las", las_text_of({"DEPT.M", "PHIE_LOGS.", "PHIE_FLAG."},
                                     "1 127 0\n2 63 1\n3 31 0\n4 31 0\n5 15 0\n", "A"));
  sandbox.succeed({"join", "a.las", "-o", "out"});
  const Sheet joined = read_sheet(sandbox / "out/A.las");
  CHECK(joined.curves.at(1).values == Values{127, 63, 31, 31, 15});
  CHECK((joined.curves.at(1).unit + joined.curves.at(2).unit).empty());
}

TEST_CASE("joining: notes and errors tell labels from amounts") {
  const Delivery files;
  files.add("a.las", {"GR.GAPI", "POR.V/V", "FACIES."}, {});
  CHECK_SAYS(all_of(files.with("inputs: [GR, FACIES]").notes), "list it under categorical");
  files.write("t.csv", "Well,Depth,GR,POR,FACIES\nB,1,10,0.1,sand\nB,2,20,0.2,shale\n");
  CHECK_SAYS(
      all_of(dataset_in(files, "{files: [a.las, t.csv], target: POR, categorical: FACIES}").notes),
      "FACIES: has words in B but numbers in W-1");
  CHECK_THROWS_WITH(dataset_in(files, "{files: t.csv, target: FACIES}"),
                    says("use study: classification"));
}

TEST_CASE("joining: predict gives a well in pieces what it gives the whole") {
  const FieldFolder folder(
      "study: regression\ndata: {files: wells, target: POR, inputs: [GR, RHOB, NPHI]}\nmodels: "
      "[ridge]\n");
  folder.succeed({"run", "study.yaml"});
  Sheet whole = folder.predict([](Sheet&) {});
  const Words pieces = {"GR", "RHOB", "NPHI"};
  for (const std::string& name : pieces) {
    Sheet piece = folder.field.back();
    std::erase_if(piece.curves, [&](const Curve& curve) {
      return !is_depth_name(curve.name) && find_log_kind(curve.name) != find_log_kind(name);
    });
    piece.file = name + ".las";
    folder.save("pieces", piece);
  }
  folder.succeed({"predict", "study.h5", "pieces", "-o", "joined"});
  for (const std::string& name : pieces) {
    Sheet piece = read_sheet(folder / "joined" / (name + ".las"));
    CHECK(fmt::to_string(fmt::join(curve_of(piece, "POR_PRED"), " ")) ==
          fmt::to_string(fmt::join(curve_of(whole, "POR_PRED"), " ")));
  }
}

TEST_CASE("public: the folder of Volve F-12 needs no setting but its target") {
  const std::optional<fs::path> data = public_data();
  if (!data) return;
  const Dataset dataset =
      assemble(DataSettings(yaml("{files: [volve-f12], target: KLOGH_NEW}"), *data));
  CHECK(dataset.wells == Words{"15/9-F-12"});
  CHECK(names_of(dataset.variables) == Words{"GR", "RHOB", "NPHI", "DT", "RT", "RS"});
  CHECK(dataset.rows() > 1000);
  CHECK(dataset.depth[0] == 3125.9871);
  CHECK(dataset.target[0] == Approx(std::log10(11.7522)));

  const Dataset facies = assemble(
      DataSettings(yaml("{files: [volve-f12], target: zone, tops: {file: volve-f12/*.xlsx}}"),
                   *data, TargetType::kCategorical));
  CHECK(facies.target_variable.labels.size() == 8);
  CHECK(facies.target_variable.labels[static_cast<std::size_t>(facies.target[0])] ==
        "F-UPPER SHOREFACE");
  CHECK(assemble(DataSettings(yaml("{files: [mannville], target: GR, inputs: [depth]}"), *data))
            .wells.size() == 28);
}

}  // namespace
}  // namespace memeplex
