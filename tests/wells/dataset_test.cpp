#include <set>

#include "base/text.h"
#include "models/networks/network.h"
#include "support/wells.h"
#include "wells/folds.h"

namespace memeplex {
namespace {

// Twelve rows, a metre apart from 100 m, in which each log is simple in the row's number.
struct TwoWells : Sandbox {
  TwoWells() {
    write("a.las", las_text_of({"DEPT.M", "GR.GAPI", "RHOB.G/C3", "NPHI.V/V", "ILD.OHMM",
                                "PHIE.V/V", "CPOR.%"},
                               rows_of(12,
                                       [](double i) {
                                         return fmt::format("{} {} {} {} {} 0.1 {}", 100 + i,
                                                            i == 5 ? -999.25 : 10 * i, 2 + i / 100,
                                                            i / 100, std::pow(10, i - 2), 5 + i);
                                       }),
                               "A"));
  }

  void write_b(const Words& curves, const std::function<std::string(double)>& row) const {
    write("B.LAS", las_text_of(curves, rows_of(12, row), "B"));
  }

  Dataset with(const std::string& more = "") const {
    return dataset_in(*this, "{files: '*.las', target: cpor, " + more + "}");
  }
};

void check_near(const Values& found, const Values& expected) {
  REQUIRE(found.size() == expected.size());
  for (std::size_t i = 0; i < found.size(); ++i)
    CHECK(found[i] == Approx(expected[i]).margin(1e-12));
}

TEST_CASE("wells with other names and units and directions agree") {
  const TwoWells wells;
  wells.write_b({"MD.FT", "cpor.V/V", "Neu.PU", "DEN.K/M3", "gr.API", "LLD.ohm.m", "DT.US/F"},
                [](double row) {
                  const double i = 11 - row;
                  return fmt::format("{} {} {} {} {} {} 80", (100 + i) / 0.3048, (6 + i) / 100, i,
                                     2000 + 10 * i, i == 5 ? -999.25 : 10 * i, std::pow(10, i - 2));
                });
  const Dataset dataset =
      dataset_in(wells, "{files: [a.las, B.LAS], target: cpor, complete_rows: true}");
  CHECK(names_of(dataset.variables) == Words{"GR", "RHOB", "NPHI", "RT"});
  REQUIRE(dataset.rows() == 22);
  Columns all = dataset.columns;
  all.insert(all.end(), {dataset.depth, dataset.target});
  // B's porosity is one point higher, since the same rows twice would be a copy.
  for (std::size_t row = 11; row < 22; ++row) --all.back()[row];
  for (const Values& column : all)
    check_near({column.begin() + 11, column.end()}, {column.begin(), column.begin() + 11});
  CHECK(dataset.columns[3][0] == Approx(-2));
  CHECK(dataset.target_variable.unit == "%");
  CHECK_SAYS(all_of(dataset.notes), "B: Neu is converted from PU to V/V");
  CHECK_SAYS(all_of(dataset.notes), "left out: 2 rows (no GR)");
}

TEST_CASE("a unit that is plainly wrong is mended openly and one that cannot be is refused") {
  const TwoWells wells;
  wells.write_b({"DEPT.M", "GR.CPS", "NPHI.V/V", "CPOR.ft3/ft3"},
                [](double i) { return fmt::format("{} 1 {} {}", i, 10 + i, 5 + i); });
  CHECK_SAYS(refusal([&] { wells.with(); }), "GR is in GAPI, which cannot be converted to CPS");
  const Dataset dataset = wells.with("units: {GR: {B: API}}");
  CHECK_SAYS(all_of(dataset.notes), "B: CPOR is labelled ft3/ft3 but is plainly in %");
  CHECK(dataset.variables[1].unit == "%");
  CHECK(dataset.columns[1][3] == Approx(3));
}

TEST_CASE("two curves of one name both survive and must be told apart") {
  const TwoWells wells;
  wells.write_b({"DEPT.M", "GR.GAPI", "GR.GAPI", "CPOR.%"},
                [](double i) { return fmt::format("{} 1 2 5", i); });
  CHECK_SAYS(refusal([&] { wells.with(); }), "2 curves are called GR; pick one as GR:1 or GR:2");
  CHECK(wells.with("aliases: {GR: 'GR:2'}").columns[0].back() == 2);
}

TEST_CASE("depths out of order are sorted and repeats are named") {
  const TwoWells wells;
  wells.write_b({"DEPT.M", "GR.GAPI", "CPOR.%"},
                [](double i) { return fmt::format("{} {} 5", i == 3 ? 9 : i, i); });
  const Dataset dataset = wells.with();
  CHECK(std::is_sorted(dataset.depth.begin() + 12, dataset.depth.end()));
  CHECK_SAYS(all_of(dataset.notes), "B.LAS:16: depths are out of order");
  CHECK_SAYS(all_of(dataset.notes), "B.LAS:21: depth 9 is repeated");
}

TEST_CASE("inputs and intervals are as asked") {
  const TwoWells wells;
  CHECK(names_of(wells.with("ignore: [den, RT]").variables) == Words{"GR", "NPHI", "RHOB"});
  const Dataset named =
      wells.with("inputs: [depth, phie], intervals: {a: [[101, 109], [111, 111]]}");
  CHECK(named.columns[0] == Values{101, 102, 103, 104, 105, 106, 107, 108, 109, 111});
  CHECK(named.input_count == 2);
  CHECK(named.density == 2);
  const auto why = [&](const std::string& more) { return refusal([&] { wells.with(more); }); };
  CHECK_SAYS(why("inputs: [GR, NPH1]"), "test.yaml:1: inputs[1]: ");
  CHECK_SAYS(why("inputs: [GR, NPH1]"), "did you mean \"NPHI\"?");
  CHECK_SAYS(why("inputs: [CPOR]"), "is the target");
  CHECK_SAYS(why("inputs: [RT, ILD]"), "the same curve as RT");
  CHECK_SAYS(why("intervals: {C: [1, 2]}"), "there is no such well");
  CHECK_SAYS(
      why("intervals: [100, 103]"),
      "only 4 rows can be used, and a study needs 10: left out: 8 rows (outside the intervals)");
  wells.write("copy.las", wells.read("a.las"));
  CHECK_SAYS(all_of(wells.with().notes), "is a copy of");
  CHECK(wells.with().rows() == 12);
  wells.write("copy.las", "# exported again\n" + wells.read("a.las"));
  CHECK_SAYS(wells.with().notes.back(), "on 12 rows of 1 well");
}

TEST_CASE("core plugs are matched to the logs by depth") {
  const TwoWells wells;
  // In feet and a metre too shallow. Two share a depth, two lie by the null, two have no logs.
  std::string plugs = "Well;Plug depth (ft);Porosity (%)\nZ;330;9\n";
  for (const auto& [metres, porosity] : std::vector<std::pair<double, int>>{{100, 1},
                                                                            {100.25, 2},
                                                                            {100.25, 4},
                                                                            {101, 5},
                                                                            {102, 5},
                                                                            {103, 5},
                                                                            {104, 5},
                                                                            {104.5, 5},
                                                                            {105.9, 5},
                                                                            {106, 5},
                                                                            {107, 5},
                                                                            {108, 5},
                                                                            {111.5, 7},
                                                                            {113, 5}}) {
    plugs += fmt::format("a;{};{}\n", (metres - 1) / 0.3048, porosity);
  }
  wells.write("core.csv", plugs);
  const auto with = [&](const std::string& more) {
    return dataset_in(wells,
                      fmt::format("{{files: a.las, target: Porosity, inputs: GR, core: {{file: "
                                  "core.csv, depth: plug depth, shift: {{A: {}}}, {}}}}}",
                                  1 / 0.3048, more));
  };
  const Dataset dataset = with("");
  check_near(dataset.columns[0], {0, 2.5, 10, 20, 30, 40, 60, 70, 80, 110});
  CHECK(dataset.target[1] == 3);
  CHECK_SAYS(dataset.notes.back(),
             "1 row (averaged with a plug at the same depth), 2 rows (no input at all), 1 row (no "
             "log sample "
             "within the tolerance) and 1 row (no logs of this well)");
  CHECK(with("tolerance: 7").rows() == 11);
}

TEST_CASE("plugs keep to their own well and unit") {
  const Sandbox sandbox;
  std::string plugs = "Well,Depth,Por\n";
  for (const std::string well : {"1-12", "11-2"}) {
    sandbox.write(
        well + ".las",
        las_text_of({"DEPT.", "GR."},
                    rows_of(9, [&](double i) { return fmt::format("{} {}", i, well.find('-')); }),
                    well));
    plugs += rows_of(
        6, [&](double i) { return fmt::format("{},{},{}", well, i, well == "1-12" ? 10 : 0.3); });
  }
  sandbox.write("core.csv", plugs);
  const auto with = [&](const std::string& units) {
    return dataset_in(
        sandbox,
        "{files: '*.las', target: Por, core: {file: core.csv, depth_unit: ft}, units: {Depth: m, " +
            units + "}}");
  };
  CHECK_SAYS(refusal([&] { with(""); }), "in 11-2 it may be tight rock or a fraction");
  const Dataset dataset = with("Por: '%'");
  CHECK(dataset.wells == Words{"1-12", "11-2"});
  CHECK(Values{dataset.columns[0].back(), dataset.target.back(), dataset.depth.back()} ==
        Values{2, 0.3, 5 * 0.3048});
}

TEST_CASE("a table with no known log uses its other columns and names a stray word") {
  const Sandbox sandbox;
  const std::string rows = rows_of(
      12, [](double i) { return fmt::format("{0},{1},{0},lime,{0},{0}", i, i < 6 ? "008" : "7"); });
  sandbox.write("t.csv", ",Well,u,Rock,v,y\n" + rows);
  const Dataset dataset = dataset_in(sandbox, "{files: t.csv, target: Y}");
  CHECK(names_of(dataset.variables) == Words{"u", "v"});
  CHECK(dataset.wells == Words{"008", "7"});
  sandbox.write("t.csv", ",Well,u,Rock,v,y\n" + rows + "12,7,<0.1,lime,1,1\n");
  CHECK_SAYS(refusal([&] { dataset_in(sandbox, "{files: t.csv, target: Y}"); }),
             "t.csv:14: u has \"<0.1\" where a number should be");
}

TEST_CASE("folds hold out whole wells or blocks and every row once") {
  const auto validation = [](const char* kind, const char* options, const Dataset& dataset) {
    return Validation(
        kind, Options(yaml(options), find_named(validation_kinds(), kind)->options, kind), dataset);
  };
  const Dataset field = dataset_in(Sandbox(), "{example: true, target: POR}");
  for (const auto& one : {std::pair("{}", 6U), std::pair("folds: 4", 4U)}) {
    const Validation blind = validation("blind", one.first, field);
    REQUIRE(blind.folds() == one.second);
    std::vector<int> times(field.rows());
    std::set<std::pair<std::size_t, std::size_t>> well_folds;
    for (std::size_t fold = 0; fold < blind.folds(); ++fold) {
      const std::vector<Subset> held = blind.subsets(fold, Key(1));
      for (std::size_t row = 0; row < held.size(); ++row) {
        if (held[row] == Subset::kTest) ++times[row], well_folds.emplace(field.well[row], fold);
      }
    }
    CHECK(times == std::vector(field.rows(), 1));
    CHECK(well_folds.size() == 6);
  }
  const Dataset lone = TwoWells().with();
  std::string second_block;
  for (const Subset subset : validation("blind", "{}", lone).subsets(1, Key(1)))
    second_block += subset == Subset::kTest ? 'x' : '.';
  CHECK(second_block == "...xxx......");
  const auto second_well = std::ranges::count(field.well, 1);
  const Validation random =
      validation("random", "{test: 0.15, validation: 0.15, blind: SYNTH-2}", field);
  const std::vector<Subset> split = random.subsets(0, Key(1));
  for (const Subset subset : {Subset::kTest, Subset::kValidation}) {
    CHECK(std::ranges::count(split, subset) ==
          std::ceil(0.15 * static_cast<double>(std::ssize(split) - second_well)));
  }
  CHECK(std::ranges::count(split, Subset::kBlind) == second_well);
  CHECK((split != random.subsets(0, Key(2))));
  CHECK(std::ranges::count(validation("wells", "test: synth-2", field).subsets(0, Key(1)),
                           Subset::kTest) == second_well);
  CHECK_SAYS(refusal([&] { validation("wells", "test: A", lone); }), "leaves no well to train on");
}

}  // namespace
}  // namespace memeplex
