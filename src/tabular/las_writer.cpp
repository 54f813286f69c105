#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/text.h"
#include "tabular/las_index.h"
#include "tabular/las_key.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "tabular/writers.h"

namespace memeplex {
namespace {

constexpr const char* kNull = "-999.25";

using DecimalDigits = std::array<char, 400>;

// The shortest plain decimal that reads back as `value`.
std::string_view decimal_in(DecimalDigits& digits, double value) {
  char* first = digits.data();
  return {first, std::to_chars(first, first + digits.size(), value, std::chars_format::fixed).ptr};
}

std::string decimal(double value) {
  DecimalDigits digits;
  return std::string(decimal_in(digits, value));
}

// Latin letters lose their accents, so that Åsgard is Asgard.
std::string without_accents(std::string text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return text;
  for (const auto& [from, to] : {std::pair("Æ", "AE"),
                                 {"æ", "ae"},
                                 {"Œ", "OE"},
                                 {"œ", "oe"},
                                 {"Þ", "Th"},
                                 {"þ", "th"},
                                 {"ß", "ss"},
                                 {"Ĳ", "IJ"},
                                 {"ĳ", "ij"},
                                 {"÷", "/"}}) {
    replace_all(text, from, to);
  }
  // From U+00C0 to U+017F, which UTF-8 begins with the bytes C3 to C5. A blank is dealt with above.
  constexpr std::string_view kPlain =
      "AAAAAA CEEEEIIIIDNOOOOOxOUUUUY  aaaaaa ceeeeiiiidnooooo ouuuuy y"
      "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIi  JjKkkLlLlLlL"
      "lLlNnNnNnnNnOoOoOo  RrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto lead = static_cast<unsigned char>(text[i]);
    const auto next = static_cast<unsigned char>(text[i + 1]);
    const bool is_letter = lead >= 0xC3 && lead <= 0xC5 && next >> 6 == 2;
    // A combining accent, from U+0300 to U+033F, follows its letter.
    const bool is_accent = lead == 0xCC && next >> 6 == 2;
    if (!is_accent) plain += is_letter ? kPlain[(lead - 0xC3) * 64 + (next & 63)] : text[i];
    if (is_letter || is_accent) ++i;
  }
  return plain;
}

// ASCII, with `_` for each of `forbidden` and `?` for each other character that LAS lacks.
std::string las_text(std::string text, std::string_view forbidden = "") {
  text = without_accents(std::move(text));
  // Each as UTF-8, then as Latin-1.
  for (const auto& [from, to] : {std::pair("µ", "u"),
                                 {"°", "deg"},
                                 {"³", "3"},
                                 {"метер", "m"},
                                 {"м", "m"},
                                 {"\xB5", "u"},
                                 {"\xB0", "deg"},
                                 {"\xB3", "3"}}) {
    replace_all(text, from, to);
  }
  for (char& c : text = printable(text)) {
    if (c < 0) c = '?';
    if (forbidden.find(c) != std::string_view::npos) c = '_';
  }
  return text;
}

void write_item(std::string& out, const HeaderItem& item) {
  std::string description = las_text(item.description);
  std::ranges::replace(description, ':', ';');
  out += fmt::format("{:<9}.{:<9} {:<24} : {}\r\n", las_text(item.name, " .:~#"),
                     las_text(item.unit, " :"), las_text(item.value), description);
}

// 0 unless the depths are evenly spaced.
double step_of(const std::vector<double>& depths) {
  if (depths.size() < 2) return 0;
  const double mean = (depths.back() - depths.front()) / static_cast<double>(depths.size() - 1);
  const double step = parse_number(fmt::format("{:.9g}", mean)).value_or(0);
  for (std::size_t i = 0; i < depths.size(); ++i) {
    if (!(std::abs(depths.front() + static_cast<double>(i) * mean - depths[i]) <=
          1e-6 * std::abs(mean)))
      return 0;
  }
  return step;
}

void write_well_section(std::string& out, const Sheet& sheet) {
  const Curve& index = sheet.curves.front();
  const auto depth = [&](std::size_t row) {
    return sheet.rows() > 0 && !std::isnan(index.values[row]) ? decimal(index.values[row]) : kNull;
  };
  std::vector<HeaderItem> items = {
      {"STRT", index.unit, depth(0), "First index value"},
      {"STOP", index.unit, depth(sheet.rows() - 1), "Last index value"},
      {"STEP", index.unit, decimal(step_of(index.values)), "Step"},
      {"NULL", "", kNull, "Null value"}};
  for (const char* name : {"COMP", "WELL", "FLD", "LOC", "PROV", "SRVC", "DATE", "UWI"}) {
    const HeaderItem* given = find_named(sheet.well_items, name);
    items.push_back(given != nullptr ? *given : HeaderItem());
    items.back().name = name;
  }
  for (const HeaderItem& item : sheet.well_items) {
    if (find_named(items, item.name) == nullptr) items.push_back(item);
  }
  out += "~Well Information\r\n";
  for (const HeaderItem& item : items) write_item(out, item);
}

void write_rows(std::string& out, const Sheet& sheet) {
  constexpr std::size_t kColumnWidth = 11;
  DecimalDigits digits;
  out.reserve(out.size() + sheet.rows() * (sheet.curves.size() * (kColumnWidth + 1) + 2));
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    for (const Curve& curve : sheet.curves) {
      const double value = curve.values[row];
      const std::string_view cell = std::isnan(value) ? kNull : decimal_in(digits, value);
      out.append(1 + kColumnWidth - std::min(kColumnWidth, cell.size()), ' ').append(cell);
    }
    out += "\r\n";
  }
}

