#pragma once

#include <cstdint>
#include <vector>

namespace memeplex {

using RowList = std::vector<std::uint32_t>;

template <class T>
std::vector<T> pick_rows(const std::vector<T>& column, const RowList& rows) {
  std::vector<T> picked(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) picked[i] = column[rows[i]];
  return picked;
}

// At most `most` of the rows, evenly spread.
RowList thinned(const RowList& rows, std::size_t most, std::uint64_t salt = 0);

// Given each row's fold: the rows of the other folds, and then those of `fold`.
std::pair<RowList, RowList> split_by_fold(const std::vector<std::uint32_t>& folds,
                                          std::uint32_t fold);

}  // namespace memeplex
