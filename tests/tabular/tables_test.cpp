#include "base/text.h"
#include "support/wells.h"
#include "tabular/writers.h"

namespace memeplex {
namespace {

Sheet saved_table(const std::string& text, char decimal = 0) {
  return parse_sheet(text, "t.csv", {decimal});
}

TEST_CASE("a table as people save it gives the clean file's result") {
  const std::string text = GENERATE(
      as<std::string>(), "Depth (m),GR,Por (%)\n1000.5,45,12.5\n1001,-3.75,\n1001.5,1180.25,2\n",
      "\xEF\xBB\xBF"
      "depth [m];gr;POR [%]\r\n1000,5;45;12,5\r\n1001;-3,75;-\r\n1.001,5;1.180,25;2\r\n;;\r\n",
      "Core report\nExported 2020, by lab "
      "3\n\nDepth\tGR\tPor\nm\t\t%\n1000.5\t45\t12.5\n\n1001\t-3.75\t#N/A\n1001.5\t1,180.25\t2",
      "Well 7,,\n,,\n\"Depth\",\"GR\",\"Por\",,\n(m),,(%),,\n\"1,000.5\", 45 "
      ",12.5,,\n1001,−3.75,NA,,\n1001.5,1180.25,2,,\nTotal,1221.5,14.5,,\n",
      "# made by a script\n  Depth(m)   GR   Por\n 1000.5  45  12.5%\n 1001  -3.75  -999.25\n "
      "1001.5  1180.25  2%\n",
      "Depth (m),GR,Por (%)\n-,,-\n１０００．５,４５,12.5\n1001,－３．７５,\n1001.5,1180.25,2\n",
      "Depth   GR     Por\n(m)     -      %\n=====   ----   ---\n1000.5  45     12.5\n1001    "
      "-3.75  -\n1001.5  1180.25  2\n--------------------\n",
      "Depth (m),GR,Por (%)\n1000.5,45,12.5\n1001,-3.75,\n1001.5,1180.25,2\n\nSource: the lab\n"
      "Helium porosity,,\n",
      "sep=|\rDepth （m）|GR|Por (%)\r1000.5|45|12.5\rDepth （m）|GR|Por "
      "(%)\r1001|-3.75|nan\r1001.5|1 180.25|2\r");
  CAPTURE(text);
  const Sheet sheet = saved_table(text);
  CHECK(numbers_of(sheet) == "1000.5 1001 1001.5 | 45 -3.75 1180.25 | 12.5 - 2 | ");
  std::string headings;
  for (const Curve& curve : sheet.curves)
    headings += lower_case(curve.name) + "." + curve.unit + " ";
  CHECK(headings == "depth.m gr. por.% ");
}

TEST_CASE("a table in another encoding is read once that is named") {
  using namespace std::string_literals;
  const auto header = [](const std::string& bytes, const std::string& encoding) {
    const Sheet sheet = parse_sheet(bytes, "t.csv", {.encoding = encoding});
    CHECK(numbers_of(sheet) == "1 | 2 | ");
    return names_of(sheet.curves);
  };
  CHECK(header("\xFF\xFE\xE9\0\t\0\x95\x4E\n\0001\0\t\0002\0"s, "utf-16") == Words{"é", "井"});
  CHECK(header("\xFE\xFF\0\xE9\0\t\x4E\x95\0\n\0001\0\t\0002"s, "utf-16") == Words{"é", "井"});
  CHECK(header("\xE9;\x80\n1;2", "windows-1252") == Words{"é", "€"});
  CHECK(header("x,\xBE\xAE\n1,2", "gbk") == Words{"x", "井"});
  CHECK_SAYS(refusal([&] { header("x,y\n1,\xBE", "gbk"); }), "t.csv:2: cannot be turned from gbk");
  CHECK_SAYS(refusal([&] { header("x,y\n1,2", "ansi"); }), "`iconv -l` lists the encodings");

  const std::string long_table =
      "x,y\n" + rows_of(9000, [](double i) { return fmt::format("{},1", i); });
  CHECK(parse_sheet(long_table, "t.csv", {.encoding = "gbk"}).curves[0].values.at(8999) == 8999);
}

TEST_CASE("each column has its own decimal mark and a foot may end in words") {
  const Sheet sheet = saved_table(
      "No;Depth (ft MD);Por\n1.1;1500,25;12,345\nAverage;1;2\nStd Dev;3;4\nMeasured by the "
      "lab;;\n");
  CHECK(numbers_of(sheet) == "1.1 | 1500.25 | 12.345 | ");
  CHECK(sheet.curves[1].unit == "ft");
  CHECK(saved_table("Depth_ft,x\n1,2\n").curves[0].unit == "ft");
  CHECK_SAYS(refusal([] { saved_table("a;b\n1,5;2.350\n"); }),
             "the point in 2.350 may mark decimals or thousands");
}

TEST_CASE("a percentage beside the totals leaves with them") {
  CHECK(numbers_of(saved_table("Well,Por,\nB,12,\nTotal,12,100%\n")) == "- | 12 | ");
}

TEST_CASE("text and an index column keep their place") {
  const Sheet sheet =
      saved_table(",Well,Note,GR\n0,007,\"two\nlines, \"\"quoted\"\"\",5\n1,12,5\" bit,6\n");
  CHECK(names_of(sheet.curves) == Words{"", "Well", "Note", "GR"});
  CHECK(column_texts(sheet, 1) == Words{"007", "12"});
  CHECK(column_texts(sheet, 2) == Words{"two\nlines, \"quoted\"", "5\" bit"});
  CHECK(sheet.where(1) == "t.csv:4");
  CHECK(names_of(saved_table("colour,shape\nred,round\nblue,flat\n").curves) ==
        Words{"colour", "shape"});
}

TEST_CASE("a table of words may have an index and remarks") {
  const Sheet indexed = saved_table(",colour,class\n0,dark red,oil\n1,grey,dry\n2,grey,oil\n");
  CHECK(names_of(indexed.curves) == Words{"", "colour", "class"});
  CHECK(column_texts(indexed, 2) == Words{"oil", "dry", "oil"});

  const Sheet remarked = saved_table("a,b,c\n-,-,-\ndark red,,\n+,-,+\nFrom the lab,,\n");
  CHECK(column_texts(remarked, 0) == Words{"-", "dark red", "+"});
  CHECK(remarked.notes == Words{"t.csv:5: the remarks from here on are left out"});
}

TEST_CASE("numbers and separators inside labels do not change how a table is cut") {
  const char separator = GENERATE(',', ';', '\t', '|');
  const std::string label =
      GENERATE(as<std::string>(), "unit 1 top", "from 30 to 40 m", "1, 2, 3", "a; b");
  std::string text = fmt::format("zone name{0}rock type{0}class\n", separator);
  for (const char* rock : {"sand", "shale", "sand"})
    text += fmt::format("{1}{0}{2}{0}oil\n", separator, rock, quote_cell(label, separator));
  CAPTURE(text);
  const Sheet sheet = saved_table(text);
  CHECK(names_of(sheet.curves) == Words{"zone name", "rock type", "class"});
  CHECK(column_texts(sheet, 1) == Words(3, label));
}

TEST_CASE("spaces in names and numbers do not part a table that has a separator") {
  for (const char* text : {"Well name\tDepth\tGR\nHW 7\t1000\t45\nHW 8\t1001\t46\n",
                           "Well name, Depth, GR\nHW 7, 1000, 45\nHW 8, 1001, 46\n",
                           "Well,Depth,GR\nHW 7, 1000, 45,\nHW 8, 1001, 46,\n",
                           "Well\tDepth\tGR\nHW 7\t1 000,0\t45\nHW 8\t1 001,0\t46\n"}) {
    CAPTURE(text);
    const Sheet sheet = saved_table(text);
    CHECK(column_texts(sheet, 0) == Words{"HW 7", "HW 8"});
    CHECK(numbers_of(sheet) == "- - | 1000 1001 | 45 46 | ");
  }
  CHECK(numbers_of(saved_table("Core report 2020\nA B Note\n1.5 2 \"a, b\"\n3 4 \"c, d\"\n")) ==
        "1.5 3 | 2 4 | - - | ");
  CHECK(numbers_of(saved_table("Note,A\nsize 1; 2,5,\nsize 3; 4,6,\n")) == "- - | 5 6 | ");
  for (const char* aligned : {"Well\t\tDepth\tGR\nW7\t\t1000\t45\nLongname8\t1001\t46\n",
                              "\tWell Depth GR\n\tW7 1000 45\n\tW8 1001 46\n",
                              "Well\tDepth  GR\nW7\t1000   45\nW8\t1001   46\n"})
    CHECK(numbers_of(saved_table(aligned)) == "- - | 1000 1001 | 45 46 | ");
}

TEST_CASE("a cell with the other decimal mark does not turn decimals into thousands") {
  for (const char* rows : {"1;5,791\n2;1.2E-08\n", "1;0.5\n2;5,791\n", "1;2.350\n2;5,791\n"}) {
    const std::string table = std::string("Depth;Perm\n") + rows;
    CHECK_SAYS(refusal([&] { saved_table(table); }), "the comma in 5,791 may mark decimals");
  }
  CHECK_SAYS(refusal([] { saved_table("Depth;RHOB\n1;2,41\n2;2.350\n"); }),
             "t.csv:3: the point in 2.350");
  CHECK(numbers_of(saved_table("a;b\n1;5,791\n2;1,234.5\n")) == "1 2 | 5791 1234.5 | ");
  CHECK(numbers_of(saved_table("a,b\n1,\"5,791\"\n2,0.5\n")) == "1 2 | 5791 0.5 | ");
}

TEST_CASE("an ambiguous or broken table is refused with its cause") {
  const auto why = [](const std::string& text) { return refusal([&] { saved_table(text); }); };
  const std::string doubtful = "a\tb\n1\t2,350\n";
  CHECK_SAYS(
      why(doubtful),
      "t.csv:2: the comma in 2,350 may mark decimals or thousands; say which with decimal: comma");
  CHECK(numbers_of(saved_table(doubtful, ',')) == "1 | 2.35 | ");
  CHECK(numbers_of(saved_table(doubtful, '.')) == "1 | 2350 | ");
  CHECK(why("a,b,c\n1,2,3\n1,2\n1,2,3,4\n1,2,3\n") ==
        "t.csv:3: 2 cells, but the header on line 1 has 3");
  CHECK_SAYS(why("1,2\n3,4\n"), "t.csv:1: no row above the numbers names the columns");
  CHECK_SAYS(why("a,b\n1,2\n3,\"4\n5,6\n"), "t.csv:3: a quote opens here");
  CHECK_SAYS(why("a,b,c\nx,2,3\ny,2,3\nz"), "t.csv:4: 1 cell, but");
  CHECK(why("#\t") == "t.csv:1: no column has a name or a value");
  CHECK_SAYS(why(std::string("a,b\n1,\0", 7)), "t.csv:2: is UTF-16 or binary");
}

TEST_CASE("columns are added to a table in its own style") {
  const std::vector<Curve> added = {{{"=P", "%"}, {1.5, NAN}}};
  CHECK(with_columns(saved_table("Title\r\nD;GR\r\nm;API\r\n1,50;2\r\n\r\n2;\r\n"), added) ==
        "Title\r\nD;GR;'=P\r\nm;API;%\r\n1,50;2;1,5\r\n\r\n2;;\r\n");
  CHECK(with_columns(saved_table("D GR\n1 2\n3 4"), added) == "D GR '=P\n1 2 1.5\n3 4 NaN");
}

}  // namespace
}  // namespace memeplex
