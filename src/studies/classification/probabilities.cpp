#include "studies/classification/probabilities.h"

namespace memeplex {

void require_probabilities(const Columns& probabilities, std::size_t classes, std::size_t rows,
                           const std::string& model) {
  if (probabilities.empty()) return;
  const auto is_whole = [&](const std::vector<double>& column) {
    return column.size() == rows &&
           std::ranges::all_of(column, [](double p) { return p >= 0 && p <= 1 + 1e-9; });
  };
  if (probabilities.size() != classes || !std::ranges::all_of(probabilities, is_whole))
    fail("{} must give each row a probability from 0 to 1 for each of the {} classes", model,
         classes);
}

LongList held_out_probabilities(const Columns& probabilities, const std::vector<Subset>& subsets) {
  LongList parts;
  for (const std::vector<double>& column : probabilities) {
    for (std::size_t row = 0; row < subsets.size(); ++row) {
      if (subsets[row] != Subset::kTrain)
        parts.push_back(std::round(column[row] * kProbabilityParts));
    }
  }
  return parts;
}

void StoredProbabilities::add_to(Calibration& calibration, std::size_t row) const {
  if (empty()) return;
  const HeldOutRow& held = rows_[row];
  calibration.add(of(row, count_in(held.measured) - 1), of(row, count_in(held.predicted) - 1),
                  held.measured == held.predicted);
}

bool has_probabilities(const Results& results) {
  bool found = false;
  results.each_finished([&](std::size_t, std::uint64_t, const Record& record) {
    found = found || !StoredProbabilities(record).empty();
  });
  return found;
}

std::vector<Curve> probability_curves(Columns probabilities,
                                      const std::vector<std::string>& classes,
                                      const std::vector<double>& predicted) {
  std::vector<Curve> curves;
  curves.reserve(probabilities.size());
  for (std::size_t c = 0; c < probabilities.size(); ++c) {
    std::vector<double>& values = probabilities[c];
    for (std::size_t row = 0; row < values.size(); ++row) {
      values[row] = std::isnan(predicted[row])
                        ? NAN
                        : std::round(values[row] * kProbabilityParts) / kProbabilityParts;
    }
    curves.push_back(
        {{"_PROB_" + classes[c], "", "", "Probability of class " + classes[c]}, std::move(values)});
  }
  return curves;
}

}  // namespace memeplex
