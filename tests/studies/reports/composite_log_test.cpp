#include <numeric>

#include "memeplex/jobs.h"
#include "studies/fits/depth_bins.h"
#include "studies/fits/log_styles.h"
#include "studies/fits/predicted_logs.h"
#include "studies/fits/predictor.h"
#include "studies/report.h"
#include "studies/reports/reports.h"
#include "support/wells.h"

namespace memeplex {
namespace {

const Figure& figure_called(const std::vector<Figure>& figures, const std::string& name) {
  const Figure* figure = find_named(figures, name);
  REQUIRE(figure != nullptr);
  return *figure;
}

const TrackLayer& layer_called(const Figure& figure, const std::string& name) {
  for (const Track& track : figure.log->tracks) {
    if (const TrackLayer* layer = find_named(track.layers, name)) return *layer;
  }
  fail("there is no layer {}", name);
}

std::string scale_text(const TrackScale& scale) {
  return fmt::format("{:g} to {:g}{}", scale.left, scale.right, scale.logarithmic ? " log" : "");
}

// Three synthetic wells of 60 m, each cored every second metre down to 1050 m but for 1020 to
// 1030 m. RT is missing from 1041 to 1044 m, and well C has one wild gamma ray at 1010 m.
struct CoredField : Sandbox {
  CoredField() {
    std::string table = "WELL,DEPTH (m),GR (API),RHOB (kg/m3),RT (ohmm),POR (%),ROCK\n";
    for (const char* well : {"A", "B", "C"}) {
      for (int m = 0; m < 60; ++m) {
        const bool is_cored = m % 2 == 0 && m <= 50 && (m < 20 || m > 30);
        const int shift = *well - 'A';
        const int porosity = 5 + m * (7 + 2 * shift) % 20;
        table += fmt::format("{},{},{},{},{},{},{}\n", well, 1000 + m,
                             *well == 'C' && m == 10 ? 400 : 40 + 5 * ((m + 2 * shift) % 8),
                             2650 - 16 * porosity,
                             m > 40 && m < 45 ? "" : std::to_string(2 + (m + 2 * shift) % 6),
                             is_cored ? std::to_string(porosity + m % 3) : "",
                             porosity > 17 ? "Sandstone" : "Shale");
      }
    }
    write("wells.csv", table);
    write("tops.csv", "well,name,top\nA,Upper,990\nA,<Lower>,1024.5\nB,Upper,990\nC,Upper,990\n");
  }

