#include "wells/labels.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/text.h"
#include "base/unicode.h"

namespace memeplex {
namespace {

// "none" names a class as often as not, and so does "-" beside "+".
bool is_label(const std::string& filler, const Curve& curve) {
  return same_name(filler, "none") ||
         (filler == "-" && std::ranges::count(curve.words.texts(), "+") > 0);
}

std::string folded(const std::string& label) {
  std::string text = folded_name(label);
  text.erase(
      std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
      text.end());
  return text;
}

std::string number_label(double value) { return fmt::format("{}", value + 0.0); }

// Gives each of the well's rows what `code_of` makes of its label, calling it once for each text.
template <class CodeOf>
std::vector<double> code_rows(const Well& well, const Curve& curve, CodeOf code_of) {
  std::vector<double> codes(well.rows.size(), NAN);
  std::unordered_map<double, double> of_number;
  std::unordered_map<const std::string*, double> of_text;
  const auto cached = [&](auto& cache, auto key, auto label) {
    const auto known = cache.find(key);
    return known != cache.end() ? known->second : cache[key] = code_of(label());
  };
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const std::uint32_t row = well.rows[i];
    if (const double value = curve.values[row]; !std::isnan(value)) {
      codes[i] = cached(of_number, value, [&] { return number_label(value); });
    } else if (const std::string* word = curve.words.at(row)) {
      codes[i] = cached(of_text, word, [&] { return *word; });
    } else if (word = curve.null_markers.at(row); word != nullptr && is_label(*word, curve)) {
      codes[i] = cached(of_text, word, [&] { return *word; });
    }
  }
  return codes;
}

}  // namespace

std::vector<std::string> find_labels(const std::vector<const Well*>& wells,
                                     const Variable& variable, std::vector<std::string>& notes) {
  std::map<std::pair<double, std::string>, std::string> spellings;
  bool noted = false;
  for (const Well* well : wells) {
    const Curve* curve = well->find(variable);
    if (curve == nullptr) continue;
    code_rows(*well, *curve, [&](const std::string& label) {
      const std::optional<double> number = parse_number(label);
      const double rank = number && std::isfinite(*number) ? *number : HUGE_VAL;
      std::string& kept = spellings.try_emplace({rank, folded(label)}, label).first->second;
      if (kept != label && !std::exchange(noted, true)) {
        notes.push_back(
            fmt::format("{}: in {}, letter case and spacing do not count, so \"{}\" is \"{}\"",
                        well->name, curve->name, label, kept));
      }
      return 0.0;
    });
  }
  std::vector<std::string> labels;
  labels.reserve(spellings.size());
  for (auto& entry : spellings) labels.push_back(std::move(entry.second));
  return labels;
}

std::optional<std::vector<double>> read_labels(const Well& well, const Variable& variable) {
  const Curve* curve = well.find(variable);
  if (curve == nullptr) return std::nullopt;
  std::unordered_map<std::string, std::size_t> places;
  for (const std::string& label : variable.labels) places.emplace(folded(label), places.size());
  return code_rows(well, *curve, [&](const std::string& label) {
    const auto place = places.find(folded(label));
    return static_cast<double>(place == places.end() ? places.size() : place->second);
  });
}

}  // namespace memeplex
