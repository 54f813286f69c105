// Reads a file, splits it into wells, and writes it back as `predict` does.

#include <algorithm>
#include <cmath>

#include "fuzz/fuzzing.h"
#include "tabular/readers.h"
#include "tabular/writers.h"
#include "wells/wells.h"

namespace memeplex {
namespace {

std::shared_ptr<const Sheet> checked_sheet(const std::string& text, const std::string& name) {
  std::shared_ptr<const Sheet> sheet;
  try {
    sheet = std::make_shared<const Sheet>(parse_sheet(text, name));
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

}  // namespace

void fuzz_las(const std::string& input) {
  const std::shared_ptr<const Sheet> sheet = checked_sheet(input, "fuzzed.las");
  check_written_las(*sheet);
  read_wells(sheet);
}

void fuzz_table(const std::string& input) {
  const std::shared_ptr<const Sheet> sheet = checked_sheet(input, "fuzzed.csv");
  if (!sheet->table) return;
  expect(column_texts(*sheet, 0).size() == sheet->rows(), "each row can be found again");
  const Curve added{{"P", "%"}, std::vector<double>(sheet->rows(), 1.5)};
  expect(with_columns(*sheet, {added}).size() > sheet->table->text.size(),
         "a table grows by a column");
  read_wells(sheet);
}

}  // namespace memeplex