void standardise_index(Sheet& sheet, std::vector<std::string>& notes) {
  Curve& index = sheet.curves.front();
  const HeaderItem given = index;
  index.unit = index_unit(sheet);
  const Unit* unit = find_unit(index.unit);
  const bool is_depth = unit != nullptr && unit->measure == Unit::kLength;
  if (!is_depth && is_time(index.name, index.unit)) {
    index.name = "TIME";
  } else {
    index.name = same_name(index.name, "DEPTH") ? "DEPTH" : "DEPT";
  }
  if (!same_name(index.name, given.name))
    notes.push_back(fmt::format("{}: {} is written as {}, as LAS 2.0 requires", sheet.file,
                                given.name, index.name));
  if (!is_depth) {
    if (index.name != "TIME")
      notes.push_back(
          fmt::format("{}: the depths have no known unit, which LAS 2.0 requires; give it with "
                      "--set data.units.depth=m",
                      sheet.file));
    return;
  }
  const bool is_metric =
      unit == find_unit("m") || unit == find_unit("cm") || unit == find_unit("mm");
  const std::string standard = is_metric ? "M" : same_name(index.unit, "F") ? "F" : "FT";
  if (const double factor = *unit_factor(index.unit, standard); factor != 1) {
    notes.push_back(fmt::format("{}: the depths are converted from {} to {}, as LAS 2.0 requires",
                                sheet.file, index.unit, standard));
    for (double& depth : index.values)
      depth = parse_number(fmt::format("{:.12g}", depth * factor)).value_or(NAN);
  }
  index.unit = standard;
}

// A curve of text is numbered, with a key. A stray word among numbers is a null.
void number_words(Curve& curve, Sheet& sheet, std::vector<std::string>& notes) {
  if (curve.words.empty()) return;
  if (!holds_labels(curve)) {
    notes.push_back(
        fmt::format("{}: LAS 2.0 holds only numbers, so the text in {} is written as null",
                    sheet.file, curve.name));
    return;
  }
  number_labels(curve, sheet.other);
  notes.push_back(fmt::format(
      "{}: LAS 2.0 holds only numbers, so the text in {} is numbered, with a key in ~Other",
      sheet.file, curve.name));
}

bool loses_letters(const Sheet& sheet) {
  const auto loses = [](const HeaderItem& item) {
    const std::string text = item.name + item.unit + item.value;
    return std::ranges::count(las_text(text), '?') > std::ranges::count(text, '?');
  };
  return std::ranges::any_of(sheet.well_items, loses) || std::ranges::any_of(sheet.curves, loses) ||
         std::ranges::any_of(sheet.parameters, loses) ||
         std::ranges::any_of(sheet.other, [&](const std::string& line) { return loses({line}); });
}

template <class Items>
void give_unique_names(Items& items) {
  std::vector<Curve> named;
  for (HeaderItem& item : items) {
    item.name = unused_name(item.name.empty() ? "UNKNOWN" : las_text(item.name, " .:~#"), named);
    named.push_back({item});
  }
}

}  // namespace

std::string unused_name(const std::string& name, const std::vector<Curve>& curves) {
  std::string unused = name;
  for (int copy = 2; find_named(curves, unused) != nullptr; ++copy)
    unused = fmt::format("{}_{}", name, copy);
  return unused;
}

std::string to_las(Sheet sheet) {
  std::vector<std::string> notes;
  return to_las(std::move(sheet), notes);
}

std::string to_las(Sheet sheet, std::vector<std::string>& notes) {
  standardise_index(sheet, notes);
  if (loses_letters(sheet))
    notes.push_back(sheet.file + ": LAS is ASCII, so other letters in the header are written as ?");
  give_unique_names(sheet.curves);
  give_unique_names(sheet.parameters);
  for (Curve& curve : sheet.curves) number_words(curve, sheet, notes);
  std::string out = "~Version Information\r\n";
  write_item(out, {"VERS", "", "2.0", "CWLS Log ASCII Standard, version 2.0"});
  write_item(out, {"WRAP", "", "NO", "One line per depth step"});
  write_well_section(out, sheet);

  out += "~Curve Information\r\n";
  for (const Curve& curve : sheet.curves) write_item(out, curve);
  if (!sheet.parameters.empty()) out += "~Parameter Information\r\n";
  for (const HeaderItem& item : sheet.parameters) write_item(out, item);
  if (!sheet.other.empty()) out += "~Other Information\r\n";
  for (const std::string& line : sheet.other) {
    // Once its control characters are blanks, a line might open a section.
    const std::string text = las_text(line);
    out += (trim(text).starts_with('~') ? las_text(line, "~") : text) + "\r\n";
  }
  out += "~ASCII\r\n";
  write_rows(out, sheet);
  return out;
}

}  // namespace memeplex
