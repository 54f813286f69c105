// Chooses among the sheets of a workbook, and reads them as the tables that their CSV would be.

#include <fnmatch.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "tabular/formats.h"
#include "tabular/table_records.h"
#include "tabular/table_shape.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "tabular/xlsx_file.h"

namespace memeplex {
namespace {

TableLayout layout_of(std::string csv) {
  const auto text = std::make_shared<const FileText>(std::move(csv));
  return {.source = text, .text = text->bytes(), .is_workbook = true};
}

// Sheets of remarks and summaries often come before the data.
enum Promise { kNoTable, kWords, kNumbers, kDepths };

Promise promise_of(const TableLayout& table, const ReadOptions& options) {
  RecordCursor cursor(table, table.separator);
  try {
    cursor.skip_to(find_table_shape(table, options, "").header_line);
  } catch (const Error&) {
    return kNoTable;
  }
  const bool names_depths = std::ranges::any_of(cursor.cells, [](std::string_view cell) {
    return measures_depth(cell) || std::ranges::count(words_of(cell), "top") > 0;
  });
  const auto is_number = [](std::string_view cell) { return parse_cell(cell, '.').has_value(); };
  while (cursor.next()) {
    if (std::ranges::any_of(cursor.cells, is_number)) return names_depths ? kDepths : kNumbers;
  }
  return kWords;
}

class WorkbookReader {
 public:
  WorkbookReader(std::string_view bytes, const ReadOptions& options, Sheet& sheet)
      : book_(bytes, sheet.file),
        names_(names_of(book_.sheets())),
        options_(options),
        sheet_(sheet) {
    options_.separator = ',';
  }

  void read() {
    if (options_.sheet.empty()) {
      read_likeliest();
    } else if (const std::optional<std::size_t> place = find_part(names_, options_.sheet)) {
      read_one(load(*place), sheet_);
    } else {
      read_matching();
    }
  }

 private:
  struct Loaded {
    std::string name;
    TableLayout table;
    std::vector<std::string> notes;
  };

  Loaded load(std::size_t place) {
    Loaded loaded{names_[place]};
    loaded.table = layout_of(book_.read(book_.sheets()[place], loaded.notes).to_csv());
    return loaded;
  }

  void read_one(Loaded loaded, Sheet& sheet) const {
    if (loaded.table.text.empty()) fail("{}: sheet {} is empty", sheet.file, loaded.name);
    sheet.part = loaded.name;
    sheet.table = std::move(loaded.table);
    sheet.notes = std::move(loaded.notes);
    try {
      read_table(options_, sheet);
    } catch (const Error& refusal) {
      fail("{} (in sheet {})", refusal.what(), sheet.part);
    }
  }

  void read_likeliest() {
    std::optional<Loaded> best;
    Promise most = kNoTable;
    for (std::size_t place = 0; place < names_.size() && most < kDepths; ++place) {
      if (book_.sheets()[place].hidden) continue;
      Loaded loaded = load(place);
      const Promise promise = promise_of(loaded.table, options_);
      if (!best || promise > most) std::tie(best, most) = std::pair(std::move(loaded), promise);
    }
    read_one(best ? std::move(*best) : load(0), sheet_);
    if (names_.size() == 1) return;
    sheet_.notes.push_back(fmt::format(
        "{}: has the sheets {:.300}, of which {} is read; sheet chooses another, or all with \"*\" "
        "(--sheet on the command line)",
        sheet_.file, join(names_, "and"), sheet_.part));
  }

  void read_matching() {
    std::vector<Sheet> tables;
    for (std::size_t place = 0; place < names_.size(); ++place) {
      if (book_.sheets()[place].hidden ||
          fnmatch(options_.sheet.c_str(), names_[place].c_str(), FNM_CASEFOLD) != 0)
        continue;
      Loaded loaded = load(place);
      if (promise_of(loaded.table, options_) < kNumbers) {
        sheet_.notes.push_back(fmt::format("{}: sheet {} has no table of numbers, and is left out",
                                           sheet_.file, loaded.name));
      } else {
        sheet_.notes.insert(sheet_.notes.end(), loaded.notes.begin(), loaded.notes.end());
        read_one(std::move(loaded), tables.emplace_back(Sheet{.file = sheet_.file}));
      }
    }
    if (tables.empty()) {
      fail("{}: there is no sheet \"{}\" with a table; {}", sheet_.file, options_.sheet,
           suggest(options_.sheet, names_));
    }
    stack(tables);
  }

  // The rows of each table follow those of the last, under the columns of the same names.
  void stack(const std::vector<Sheet>& tables) {
    std::vector<HeaderItem> columns = {{"Sheet"}};
    std::vector<std::vector<std::size_t>> places;
    std::map<std::pair<std::string, int>, std::size_t> known;
    for (const Sheet& table : tables) {
      std::map<std::string, int> copies;
      places.emplace_back();
      for (const Curve& curve : table.curves) {
        const std::string name = bare_name(curve.name);
        const std::size_t place =
            known.emplace(std::pair(name, copies[name]++), columns.size()).first->second;
        if (place == columns.size()) columns.push_back(curve);
        if (unit_factor(curve.unit, columns[place].unit) != 1) {
          fail("{}: {} has the unit \"{}\" in sheet {}, but \"{}\" before; give it one unit",
               sheet_.file, curve.name, curve.unit, table.part, columns[place].unit);
        }
        places.back().push_back(place);
      }
    }
    CellGrid::Room room;
    CellGrid grid(sheet_.file, room);
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const HeaderItem& column = columns[c];
      grid.put({0, c}, find_unit(column.unit) == nullptr
                           ? column.name
                           : fmt::format("{} ({})", column.name, column.unit));
    }
    std::vector<TableLayout::Part> parts;
    std::size_t row = 0;
    for (std::size_t t = 0; t < tables.size(); ++t) {
      RecordCursor cursor(*tables[t].table, ',');
      for (const std::uint32_t line : tables[t].lines) {
        cursor.skip_to(line);
        grid.put({++row, 0}, tables[t].part);
        for (std::size_t c = 0; c < std::min(places[t].size(), cursor.cells.size()); ++c)
          grid.put({row, places[t][c]}, std::string(cursor.cells[c]));
      }
      parts.push_back({tables[t].part, tables[t].lines});
    }
    sheet_.part = join(names_of(parts), "and");
    sheet_.table = layout_of(grid.to_csv());
    sheet_.table->parts = std::move(parts);
    options_.header = 1;
    read_table(options_, sheet_);
    sheet_.notes.push_back(fmt::format(
        "{}: the sheets {:.300} are read as one table; if each is a well, say well: Sheet",
        sheet_.file, sheet_.part));
  }

  XlsxFile book_;
  std::vector<std::string> names_;
  ReadOptions options_;
  Sheet& sheet_;
};

}  // namespace

void read_workbook(std::string_view bytes, const ReadOptions& options, Sheet& sheet) {
  WorkbookReader(bytes, options, sheet).read();
}

}  // namespace memeplex
