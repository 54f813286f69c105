#pragma once

#include <span>

#include "base/options.h"
#include "models/rough/decision_table.h"

namespace memeplex {

// Turns a column into the values of a decision table.
class Discretizer {
 public:
  static const std::vector<Option>& options();

  explicit Discretizer(const Options& options);

  // The values at which a new interval starts, rising. Few whole numbers get one each.
  std::vector<double> cuts(std::span<const double> column, const Codes& classes) const;
  // With a few wrong labels no interval is pure, and so no row's class follows. These are the
  // numbers of bins to refine by in turn, while that is so.
  std::vector<std::size_t> refinements() const;
  // Adds cuts of equal frequency. Returns whether any is new.
  bool refine(std::span<const double> column, std::size_t bins, std::vector<double>& cuts) const;

 private:
  std::string method_;
  std::size_t bins_, levels_;
};

// The interval of each value. A missing value has one of its own.
Codes intervals_of(std::span<const double> column, std::span<const double> cuts);

}  // namespace memeplex
