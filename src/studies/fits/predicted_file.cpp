#include "studies/fits/predicted_file.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "store/record.h"
#include "tabular/las_key.h"
#include "tabular/table_records.h"
#include "tabular/writers.h"

namespace memeplex {
namespace {

// In a row of units, or in brackets in its headings.
bool gives_units(const Sheet& sheet) {
  const TableLayout& table = *sheet.table;
  const std::string header =
      narrowed(table.text.substr(table.header.start, table.header.end - table.header.start));
  return table.units ||
         (header.find_first_of("([") != std::string::npos &&
          std::ranges::any_of(sheet.curves, [&](const Curve& curve) {
            return !curve.unit.empty() && header.find(curve.unit) != std::string::npos;
          }));
}

// A curve of those classes gets their codes, so that it can be plotted beside the prediction.
void share_codes(const std::vector<std::string>& classes, Curve& curve) {
  std::vector<std::string> labels = curve.words.texts();
  std::size_t known = 0;
  for (std::string& label : labels) {
    const auto same =
        std::ranges::find_if(classes, [&](const auto& one) { return same_name(one, label); });
    if (same == classes.end()) continue;
    label = *same;
    ++known;
  }
  if (2 * known <= labels.size()) return;
  TextCells words;
  for (const std::string& label : classes) words.number(label);
  for (const TextCells::Place place : curve.words.places())
    words.add(place.row, labels[place.text]);
  curve.words = std::move(words);
  renew_described_key(curve);
}

}  // namespace

// In a LAS file, classes that are words get the same codes in every well.
void name_classes(Curve& predicted, const std::vector<std::string>& classes) {
  const bool are_numbers = std::ranges::all_of(
      classes, [](const std::string& label) { return parse_number(label).has_value(); });
  std::vector<double> numbers;
  for (const std::string& label : classes) {
    numbers.push_back(are_numbers ? *parse_number(label) : NAN);
    if (!are_numbers) predicted.words.number(label);
  }
  for (std::size_t row = 0; row < predicted.values.size(); ++row) {
    double& value = predicted.values[row];
    if (std::isnan(value)) continue;
    if (!are_numbers) predicted.words.add(row, classes.at(count_in(value)));
    value = numbers.at(count_in(value));
  }
  describe_key(predicted);
}

std::string predicted_table(const Sheet& sheet, std::vector<Curve> added, bool by_synthetic_model) {
  // It has no descriptions in which to say so.
  if (by_synthetic_model)
    added.push_back({{"SYNTHETIC_MODEL"}, std::vector<double>(sheet.rows(), 1)});
  if (!gives_units(sheet)) {
    for (Curve& curve : added) curve.unit.clear();
  }
  return with_columns(sheet, added);
}

std::string predicted_las(Sheet sheet, std::vector<Curve> added, std::vector<std::string>& notes) {
  for (Curve& curve : sheet.curves) share_codes(added[0].words.texts(), curve);
  std::ranges::move(added, std::back_inserter(sheet.curves));
  return to_las(std::move(sheet), notes);
}

}  // namespace memeplex
