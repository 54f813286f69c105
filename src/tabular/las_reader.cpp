#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/lines.h"
#include "base/text.h"
#include "tabular/decoding.h"
#include "tabular/formats.h"
#include "tabular/las_header.h"
#include "tabular/las_index.h"
#include "tabular/las_key.h"
#include "tabular/las_sets.h"
#include "tabular/log_kinds.h"
#include "tabular/vocabulary.h"
#include "tabular/worded_numbers.h"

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

// A parameter may give the neutron logs' scale, as SAND or as 1 with "0=LIME,1=SAND" beside it.
std::string_view matrix_of_parameters(const std::vector<HeaderItem>& parameters) {
  std::set<std::string_view> matrices;
  for (const HeaderItem& item : parameters) {
    if (!same_name(item.name, "MATR") && !same_name(item.name, "NMAT") &&
        !same_name(item.name, "MATRIX"))
      continue;
    std::string_view value = item.value;
    if (const std::optional<double> code = parse_number(value)) {
      const std::string_view key = item.description;
      value = key.substr(std::min(key.size(), key.find(fmt::format("{}=", *code))));
      value = value.substr(0, value.find_first_of(",;) "));
    }
    matrices.insert(matrix_named_in(value));
  }
  return matrices.size() == 1 ? *matrices.begin() : "";
}

class LasReader {
 public:
  LasReader(const LasCursor& start, const std::string& wanted, Sheet& sheet)
      : cursor_(start), wanted_(wanted), sheet_(sheet) {}

  void read() {
    while (!cursor_.text.empty()) {
      const std::string_view line = trim(take_line(cursor_.text));
      ++cursor_.line;
      cursor_.pass.reach(cursor_.text.data());
      if (line.empty() || line.starts_with('#')) continue;
      if (line.starts_with('~')) {
        open_section(trim(line.substr(1)));
      } else if (section_ == kCurves) {
        definition_->push_back({line, cursor_.line});
      } else if (section_ != kUnneeded && section_ != kData) {
        read_item(line);
      }
    }
    if (section_ == kNone) {
      fail("{}:1: no line opens a LAS section with ~; if this is a table, name it .csv or .txt",
           sheet_.file);
    }
    if (!chosen_) choose_among_the_rest();
    if (sets_.size() > 1) note_sets();
    if (chosen_ && sets_[*chosen_].name == "Log" && looks_cut_off(sheet_)) note_cut();
    finish_curves();
    restore_labels(sheet_);
  }

 private:
  enum Section { kNone, kVersion, kWell, kCurves, kParameters, kOther, kData, kUnneeded };
  static constexpr std::size_t kMostSets = 1000;

