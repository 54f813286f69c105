#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/lines.h"
#include "base/text.h"
#include "tabular/las_data.h"
#include "tabular/las_header.h"
#include "tabular/las_index.h"
#include "tabular/readers.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

// With no line break after it, and with fewer digits than the value above it.
bool ends_in_short_value(std::string_view data) {
  const auto digits_of_last = [](std::string_view text) {
    const std::string_view value = text.substr(text.find_last_of(" \t,\r\n") + 1);
    return std::pair(value.size() - std::min(value.size(), value.find('.')), value.size());
  };
  const std::size_t last_break = data.find_last_of("\r\n");
  return last_break != std::string_view::npos && (is_digit(data.back()) || data.back() == '.') &&
         digits_of_last(data) <
             digits_of_last(data.substr(0, data.find_last_not_of(" \t\r\n", last_break) + 1));
}

class LasReader {
 public:
  LasReader(std::string_view text, Sheet& sheet) : text_(text), sheet_(sheet) {}

  void read() {
    while (!text_.empty()) {
      const std::string_view line = trim(take_line(text_));
      ++line_number_;
      if (line.empty() || line.starts_with('#')) continue;
      if (line.starts_with('~')) {
        open_section(trim(line.substr(1)));
      } else {
        read_item(line);
      }
    }
    if (section_ == kNone) {
      fail("{}:1: no line opens a LAS section with ~; if this is a table, name it .csv or .txt",
           sheet_.file);
    }
    if (sheet_.curves.empty()) refuse("the file ends without a ~Curve section");
    if (!has_data_)
      sheet_.notes.push_back(sheet_.file + ": there is no ~ASCII section, so there are no rows");

    order_curves(headings_, sheet_);
    if (looks_cut_off(sheet_)) note_cut();

    std::string null = sheet_.well_item("NULL");
    std::ranges::replace(null, ',', '.');
    for (std::size_t c = 1; c < sheet_.curves.size(); ++c)
      clear_nulls(sheet_.curves[c], parse_number(null), sheet_);
  }

 private:
  enum Section { kNone, kVersion, kWell, kCurves, kParameters, kOther, kData, kUnneeded };

  [[noreturn]] void refuse(const std::string& why) const {
    fail("{}:{}: {}", sheet_.file, line_number_, why);
  }

  void note_cut() {
    sheet_.notes.push_back(fmt::format(
        "{}: the data end at {}, but STOP is {}, so the file looks cut off{}",
        sheet_.where(sheet_.rows() - 1), sheet_.curves[0].values.back(), sheet_.well_item("STOP"),
        ends_in_value_ ? "; this row may have lost digits, and its last value is read as missing"
                       : ""));
    if (!ends_in_value_ || sheet_.curves.size() == 1) return;
    sheet_.curves.back().values.back() = NAN;
    sheet_.curves.back().revised = true;
  }

  Section section_named(std::string_view title) const {
    const std::string name = lower_case(title.substr(0, title.find_first_of(" \t|[")));
    // LAS 3.0 has further data sets, such as ~Core_Definition, whose first letter says nothing.
    if (name == "log_definition") return kCurves;
    if (name == "log_parameter") return kParameters;
    if (name == "log_data" || name == "log") return kData;
    if (name.ends_with("_definition") || name.ends_with("_parameter") ||
        (name.ends_with("_data") && !name.starts_with("ascii"))) {
      return kUnneeded;
    }
    const std::size_t letter =
        name.empty() ? std::string_view::npos : std::string_view("vwcpoa").find(name[0]);
    return letter == std::string_view::npos ? kUnneeded : static_cast<Section>(kVersion + letter);
  }

  void open_section(std::string_view title) {
    section_ = section_named(title);
    if (has_data_ && (section_ == kData || section_ == kVersion)) {
      refuse("a second set of log data starts here; put each in a file of its own");
    }
    if (section_ == kCurves && !sheet_.curves.empty()) section_ = kUnneeded;
    if (section_ != kData) return;
    std::istringstream words{std::string(title)};
    std::string word;
    for (words >> word; words >> word;) headings_.push_back(word);
    if (sheet_.curves.empty()) name_curves_from_headings();
    const bool ends_short = ends_in_short_value(text_);
    read_las_data(text_, line_number_, format_, sheet_);
    ends_in_value_ = ends_short && text_.empty();
    has_data_ = true;
  }

  void name_curves_from_headings() {
    for (const std::string& name : headings_) add_curve({name});
    if (sheet_.curves.empty())
      refuse("the data begin, but no ~Curve section has listed their curves");
    sheet_.notes.push_back(
        fmt::format("{}:{}: there is no ~Curve section, so the names are taken from this line",
                    sheet_.file, line_number_));
  }

  void add_curve(HeaderItem item) {
    if (sheet_.curves.size() == kMostColumns)
      refuse("more than the limit of " + counted(kMostColumns, "curve"));
    if (item.name.empty()) item.name = "UNKNOWN";
    sheet_.curves.push_back({std::move(item)});
  }

  void read_item(std::string_view line) {
    if (section_ == kOther) sheet_.other.emplace_back(line);
    std::optional<HeaderItem> item = parse_header_item(line);
    if (!item && section_ == kCurves)
      refuse(
          "this line of ~Curve has no dot; write NAME.UNIT : DESCRIPTION, or begin a comment with "
          "#");
    if (!item) return;
    if (section_ == kCurves) add_curve(*item);
    if (section_ == kParameters) sheet_.parameters.push_back(*item);
    if (section_ == kVersion) read_version_item(*item);
    if (section_ == kWell) {
      const auto is = [&](std::string_view name) { return same_name(item->name, name); };
      // Some files say 1.2 and yet have "WELL. X1 : WELL NAME".
      if (is("WELL") && is_well_name(item->description)) laid_out_as_2_ = true;
      const bool value_last = sheet_.version.starts_with('1') && !laid_out_as_2_ && !is("STRT") &&
                              !is("STOP") && !is("STEP") && !is("NULL");
      sheet_.well_items.push_back(parse_header_item(line, value_last).value_or(*item));
    }
  }

  void read_version_item(const HeaderItem& item) {
    // In "VERS.2.0" the value stands where the unit should.
    const std::string value = lower_case(item.value.empty() ? item.unit : item.value);
    if (same_name(item.name, "VERS")) sheet_.version = value;
    if (same_name(item.name, "WRAP")) format_.wrapped = value.starts_with('y');
    if (same_name(item.name, "DLM") && value == "comma") format_.delimiter = ',';
    // Older files that say TAB often hold spaces too, and have no text that could hold one.
    if (same_name(item.name, "DLM") && value == "tab" && sheet_.version.starts_with('3'))
      format_.delimiter = '\t';
  }

  std::string_view text_;
  Sheet& sheet_;
  std::uint32_t line_number_ = 0;
  Section section_ = kNone;
  LasDataFormat format_;
  std::vector<std::string> headings_;  // on the ~A line
  bool has_data_ = false;
  bool ends_in_value_ = false;
  bool laid_out_as_2_ = false;
};

}  // namespace

void read_las(std::string_view text, Sheet& sheet) { LasReader(text, sheet).read(); }

}  // namespace memeplex
