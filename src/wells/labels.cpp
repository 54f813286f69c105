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

bool is_mostly_text(const Curve& curve) {
  return !curve.words.empty() &&
         std::ssize(curve.words) >
             std::ranges::count_if(curve.values, [](double value) { return !std::isnan(value); });
}

double label_rank(const std::string& label) {
  const std::optional<double> number = parse_number(label);
  return number && std::isfinite(*number) ? *number : HUGE_VAL;
}

std::vector<std::string> find_labels(const std::vector<LabelledCurve>& curves,
                                     std::vector<std::string>& notes) {
  std::map<std::pair<double, std::string>, std::string> spellings;
  bool noted = false;
  for (const LabelledCurve& one : curves) {
    code_rows(*one.well, *one.curve, [&](const std::string& label) {
      std::string& kept =
          spellings.try_emplace({label_rank(label), folded(label)}, label).first->second;
      if (kept != label && !std::exchange(noted, true)) {
        notes.push_back(
            fmt::format("{}: in {}, letter case and spacing do not count, so \"{}\" is \"{}\"",
                        one.well->name, one.curve->name, label, kept));
      }
      return 0.0;
    });
  }
  std::vector<std::string> labels;
  labels.reserve(spellings.size());
  for (auto& entry : spellings) labels.push_back(std::move(entry.second));
  return labels;
}

LabelCodes::LabelCodes(const std::vector<std::string>& labels) {
  for (const std::string& label : labels) places_.emplace(folded(label), places_.size());
}

std::vector<double> LabelCodes::read(LabelledCurve curve) const {
  return code_rows(*curve.well, *curve.curve, [&](const std::string& label) {
    const auto place = places_.find(folded(label));
    return static_cast<double>(place == places_.end() ? places_.size() : place->second);
  });
}

}  // namespace memeplex
