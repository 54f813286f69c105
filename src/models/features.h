#pragma once

#include <functional>

#include "models/model.h"

namespace memeplex {

// One number that a classifier is given: a scaled value, or whether a cell holds a certain label.
struct Feature {
  static constexpr double kMissing = -1;

  bool is_number() const { return std::isnan(label); }
  bool matches(double value) const {
    return std::isnan(value) ? label == kMissing : value == label;
  }

  std::size_t variable;
  Window window;
  double label = NAN;  // or kMissing, for whether the cell is missing
  // A number is scaled along straight lines through these knots, to mean 0 and deviation 1 in
  // training. Beyond them it counts as the nearest, and a missing one counts as 0.
  std::vector<double> knots, scaled;
};

// The features of these variables, learnt from these rows. Numbers also enter by their means over
// each of `windows`. The features of one variable and window lie together.
std::vector<Feature> learn_features(const Dataset& dataset,
                                    const std::vector<std::size_t>& variables,
                                    const std::vector<Window>& windows, bool by_rank,
                                    const RowList& rows);

// How many columns the features are made from.
std::size_t count_sources(const std::vector<Feature>& features);

using ColumnSource = std::function<std::vector<double>(std::size_t variable, Window)>;

Columns encode(const std::vector<Feature>& features, const ColumnSource& source);

// 1 for each row with a value unlike any in training, NaN for one with no value at all, else 0.
std::vector<double> unusual_rows(const std::vector<Feature>& features, const ColumnSource& source,
                                 std::size_t rows);

// Those rows of the dataset, encoded, with their classes.
Samples encoded_rows(const std::vector<Feature>& features, const Dataset& dataset,
                     const RowList& rows);

}  // namespace memeplex
