#include "tabular/table_shape.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "tabular/table_records.h"
#include "tabular/units.h"

namespace memeplex {
namespace {

constexpr std::size_t kSampleRecords = 200;
// From the least likely to stand inside a cell to the most.
constexpr std::string_view kSeparators = "\t;|, ";

enum CellKind { kEmpty, kMissing, kNumber, kWord };

struct SampleRecord {
  std::size_t count(CellKind kind) const { return std::ranges::count(kinds, kind); }
  bool is_dashed() const { return dashes + count(kEmpty) == kinds.size(); }

  std::uint32_t line;
  std::vector<CellKind> kinds;
  std::size_t units = 0;  // cells that name one
  std::size_t dashes = 0;
  bool cut_wrongly = false;  // a label seems to have been cut
  bool marked = false;       // it opened with a comment sign, which is not among `kinds`
};

using Sample = std::vector<SampleRecord>;

// Tabs part the cells of such a line, and a lone space, as in "HW 7", lies inside one.
bool has_tabs_and_a_lone_space(std::string_view line) {
  if (line.find('\t') == std::string_view::npos) return false;
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    if (line[i] == ' ' && trim(line.substr(i - 1, 3)).size() == 3) return true;
  }
  return false;
}

// The commonest number of cells, the later records deciding a tie.
std::size_t usual_width(const Sample& sample) {
  std::map<std::size_t, std::size_t> votes;
  std::size_t width = 0;
  for (const SampleRecord& record : sample) {
    if (++votes[record.kinds.size()] >= votes[width]) width = record.kinds.size();
  }
  return width;
}

// From the stated header on, if there is one.
Sample take_sample(const TableLayout& table, std::uint32_t header, char separator) {
  const std::string_view text = table.text;
  const std::string_view likelier = kSeparators.substr(0, kSeparators.find(separator));
  Sample sample;
  RecordCursor cursor(table, separator);
  for (bool more = cursor.skip_to(std::max(header, 1U)); more && sample.size() < kSampleRecords;
       more = cursor.next()) {
    SampleRecord& record = sample.emplace_back(SampleRecord{cursor.line_number});
    for (const std::string_view cell : cursor.cells) {
      if (record.kinds.size() > kMostColumns) break;
      record.kinds.push_back(cell.empty()            ? kEmpty
                             : parse_cell(cell, '.') ? kNumber
                             : is_missing_word(cell) ? kMissing
                                                     : kWord);
      const bool is_sign = record.kinds.size() == 1 && cell == "%";
      record.units += is_sign ? 0
                      : cell.starts_with('(') || cell.starts_with('[') || find_unit(cell) != nullptr
                          ? 1
                          : 0;
      record.dashes += cell == "-" ? 1 : 0;
      if (record.kinds.back() == kWord && cell.find_first_of(likelier) != std::string_view::npos)
        record.cut_wrongly = true;
    }
    if (separator == ' ' && has_tabs_and_a_lone_space(trim(text.substr(
                                cursor.line.start, cursor.line.end - cursor.line.start))))
      record.cut_wrongly = true;
    record.marked = cursor.cells[0] == "#" || cursor.cells[0] == "%";
  }
  const std::size_t width = usual_width(sample);
  for (SampleRecord& record : sample) {
    record.marked = record.marked && record.kinds.size() == width + 1 && record.count(kNumber) == 0;
    if (record.marked) record.kinds.erase(record.kinds.begin());
  }
  return sample;
}

// Whether a record above a row of numbers, or in a table of words the first row, could be the
// header.
bool is_headed(const Sample& sample, std::size_t width) {
  const auto is_row = [&](const SampleRecord& record) { return record.kinds.size() == width; };
  const auto has_numbers = [&](const SampleRecord& record) {
    return is_row(record) && record.count(kNumber) > 0;
  };
  if (std::ranges::none_of(sample, has_numbers))
    return !std::ranges::find_if(sample, is_row)->cut_wrongly;
  const auto heads = [&](const SampleRecord& above, const SampleRecord& row) {
    // Some programs end each row with a separator, but not the header.
    const bool fits =
        is_row(above) || (above.kinds.size() + 1 == width && row.kinds.back() == kEmpty);
    return fits && has_numbers(row) && above.count(kNumber) == 0 && !above.cut_wrongly;
  };
  return std::ranges::adjacent_find(sample, heads) != sample.end();
}

// The right separator gives a header, many records of its width, and many numbers in them. A wrong
// one can cut numbers out of labels such as "HW 7", so without a header they do not count.
std::size_t fitness(const Sample& sample) {
  const std::size_t width = usual_width(sample);
  if (width < 2) return 0;
  const bool headed = is_headed(sample, width);
  std::size_t score = 0;
  for (const SampleRecord& record : sample) {
    if (record.kinds.size() != width) continue;
    score += headed ? 2 + record.count(kNumber) : record.cut_wrongly ? 0 : 1;
  }
  return score;
}

// The columns that hold more numbers than words in the later records.
std::vector<std::size_t> numeric_columns(const Sample& sample, std::size_t width) {
  std::vector<std::size_t> columns;
  for (std::size_t c = 0; c < width; ++c) {
    int balance = 0;
    for (std::size_t r = sample.size() / 2; r < sample.size(); ++r) {
      const CellKind kind = c < sample[r].kinds.size() ? sample[r].kinds[c] : kEmpty;
      balance += kind == kNumber ? 2 : kind == kWord ? -1 : 0;
    }
    if (balance > 0) columns.push_back(c);
  }
  return columns;
}

}  // namespace

