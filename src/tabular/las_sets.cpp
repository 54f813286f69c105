#include "tabular/las_sets.h"

#include <algorithm>
#include <set>

#include "base/lines.h"
#include "base/text.h"
#include "tabular/decoding.h"
#include "tabular/las_header.h"
#include "tabular/las_index.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

void add_las_curve(HeaderItem item, std::uint32_t line, Sheet& sheet) {
  if (sheet.curves.size() == kMostColumns)
    fail("{}:{}: more than the limit of {}", sheet.file, line, counted(kMostColumns, "curve"));
  if (item.name.empty()) item.name = "UNKNOWN";
  require_decoded(item.name, sheet.file, line);
  sheet.curves.push_back({std::move(item)});
}

// As in "DEPT : depth" or "GR GAPI : gamma ray". Several words with no colon are a remark.
std::optional<HeaderItem> parse_dotless_curve(std::string_view line) {
  const std::size_t colon = line.find(':');
  const std::vector<std::string> words = blank_parted(line.substr(0, colon));
  if (words.empty() || is_rule_line(line) || (colon == std::string_view::npos && words.size() > 1))
    return std::nullopt;
  return HeaderItem{
      words[0], words.size() > 1 && !is_digit(words[1][0]) ? words[1] : "", "",
      std::string(colon == std::string_view::npos ? "" : trim(line.substr(colon + 1)))};
}

// Some programs part the values by commas or semicolons, and do not say so with DLM.
char delimiter_shown(std::string_view line, std::size_t curves) {
  const std::vector<std::string> words = blank_parted(line);
  for (const char sign : {';', ','}) {
    const std::size_t values = std::ranges::count(line, sign) + (line.ends_with(sign) ? 0 : 1);
    // In "1000 2,5" the comma marks decimals.
    if (curves > 1 && values == curves && (words.size() != curves || words[0].ends_with(sign)))
      return sign;
  }
  return ' ';
}

// ~Curve may list curves that were left out of the data, as the ~A line then shows.
void drop_absent_curves(const std::vector<std::string>& headings, std::string_view first_row,
                        std::uint32_t line, Sheet& sheet) {
  if (headings.empty() || headings.size() >= sheet.curves.size() ||
      headings.size() != blank_parted(first_row).size())
    return;
  std::set<std::string> present;
  for (const std::string& heading : headings) present.insert(bare_name(heading));
  std::vector<Curve> kept;
  std::vector<std::string> absent;
  for (const Curve& curve : sheet.curves) {
    if (present.contains(bare_name(curve.name))) {
      kept.push_back(curve);
    } else {
      absent.push_back(curve.name);
    }
  }
  if (kept.size() != headings.size()) return;
  sheet.curves = std::move(kept);
  sheet.notes.push_back(
      fmt::format("{}:{}: ~Curve lists {:.300}, but this line and the data do not", sheet.file,
                  line, join(absent, "and")));
}

// The names may stand on a line of their own below ~A.
void take_heading_line(LasCursor& cursor, std::vector<std::string>& headings, Sheet& sheet) {
  const std::string_view line = first_data_line(cursor.text);
  std::vector<std::string> words = blank_parted(line);
  if (words.empty() || !is_depth_name(words[0]) ||
      std::ranges::any_of(words,
                          [](const std::string& word) { return parse_number(word).has_value(); }))
    return;
  for (; cursor.text.data() <= line.data(); ++cursor.line) take_line(cursor.text);
  headings = std::move(words);
  sheet.notes.push_back(
      fmt::format("{}:{}: this line names the curves, and is no row", sheet.file, cursor.line));
}

}  // namespace

void define_curves(const LasDataSet::Definition& definition, Sheet& sheet) {
  std::set<std::string_view> said;
  for (const LasDataSet::Line& line : definition) {
    const auto note = [&](std::string_view what) {
      if (said.insert(what).second)
        sheet.notes.push_back(fmt::format("{}:{}: {}", sheet.file, line.number, what));
    };
    std::optional<HeaderItem> item = parse_header_item(line.text);
    if (!item) {
      item = parse_dotless_curve(line.text);
      note(item ? "this line of ~Curve has no dot, so its first word is taken for the name"
                : "this line of ~Curve lists no curve, and is passed over");
    } else if (line.text.starts_with('.') && !item->name.empty()) {
      note("the dot before this curve's name is passed over");
    }
    if (item) add_las_curve(std::move(*item), line.number, sheet);
  }
}

LasCursor read_data_set(const LasDataSet& set, LasDataFormat format, Sheet& sheet) {
  LasCursor cursor = set.data;
  const std::uint32_t title_line = cursor.line;
  std::vector<std::string> headings = blank_parted(set.headings);
  if (set.definition) define_curves(*set.definition, sheet);
  take_heading_line(cursor, headings, sheet);
  if (sheet.curves.empty()) {
    for (const std::string& name : headings) add_las_curve({name}, title_line, sheet);
    if (sheet.curves.empty()) {
      fail("{}:{}: the data begin, but no ~Curve section has listed their curves", sheet.file,
           title_line);
    }
    sheet.notes.push_back(
        fmt::format("{}:{}: there is no ~Curve section, so the names are taken from this line",
                    sheet.file, cursor.line));
  }
  const std::string_view first_row = first_data_line(cursor.text);
  if (format.delimiter == ' ' && !format.wrapped) {
    drop_absent_curves(headings, first_row, title_line, sheet);
    format.delimiter = delimiter_shown(first_row, sheet.curves.size());
    if (format.delimiter != ' ') {
      sheet.notes.push_back(
          fmt::format("{}:{}: the values are parted by \"{}\", though no DLM says so", sheet.file,
                      title_line, format.delimiter));
    }
  }
  read_las_data(cursor, format, sheet);
  order_curves(headings, sheet);
  return cursor;
}

}  // namespace memeplex
