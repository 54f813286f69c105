#include "tabular/las_key.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include "base/text.h"
#include "tabular/decoding.h"

namespace memeplex {
namespace {

constexpr std::string_view kKeyTitle = " is text, with these codes";

std::string percent_encoded(std::string_view label) {
  std::string text;
  for (const unsigned char byte : label) {
    const bool is_plain = byte >= ' ' && byte <= 'z' && byte != '%';
    text += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return text;
}

std::string percent_decoded(std::string_view text) {
  std::string label;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    const char* digits = text.data() + i + 1;
    if (byte == '%' && i + 2 < text.size()) {
      const bool is_escape = std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
      if (is_escape) i += 2;
      if (!is_escape) byte = '%';
    }
    label += static_cast<char>(byte);
  }
  return label;
}

// Past the numbers that stand among its words.
double first_code(const Curve& curve) {
  double first = 1;
  for (const double value : curve.values) first = std::max(first, std::floor(value) + 1);
  return first;
}

using LabelKey = std::map<double, std::string>;

// False if it is no line of that curve's key.
bool read_code(std::string_view line, const std::string& curve, LabelKey& key) {
  const std::size_t equals = line.find(" = ", curve.size());
  if (!line.starts_with(curve + " ") || equals == std::string_view::npos) return false;
  const std::optional<double> code =
      parse_number(trim(line.substr(curve.size(), equals - curve.size())));
  if (!code || std::isnan(*code)) return false;
  const std::string_view label = line.substr(equals + 3);
  const std::size_t exact = label.rfind('{') + 1;
  key[*code] = exact > 0 && label.ends_with('}')
                   ? percent_decoded(label.substr(exact, label.size() - exact - 1))
                   : std::string(label);
  return true;
}

}  // namespace

void number_labels(Curve& curve, std::vector<std::string>& other) {
  double first = first_code(curve);
  for (const TextCells::Place place : curve.words.places())
    curve.values[place.row] = first + place.text;
  other.push_back(curve.name + std::string(kKeyTitle));
  for (const std::string& text : curve.words.texts()) {
    const std::string exact = percent_encoded(text);
    other.push_back(fmt::format("{} {} = {}{}", curve.name, first++, text,
                                exact == text ? "" : " {" + exact + "}"));
  }
}

void describe_key(Curve& curve) {
  for (double code = first_code(curve); const std::string& text : curve.words.texts())
    curve.description += fmt::format("; {} = {}", code++, text);
}

void renew_described_key(Curve& curve) {
  const std::size_t key = curve.description.find("; 1 = ");
  if (key == std::string::npos) return;
  curve.description.erase(key);
  describe_key(curve);
}

void restore_labels(Sheet& sheet) {
  std::map<std::string, LabelKey, std::less<>> keys;
  auto open = keys.end();
  for (std::string& line : std::exchange(sheet.other, {})) {
    if (open != keys.end() && read_code(line, open->first, open->second)) continue;
    open = line.ends_with(kKeyTitle)
               ? keys.try_emplace(line.substr(0, line.size() - kKeyTitle.size())).first
               : keys.end();
    if (open == keys.end()) sheet.other.push_back(std::move(line));
  }
  for (std::size_t c = 1; c < sheet.curves.size(); ++c) {
    Curve& curve = sheet.curves[c];
    const auto key = keys.find(curve.name);
    if (key == keys.end() || !curve.words.empty()) continue;
    // So that they keep their codes if they are written again.
    for (const auto& [code, label] : key->second) curve.words.number(label);
    for (std::size_t row = 0; row < curve.values.size(); ++row) {
      if (std::isnan(curve.values[row])) continue;
      const auto label = key->second.find(curve.values[row]);
      if (label == key->second.end()) continue;
      curve.words.add(row, label->second);
      curve.values[row] = NAN;
    }
    require_decoded(curve.words, sheet);
  }
}

}  // namespace memeplex