TableShape find_table_shape(const TableLayout& table, const ReadOptions& options,
                            const std::string& file) {
  TableShape shape{options.separator != 0 ? options.separator : ','};
  Sample sample = take_sample(table, options.header, shape.separator);
  std::size_t best = 0;
  for (const char separator : options.separator != 0 ? "" : kSeparators) {
    Sample trial = take_sample(table, options.header, separator);
    const std::size_t score = fitness(trial);
    if (score > best)
      std::tie(best, shape.separator, sample) = std::tuple(score, separator, std::move(trial));
  }

  const std::size_t width = usual_width(sample);
  const std::vector<std::size_t> numeric = numeric_columns(sample, width);
  const auto in_numeric = [&](const SampleRecord& record, CellKind kind) {
    return static_cast<std::size_t>(std::ranges::count_if(numeric, [&](std::size_t c) {
      return c < record.kinds.size() && record.kinds[c] == kind;
    }));
  };
  // Of the records above the first row of numbers, the header names the most columns.
  const auto names = [&](const SampleRecord& record) {
    const auto end =
        record.kinds.begin() + static_cast<std::ptrdiff_t>(std::min(width, record.kinds.size()));
    const bool overflows =
        std::any_of(end, record.kinds.end(), [](CellKind kind) { return kind != kEmpty; });
    // A title cut at its spaces may have many words, but seldom just as many as the table.
    return overflows && shape.separator == ' '
               ? 0
               : static_cast<std::size_t>(std::count(record.kinds.begin(), end, kWord));
  };
  const SampleRecord* header = nullptr;
  if (options.header != 0) {
    if (sample.empty() || sample[0].line != options.header)
      fail("{}:{}: header names this line, but it is empty or past the end", file, options.header);
    if (sample[0].count(kWord) == 0)
      fail("{}:{}: header names this line, but it holds only numbers", file, options.header);
    header = sample.data();
  }
  for (const SampleRecord& record : sample) {
    if (options.header != 0) break;
    const bool has_header = header != nullptr && 2 * names(*header) >= width;
    if (has_header && in_numeric(record, kNumber) > 0 &&
        2 * in_numeric(record, kWord) < numeric.size() &&
        in_numeric(record, kNumber) + in_numeric(record, kMissing) + in_numeric(record, kWord) >=
            std::min<std::size_t>(2, numeric.size())) {
      break;
    }
    const bool names_numbers = in_numeric(record, kWord) > in_numeric(record, kNumber);
    // The only numbers in a table of words may be the unnamed index that pandas and R write.
    const bool over_index = numeric == std::vector<std::size_t>{0} && record.kinds[0] == kEmpty;
    if (!numeric.empty() && !names_numbers && !over_index) continue;
    if (header == nullptr || names(record) > names(*header) ||
        (names(record) == names(*header) && !numeric.empty() && record.units == 0 &&
         (!record.marked || header->marked))) {
      header = &record;
    }
  }
  if (header == nullptr || (names(*header) == 0 && options.header == 0)) {
    fail(
        "{}:{}: no row above the numbers names the columns; add a header, or if there is one give "
        "its line as header and its separator (--header and --separator on the command line)",
        file, sample.empty() ? 1 : sample[0].line);
  }
  shape.header_line = header->line;
  shape.header_is_marked = header->marked;
  const SampleRecord* below = header + 1;
  if (below != sample.data() + sample.size() && in_numeric(*below, kNumber) == 0 &&
      (in_numeric(*below, kWord) > 0 || (!numeric.empty() && below->is_dashed()))) {
    shape.units_line = below->line;
    shape.units_are_marked = below->marked;
  }
  return shape;
}

}  // namespace memeplex
