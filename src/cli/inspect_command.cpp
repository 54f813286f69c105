#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/overview.h"
#include "render/table.h"
#include "runtime/console.h"
#include "stats/quantiles.h"
#include "stats/summary.h"
#include "tabular/readers.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "wells/dataset.h"
#include "wells/readings.h"
#include "wells/rows.h"
#include "wells/well_column.h"
#include "wells/wells.h"

namespace memeplex {
namespace {

void write_rows_as_csv(const Sheet& sheet) {
  // A column of names is printed as it was typed, so that well 007 does not become 7.
  std::vector<std::vector<std::string>> typed(sheet.curves.size());
  const Curve* other_names = well_column_by_heading(sheet);
  for (std::size_t c = 0; c < typed.size() && sheet.table; ++c) {
    if (is_well_name(sheet.curves[c].name) || &sheet.curves[c] == other_names)
      typed[c] = column_texts(sheet, c);
  }
  write_csv({names_of(sheet.curves),
             [&](const Table::Sink& sink) {
               Row cells(sheet.curves.size());
               std::vector<std::string> limits(cells.size());
               for (std::size_t row = 0; row < sheet.rows(); ++row) {
                 for (std::size_t c = 0; c < cells.size(); ++c) {
                   const Curve& curve = sheet.curves[c];
                   const std::string* word = curve.words.at(row);
                   cells[c] = word != nullptr ? Cell(*word) : Cell(curve.values[row]);
                   if (!typed[c].empty()) cells[c] = typed[c][row];
                   if (const Limit* limit = curve.limit_at(row))
                     cells[c] = limits[c] =
                         fmt::format("{}{}", limit->is_upper ? '<' : '>', curve.values[row]);
                 }
                 sink(cells);
               }
             }},
            stdout);
}

std::string describe_format(const Sheet& sheet) {
  if (!sheet.table) {
    return fmt::format("{}{}", trim("LAS " + sheet.version),
                       sheet.part.empty() ? "" : ", data set " + sheet.part);
  }
  if (sheet.table->is_workbook) return "a workbook, sheet " + sheet.part;
  const char separator = sheet.table->separator;
  return fmt::format("a table separated by {}{}",
                     separator == ' '    ? "spaces"
                     : separator == '\t' ? "tabs"
                                         : fmt::format("\"{}\"", separator),
                     sheet.table->decimal == ',' ? ", with decimal commas" : "");
}

void describe_well(const Well& well, std::vector<std::string>& notes) {
  fmt::print("\nwell {}{}: {}\n", printable(well.name),
             well.sheet->synthetic() ? " (synthetic)" : "", counted(well.rows.size(), "row"));
  std::vector<Row> rows;
  for (const Curve& curve : well.sheet->curves) {
    if (&curve == well.well_column) continue;
    Readings readings{&curve, says_no_unit(curve.unit) ? "" : curve.unit,
                      pick_rows(curve.values, well.rows)};
    const LogKind* kind = well.curves->kind_of(curve);
    const Variable variable{kind == nullptr ? curve.name : kind->names[0]};
    if (&curve != well.depth) {
      settle_unit(well, variable, readings, notes);
      clear_impossible(well, variable, readings, notes);
    }
    std::vector<double>& values = readings.values;
    drop_missing(values);
    const std::uint64_t words = std::ranges::count_if(
        well.rows, [&](std::uint32_t row) { return curve.words.at(row) != nullptr; });
    const Summary s = summarize(values);
    rows.push_back({curve.name, curve.unit, kind == nullptr ? std::string_view() : kind->names[0],
                    values.size(), well.rows.size() - values.size() - words, words, s.least,
                    s.greatest, s.mean, s.deviation, curve.description});
  }
  write_text({{"curve", "unit", "raw_log", "numbers", "missing", "text", "min", "max", "mean",
               "std", "description"},
              [&](const Table::Sink& sink) { std::ranges::for_each(rows, sink); },
              7},
             stdout);
}

void describe_sheet(const std::shared_ptr<const Sheet>& sheet, const FileHints& hints,
                    std::vector<std::string>& notes) {
  fmt::print("{}: {}; {} of {}\n", printable(sheet->file), printable(describe_format(*sheet)),
             counted(sheet->rows(), "row"), counted(sheet->curves.size(), "curve"));
  for (const Well& well : Well::split(sheet, hints, notes)) describe_well(well, notes);
}

ReadOptions read_options_of(const InspectOptions& given) {
  const char separator = separator_named(given.separator);
  if (separator == 0 && !given.separator.empty())
    fail("--separator must be comma, semicolon, tab, space, bar or a sign such as \":\"");
  return {decimal_mark_named(given.decimal), given.encoding, given.sheet, separator, given.header};
}

void inspect_file(const fs::path& file, const ReadOptions& reading, const FileHints& hints,
                  bool as_csv) {
  const auto sheet = std::make_shared<const Sheet>(read_sheet(file, reading));
  std::vector<std::string> notes = sheet->notes;
  if (as_csv) {
    write_rows_as_csv(*sheet);
    if (sheet->synthetic()) notes.push_back(sheet->file + ": the data are synthetic");
  } else {
    describe_sheet(sheet, hints, notes);
  }
  std::fflush(stdout);
  for (const std::string& note : condense_notes(notes)) say("note: " + note);
}

}  // namespace

int inspect_command(const InspectOptions& options) {
  if (options.as_csv && options.files.size() > 1) fail("--csv prints one file; name only one");
  const ReadOptions reading = read_options_of(options);
  const FileHints hints{options.well, options.depth};
  int status = kSuccess;
  for (const fs::path& file : options.files) {
    if (&file != options.files.data()) fmt::print("\n");
    // One bad file does not hold up the others.
    try {
      if (!fs::is_directory(file)) {
        inspect_file(file, reading, hints, options.as_csv);
      } else if (show_overview(file, reading, hints, options.as_csv) != kSuccess) {
        status = kFailure;
      }
    } catch (const Error& error) {
      std::fflush(stdout);
      say_error(error.what());
      status = kFailure;
    }
  }
  return status;
}

}  // namespace memeplex