  std::vector<Figure> figures_of(const std::string& study) const {
    run_study(*this, study);
    return Report(load(*this / "study.h5"), "", 12).figures();
  }
};

TEST_CASE("thinning a long log keeps its spikes and its gaps") {
  std::vector<double> depths(200'000);
  std::iota(depths.begin(), depths.end(), 0.0);
  for (double& depth : std::span(depths).subspan(150'000)) depth += 5000;
  std::vector<double> values(depths.size(), 1);
  values[777] = 9;
  std::fill(values.begin() + 50'000, values.begin() + 52'000, NAN);
  const DepthBins bins(depths);
  const std::vector<double> thinned = bins.extremes(values);
  REQUIRE(thinned.size() == bins.depths().size());
  CHECK(thinned.size() <= 2 * DepthBins::kBins + 4);
  CHECK(std::ranges::count(thinned, 9) == 1);
  std::vector<double> in_gaps;
  for (std::size_t i = 0; i < thinned.size(); ++i) {
    if (std::isnan(thinned[i])) in_gaps.push_back(bins.depths()[i]);
  }
  REQUIRE(in_gaps.size() > 4);
  CHECK(in_gaps.front() == Approx(50'000).margin(300));
  CHECK(in_gaps.end()[-3] == Approx(52'000).margin(300));
  CHECK(in_gaps.end()[-2] == 150'000);
  CHECK(in_gaps.back() == 154'999);
}

TEST_CASE("logs get their usual scales in their own units") {
  const auto scale_of = [](const char* name, const char* unit, const std::vector<double>& values) {
    return scale_text(input_tracks({{{.name = name, .unit = unit}, values}}).at(0).at(0).scale);
  };
  CHECK(scale_of("GR", "gAPI", {20, 140}) == "0 to 150");
  CHECK(scale_of("GR", "gAPI", {20, 240}) == "0 to 300");
  CHECK(scale_of("GR", "cps", {2100, 3900}) == "2000 to 4000");
  CHECK(scale_of("ILD", "ohm.m", {1, 20}) == "0.2 to 2000 log");
  CHECK(scale_of("DEN", "g/cc", {2.3}) == "1.95 to 2.95");
  CHECK(scale_of("DEN", "", {2300}) == "1950 to 2950");
  CHECK(scale_of("NPHI", "v/v", {0.2}) == "0.45 to -0.15");
  CHECK(scale_of("NPHI", "%", {0.3}) == "45 to -15");
  CHECK(scale_of("DTC", "us/ft", {90}) == "140 to 40");
  CHECK(scale_of("DTC", "us/m", {300}) == "500 to 100");
  CHECK(scale_of("ODD", "", {0, 0}) == "-1 to 1");
  CHECK(scale_text(scale_of_target({{.name = "K", .logarithmic = true}, {0.3, 450}})) ==
        "0.1 to 1000 log");
}

TEST_CASE("a report draws each well's logs and tops and core from the results alone") {
  const CoredField field;
  const std::vector<Figure> figures = field.figures_of(
      "{study: regression, data: {files: wells.csv, target: POR, inputs: [GR, RHOB, RT], "
      "tops: {file: tops.csv}}, models: [ridge], validation: [random, blind]}");
  const Figure& log = figure_called(figures, "log-A");
  CHECK_SAYS(log.log->subtitle, "by ridge, which had not seen this well");
  CHECK(scale_text(layer_called(log, "RHOB").scale) == "1950 to 2950");
  REQUIRE(log.log->tops.size() == 2);
  CHECK(log.log->tops[1].depth == 1024.5);

  const std::vector<DataPoint>& resistivity = layer_called(log, "RT").data;
  REQUIRE(resistivity.size() == 60);
  for (int m = 0; m < 60; ++m)
    CHECK(
        (m > 40 && m < 45 ? std::isnan(resistivity[m].x) : resistivity[m].x == Approx(2 + m % 6)));
  const std::vector<DataPoint>& predicted = layer_called(log, "predicted").data;
  CHECK(predicted.at(9).y == 1018);
  CHECK(std::isnan(predicted.at(10).x));
  CHECK(predicted.at(12).y == 1032);
  CHECK(layer_called(log, "measured").data.at(1).x == 21);

  const auto flagged = [&](const char* figure, const char* flag) {
    std::string text;
    for (const DataPoint& block : layer_called(figure_called(figures, figure), flag).data)
      text += fmt::format("{} to {};", block.low, block.high);
    return text;
  };
  CHECK(flagged("log-A", "a log is missing") == "1040.5 to 1044.5;");
  const auto covers_spike = [](const DataPoint& block) {
    return block.low < 1010 && block.high > 1010;
  };
  const char* unusual = "an input is outside the other wells' range";
  CHECK(std::ranges::any_of(layer_called(figure_called(figures, "log-C"), unusual).data,
                            covers_spike));
  CHECK(std::ranges::none_of(layer_called(log, unusual).data, covers_spike));

  PredictedLogs logs;
  Refusals refusals;
  Predictor(load(field / "study.h5"), "", {})
      .apply(
          {field / "wells.csv"}, refusals, [](const auto&, const auto&) {}, &logs);
  const Figure whole = logs.figures().at(0);
  CHECK(layer_called(whole, "predicted").data.at(25).y == 1025);
  CHECK(layer_called(whole, "measured").data.at(1).x == 21);
  CHECK(layer_called(whole, "measured").data.at(1).y == 1002);

  fs::remove(field / "wells.csv");
  report_of(field, {"--html", "page.html"});
  const std::string page = field.read("page.html");
  const Words in_order = {"In 3 wells that it had not seen, ridge predicts POR", "<img alt=\"log-",
                          "It left out 120 rows (no POR)", "<h2 id=\"findings\""};
  for (std::size_t at = 0; const std::string& part : in_order) {
    CAPTURE(part);
    REQUIRE((at = page.find(part, at)) != std::string::npos);
  }
}

TEST_CASE("the headline names the wells left out and claims no unseen well falsely") {
  const CoredField field;
  field.write("wells.csv", field.read("wells.csv") + "D,1000,50,2400,3,,\nD,1001,55,2410,3,,\n");
  run_study(field,
            "{study: regression, data: {files: wells.csv, target: POR, inputs: [GR, RHOB]}, "
            "models: [ridge], validation: random}");
  const std::string headline = field.csv("study.h5", "headline");
  CHECK_SAYS(headline, "the error in a new well is not known");
  CHECK_SAYS(headline, "1 well gave no row at all: D (no POR)");
}

TEST_CASE("predict draws each well once with its tops and classes and probabilities") {
  const CoredField field;
  const std::vector<Figure> reported = field.figures_of(
      "{study: classification, data: {files: wells.csv, target: ROCK, inputs: [GR, RHOB]}, "
      "reducts: [], models: [majority]}");
  const Track& shares = figure_called(reported, "log-B").log->tracks.back();
  CHECK(shares.layers.at(0).data.at(0).value == 0.35);
  CHECK(shares.layers.at(1).data.at(0).x == 1);

  const std::string header = "WELL,DEPTH (ft),GR (API),RHOB (g/cc)\n";
  field.write("upper.csv", header + "A,3350,50,2.3\nA,3351,60,2.4\nA,3352,70,2.5\n");
  field.write("lower.csv", header + "A,3370,55,2.3\nA,3371,65,2.4\nA,3372,75,2.5\n");
  field.write("new-tops.csv", "well,name,top (ft)\nA,`<Lower>`,3360\n");
  field.succeed({"predict", "study.h5", "lower.csv", "upper.csv", "-o", "out", "--figures", "logs",
                 "--set", "data.tops.file=new-tops.csv"});
  CHECK(figures_in(field / "logs") == Words{"log-A"});
  const Rows drawn = parse_csv(field.read("logs/log-A.csv"));
  CHECK(column_numbers(rows_with(drawn, {{"series", "GR"}}), "x") ==
        Values{50, 60, 70, 55, 65, 75});
  const Rows shale = rows_with(drawn, {{"panel", "predicted"}, {"series", "Shale"}});
  CHECK(column_numbers(shale, "low") == Values{3350, 3369.5});
  CHECK(column_numbers(shale, "high") == Values{3352.5, 3372});
  CHECK(rows_with(drawn, {{"panel", "probability, 0 to 1"}}).at(0).at("value") == "0.35");
  CHECK_SAYS(field.read("logs/log-A.svg"), "`&lt;Lower>`");
}

TEST_CASE("each of several targets gets a track and permeability a logarithmic one") {
  const Sandbox sandbox;
  sandbox.write("w.csv", "WELL,DEPTH,X,Y,PERM (mD)\n" + rows_of(60, [](double row) {
                           const double x = std::fmod(row * 7, 30);
                           return fmt::format("W{},{},{},{},{}", std::floor(row / 30), row, x,
                                              x + std::fmod(row, 2), 0.5 * std::pow(10, x / 10));
                         }));
  run_study(
      sandbox,
      "{study: regression, data: {files: w.csv, target: [Y, PERM], inputs: X}, models: [ridge]}");
  const Results results = load(sandbox / "study.h5");
  const std::vector<Figure> figures = Report(results, "", 12).figures();
  const TrackLayer& plugs = layer_called(figure_called(figures, "PERM-log-W0"), "measured");
  CHECK(scale_text(plugs.scale) == "0.1 to 1000 log");
  CHECK(plugs.data.at(0).x == Approx(0.5));
  CHECK(figure_called(figures, "PERM-crossplot-blind").panels.at(0).x.logarithmic);

  PredictedLogs logs;
  Refusals refusals;
  Predictor(results, "", {})
      .apply(
          {sandbox / "w.csv"}, refusals, [](const auto&, const auto&) {}, &logs);
  const Figure figure = logs.figures().at(0);
  std::string titles;
  for (const Track& track : figure.log->tracks) titles += track.title + ';';
  CHECK(titles == ";Y;unusual;missing;PERM;unusual;missing;");
}

TEST_CASE("a field of many wells gets a bounded number of composite logs") {
  const Sandbox sandbox;
  sandbox.write("w.csv", "WELL,DEPTH,GR,Y\n" + rows_of(1200, [](double row) {
                           return fmt::format("W{},{},{},{}", std::floor(row / 10), row, row / 10,
                                              row + std::fmod(row, 7));
                         }));
  run_study(sandbox, "{study: regression, data: {files: w.csv, target: Y}, models: [ridge]}");
  const Results results = load(sandbox / "study.h5");
  std::vector<Figure> logs = Report(results, "", 12).figures();
  std::erase_if(logs, [](const Figure& figure) { return !figure.log; });
  CHECK(logs.size() == 40);
  CHECK(std::ranges::count(logs, Figure::kOpensPage, &Figure::place) == 1);
  CHECK(std::ranges::count(logs, Figure::kFilesOnly, &Figure::place) >= 32);

  PredictedLogs predicted;
  Refusals refusals;
  Predictor(results, "", {})
      .apply(
          {sandbox / "w.csv"}, refusals, [](const auto&, const auto&) {}, &predicted);
  CHECK(predicted.figures().size() == 100);
  CHECK(predicted.passed_over() == 20);
}

TEST_CASE("results of 0.1.0 give composite logs without inputs") {
  const Results results = load(MEMEPLEX_SOURCE "/tests/store/format-1/models.h5");
  const std::vector<Figure> figures = Report(results, "", 12).figures();
  REQUIRE(figures.at(0).log);
  CHECK(figures[0].log->tracks.size() == 1);
  CHECK_FALSE(layer_called(figures[0], "predicted").data.empty());
  CHECK_SAYS(figures[0].caption, "do not hold its inputs");
}

TEST_CASE("one wild prediction does not shrink a crossplot") {
  const Sandbox sandbox;
  sandbox.write("w.csv", "WELL,DEPTH,X,Y\n" + rows_of(90, [](double row) {
                           const double y = std::fmod(row * 7, 31);
                           return fmt::format("W{},{},{},{}", std::floor(row / 30), row,
                                              row == 5 ? 1e4 : y, y);
                         }));
  run_study(sandbox,
            "{study: regression, data: {files: w.csv, target: Y, inputs: X}, models: [ridge]}");
  const std::vector<Figure> figures = Report(load(sandbox / "study.h5"), "", 12).figures();
  const Panel& panel = figure_called(figures, "crossplot-blind").panels.at(0);
  CHECK(panel.x.covers.at(1) <= 37.5);
  REQUIRE(panel.layers.back().series == "off the scale");
  CHECK(panel.layers.back().data.at(0).y == panel.x.covers[1]);
}

}  // namespace
}  // namespace memeplex
