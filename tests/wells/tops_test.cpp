// Tops, tables of intervals, and inputs of text.

#include "base/text.h"
#include "support/field.h"
#include "tabular/readers.h"

namespace memeplex {
namespace {

// Two wells of 30 rows, a metre apart from 100 m. Y is a tenth of GR, and 5 more in the Hugin.
struct ZonedField : Sandbox {
  ZonedField() {
    for (const double top : {110, 105}) {
      const std::string well = top == 110 ? "A-1" : "B-1";
      write(well + ".las",
            las_text_of({"DEPT.M", "GR.GAPI", "Y."},
                        rows_of(30,
                                [&](double i) {
                                  const double gamma = 20 + std::fmod(i * i * top / 5 + 3 * i, 31);
                                  return fmt::format(
                                      "{} {} {}", 100 + i, gamma,
                                      gamma / 10 + (100 + i >= top && 100 + i < 120 ? 5 : 0));
                                }),
                        well));
    }
    write("tops.csv",
          "Well,Formation,MD (m)\nA-1,Heather,100\nA-1,Hugin Fm,110\nA-1,Sleipner,120\n"
          "b1,Sleipner,120\nb1,HUGIN FM,105\nb1,Heather,102\n");
  }
  Dataset with(const std::string& more, TargetType type = TargetType::kContinuous) const {
    return assemble(
        DataSettings(yaml("{files: '*.las', tops: {file: tops.csv}, " + more + "}"), path(), type));
  }
};

TEST_CASE("tops: zones limit a study however the table is laid out") {
  const ZonedField field;
  SECTION("as tops") {}
  SECTION("as nested intervals in feet") {
    field.write("tops.csv",
                fmt::format("Well UWI,Source,Top TVD,Top Depth (ft),Base Depth (ft),Unit\n"
                            "A-1,x,1,{0},{2},Hugin\n,x,1,{3},{2},Lower\nB-1,x,1,{1},{2},Hugin\n",
                            110 / 0.3048, 105 / 0.3048, 120 / 0.3048, 115 / 0.3048));
  }
  SECTION("as picks of tops and bases") {
    field.write("tops.csv",
                "Well name,Pick,Depth\nA-1,Hugin Fm. Top,110\nA-1,Hugin Fm. Base,120\n"
                "B-1,Top Hugin,105\nB-1,Top Sleipner,120\n");
  }
  const Dataset dataset = field.with("target: Y, zones: [Hugin]");
  REQUIRE(dataset.rows() == 25);
  CHECK(Values{dataset.depth[0], dataset.depth[9], dataset.depth[10], dataset.depth[24]} ==
        Values{110, 119, 105, 119});
  CHECK_SAYS(dataset.notes.back(), "35 rows (outside the zones)");
}

TEST_CASE("tops: a slip is refused with its place") {
  const ZonedField field;
  const auto why = [&](const std::string& more) { return refusal([&] { field.with(more); }); };
  CHECK_SAYS(why("target: Y, zones: [Heathr]"), "did you mean \"Heather\"?");
  CHECK_SAYS(why("target: zone"), "use study: classification");
  CHECK_SAYS(refusal([&] { dataset_in(field, "{files: '*.las', target: Y, zones: Hugin}"); }),
             "needs tops");
  field.write("tops.csv", "Well,Zone,Top,Base\nA-1,X,110,120\nA-1,Z,130,125\n");
  CHECK_SAYS(why("target: Y"), "tops.csv:3: the base, 125, is above the top, 130");
  field.write("tops.csv", "Well,Zone,Top\nC-1,X,110\n");
  CHECK_SAYS(why("target: Y"), "has tops of none of the wells");
  field.write("tops.csv", "Zone,Top\nX,110\n");
  CHECK_SAYS(why("target: Y"), "has tops of none of the wells");
}

TEST_CASE("tops: intervals are the classes of a classification") {
  const ZonedField field;
  for (const std::string target : {"zone", "formation"}) {
    const Dataset dataset = field.with("target: " + target, TargetType::kCategorical);
    CHECK(dataset.target_variable.labels == Words{"Heather", "Hugin Fm", "Sleipner"});
    REQUIRE(dataset.rows() == 58);
    CHECK(std::ranges::count(dataset.target, 1) == 25);
  }
  field.write("s.yaml",
              "study: classification\ndata: {files: '*.las', tops: {file: tops.csv}, target: zone, "
              "inputs: [Y]}\nmodels: [svm]\n");
  field.succeed({"run", "s.yaml"});
  const Rows scores = field.rows("s.h5", "zones");
  CHECK(scores.at(1).at("zone") == "Hugin Fm");
  CHECK(scores.at(1).at("rows") == "25");
  CHECK(scores.at(1).at("accuracy") == "1");
  field.succeed({"predict", "s.h5", "A-1.las", "-o", "out"});
}

TEST_CASE("tops: zones are an input and get scores of their own") {
  const ZonedField field;
  field.write("s.yaml",
              "study: regression\ndata: {files: '*.las', tops: {file: tops.csv}, target: Y, "
              "inputs: [GR, zone], complete_rows: true}\n"
              "models: [{name: ridge, penalty: 1e-6}]\n");
  field.succeed({"run", "s.yaml"});
  double squares = 0;
  for (const auto& row : field.rows("s.h5", "predictions")) {
    const double depth = number_in(row.at("depth"));
    const double error = number_in(row.at("predicted")) - number_in(row.at("measured"));
    if (row.at("model") == "ridge") CHECK(std::abs(error) < 1e-4);
    if (row.at("model") == "mean" && depth >= 120) squares += error * error;
  }
  const Rows scores = field.rows("s.h5", "zones");
  REQUIRE(scores.size() == 6);
  CHECK(scores[5].at("zone") == "Sleipner");
  CHECK(number_in(scores[5].at("rmse")) == Approx(std::sqrt(squares / 20)).epsilon(1e-3));
  field.succeed({"report", "s.h5", "--html", "s.html"});
  CHECK_SAYS(field.read("s.html"), "Sleipner");

  CHECK_SAYS(field.memeplex({"predict", "s.h5", "A-1.las", "-o", "out"}).err,
             "--set data.tops.file=FILE");
  field.write("new.csv", "Zone,Top\nhugin,110\nSleipner,120\nSkagerrak,128\n");
  field.succeed({"predict", "s.h5", "A-1.las", "-o", "out", "--set", "data.tops.file=new.csv"});
  Sheet predicted = read_sheet(field / "out/A-1.las");
  CHECK(curve_of(predicted, "Y_LOGS")[9] == 1);
  for (std::size_t row = 10; row < 28; ++row)
    CHECK(curve_of(predicted, "Y_PRED")[row] == Approx(curve_of(predicted, "Y")[row]).margin(1e-4));
  CHECK(curve_of(predicted, "Y_FLAG")[28] == 1);

  field.write("tops.csv", field.read("tops.csv") + "A-1,Skagerrak,125\n");
  CHECK(field.memeplex({"run", "s.yaml"}).status == 1);
}

TEST_CASE("tops: a column of text is an input of a regression") {
  const Sandbox sandbox;
  const Words rocks = {"sand", "Lime", "shale"};
  sandbox.write("t.csv", "x,Rock,y\n" + rows_of(60, [&](double i) {
                           const auto rock = static_cast<std::size_t>(i) % 3;
                           return fmt::format("{},{},{}", std::fmod(i, 7), rocks[rock],
                                              std::fmod(i, 7) + (rock == 0 ? 9 : 0));
                         }));
  CHECK(names_of(dataset_in(sandbox, "{files: t.csv, target: y, inputs: [Rock, x]}").variables) ==
        Words{"Rock=Lime", "Rock=sand", "Rock=shale", "x"});
  sandbox.write("s.yaml",
                "study: regression\ndata: {files: t.csv, target: y, inputs: [Rock, x]}\n");
  sandbox.succeed({"run", "s.yaml"});
  sandbox.write("new.csv", "x,rock\n2,SAND\n2,lime\n2,salt\n");
  sandbox.succeed({"predict", "s.h5", "new.csv", "-o", "out"});
  const Rows rows = parse_csv(sandbox.read("out/new.csv"));
  CHECK(number_in(rows[0].at("y_PRED")) == Approx(11).margin(0.3));
  CHECK(number_in(rows[1].at("y_PRED")) == Approx(2).margin(0.3));
  CHECK(Words{rows[1].at("y_FLAG"), rows[2].at("y_FLAG")} == Words{"0", "1"});
}

TEST_CASE("tops: codes under categorical give what their names would") {
  const Sandbox sandbox;
  const auto predicted = [&](const Words& labels, const std::string& inputs) {
    sandbox.write("t.csv", "x,Rock,y\n" + rows_of(60, [&](double i) {
                             const int rock = static_cast<int>(i) % 3;
                             return fmt::format("{},{},{}", std::fmod(i, 7), labels[rock],
                                                std::fmod(i, 7) + (rock == 1 ? 9 : 0));
                           }));
    sandbox.write("s.yaml", "study: regression\ndata: {files: t.csv, target: y, " + inputs + "}\n");
    sandbox.succeed({"run", "s.yaml", "--fresh"});
    sandbox.write("new.csv", fmt::format("x,Rock\n2,{}\n2,{}\n", labels[1], labels[3]));
    sandbox.succeed({"predict", "s.h5", "new.csv", "-o", labels[0]});
    Words cells;
    for (const auto& row : parse_csv(sandbox.read(labels[0] + "/new.csv")))
      cells = cells + Words{row.at("y_PRED"), row.at("y_FLAG")};
    return cells;
  };
  const Words named = predicted({"a", "b", "c", "d"}, "inputs: [x, Rock]");
  CHECK(number_in(named[0]) == Approx(11).margin(0.3));
  CHECK(predicted({"1", "2.0", "30", "4"}, "inputs: [x], categorical: rock") == named);
  CHECK(names_of(dataset_in(sandbox, "{files: t.csv, target: y, categorical: [rock]}").variables) ==
        Words{"x", "Rock=1", "Rock=2", "Rock=30"});
  CHECK_THROWS_WITH(dataset_in(sandbox, "{files: t.csv, target: y, categorical: [Rok]}"),
                    says("has no curve \"Rok\""));
  CHECK_THROWS_WITH(dataset_in(sandbox, "{files: t.csv, target: y, categorical: [y]}"),
                    says("is the target"));
}

TEST_CASE("tops: a label that training lacked is predicted as a missing one") {
  const Sandbox sandbox;
  sandbox.write("t.csv", "x,Rock,y\n" + rows_of(60, [&](double i) {
                           const bool is_sand = static_cast<int>(i) % 2 == 0;
                           return fmt::format("{},{},{}", std::fmod(i, 7),
                                              is_sand ? "sand" : "lime",
                                              std::fmod(i, 7) + (is_sand ? 9 : 0));
                         }));
  sandbox.write("s.yaml",
                "study: regression\ndata: {files: t.csv, target: y, inputs: [Rock, x]}\n");
  sandbox.succeed({"run", "s.yaml"});
  sandbox.write("new.csv", "x,rock\n2,sand\n2,salt\n2,\n");
  CHECK_SAYS(sandbox.succeed({"predict", "s.h5", "new.csv", "-o", "out"}).err,
             "Rock is salt in 1 row, and is flagged there, since training had only lime and sand");
  const Rows rows = parse_csv(sandbox.read("out/new.csv"));
  for (const char* column : {"y_PRED", "y_P10", "y_P90"})
    CHECK(rows[1].at(column) == rows[2].at(column));
  CHECK(rows[1].at("y_FLAG") == "1");
  sandbox.write("other.csv", "x,stone\n2,sand\n");
  CHECK_SAYS(sandbox.succeed({"predict", "s.h5", "other.csv", "-o", "out"}).err,
             "--set data.aliases.Rock=NAME");
}

}  // namespace
}  // namespace memeplex
