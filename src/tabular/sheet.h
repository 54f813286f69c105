#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "tabular/text_cells.h"

namespace memeplex {

inline constexpr std::size_t kMostColumns = 20'000;
inline constexpr std::size_t kMostDataBytes = 4'000'000'000;

// A line of a LAS header: NAME.UNIT VALUE : DESCRIPTION
struct HeaderItem {
  std::string name, unit, value, description;
};

// A cell such as "<0.01" or ">10000". The curve's value in that row is the limit itself.
struct Limit {
  std::uint32_t row;
  bool is_upper;  // the true value is below it
};

struct Curve : HeaderItem {
  // Takes the text of the next row, which is no number.
  void add_text(std::string_view cell);
  void drop_rows_from(std::size_t first);
  // Null if that row has a plain value or none.
  const Limit* limit_at(std::size_t row) const;

  std::vector<double> values;  // NaN where a cell is missing or holds a word
  TextCells words;             // the cells that are neither numbers nor missing
  TextCells null_markers;      // "none" and "-", which are missing unless they name a class
  bool revised = false;        // see Dataset::revised
  std::vector<Limit> limits;   // in order of row
};

class FileText;

// The text of a table, and how it was saved. A workbook's sheet is turned into CSV.
struct TableLayout {
  struct Line {
    std::size_t start, end;  // in `text`, without the line break
    std::size_t cells;
  };
  // One of several sheets that are read as one table.
  struct Part {
    std::string name;
    std::vector<std::uint32_t> lines;  // of its rows, in the sheet itself
  };

  std::shared_ptr<const FileText> source;
  std::string_view text;  // within `source`
  std::string encoding;   // of the file; empty for UTF-8
  bool is_workbook = false;
  char separator = ',';  // a space stands for any run of blanks
  char decimal = '.';
  Line header{};
  std::optional<Line> units;
  std::vector<Part> parts;
};

// One file of curves, as it was read.
struct Sheet {
  std::size_t rows() const { return lines.size(); }
  std::string where(std::size_t row) const;
  // The value of a ~Well item, or nothing.
  std::string well_item(std::string_view name) const;
  // Whether it belongs to the example field.
  bool synthetic() const;

  std::string file;  // for messages
  std::uint64_t hash = 0;
  std::vector<Curve> curves;         // in a LAS file, the index comes first
  std::vector<std::uint32_t> lines;  // of each row
  std::vector<std::string> notes;

  std::optional<TableLayout> table;  // absent for LAS
  std::string version;
  std::vector<HeaderItem> well_items, parameters;
  std::vector<std::string> other;
  std::string part;  // the sheet of a workbook, or one of several data sets of a LAS file
};

// The FLD of the example field.
inline constexpr std::string_view kSyntheticField = "SYNTHETIC EXAMPLE";

// Whether a cell says that its value is missing, as "", "-", "NA" and "#N/A" do.
bool is_missing_word(std::string_view cell);

// Turns the usual LAS nulls in a curve, and `declared`, into NaN. Notes any that was not declared.
void clear_nulls(Curve& curve, std::optional<double> declared, Sheet& sheet);

// Whether a curve is text, and not numbers with a few cells of text that should be mended.
bool holds_labels(const Curve& curve);

}  // namespace memeplex
