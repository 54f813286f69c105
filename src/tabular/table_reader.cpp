#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <sstream>

#include "base/memory.h"
#include "base/text.h"
#include "stats/quantiles.h"
#include "tabular/decoding.h"
#include "tabular/formats.h"
#include "tabular/readers.h"
#include "tabular/table_records.h"
#include "tabular/table_shape.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "tabular/worded_numbers.h"

namespace memeplex {
namespace {

std::string_view without_brackets(std::string_view text) {
  const bool bracketed = (text.starts_with('(') && text.ends_with(')')) ||
                         (text.starts_with('[') && text.ends_with(']'));
  return bracketed ? trim(text.substr(1, text.size() - 2)) : text;
}

// "Porosity (%)" has a unit. "GR[0]" and "Porosity (helium)" are whole names.
Curve curve_from_heading(std::string_view typed) {
  std::string plain(typed);
  replace_all(plain, "（", "(");
  replace_all(plain, "）", ")");
  const std::string_view heading = plain;
  Curve curve{{printable(heading)}};
  // As in "Depth_ft" or "Depth (ft MD)".
  std::string words = plain;
  std::ranges::replace_if(
      words, [](char c) { return std::string_view("_()[],").find(c) != std::string_view::npos; },
      ' ');
  std::istringstream parts(words);
  for (std::string word; measures_depth(heading) && parts >> word;) {
    const Unit* unit = find_unit(word);
    if (unit != nullptr && unit->measure == Unit::kLength && !same_name(word, "in"))
      curve.unit = word;
  }
  const std::size_t open = heading.find_last_of("([");
  if (open == std::string_view::npos || open == 0) return curve;
  const std::string_view unit = without_brackets(heading.substr(open));
  if (find_unit(unit) != nullptr ||
      (unit.find('/') != std::string_view::npos && unit.size() < heading.size() - open)) {
    curve.name = printable(trim(heading.substr(0, open)));
    curve.unit = unit;
  }
  return curve;
}

// A spreadsheet's row of totals would pass for one more measurement.
bool is_statistics_row(const std::vector<std::string_view>& cells) {
  static constexpr std::string_view kTitles[] = {"total",
                                                 "totals",
                                                 "grand total",
                                                 "subtotal",
                                                 "sum",
                                                 "average",
                                                 "avg",
                                                 "mean",
                                                 "median",
                                                 "min",
                                                 "minimum",
                                                 "max",
                                                 "maximum",
                                                 "std",
                                                 "stdev",
                                                 "std dev",
                                                 "st dev",
                                                 "sd",
                                                 "standard deviation",
                                                 "count"};
  std::string_view title =
      *std::ranges::find_if(cells, [](std::string_view cell) { return !cell.empty(); });
  if (is_digit(title[0])) return false;
  if (title.ends_with(':')) title.remove_suffix(1);
  return std::ranges::any_of(kTitles, [&](std::string_view one) { return same_name(one, title); });
}

class TableReader {
 public:
  TableReader(const ReadOptions& options, Sheet& sheet)
      : sheet_(sheet),
        layout_(*sheet.table),
        shape_(find_table_shape(layout_, options, sheet.file)),
        cursor_(layout_, shape_.separator) {}

  void read(const ReadOptions& options) {
    layout_.separator = shape_.separator;
    read_header();
    marks_.assign(sheet_.curves.size(), options.decimal);
    if (options.decimal == 0) find_decimal_marks();
    layout_.decimal = std::ranges::count(marks_, ',') > std::ranges::count(marks_, '.') ? ',' : '.';
    reserve_rows();
    read_rows();
    for (std::size_t c = 0; c < marks_.size(); ++c) {
      Curve& curve = sheet_.curves[c];
      require_decoded(curve.words, sheet_);
      read_worded_numbers(curve, marks_[c] == 0 && layout_.decimal == ',' ? ',' : marks_[c],
                          sheet_);
    }
    // Spreadsheets leave empty columns at the right.
    const auto is_nothing = [](const Curve& curve) {
      return curve.name.empty() && curve.words.empty() &&
             std::ranges::all_of(curve.values, [](double v) { return std::isnan(v); });
    };
    while (!sheet_.curves.empty() && is_nothing(sheet_.curves.back())) sheet_.curves.pop_back();
    if (sheet_.curves.empty())
      fail("{}:{}: no column has a name or a value", sheet_.file, shape_.header_line);
    for (Curve& curve : sheet_.curves) {
      if (!is_depth_name(curve.name)) clear_nulls(curve, std::nullopt, sheet_);
    }
    for (const auto& [column, rows] : percent_rows_) {
      // A column that only the totals filled is gone.
      if (column < sheet_.curves.size()) read_percent_signs(sheet_.curves[column], rows);
    }
  }

