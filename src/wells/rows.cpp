#include "wells/rows.h"

#include "base/hash.h"

namespace memeplex {

// One from each of `most` equal stretches, at a scrambled place, so that no period in the rows
// counts.
RowList thinned(const RowList& rows, std::size_t most, std::uint64_t salt) {
  if (rows.size() <= most) return rows;
  RowList kept(most);
  for (std::size_t i = 0; i < most; ++i) {
    const std::size_t first = i * rows.size() / most;
    kept[i] = rows[first + scramble(salt + i) % ((i + 1) * rows.size() / most - first)];
  }
  return kept;
}

std::pair<RowList, RowList> split_by_fold(const std::vector<std::uint32_t>& folds,
                                          std::uint32_t fold) {
  std::pair<RowList, RowList> parts;
  for (std::uint32_t row = 0; row < folds.size(); ++row)
    (folds[row] == fold ? parts.second : parts.first).push_back(row);
  return parts;
}

}  // namespace memeplex
