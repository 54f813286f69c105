#pragma once

#include <cstring>
#include <vector>
#include "base/archive.h"

namespace memeplex {

// The rows of the tables that training leaves behind. An error is a mean square of scaled values
// during training, and an RMSE in the target's unit in a fitted state.

struct CurvePoint {
  double step, error;
};

// A MELM's error on held-out rows.
struct ShapeTrial {
  double layers, units, error;
};

// An iteration of a swarm's search for a reduct: its best set, and the means of its population.
struct SearchStep {
  double dependency, size, mean_dependency, mean_size;
};

// A checkpoint holds such a table as one list of numbers.
template <class Row>
void archive_table(Archive& archive, std::vector<Row>& rows) {
  constexpr std::size_t kColumns = sizeof(Row) / sizeof(double);
  std::vector<double> numbers(rows.size() * kColumns);
  if (!rows.empty()) std::memcpy(numbers.data(), rows.data(), rows.size() * sizeof(Row));
  archive(numbers);
  archive.require(numbers.size() % kColumns == 0);
  rows.resize(numbers.size() / kColumns);
  if (!rows.empty()) std::memcpy(rows.data(), numbers.data(), rows.size() * sizeof(Row));
}

}  // namespace memeplex