 private:
  [[noreturn]] void refuse(const std::string& why) const {
    fail("{}:{}: {}", sheet_.file, cursor_.line_number, why);
  }

  // A column that grew by doubling would for a moment take twice its size.
  void reserve_rows() {
    const std::size_t breaks = layout_.source->count('\n');
    const std::size_t rows = 1 + std::min(breaks > 0 ? breaks : layout_.source->count('\r'),
                                          layout_.text.size() / sheet_.curves.size());
    sheet_.lines.reserve(rows);
    for (Curve& curve : sheet_.curves) {
      curve.values.reserve(rows);
      prefer_huge_pages(curve.values.data(), rows * sizeof(double));
    }
  }

  // Totals stand only at the foot. In the body, "mean" or "max" is a label, and then it is one at
  // the foot too.
  void read_rows() {
    std::size_t foot = SIZE_MAX;
    while (cursor_.next()) {
      if (only_footnotes_are_left()) {
        sheet_.notes.push_back(fmt::format("{}:{}: the remarks from here on are left out",
                                           sheet_.file, cursor_.line_number));
        break;
      }
      const bool titled = is_statistics_row(cursor_.cells);
      const auto is_number = [](std::string_view cell) {
        return parse_cell(cell, '.').has_value();
      };
      // Its formulas may have no stored values, or only errors.
      const bool is_bare =
          titled && named_ > 1 &&
          std::ranges::count_if(cursor_.cells, is_missing_word) + 1 == std::ssize(cursor_.cells);
      const bool counts = is_bare || ((titled || foot != SIZE_MAX) &&
                                      std::ranges::any_of(cursor_.cells, is_number));
      if (counts && titled) foot = std::min(foot, sheet_.rows());
      if (counts && !titled) foot = SIZE_MAX;
      read_row();
    }
    if (foot > 0 && foot < sheet_.rows() && !labels_rows(foot)) drop_rows_from(foot);
  }

  // A phrase in the first cell, and nothing in the others.
  bool is_footnote(const RecordCursor& record) const {
    const std::vector<std::string_view>& cells = record.cells;
    return named_ > 2 && !record.quote_left_open &&
           std::all_of(cells.begin() + 1, cells.end(),
                       [](std::string_view cell) { return cell.empty(); }) &&
           cells[0].find(' ') != std::string_view::npos && !cells[0].starts_with('#') &&
           !parse_cell(cells[0], '.');
  }

  bool only_footnotes_are_left() {
    if (cursor_.line_number < next_body_line_ || !is_footnote(cursor_)) return false;
    for (RecordCursor scout = cursor_; scout.next();) {
      next_body_line_ = scout.line_number;
      if (!is_footnote(scout)) return false;
    }
    return true;
  }

  // Whether the foot's title also stands in the body, in a column of words.
  bool labels_rows(std::size_t foot) const {
    for (const Curve& curve : sheet_.curves) {
      const std::string* title = curve.words.at(foot);
      if (title == nullptr) continue;
      return std::ranges::any_of(curve.words.places(), [&](TextCells::Place place) {
        return place.row < foot && &curve.words.texts()[place.text] == title;
      });
    }
    return false;
  }

  void drop_rows_from(std::size_t first) {
    sheet_.notes.push_back(sheet_.where(first) +
                           ": the totals or statistics from here on are left out");
    sheet_.lines.resize(first);
    for (Curve& curve : sheet_.curves) curve.drop_rows_from(first);
  }

  TableLayout::Line take_heading_line(bool is_marked) {
    if (is_marked) cursor_.cells.erase(cursor_.cells.begin());
    return {cursor_.line.start, cursor_.line.end, cursor_.cells.size()};
  }

  // "%" opens a comment in MATLAB, but "% clay" is a name.
  std::string_view without_comment_sign(std::string_view heading) const {
    const std::string_view rest = trim(heading.substr(std::min<std::size_t>(1, heading.size())));
    const bool is_comment = heading.starts_with('#') ||
                            (heading.starts_with('%') &&
                             (rest.starts_with('\'') || is_depth_name(rest) || is_well_name(rest)));
    return is_comment ? rest : heading;
  }

