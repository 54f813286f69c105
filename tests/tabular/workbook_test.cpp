#include <sstream>

#include "base/text.h"
#include "fuzz/workbooks.h"
#include "support/wells.h"
#include "tabular/writers.h"

namespace memeplex {
namespace {

// Cells are parted by bars. One that begins with "<c" is XML already.
std::string worksheet_of(const Words& rows, const Words& merged = {}) {
  std::string xml = "<sheetData>";
  for (const std::string& row : rows) {
    xml += "<row>";
    std::istringstream cells(row);
    for (std::string cell; std::getline(cells, cell, '|');) {
      xml += cell.starts_with("<c") ? cell
             : parse_number(cell)   ? "<c><v>" + cell + "</v></c>"
                                    : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
    }
    xml += "</row>";
  }
  xml += "</sheetData><mergeCells>";
  for (const std::string& range : merged) xml += "<mergeCell ref='" + range + "'/>";
  return xml + "</mergeCells>";
}

Sheet one_worksheet(const Words& rows, const Words& merged = {}) {
  return parse_sheet(workbook_of({{"Plugs", worksheet_of(rows, merged)}}), "b.xlsx");
}

Words names_with_units(const Sheet& sheet) {
  Words names;
  for (const Curve& curve : sheet.curves) names.push_back(curve.name + "." + curve.unit);
  return names;
}

TEST_CASE("xlsx: a sheet with a title, units, formulas and totals gives its CSV's result") {
  const Sheet sheet =
      one_worksheet({"|Porosity report", "", "|Well|Depth|Por|Kair", "|| m|%|mD",
                     "|A 1|1000.5|<c><f>1+2</f><v>12.300000000000001</v></c>|&lt;0.01",
                     "||1001|<c t='e'><v>#DIV/0!</v></c>|2.351", "|B|1002|14,5|7", "|Mean||13.4|3"},
                    {"B1:D1", "B3:B4", "B5:B6"});
  CHECK(names_with_units(sheet) == Words{"Well.", "Depth.m", "Por.%", "Kair.mD"});
  CHECK(numbers_of(sheet) == "- - - | 1000.5 1001 1002 | 12.3 - 14.5 | 0.01 2.351 7 | ");
  CHECK(column_texts(sheet, 0) == Words{"A 1", "A 1", "B"});
  CHECK(sheet.where(1) == "b.xlsx:6");
}

TEST_CASE("xlsx: merged headings join those below them") {
  const Sheet sheet = one_worksheet({"Depth|Logs||Porosity (%)||Permeability",
                                     "|GR|RHOB|Helium|Fluid|Air (mD)|Brine (mD)", "1|2|3|4|5|6|7"},
                                    {"A1:A2", "B1:C1", "D1:E1", "F1:G1"});
  CHECK(names_with_units(sheet) == Words{"Depth.", "GR.", "RHOB.", "Porosity Helium.%",
                                         "Porosity Fluid.%", "Permeability Air.mD",
                                         "Permeability Brine.mD"});
  CHECK(names_with_units(
            one_worksheet({"|Ambient||Stressed", "Depth|K|Phi|K|Phi", "ft|mD|%|mD|%", "1|2|3|4|5"},
                          {"B1:C1", "D1:E1"})) ==
        Words{"Depth.ft", "Ambient K.mD", "Ambient Phi.%", "Stressed K.mD", "Stressed Phi.%"});
}

TEST_CASE("xlsx: a laboratory's codes and a footer with no values are no data") {
  const Sheet sheet = one_worksheet(
      {"Well|Depth|Porosity||Kv|Rock", "||Helium|Frac", "|m|%|v/v|mD", "A|1|20|0.2|NMP|frac",
       "A|2|10|0.1|5|sand", "A|3|N.P.P.|0.3|&lt;1|sand", "Average||<c><f>C4</f></c>"},
      {"A1:A2", "B1:B2", "C1:D1", "E1:E2", "F1:F2"});
  CHECK(names_with_units(sheet) ==
        Words{"Well.", "Depth.m", "Porosity Helium.%", "Porosity Frac.v/v", "Kv.mD", "Rock."});
  CHECK(numbers_of(sheet) == "- - - | 1 2 3 | 20 10 - | 0.2 0.1 0.3 | - 5 1 | - - - | ");
  CHECK(sheet.curves[2].words.empty());
  CHECK(sheet.curves[4].words.empty());
  CHECK(sheet.curves[5].words.size() == 3);
  CHECK_SAYS(all_of(sheet.notes), "b.xlsx:4: Kv has 1 code for no measurement, such as NMP");
}

TEST_CASE("xlsx: shared strings, percentages, dates and padded numbers are read as shown") {
  const std::string xml = worksheet_of(
      {"<c t='s'><v>0</v></c>|<c t='s'><v>1</v></c>|Day|<c r='F1' t='str'><v>Length</v></c>",
       "<c s='1'><v>7</v></c>|<c s='2'><v>0.183</v></c>|<c s='3'><v>45000</v></c>|"
       "<c r='F2' s='4'><v>2.5</v></c>"});
  const Sheet sheet = parse_sheet(
      workbook_of(
          {{"S", xml}},
          "<x:si><x:t>Well</x:t></x:si><si><r><t>P</t></r><r><t>or</t></r><rPh><t>x</t></rPh></si>",
          R"(<numFmts><numFmt numFmtId="164" formatCode="000"/>)"
          R"(<numFmt numFmtId="165" formatCode="[Red]0.0 &quot;m&quot;"/></numFmts><cellXfs><xf/>)"
          R"(<xf numFmtId="164"/><xf numFmtId="10"/><xf numFmtId="14"/><xf numFmtId="165"/></cellXfs>)"),
      "b.xlsx");
  CHECK(names_with_units(sheet) == Words{"Well.", "Por.%", "Day.", ".", ".", "Length."});
  CHECK(numbers_of(sheet) == "7 | 18.3 | - | - | - | 2.5 | ");
  CHECK(column_texts(sheet, 0) == Words{"007"});
  CHECK(column_texts(sheet, 2) == Words{"2023-03-15"});
}

TEST_CASE("xlsx: the sheet with depths is found, and others can be chosen or stacked") {
  const std::string book = workbook_of({{"Notes", worksheet_of({"Item|Count", "Plugs|3"})},
                                        {"W 1", worksheet_of({"Depth|Por", "1|0.1", "2|0.2"})},
                                        {"W 2", worksheet_of({"Core 2", "Por|Depth", "0.3|1"})}});
  const auto read = [&](const char* name) { return parse_sheet(book, "b.xlsx", {.sheet = name}); };
  CHECK(read("").part == "W 1");
  CHECK_SAYS(read("").notes.at(0), "has the sheets Notes, W 1 and W 2, of which W 1 is read");
  CHECK(numbers_of(read("w 2")) == "0.3 | 1 | ");
  CHECK(read("3").part == "W 2");
  const Sheet both = read("W*");
  CHECK(numbers_of(both) == "- - - | 1 2 1 | 0.1 0.2 0.3 | ");
  CHECK(column_texts(both, 0) == Words{"W 1", "W 1", "W 2"});
  CHECK(both.where(2) == "b.xlsx:3 of sheet W 2");
  CHECK_SAYS(refusal([&] { read("Note"); }), "did you mean \"Notes\"?");
}

TEST_CASE("xlsx: text stays text when a sheet is written as CSV") {
  const Sheet sheet = one_worksheet({"Depth|Remark|GR", "1|=A1|-5", "2|x|<c><f>C2</f></c>"});
  CHECK(with_columns(sheet, {{{"P"}, {1, 2}}}) == "Depth,Remark,GR,P\n1,'=A1,-5,1\n2,x,,2\n");
  CHECK_SAYS(sheet.notes.at(0), "b.xlsx:3: a formula in sheet Plugs has no stored value");
}

TEST_CASE("xlsx: a damaged or swollen workbook is refused") {
  const auto why = [](const std::string& bytes) {
    return refusal([&] { parse_sheet(bytes, "b.xlsx"); });
  };
  const std::string whole = workbook_of({{"S", worksheet_of({"a|b", "1|2"})}});
  CHECK_SAYS(why(whole.substr(0, whole.size() / 2)), "b.xlsx: the workbook is damaged or cut off");
  CHECK_SAYS(why(workbook_of({{"S", "<sheetData><row>"}})), "is damaged");
  CHECK_SAYS(why(workbook_of({{"S", worksheet_of({"<c t='s'><v>9</v></c>"})}})), "text is missing");
  CHECK_SAYS(why(workbook_of({{"S", ""}})), "sheet S is empty");
  Words sparse(2000, "1");
  sparse[0] = "<c r='XFD1'><v>1</v></c>";
  CHECK_SAYS(why(workbook_of({{"S", worksheet_of(sparse)}})), "limit of 20,000,000 cells");
}

TEST_CASE("a file of another format is named for what it is") {
  using namespace std::string_literals;
  const auto why = [](const std::string& bytes) {
    return refusal([&] { parse_sheet(bytes, "f"); });
  };
  const std::string reel_header = "\0\x84\0\0\x84\0SERVIC"s;
  CHECK_SAYS(why("   1V1.00RECORD 8192Default Storage Set"), "f: is a DLIS file");
  CHECK_SAYS(why(reel_header), "f: is a LIS file");
  CHECK_SAYS(why(std::string(8, '\0') + "\x90\0\0\0"s + reel_header), "f: is a LIS file");
  CHECK_SAYS(why("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), "old Excel workbook (xls)");
  CHECK_SAYS(why(zip_of({{"content.xml", "<a/>"}})), "OpenDocument");
  CHECK_SAYS(why(zip_of({{"a.las", "~V"}})), "unpack it with unzip");
}

}  // namespace
}  // namespace memeplex
