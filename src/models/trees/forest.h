#pragma once

#include "models/array_archive.h"

namespace memeplex {

// Decision trees whose leaves add up, as plain numbers that need no library to apply. Every tree is
// complete: node n leads to node 2n + 1 if its column is below its threshold, else to 2n + 2.
struct Forest {
  static constexpr std::size_t kMostDepth = 10;

  std::size_t leaves_of_tree() const { return std::size_t{1} << depth; }
  std::size_t trees() const { return leaves.size() / leaves_of_tree(); }
  // Adds `share` times another of the same depth and outputs.
  void add(const Forest& other, double share);
  // The sums, for each output. Values are compared in single precision, as in training.
  Columns predict(const Columns& x, std::size_t rows) const;
  bool reads_only(std::size_t count) const;
  void transfer(ArrayArchive& archive);

  std::size_t depth = 0;
  std::size_t outputs = 1;  // to which the trees belong in turn
  std::vector<double> columns, thresholds, leaves;
};

}  // namespace memeplex