  void read_header() {
    cursor_.skip_to(shape_.header_line);
    if (cursor_.cells.size() > kMostColumns)
      refuse("more than the limit of " + counted(kMostColumns, "column"));
    headings_.assign(cursor_.cells.begin(), cursor_.cells.end());
    layout_.header = take_heading_line(shape_.header_is_marked);
    for (std::string_view heading : cursor_.cells) {
      if (sheet_.curves.empty()) heading = without_comment_sign(heading);
      if (heading.size() > 2 && heading.starts_with('\'') && heading.ends_with('\''))
        heading = heading.substr(1, heading.size() - 2);
      // What pandas calls an index column that it has read back.
      sheet_.curves.push_back(curve_from_heading(heading.starts_with("Unnamed: ") ? "" : heading));
      require_decoded(sheet_.curves.back().name, sheet_.file, cursor_.line_number);
      if (!sheet_.curves.back().name.empty()) named_ = sheet_.curves.size();
    }
    if (shape_.units_line == 0) return;
    cursor_.next();
    layout_.units = take_heading_line(shape_.units_are_marked);
    for (std::size_t c = 0; c < std::min(cursor_.cells.size(), sheet_.curves.size()); ++c) {
      if (!is_missing_word(cursor_.cells[c]))
        sheet_.curves[c].unit = without_brackets(cursor_.cells[c]);
    }
  }

  // Each column's own numbers decide. Where they cannot, a lone mark is taken for a decimal one if
  // the rest of the table agrees; it is never taken to group thousands on other columns' word.
  void find_decimal_marks() {
    if (shape_.separator == ',' && layout_.source->count('"') == 0) return;
    // The line and text of the first cell like 2.350, and of the first like 2,350.
    std::vector<std::array<std::pair<std::uint32_t, std::string>, 2>> doubts(marks_.size());
    std::vector<bool> is_grouped(marks_.size());  // as 1,234.5 proves
    bool has_commas = false;
    for (RecordCursor scout = cursor_; scout.next();) {
      for (std::size_t c = 0; c < std::min(marks_.size(), scout.cells.size()); ++c) {
        const std::string_view cell = scout.cells[c];
        const auto has_other_than = [](std::string_view text, char mark) {
          return text.find(mark == '.' ? ',' : '.') != std::string_view::npos;
        };
        if (marks_[c] != 0 && !has_other_than(cell, marks_[c])) continue;
        const char shown = decimal_mark_shown(cell);
        has_commas = has_commas || shown == ',';
        if (marks_[c] == 0) marks_[c] = shown;
        if (shown != 0 && shown == marks_[c] && has_other_than(cell, shown)) is_grouped[c] = true;
        if (!needs_decimal_mark(cell)) continue;
        auto& doubt = doubts[c][has_other_than(cell, '.') ? 1 : 0];
        if (doubt.second.empty()) doubt = {scout.line_number, std::string(cell)};
      }
    }
    for (std::size_t c = 0; c < marks_.size(); ++c) {
      const bool of_comma = marks_[c] == 0 ? !doubts[c][1].second.empty() : marks_[c] == '.';
      const auto& [line, cell] = doubts[c][of_comma ? 1 : 0];
      if (cell.empty() || is_grouped[c]) continue;
      if (marks_[c] != 0) {
        // A pasted 1.2E-08 must not make 5791 of 5,791.
        if (shape_.separator == ',' && !has_commas) continue;
      } else if (!of_comma || doubts[c][0].second.empty()) {
        marks_[c] = of_comma ? ',' : '.';
        // Semicolons are used where the comma is taken by decimals.
        if (of_comma ? has_commas || shape_.separator == ';' : !has_commas) continue;
      }
      fail(
          "{}:{}: the {} in {} may mark decimals or thousands; say which with decimal: comma or "
          "decimal: point (--decimal on the command line)",
          sheet_.file, line, of_comma ? "comma" : "point", cell);
    }
  }