  [[noreturn]] void refuse(const std::string& why) const {
    fail("{}:{}: {}", sheet_.file, cursor_.line, why);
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

  void finish_curves() {
    std::string null = sheet_.well_item("NULL");
    std::ranges::replace(null, ',', '.');
    const std::string_view matrix = matrix_of_parameters(sheet_.parameters);
    for (std::size_t c = 1; c < sheet_.curves.size(); ++c) {
      Curve& curve = sheet_.curves[c];
      require_decoded(curve.words, sheet_);
      read_worded_numbers(curve, '.', sheet_);
      clear_nulls(curve, parse_number(null), sheet_);
      // In the description it stays with the curve, into whatever file that is joined.
      if (!matrix.empty() && log_kind_of(curve) == find_log_kind("NPHI") &&
          neutron_matrix_of(curve).empty())
        curve.description = trim(fmt::format("{} ({})", curve.description, matrix));
    }
  }

  // The section, and the data set that it belongs to. LAS 3.0 has sets beside the logs, as in
  // ~Core_Definition, whose first letter says nothing.
  static std::pair<Section, std::string> section_named(std::string_view word) {
    const std::string name = lower_case(word.substr(0, word.find('[')));
    const auto set = [&](std::string_view ending) {
      const std::string_view stem = word.substr(0, name.size() - ending.size());
      const bool is_log = same_name(stem, "log") || same_name(stem, "ascii");
      return std::string(is_log ? "Log" : stem).append(word.substr(name.size()));
    };
    if (name == "log") return {kData, set("")};
    if (name.ends_with("_definition")) return {kCurves, set("_definition")};
    if (name.ends_with("_parameter"))
      return {name == "log_parameter" ? kParameters : kUnneeded, ""};
    if (name.ends_with("_data") && !name.starts_with("ascii")) return {kData, set("_data")};
    const std::size_t letter =
        name.empty() ? std::string_view::npos : std::string_view("vwcpoa").find(name[0]);
    return {letter == std::string_view::npos ? kUnneeded : static_cast<Section>(kVersion + letter),
            "Log"};
  }

  void open_section(std::string_view title) {
    const std::string_view word = title.substr(0, title.find_first_of(" \t|"));
    std::string set;
    std::tie(section_, set) = section_named(word);
    if (section_ == kVersion && !sets_.empty())
      refuse("a second LAS file starts here; put each in a file of its own");
    if (section_ == kCurves) open_definition(set);
    if (section_ == kData) open_data(set, trim(title.substr(word.size())));
  }

  void open_definition(const std::string& set) {
    std::shared_ptr<LasDataSet::Definition>& latest = definitions_[lower_case(set)];
    // Before any data have used the first, a second is some other section that begins with C.
    if (latest && !latest->empty() && copies_[lower_case(set)] == 0) {
      section_ = kUnneeded;
    } else {
      definition_ = latest = std::make_shared<LasDataSet::Definition>();
    }
  }

  void open_data(const std::string& name, std::string_view rest) {
    if (sets_.size() == kMostSets)
      refuse("more than the limit of " + counted(kMostSets, "data set"));
    const bool names_definition = rest.starts_with('|');
    const std::string stem = lower_case(name.substr(0, name.find('[')));
    const int copy = ++copies_[lower_case(name)];
    LasDataSet set{copy == 1 ? name : fmt::format("{}[{}]", name, copy), nullptr,
                   names_definition ? "" : rest, cursor_};
    for (const std::string& key :
         {names_definition ? lower_case(section_named(trim(rest.substr(1))).second) : "",
          lower_case(name), stem}) {
      if (!set.definition && definitions_.contains(key)) set.definition = definitions_[key];
    }
    sets_.push_back(std::move(set));
    if (!chosen_ && wanted_.empty() && stem == "log") cursor_ = read_set(sets_.size() - 1);
  }

  LasCursor read_set(std::size_t place) {
    chosen_ = place;
    const LasCursor end = read_data_set(sets_[place], format_, sheet_);
    ends_in_value_ = end.text.empty() && sheet_.rows() > 0 && !end.dropped_fragment &&
                     ends_in_short_value(sets_[place].data.text);
    return end;
  }

  void choose_among_the_rest() {
    const bool lacks_log_data = sets_.empty() || (wanted_.empty() && definitions_.contains("log") &&
                                                  !definitions_["log"]->empty());
    if (lacks_log_data) {
      if (definitions_.contains("log")) define_curves(*definitions_["log"], sheet_);
      if (sheet_.curves.empty()) refuse("the file ends without a ~Curve section");
      sheet_.notes.push_back(sheet_.file + ": there is no ~ASCII section, so there are no rows");
      return;
    }
    // The sheet that a study names may be meant for its workbooks.
    const std::vector<std::string> names = names_of(sets_);
    const std::optional<std::size_t> place =
        wanted_.empty() || sets_.size() == 1 ? 0 : find_part(names, wanted_);
    if (!place)
      fail("{}: there is no data set \"{}\"; {}", sheet_.file, wanted_, suggest(wanted_, names));
    read_set(*place);
    if (sets_.size() == 1 && names[0] != "Log")
      sheet_.notes.push_back(
          fmt::format("{}: its one data set, {}, is read", sheet_.file, names[0]));
  }

  void note_sets() {
    sheet_.part = chosen_ ? sets_[*chosen_].name : "Log";
    if (!wanted_.empty()) return;
    sheet_.notes.push_back(fmt::format(
        "{}: has the data sets {:.300}, of which {} is read; sheet chooses another (--sheet on the "
        "command line)",
        sheet_.file, join(names_of(sets_), "and"), sheet_.part));
  }

  void read_item(std::string_view line) {
    if (section_ == kOther) sheet_.other.emplace_back(line);
    const std::optional<HeaderItem> item = parse_header_item(line);
    if (!item) return;
    if (section_ == kParameters) sheet_.parameters.push_back(*item);
    if (section_ == kVersion) read_version_item(*item);
    if (section_ == kWell) {
      const auto is = [&](std::string_view name) { return same_name(item->name, name); };
      // Some files say 1.2 and yet have "WELL. X1 : WELL NAME".
      if (is("WELL") && is_well_name(item->description)) laid_out_as_2_ = true;
      const bool value_last = sheet_.version.starts_with('1') && !laid_out_as_2_ && !is("STRT") &&
                              !is("STOP") && !is("STEP") && !is("NULL");
      sheet_.well_items.push_back(parse_header_item(line, value_last).value_or(*item));
      if (is("WELL")) require_decoded(sheet_.well_items.back().value, sheet_.file, cursor_.line);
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

  LasCursor cursor_;
  const std::string& wanted_;
  Sheet& sheet_;
  Section section_ = kNone;
  LasDataFormat format_;
  // By the name of their set in lower case.
  std::map<std::string, std::shared_ptr<LasDataSet::Definition>> definitions_;
  std::map<std::string, int> copies_;
  std::shared_ptr<LasDataSet::Definition> definition_;  // that is being read
  std::vector<LasDataSet> sets_;
  std::optional<std::size_t> chosen_;
  bool ends_in_value_ = false;
  bool laid_out_as_2_ = false;
};

}  // namespace

void read_las(const FileText& text, std::string_view body, const ReadOptions& options,
              Sheet& sheet) {
  LasReader({body, 0, FileText::Pass(text)}, options.sheet, sheet).read();
}

}  // namespace memeplex
