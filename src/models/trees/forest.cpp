#include "models/trees/forest.h"

#include <algorithm>
#include <array>
#include <bit>

#include "simd/points.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/trees/forest.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kTreeBlock = 128;  // rows
using CellTag = hn::CappedTag<float, 16>;
using NodeTag = hn::RebindToUnsigned<CellTag>;
// A vector of rows is tested at every node of this many levels. Below them there are so many nodes
// that each row does better to follow its own path.
constexpr std::size_t kWholeLevels = std::bit_width(hn::MaxLanes(CellTag()));

struct Split {
  std::uint32_t start;  // of its column in the block
  float threshold;
};

// Where each of a vector of rows stands, `kLevels` below `kNode`.
template <std::size_t kLevels, std::uint32_t kNode>
HWY_INLINE auto nodes_below(const Split* splits, const float* cells) {
  if constexpr (kLevels == 0) {
    return hn::Set(NodeTag(), kNode);
  } else {
    const auto goes_left = hn::Lt(hn::Load(CellTag(), cells + splits[kNode].start),
                                  hn::Set(CellTag(), splits[kNode].threshold));
    return hn::IfThenElse(hn::RebindMask(NodeTag(), goes_left),
                          nodes_below<kLevels - 1, 2 * kNode + 1>(splits, cells),
                          nodes_below<kLevels - 1, 2 * kNode + 2>(splits, cells));
  }
}

// A block of rows goes down a tree together, so that no step waits for the one before.
template <std::size_t kLevels = kWholeLevels>
HWY_INLINE void find_leaves(const Split* splits, std::size_t depth, const float* block,
                            std::uint32_t* nodes) {
  if constexpr (kLevels > 0) {
    if (depth < kLevels) return find_leaves<kLevels - 1>(splits, depth, block, nodes);
  }
  for (std::size_t row = 0; row < kTreeBlock; row += hn::Lanes(CellTag()))
    hn::StoreU(nodes_below<kLevels, 0>(splits, block + row), NodeTag(), nodes + row);
  for (std::size_t level = kLevels; level < depth; ++level) {
    for (std::size_t row = 0; row < kTreeBlock; ++row) {
      const Split split = splits[nodes[row]];
      nodes[row] = 2 * nodes[row] + (block[split.start + row] < split.threshold ? 1 : 2);
    }
  }
}

void add_leaves(const Forest& forest, const Columns& x, Columns& sums) {
  std::vector<Split> splits(forest.columns.size());
  for (std::size_t n = 0; n < splits.size(); ++n)
    splits[n] = {static_cast<std::uint32_t>(forest.columns[n] * kTreeBlock),
                 static_cast<float>(forest.thresholds[n])};
  const std::size_t inner = forest.leaves_of_tree() - 1;
  const std::size_t rows = sums[0].size();
  Aligned<float> block(std::max<std::size_t>(1, x.size()) * kTreeBlock);
  std::array<std::uint32_t, kTreeBlock> nodes{};
  for (std::size_t first = 0; first < rows; first += kTreeBlock) {
    const std::size_t count = std::min(kTreeBlock, rows - first);
    for (std::size_t c = 0; c < x.size(); ++c)
      std::copy_n(&x[c][first], count, &block[c * kTreeBlock]);
    for (std::size_t tree = 0, trees = forest.trees(); tree < trees; ++tree) {
      find_leaves(splits.data() + tree * inner, forest.depth, block.data(), nodes.data());
      const double* leaves = &forest.leaves[tree * (inner + 1)];
      double* sum = &sums[tree % forest.outputs][first];
#pragma GCC unroll 4
      for (std::size_t row = 0; row < count; ++row) sum[row] += leaves[nodes[row] - inner];
    }
  }
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(add_leaves);

void Forest::add(const Forest& other, double share) {
  depth = other.depth;
  outputs = other.outputs;
  columns.insert(columns.end(), other.columns.begin(), other.columns.end());
  thresholds.insert(thresholds.end(), other.thresholds.begin(), other.thresholds.end());
  for (const double leaf : other.leaves) leaves.push_back(share * leaf);
}

Columns Forest::predict(const Columns& x, std::size_t rows) const {
  Columns sums(outputs, std::vector<double>(rows));
  HWY_DYNAMIC_DISPATCH(add_leaves)(*this, x, sums);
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
#endif
