#pragma once

#include <cstddef>
#include <vector>

namespace memeplex {

// How many rows of each class were taken for each. Scores of no rows are NaN.
struct Confusion {
  explicit Confusion(std::size_t class_count) : classes(class_count), counts(classes * classes) {}

  void add(double measured, double predicted) {
    counts.at(static_cast<std::size_t>(measured) * classes + static_cast<std::size_t>(predicted)) +=
        1;
  }
  double at(std::size_t measured, std::size_t predicted) const {
    return counts[measured * classes + predicted];
  }
  double rows() const;
  double accuracy() const;
  // The mean of the shares that are right, over the classes that were measured.
  double balanced_accuracy() const;

  std::size_t classes;
  std::vector<double> counts;
};

}  // namespace memeplex
