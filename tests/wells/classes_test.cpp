#include "base/text.h"
#include "support/property.h"
#include "support/wells.h"
#include "wells/folds.h"

namespace memeplex {
namespace {

Dataset classes_in(const std::string& table, const std::string& more = "") {
  const Sandbox sandbox;
  sandbox.write("t.csv", table);
  return assemble(DataSettings(yaml("{files: t.csv, target: class, " + more + "}"), sandbox.path(),
                               TargetType::kCategorical));
}

std::string cells_of(const Dataset& dataset) {
  std::string text;
  for (std::size_t row = 0; row < dataset.rows(); ++row) {
    for (const Values& column : dataset.columns) text += fmt::format("{} ", column[row]);
    text += dataset.target_variable.labels.at(static_cast<std::size_t>(dataset.target[row])) + "; ";
  }
  return text;
}

TEST_CASE("a decision table reads the same however it was saved") {
  const std::string clean =
      "size,sign,legs,class\naverage,+,2,none\nbig,-,4,Oil\n?,+,more,oil\naverage,-,2,none\n";
  const std::string expected = "0 0 0 none; 1 1 1 Oil; nan 0 2 Oil; 0 1 0 none; ";
  const auto with = [&](const char* from, const char* to) {
    std::string text = clean;
    replace_all(text, from, to);
    return text;
  };
  for (const std::string& table :
       {clean, with(",", ";"), with(",", "\t"), with(",", " "), with("\n", "\r\n\r\n"),
        with("?", ""), with("?", "NA"), with("class", "CLASS"), with(",2,", ",2.0,"),
        "Layers of 2007\n\n" + clean, clean + "big,+,2,\n"}) {
    CAPTURE(table);
    CHECK(cells_of(classes_in(table)) == expected);
  }
  CHECK_SAYS(all_of(classes_in(clean).notes), "letter case and spacing do not count");
  CHECK(classes_in("a,class\nmax,x\nmin,y\nmax,x\n").rows() == 3);
}

TEST_CASE("labels and names match in any alphabet's case and width and composition") {
  const Dataset dataset = classes_in(
      "Скв,ПОРОДА,class\nБ-1,Gr\u00e8s,Нефть\nб-1,GRE\u0300S,НЕФТЬ\nБ-1,ｍａｒｌ,вода\nБ-1,marl,"
      "Вода\n",
      "well: скв, inputs: порода");
  CHECK(cells_of(dataset) == "0 Нефть; 0 Нефть; 1 вода; 1 вода; ");
  CHECK(dataset.wells.size() == 1);
}

TEST_CASE("a column that identifies rows is pointed out and left out") {
  const Dataset dataset =
      classes_in("name,serial,steps,amplitude,density,class\n" + rows_of(20, [](double i) {
                   return fmt::format("n{},{},{},{},{},{}", i, std::fmod(7 * i, 20), 100 + 10 * i,
                                      1000 * std::fmod(7 * i, 23), 2 + i / 100, std::fmod(i, 2));
                 }));
  CHECK((names_of(dataset.variables) == Words{"amplitude", "density"}));
  CHECK_SAYS(all_of(dataset.notes), "name, serial and steps (only identifies the rows)");
  const std::string gappy = "ID,GR,class\n,0,a\n" + rows_of(30, [](double i) {
                              return fmt::format("{},{},b", 7 * i, 1 + 3 * i);
                            });
  CHECK((names_of(classes_in(gappy).variables) == Words{"GR"}));
  CHECK(classes_in("a,depth,class\n0,deep,x\n2,shallow,y\n1,middle,x\n").input_count == 2);
}

TEST_CASE("what is no class or no number is refused") {
  const std::string table =
      "x,class\n" + rows_of(30, [](double i) { return fmt::format("{},{}", i / 7, i / 9); });
  CHECK_SAYS(refusal([&] { classes_in(table); }), "use study: regression");
  CHECK_SAYS(refusal([&] { classes_in("x,class\n0.5,a\n0.7,b\n0.1?,a\n"); }),
             "t.csv:4: x has \"0.1?\"");
  CHECK_SAYS(refusal([&] { classes_in("x,class\n0.5,a\n-1.7e308,b\n0.7,a\n"); }),
             "t.csv:3: x has -1.7e+308, and the limit is");
}

TEST_CASE("a table that is sorted by class has every class in every block") {
  const auto table = [](double period) {
    return classes_in("x,class\n" + rows_of(50, [&](double i) {
                        return fmt::format("{},{}", i / 7, std::fmod(std::floor(i / period), 2));
                      }));
  };
  const Dataset sorted = table(25);
  const std::vector<std::uint32_t> folds = blind_folds(sorted, all_rows(sorted), 20);
  for (std::size_t row = 0; row < 50; ++row) CHECK(folds[row] == row % 25 / 5);
  const Dataset nearly = classes_in(
      "x,class\n" + rows_of(100, [](double i) {
        return fmt::format("{},{}", i / 7, std::fmod(i, 17) == 9 ? 0 : std::floor(i / 20));
      }));
  CHECK_FALSE(std::ranges::is_sorted(blind_folds(nearly, all_rows(nearly), 20)));
  const Dataset mixed = table(3);
  CHECK(std::ranges::is_sorted(blind_folds(mixed, all_rows(mixed), 20)));
}

WellLogs one_log(const Values& depths, const Values& log) {
  WellLogs::Interval well{depths, usual_step_of(depths), {log}};
  for (std::uint32_t row = 0; row < depths.size(); ++row) {
    well.positions.push_back({row, 0});
    well.rows.push_back(row);
  }
  return {depths.size(), {well}};
}

TEST_CASE("context ends at nulls and gaps and a wild value stays local") {
  const WellLogs logs =
      one_log({1, 2, 3, 4, 5, 6, 20, 21, 22, 23, 24}, {1, 3, 8, NAN, 2, 4, 1e300, 1, 2, 3, 7});
  const Values above = logs.means(0, logs.windows({2})[0]);
  CHECK(fmt::format("{} {} {} {} {} {} {}", above[0], above[1], above[2], above[3], above[4],
                    above[5], above[10]) == "1 2 4 nan 2 3 4");
  CHECK(logs.means(0, logs.windows({2})[1])[4] == 3);
  CHECK(logs.means(0, logs.contrast(2))[2] == 8 - 3.5);
}

TEST_CASE("window means equal plain sums") {
  check_property([] {
    const auto steps =
        *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::element(0, 1, 1, 1, 2)));
    Values depths;
    Values log;
    for (const int step : steps) {
      depths.push_back((depths.empty() ? 0 : depths.back()) + step);
      log.push_back(*rc::gen::inRange(-99, 99));
    }
    const Window window{*rc::gen::inRange(0, 9) + 0.5, *rc::gen::inRange(0, 9) + 0.5};
    const Values means = one_log(depths, log).means(0, window);
    for (std::size_t row = 0; row < log.size(); ++row) {
      double sum = 0;
      double count = 0;
      for (std::size_t i = 0; i < log.size(); ++i) {
        if (depths[row] - depths[i] > window.above || depths[i] - depths[row] > window.below)
          continue;
        sum += log[i];
        count += 1;
      }
      RC_ASSERT(means[row] == sum / count);
    }
  });
}

}  // namespace
}  // namespace memeplex
