#include "models/trees/forest.h"

#include <algorithm>
#include <array>

namespace memeplex {

void Forest::add(const Forest& other, double share) {
  depth = other.depth;
  outputs = other.outputs;
  columns.insert(columns.end(), other.columns.begin(), other.columns.end());
  thresholds.insert(thresholds.end(), other.thresholds.begin(), other.thresholds.end());
  for (const double leaf : other.leaves) leaves.push_back(share * leaf);
}

// A block of rows goes down a tree together, so that no step waits for the one before.
Columns Forest::predict(const Columns& x, std::size_t rows) const {
  constexpr std::size_t kBlock = 128;
  struct Split {
    std::uint32_t start;  // of its column in the block
    float threshold;
  };
  std::vector<Split> splits(columns.size());
  for (std::size_t n = 0; n < splits.size(); ++n)
    splits[n] = {static_cast<std::uint32_t>(columns[n] * kBlock),
                 static_cast<float>(thresholds[n])};
  const std::size_t inner = leaves_of_tree() - 1;
  Columns sums(outputs, std::vector<double>(rows));
  std::vector<float> block(std::max<std::size_t>(1, x.size()) * kBlock);
  for (std::size_t first = 0; first < rows; first += kBlock) {
    const std::size_t count = std::min(kBlock, rows - first);
    for (std::size_t c = 0; c < x.size(); ++c) std::copy_n(&x[c][first], count, &block[c * kBlock]);
    for (std::size_t tree = 0; tree < trees(); ++tree) {
      const Split* own = splits.data() + tree * inner;
      std::array<std::uint32_t, kBlock> nodes{};
      for (std::size_t level = 0; level < depth; ++level) {
        for (std::size_t row = 0; row < kBlock; ++row) {
          const Split split = own[nodes[row]];
          nodes[row] = 2 * nodes[row] + (block[split.start + row] < split.threshold ? 1 : 2);
        }
      }
      double* sum = &sums[tree % outputs][first];
      for (std::size_t row = 0; row < count; ++row)
        sum[row] += leaves[tree * (inner + 1) + nodes[row] - inner];
    }
  }
  return sums;
}

bool Forest::reads_only(std::size_t count) const {
  return std::ranges::all_of(columns, [&](double column) {
    return column == 0 ||
           (column > 0 && column < static_cast<double>(count) && column == std::floor(column));
  });
}

void Forest::transfer(ArrayArchive& archive) {
  archive(depth, outputs, columns, thresholds, leaves);
  archive.require(depth <= kMostDepth && outputs > 0);
  const auto is_sound = [](double number) { return std::abs(number) < 1e30; };
  archive.require(leaves.size() == trees() * leaves_of_tree() &&
                  columns.size() == leaves.size() - trees() &&
                  thresholds.size() == columns.size() && std::ranges::all_of(leaves, is_sound) &&
                  std::ranges::all_of(thresholds, is_sound));
}

}  // namespace memeplex
