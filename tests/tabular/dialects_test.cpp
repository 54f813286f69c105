// Files as archives and other programs write them.

#include <cmath>

#include "base/text.h"
#include "base/unicode.h"
#include "support/wells.h"
#include "tabular/log_kinds.h"
#include "tabular/units.h"
#include "tabular/writers.h"

namespace memeplex {
namespace {

TEST_CASE("dialects: each kind of LAS gives the clean file's numbers, with a note") {
  const Words curves = {"DEPT.M", "GR.GAPI", "RHOB.G/C3"};
  const std::string clean = las_text_of(curves, "1.00 2.50 3.00\n4.00 5.00 -6.00\n");
  const auto with = [&](std::string_view from, std::string_view to) {
    std::string text = clean;
    replace_all(text, from, to);
    return text;
  };
  for (const std::string& text :
       {las_text_of(curves, "1,2.5,3\n4,5,-6\n"), las_text_of(curves, "1, 2.5, 3,\n4, 5, -6,\n"),
        las_text_of(curves, "1;2,5;3\n4;5;-6\n"), with("GR.GAPI", "GR GAPI"),
        with("GR.GAPI", ".GR.GAPI"), with("~A", "-------\n DEPT GR RHOB\n~A"),
        with("~A\n", "~A\nDEPTH GR RHOB\n----- -- ----\n"), clean + "7", clean + "7 8\n\n",
        with(" -6", "-6"), with("~A", "SP.MV :\n~A DEPT GR RHOB"),
        las_text_of(curves, "1\n2.5 3\n4\n5 -6\n7\n8", "W", "-999.25", "YES")}) {
    CAPTURE(text);
    const Sheet sheet = parse_sheet(text, "w.las");
    CHECK(numbers_of(sheet) == "1 4 | 2.5 5 | 3 -6 | ");
    CHECK(names_of(sheet.curves) == Words{"DEPT", "GR", "RHOB"});
    CHECK(sheet.curves[1].unit == "GAPI");
    CHECK(!sheet.notes.empty());
  }
  CHECK(numbers_of(parse_sheet(with("2.50 3.00", "2.50123.00"), "w.las")) ==
        "1 4 | 2.5 5 | 123 -6 | ");
  CHECK(parse_sheet(with("2.50", "1.5-2.5"), "w.las").curves[1].words.texts() == Words{"1.5-2.5"});
  CHECK(numbers_of(parse_sheet(las_text_of({"DEPT.M", "GR."}, "1 2,5\n"), "w.las")) ==
        "1 | 2.5 | ");
}

TEST_CASE("dialects: the data sets of a LAS file are named, and one can be chosen") {
  const std::string head = "~V\nVERS. 3.0 :\nDLM. COMMA :\n";
  const std::string core = "~Core_Definition\nTOP.M :\nK.mD :\n~Core_Data | Core_Definition\n5,6\n";
  const std::string all =
      head + core + "~C\nDEPT.M :\nGR. :\n~A\n1,2\n~C\nDEPT.M :\nSP. :\n~A\n3,4\n";
  const auto read = [&](const char* set) { return parse_sheet(all, "w.las", {.sheet = set}); };
  CHECK(numbers_of(read("")) == "1 | 2 | ");
  CHECK_SAYS(read("").notes.at(0), "the data sets Core, Log and Log[2], of which Log is read");
  CHECK(numbers_of(read("core")) == "5 | 6 | ");
  CHECK(read("Log[2]").curves[1].name == "SP");
  CHECK(read("3").where(0) == "w.las:18");
  CHECK_SAYS(refusal([&] { read("Cor"); }), "did you mean \"Core\"?");
  CHECK(numbers_of(parse_sheet(head + core, "w.las")) == "5 | 6 | ");
  CHECK_SAYS(refusal([&] { parse_sheet(all + all, "w.las"); }), "w.las:19: a second LAS file");
}

TEST_CASE("dialects: a header may be a comment") {
  for (const char* header :
       {"# depth gr\n", "#depth gr\n", "% 'depth(m)' 'gr'\n", "# by me\n# depth gr\n# m API\n",
        "depth gr\n", "# two words\n#\tdepth\tgr\n"}) {
    CAPTURE(header);
    const Sheet sheet = parse_sheet(header + std::string("1.5 2\n2.5 3\n3.5 4\n4.5 5\n"), "t.txt");
    CHECK(names_of(sheet.curves) == Words{"depth", "gr"});
    CHECK(sheet.rows() == 4);
  }
  CHECK(parse_sheet("# depth gr\n1 2 3\n2 3 4\n", "t.txt").curves.size() == 3);
  CHECK(parse_sheet("% clay,x\n1,2\n", "t.csv").curves[0].name == "% clay");
  CHECK(with_columns(parse_sheet("# a b\n1 2\n3 4\n", "t.txt"), {{{"P"}, {5, 6}}}) ==
        "# a b P\n1 2 5\n3 4 6\n");
}

TEST_CASE("dialects: the separator and the header's line can be stated") {
  const std::string text = "a:b:c\n7:8:9\nDepth:2019:GR\n1:2:3\n";
  const auto read = [&](std::uint32_t line) {
    return parse_sheet(text, "t.txt", {.separator = ':', .header = line});
  };
  CHECK(names_of(read(3).curves) == Words{"Depth", "2019", "GR"});
  CHECK(numbers_of(read(3)) == "1 | 2 | 3 | ");
  CHECK_SAYS(refusal([&] { read(2); }),
             "t.txt:2: header names this line, but it holds only numbers");
  CHECK_SAYS(refusal([&] { read(9); }), "past the end");
}

TEST_CASE("dialects: a byte-order mark needs no setting, and a code page is never guessed") {
  const std::string table = "Скважина\tГК\nЧирок\t2\n";
  const std::string log = las_text_of({"DEPT.M", "ГК.GAPI"}, "1 2\n", "Чирок");
  for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"}) {
    const auto saved = [&](const std::string& text) {
      return recoded("\xEF\xBB\xBF" + text, "UTF-8", encoding, "");
    };
    const Sheet sheet = parse_sheet(saved(table), "t.txt", {.encoding = "gbk"});
    CHECK(sheet.curves[1].name == "ГК");
    CHECK(with_columns(sheet, {{{"P"}, {3}}}) == saved("Скважина\tГК\tP\nЧирок\t2\t3\n"));
    CHECK(parse_sheet(saved(log), "w.las").well_item("WELL") == "Чирок");
  }
  for (const std::string& text : {table, log}) {
    const std::string bytes = recoded(text, "UTF-8", "windows-1251", "");
    CHECK_SAYS(refusal([&] { parse_sheet(bytes, "f"); }), "is not in UTF-8; give its code page");
    for (const std::string& either : {bytes, text})
      CHECK(parse_sheet(either, "f", {.encoding = "windows-1251"}).curves[1].name == "ГК");
  }
  CHECK_SAYS(refusal([] { parse_sheet("a,b\nx,1\n\xD8st,2\n", "t.csv"); }), "t.csv:3: a name here");
}

TEST_CASE("dialects: limits of measurement are numbers, and classes that look like them are not") {
  const Sheet sheet = parse_sheet(
      "Kair;X;Age\n<0,01;1,5;<30\n12;≤ 0,5;30-40\n>=1000;redone;>40\n<0,01;2,5;<30\n", "t.csv");
  CHECK(numbers_of(sheet) == "0.01 12 1000 0.01 | 1.5 0.5 - 2.5 | - - - - | ");
  CHECK(sheet.curves[0].limit_at(0)->is_upper);
  CHECK(sheet.curves[0].limit_at(1) == nullptr);
  CHECK(!sheet.curves[0].limit_at(2)->is_upper);
  CHECK(sheet.curves[1].words.texts() == Words{"redone"});
  CHECK(sheet.notes.at(0) == "t.csv:2: Kair has 3 limits of measurement, such as <0,01");
}

TEST_CASE("dialects: a unit may be typed beside each number") {
  const Sheet sheet =
      parse_sheet("Well;Depth;K (mD)\n7 F;1000,5 m;<0,01 mD\n8 F;1001m;2 darcy\n", "t.csv");
  CHECK(numbers_of(sheet) == "- - | 1000.5 1001 | 0.01 2000 | ");
  CHECK(sheet.curves[1].unit == "m");
  CHECK(sheet.curves[2].limits.size() == 1);
}

TEST_CASE("dialects: neutron logs on different scales are not taken for one") {
  const Sandbox sandbox;
  const auto save = [&](const std::string& well, const std::string& neutron, double offset) {
    const std::string rows = rows_of(20, [&](double i) {
      const double porosity = 10 + std::fmod(i * (well[0] - 'A' + 3), 17);
      return fmt::format("{} {} {}", i, porosity + offset, porosity);
    });
    sandbox.write(well + ".las", las_text_of({"DEPT.M", neutron + ".%", "POR.%"}, rows, well));
  };
  save("A", "NPLS", 0);
  save("B", "NPHI_LIM", 0);
  save("C", "NPHI_SAN", 4);
  save("D", "NPHI_DOL", -6);
  const Dataset dataset = dataset_in(sandbox, "{files: [C.las, A.las, B.las], target: POR}");
  CHECK(dataset.columns.at(0) == dataset.target);
  CHECK_SAYS(all_of(dataset.notes), "from the sandstone to the limestone scale");
  CHECK_SAYS(refusal([&] { dataset_in(sandbox, "{files: [A.las, D.las], target: POR}"); }),
             "D.las: NPHI_DOL is on the dolomite scale");

  sandbox.write("s.yaml",
                "{study: regression, data: {files: [A.las, B.las], target: POR}, models: [ridge]}");
  sandbox.succeed({"run", "s.yaml"});
  sandbox.succeed({"predict", "s.h5", "C.las", "-o", "out"});
  const Sheet predicted = read_sheet(sandbox / "out/C.las");
  CHECK(predicted.curves.at(3).values[5] == Approx(predicted.curves[2].values[5]).margin(0.5));
}

TEST_CASE("dialects: inspect shows a folder's wells by logs, and names every bad file") {
  const Sandbox sandbox;
  sandbox.write("f/a1.las", las_text_of({"DEPT.M", "GRGC.GAPI"}, "1 50\n2 -999.25\n", "A"));
  sandbox.write("f/a2.las", las_text_of({"DEPT.M", "DEN.G/CC"}, "1 2.3\n2 2.4\n", "A"));
  sandbox.write("f/b.las", las_text_of({"DEPT.M", "GR.API", "POR.%"}, "5 60 9\n", "B"));
  sandbox.write("f/c.las", las_text_of({"DEPT.M", "GR.API"}, "1 2 3\n", "C"));
  sandbox.write("f/d.dlis", "   1V1.00RECORD 8192");
  const Outcome table = sandbox.memeplex({"inspect", "--csv", "f"});
  CHECK(table.status == 1);
  CHECK(table.out ==
        "well,files,rows,top,base,unit,GR,RHOB\nA,2,2,1,2,M,50,100\nB,1,1,5,5,M,100,\n");
  CHECK_SAYS(table.err, "c.las:11: 3 values");
  CHECK_SAYS(table.err, "d.dlis: is a DLIS file");
  CHECK_SAYS(sandbox.memeplex({"inspect", "f"}).out, "API, GAPI  GR, GRGC");
  CHECK_SAYS(sandbox.memeplex({"inspect", "f/c.las", "f/b.las"}).out, "well B");
}

TEST_CASE("dialects: a raw log is known by its mnemonic, or by its unit and description") {
  const auto kind = [](const HeaderItem& curve) {
    const LogKind* found = log_kind_of(curve);
    return found == nullptr ? "" : found->names[0];
  };
  for (const auto& [usual, names] : std::map<std::string, Words>{
           {"GR", {"GRGC", "GRD", "GAMN"}},
           {"NPHI",
            {"NPLS", "PHIN", "NPHI_LIM", "NPHI_SAN", "NPHISS", "NPRL", "CNPOR", "CNCF", "APLC"}},
           {"DT", {"DELT"}},
           {"RHOB", {"RHO", "RHOC"}},
           {"RT", {"AF90", "HRD", "RT90", "AO90", "AHT90"}},
           {"RMED", {"RM", "HRM"}},
           {"RS", {"RLL3", "LL8"}},
           {"CALI", {"CAL1", "CALD"}},
           {"PEF", {"PDPE"}}}) {
    for (const std::string& name : names) CHECK(kind({name}) == usual);
  }
  for (const LogKind& one : log_kinds()) {
    for (const std::string& name : one.names) CHECK(find_log_kind(name) == &one);
  }
  CHECK(kind({"X1", "GAPI", "", "Gamma ray"}) == "GR");
  CHECK(kind({"X2", "K/M3", "", "Bulk density"}) == "RHOB");
  CHECK(kind({"X3", "G/C3", "", "Bulk density correction"}) == "DRHO");
  CHECK(kind({"X4", "us/ft", "", "Shear sonic slowness"}) == "DTS");
  CHECK(kind({"Deep resistivity", "ohm.m"}) == "RT");
  CHECK(kind({"Neutron porosity", "%"}) == "NPHI");
  for (const HeaderItem& other : std::vector<HeaderItem>{{"X", "CPS", "", "Gamma ray"},
                                                         {"PHIE", "V/V", "", "From the neutron"},
                                                         {"RHOB_PRED", "g/cc"},
                                                         {"X", "g/cc", "", "Core bulk density"},
                                                         {"RM", "OHMM", "", "Mud resistivity"},
                                                         {"RHO", "OHMM"}})
    CHECK(kind(other).empty());
  for (const char* unit : {"v/v_decimal", "PERCNT", "gm/c3", "DECI", "VOL/VO", "g/ccm", "API-GR",
                           "APIU", "MVOLT", "b/elec"})
    CHECK(find_unit(unit) != nullptr);
}

TEST_CASE("dialects: a neutron log's matrix is in its name, its description or a parameter") {
  CHECK(neutron_matrix_of({"NPLS"}) == "limestone");
  CHECK(neutron_matrix_of({"NPHI_SAN"}) == "sandstone");
  CHECK(neutron_matrix_of({"NPHI", "", "", "NEUTRON POROSITY (SANDSTONE)"}) == "sandstone");
  const auto by_parameter = [](const std::string& lines) {
    return neutron_matrix_of(
        parse_sheet("~P\n" + lines + "~C\nDEPT.M :\nNPHI. :\n~A\n", "w.las").curves[1]);
  };
  CHECK(by_parameter("MATR. SAND :\n") == "sandstone");
  CHECK(by_parameter("MATR. 0.00 : MATRIX(0=LIME,1=SAND)\n") == "limestone");
  CHECK(by_parameter("MATR. 1 : MATRIX\n").empty());
  CHECK(by_parameter("MATR. SAND :\nMATR. LIME :\n").empty());
}

TEST_CASE("dialects: a file that is too large to hold gives the same as one in memory") {
  const Sandbox sandbox;
  const std::string rows =
      rows_of(40'000, [](double i) { return fmt::format("{} {} 007", i, i / 8); });
  for (const std::string& text :
       {"Depth GR Well\n" + rows, las_text_of({"DEPT.M", "GR.", "X."}, rows)}) {
    sandbox.write("large", text);
    const Sheet mapped = read_sheet(sandbox / "large");
    const Sheet held = parse_sheet(text, "large");
    CHECK(mapped.hash == held.hash);
    CHECK((mapped.curves[1].values == held.curves[1].values));
    if (mapped.table) CHECK(column_texts(mapped, 2).back() == "007");
  }
}

}  // namespace
}  // namespace memeplex