  void read_row() {
    std::vector<std::string_view>& cells = cursor_.cells;
    if (cursor_.quote_left_open) refuse("a quote opens here and is never closed");
    const bool is_comment =
        (cells[0].starts_with('#') && !is_missing_word(cells[0]) && cells.size() < named_) ||
        (shape_.header_is_marked && cells[0] == headings_[0]);
    if (is_comment || std::ranges::equal(cells, headings_)) return;
    const std::size_t columns = sheet_.curves.size();
    while (cells.size() > columns && cells.back().empty()) cells.pop_back();
    if (cells.size() > columns || cells.size() < named_) {
      refuse(fmt::format("{}, but the header on line {} has {}", counted(cells.size(), "cell"),
                         shape_.header_line, named_));
    }
    cells.resize(columns);
    for (std::size_t c = 0; c < columns; ++c) {
      read_cell(cells[c], marks_[c] == 0 ? '.' : marks_[c], sheet_.curves[c]);
      if (cells[c].ends_with('%') && !std::isnan(sheet_.curves[c].values.back()))
        percent_rows_[c].push_back(sheet_.rows());
    }
    sheet_.lines.push_back(cursor_.line_number);
  }

  static void read_cell(std::string_view cell, char decimal, Curve& curve) {
    const bool seen = !curve.words.empty() && curve.words.add_again(curve.values.size(), cell);
    const std::optional<double> number = seen ? std::nullopt : parse_cell(cell, decimal);
    if (!number && !seen) curve.add_text(cell);
    curve.values.push_back(number.value_or(NAN));
  }

  // Among fractions 18% is 0.18. A few such cells do not decide the unit of the others.
  void read_percent_signs(Curve& curve, std::vector<std::size_t> rows) {
    std::erase_if(rows, [&](std::size_t row) { return row >= sheet_.rows(); });
    if (rows.empty()) return;
    std::vector<double> bare = curve.values;
    std::vector<double> marked;
    marked.reserve(rows.size());
    for (const std::size_t row : rows) marked.push_back(std::exchange(bare[row], NAN));
    std::erase_if(bare, [](double value) { return !(value > 0 && value <= 100); });
    const Unit* label = find_unit(curve.unit);
    const bool are_few = marked.size() < bare.size();
    const bool among_fractions =
        (label == nullptr || label->size == 1) && lower_quantile(bare, 0.9) <= 1 &&
        (are_few || 10 * lower_quantile(bare, 0.5) < lower_quantile(marked, 0.5));
    if (among_fractions) {
      for (const std::size_t row : rows) curve.values[row] /= 100;
      sheet_.notes.push_back(
          fmt::format("{}: {} holds fractions, so {} with a percent sign {} divided by 100",
                      sheet_.where(rows[0]), curve.name, counted(rows.size(), "cell"),
                      rows.size() == 1 ? "is" : "are"));
      curve.revised = true;
    } else if (are_few && (label != nullptr ? label->measure != Unit::kFraction
                                            : find_log_kind(curve.name) != nullptr)) {
      sheet_.notes.push_back(fmt::format("{}: the percent sign in {} is passed over",
                                         sheet_.where(rows[0]), curve.name));
      curve.revised = true;
    } else {
      curve.unit = "%";
    }
  }

  Sheet& sheet_;
  TableLayout& layout_;
  TableShape shape_;
  RecordCursor cursor_;
  std::vector<std::string> headings_;
  std::map<std::size_t, std::vector<std::size_t>> percent_rows_;  // by column
  std::vector<char> marks_;           // the decimal mark of each column, or 0
  std::uint32_t next_body_line_ = 0;  // found by looking past what seemed a footnote
  std::size_t named_ = 0;             // columns up to the last with a name
};

}  // namespace

void read_table(const ReadOptions& options, Sheet& sheet) {
  TableReader(options, sheet).read(options);
}

void visit_column(const Sheet& sheet, std::size_t column,
                  const std::function<void(std::uint32_t row, std::string_view cell)>& visit) {
  RecordCursor cursor(*sheet.table, sheet.table->separator);
  for (std::uint32_t row = 0; row < sheet.rows(); ++row) {
    cursor.skip_to(sheet.lines[row]);
    visit(row, column < cursor.cells.size() ? cursor.cells[column] : "");
  }
}

std::vector<std::string> column_texts(const Sheet& sheet, std::size_t column) {
  std::vector<std::string> texts;
  texts.reserve(sheet.rows());
  visit_column(sheet, column,
               [&](std::uint32_t, std::string_view cell) { texts.emplace_back(cell); });
  return texts;
}

}  // namespace memeplex
