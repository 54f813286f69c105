#include "base/text.h"
#include "support/property.h"
#include "support/wells.h"
#include "tabular/las_header.h"
#include "tabular/writers.h"

namespace memeplex {
namespace {

const Words kThreeCurves = {"DEPT.M", "GR.GAPI", "RHOB.G/C3"};
const Words kSixCurves = {"DEPT.M", "A.", "B.", "C.", "D.", "E."};

Sheet las(const std::string& text) { return parse_sheet(text, "w.las"); }

TEST_CASE("a depth is never taken for a null") {
  CHECK(numbers_of(las(las_text_of(kThreeCurves, "999 1 999.25\n999.25 2 3\n", "W", "999.25"))) ==
        "999 999.25 | 1 2 | - 3 | ");
  CHECK(numbers_of(las(las_text_of(kThreeCurves, "0 0 1\n-999.25 2 3\n", "W", "0"))) ==
        "0 -999.25 | - 2 | 1 3 | ");
}

TEST_CASE("a depth below the sea survives") {
  CHECK(numbers_of(las(las_text_of({"DEPT.M", "TVDSS.M"}, "1 -999\n2 -999.25\n"))) ==
        "1 2 | -999 - | ");
}

TEST_CASE("another null than the header's is missing with a note") {
  const Sheet sheet =
      las(las_text_of(kThreeCurves, "1 -999.0 2\n2 -999.2500 -1000\n", "W", "-999"));
  CHECK(numbers_of(sheet) == "1 2 | - - | 2 -1000 | ");
  CHECK(sheet.notes == Words{"w.las:13: -999.25 in GR is read as missing, though NULL is -999"});
}

TEST_CASE("wrapped lines equal the unwrapped twin") {
  const std::string twin =
      numbers_of(las(las_text_of(kSixCurves, "1 2 3 4 5 6\n7 8 9 10 11 12\n")));
  for (const char* data : {"1 2 3\n4 5 6\n7 8 9\n10 11 12\n", "1\n2 3 4\n5 6\n7\n8 9 10\n11 12"}) {
    CHECK(numbers_of(las(las_text_of(kSixCurves, data, "W", "-999.25", "YES"))) == twin);
  }
  const auto why = [](const char* data) {
    return refusal([&] { las(las_text_of(kSixCurves, data, "W", "-999.25", "YES")); });
  };
  CHECK_SAYS(why("1\n2 3 4\n5\n7\n8 9 10\n11 12"), "the row from line 15");
  CHECK_SAYS(why("1 2 3\n4 5 6\n7 8 9\n10 11"), "w.las:17: 5 values in the wrapped row");
}

TEST_CASE("a short row is named and shifts nothing") {
  CHECK(refusal([] { las(las_text_of(kThreeCurves, "1 2 3\n4 5\n6 7 8 9\n")); }) ==
        "w.las:13: 2 values, but ~Curve lists 3 curves");
  CHECK_SAYS(refusal([] { las(las_text_of(kThreeCurves, "1 2 3 4\n")); }), "w.las:12: 4 values");
}

TEST_CASE("stray bytes change no number") {
  const std::string clean = las_text_of(kThreeCurves, "1 2.5 3\n4 5 -6\n");
  const auto with = [&](std::string_view from, std::string_view to) {
    std::string text = clean;
    replace_all(text, from, to);
    return text;
  };
  for (const std::string& text :
       {clean + "\x1A", "\xEF\xBB\xBF" + clean, with("\n", "\r\n"), with("\n", "\r"),
        with(" ", "\t"), with("\n", "\n\n  "), with("3\n4", "3 # checked\n# a comment\n4"),
        with("~C",
             "~P\nBHT .\xB0"
             "C 35 :\nno dot here\n~c"),
        with("2.5", "2,5"), with("2.5", "+.25D1"), clean + "~Other\nwords\n"}) {
    CHECK(numbers_of(las(text)) == "1 4 | 2.5 5 | 3 -6 | ");
  }
}

TEST_CASE("LAS 1.2 and 3.0 are read") {
  const Sheet old =
      las("~V\nVERS. 1.2:\n~W\nNULL. -5: null\nWELL. NAME: 007 A\nDATE. LOG DATE: "
          "07:44:12\n~C\nD.FT:\nX.:\n~A\n1 -5\n");
  CHECK(old.well_item("WELL") == "007 A");
  CHECK(old.well_item("DATE") == "07:44:12");
  CHECK(numbers_of(old) == "1 | - | ");
  CHECK(las("~V\nVERS. 1.2:\n~W\nWELL. X1 : WELL NAME\n~C\nD.:\n").well_item("WELL") == "X1");

  const Sheet recent =
      las("~Version\nVERS. 3.0 :\nDLM . COMMA :\n~Core_Definition\nTOP.M :\n~Core_Data | "
          "Core_Definition\n9\n"
          "~Log_Definition\nDEPT.M :\nROCK. : {S}\nGR. :\n~Log_Data | Log_Definition\n1, \"grey, "
          "hard\" ,\n2,oolitic lime,7\n");
  CHECK(numbers_of(recent) == "1 2 | - - | - 7 | ");
  CHECK(recent.curves[1].words.texts().at(0) == "grey, hard");
  CHECK(recent.curves[1].words.texts().at(1) == "oolitic lime");
}

TEST_CASE("header lines split where they should") {
  const auto parts = [](const char* line) {
    const HeaderItem item = parse_header_item(line).value();
    return Words{item.name, item.unit, item.value, item.description};
  };
  CHECK(parts("DATE.  2018-02-06 14:55:40  : Export {HH:mm:ss}") ==
        Words{"DATE", "", "2018-02-06 14:55:40", "Export {HH:mm:ss}"});
  CHECK(parts("TIME.hh:mm 21:30: Stopped: at last") ==
        Words{"TIME", "hh:mm", "21:30", "Stopped: at last"});
  CHECK(parts("RT .ohm.m :deep") == Words{"RT", "ohm.m", "", "deep"});
  CHECK(parts("DEPT ..1IN :") == Words{"DEPT", ".1IN", "", ""});
  CHECK(parts("Cond..MS/M : c") == Words{"Cond.", "MS/M", "", "c"});
  CHECK(parts("GR.[API]:g") == Words{"GR", "API", "", "g"});
}

TEST_CASE("a written header agrees with its data and keeps its values") {
  const std::string data = rows_of(5, [](double i) {
    return fmt::format("{:.4f} 1e-7 {}", 1000.1 - 0.1524 * i, i == 2 ? -999 : 1e21);
  });
  Sheet sheet = las(las_text_of({"DEPT.M", "GR.", "GR.\xB5S"}, data, "0123", "-999"));
  sheet.well_items.push_back({"STRT", "FT", "5"});
  sheet.well_items.push_back({"TIME", "", "07:44:12", "as hh:mm:ss"});
  const std::string text = to_las(sheet);
  const Sheet again = las(text);
  CHECK(numbers_of(again) == numbers_of(sheet));
  Words header;
  for (const char* name : {"STRT", "STOP", "STEP", "NULL", "WELL", "TIME"})
    header.push_back(again.well_item(name));
  CHECK(header == Words{"1000.1", "999.4904", "-0.1524", "-999.25", "0123", "07:44:12"});
  CHECK(again.well_items.size() == 13);
  CHECK(names_of(again.curves) == Words{"DEPT", "GR", "GR_2"});
  CHECK(again.curves[1].unit.empty());
  CHECK(again.curves[2].unit == "uS");
  CHECK(occurrences(text, "\r\n") == occurrences(text, "\n"));
  CHECK(text.find('e', text.find("~ASCII")) == std::string::npos);

  sheet.curves[0].values[1] += 0.01;
  CHECK(las(to_las(sheet)).well_item("STEP") == "0");
}

TEST_CASE("Latin letters are written to LAS without their accents") {
  const std::string text =
      to_las(las(las_text_of({"DEPT.M", "ZONE."}, "1 Åsgard\n2 Łódź\n", "Ærfugl Sør-1")));
  for (const char* part : {"AErfugl Sor-1", "ZONE 1 = Asgard", "ZONE 2 = Lodz"})
    CHECK_SAYS(text, part);
}

TEST_CASE("any numbers survive being written as LAS") {
  check_property([](const std::vector<std::uint64_t>& seeds) {
    Sheet sheet{.curves = {Curve{{"DEPT"}}, Curve{{"X"}}}};
    for (const std::uint64_t seed : seeds) {
      const auto value = std::bit_cast<double>(scramble(seed));
      sheet.curves[0].values.push_back(static_cast<double>(sheet.rows()) / 3);
      sheet.curves[1].values.push_back(std::isnormal(value) ? value : NAN);
      sheet.lines.push_back(0);
    }
    RC_ASSERT(numbers_of(las(to_las(sheet))) == numbers_of(sheet));
  });
}

TEST_CASE("a file cut anywhere is read or refused with its name") {
  const std::string whole =
      las_text_of(kSixCurves, "1\n2 'a b' 4\n5 6\n7\n8 9 10\n11 12\n", "W", "-999.25", "YES");
  const std::string table = "Title\nWell;\"GR (API)\";x\n;m;\nA;1,5;\"2\"\"\"\n";
  for (const auto& one : {std::pair(whole, "w.las"), std::pair(table, "w.csv")}) {
    for (std::size_t size = 0; size <= one.first.size(); ++size) {
      const std::string why = refusal([&] { parse_sheet(one.first.substr(0, size), one.second); });
      CHECK((why == "(accepted)" || why.starts_with(std::string(one.second) + ":")));
    }
  }
}

TEST_CASE("a remark cannot open a section of the written file") {
  const Sheet sheet = parse_sheet("~C\nDEPT.M :\nGR. :\n~O\n\x04~A x\nword\n~A\n1 2\n", "w.las");
  CHECK(numbers_of(parse_sheet(to_las(sheet), "again.las")) == "1 | 2 | ");
}

}  // namespace
}  // namespace memeplex
