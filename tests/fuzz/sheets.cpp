// Reads a file, splits it into wells, and writes it back as `predict` does.

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "fuzz/fuzzing.h"
#include "fuzz/workbooks.h"
#include "tabular/readers.h"
#include "tabular/writers.h"
#include "wells/wells.h"

namespace memeplex {
namespace {

std::shared_ptr<const Sheet> checked_sheet(const std::string& text, const std::string& name,
                                           const ReadOptions& options = {}) {
  std::shared_ptr<const Sheet> sheet;
  try {
    sheet = std::make_shared<const Sheet>(parse_sheet(text, name, options));
  } catch (const Error& refusal) {
    expect(std::string_view(refusal.what()).starts_with(name + ":"), "a refusal names its file");
    throw;
  }
  expect(!sheet->curves.empty(), "a sheet has a curve");
  for (const Curve& curve : sheet->curves) {
    expect(curve.values.size() == sheet->rows(), "each curve has a value in each row");
    expect(std::ranges::none_of(curve.values, [](double v) { return std::isinf(v); }),
           "no value is infinite");
    for (const TextCells::Place& place : curve.words.places())
      expect(std::isnan(curve.values.at(place.row)), "a word is no number");
    for (const Limit& limit : curve.limits) expect(limit.row < sheet->rows(), "a limit has a row");
  }
  return sheet;
}

void read_wells(const std::shared_ptr<const Sheet>& sheet) {
  std::vector<std::string> notes;
  for (const Well& well : Well::split(sheet, {}, notes)) well.read({"GR"}, {}, notes);
}

void check_written_las(const Sheet& sheet) {
  try {
    const Sheet again = parse_sheet(to_las(sheet), "written.las");
    expect(again.rows() == sheet.rows() && again.curves.size() == sheet.curves.size(),
           "a written LAS file has the rows and curves that were read");
  } catch (const Error& refusal) {
    expect(false, refusal.what());
  }
}

void check_table(const std::shared_ptr<const Sheet>& sheet) {
  if (!sheet->table) return;
  expect(column_texts(*sheet, 0).size() == sheet->rows(), "each row can be found again");
  const Curve added{{"P", "%"}, std::vector<double>(sheet->rows(), 1.5)};
  // A workbook's cells are written anew, and another encoding may take fewer bytes.
  expect(with_columns(*sheet, {added}).size() > sheet->table->text.size() ||
             sheet->table->is_workbook || !sheet->table->encoding.empty(),
         "a table grows by a column");
  read_wells(sheet);
}

}  // namespace

// An input's length picks the settings that it is read with.
void fuzz_las(const std::string& input) {
  const std::shared_ptr<const Sheet> sheet =
      checked_sheet(input, "fuzzed.las", {.sheet = input.size() % 4 == 0 ? "2" : ""});
  check_written_las(*sheet);
  read_wells(sheet);
}

void fuzz_table(const std::string& input) {
  check_table(checked_sheet(input, "fuzzed.csv", {.header = input.size() % 4 == 0 ? 2U : 0U}));
}

// Changes to an archive would seldom pass its checksums. So an input that is none holds the XML of
// a sheet, the strings, the styles and a second sheet, parted by form feeds.
void fuzz_xlsx(const std::string& input) {
  std::array<std::string, 4> parts;
  std::istringstream stream(input);
  for (std::string& part : parts) std::getline(stream, part, '\f');
  std::string bytes = input;
  if (!input.starts_with("PK"))
    bytes = workbook_of({{"A", parts[0]}, {"B", parts[3]}}, parts[1], parts[2]);
  check_table(checked_sheet(bytes, "fuzzed.xlsx", {.sheet = input.size() % 4 == 0 ? "*" : ""}));
}

}  // namespace memeplex
