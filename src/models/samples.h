#pragma once

#include <numeric>
#include <vector>

#include "base/hash.h"
#include "models/range.h"
#include "wells/rows.h"

namespace memeplex {

// A value for each row, input after input.
using Columns = std::vector<std::vector<double>>;

inline double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

struct Samples {
  std::size_t rows() const { return y.size(); }

  Columns x;
  std::vector<double> y;
};

// Min-max scaling of the inputs and the target to [0, 1] (Eq. 13 of the ISFLA paper).
struct Scaling {
  // Takes the ranges from `samples` and returns them scaled.
  Samples learn(Samples samples);

  std::vector<Range> inputs;
  Range target;
};

// From [0, 1] to [-1, 1], as Rajabi et al. 2021 scale their data.
Samples centred(Samples scaled);
// Some of the rows at random, and then the others.
std::pair<Samples, Samples> split_samples(const Samples& samples, double first_share, Key key);

Samples take_rows(const Samples& samples, const RowList& rows);

double mean_square_between(const std::vector<double>& predicted,
                           const std::vector<double>& measured);

}  // namespace memeplex
