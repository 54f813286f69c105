#pragma once

#include <memory>

#include "render/table.h"

namespace memeplex {

// Rows of a table, held in memory and read by column name. An absent column reads as empty text or
// NaN. Copies and parts share the cells.
class Frame {
 public:
  Frame() = default;
  // With a `column`, keeps only the rows that agree there with the first row.
  explicit Frame(const Table& table, std::string_view column = "");

  bool empty() const { return rows_.empty(); }
  std::size_t size() const { return rows_.size(); }

  // These two read the first row. Numbers have a text too.
  std::string text(std::string_view column) const;
  double number(std::string_view column) const;
  std::vector<double> numbers(std::string_view column) const;
  // Of the numbers that are not missing.
  double mean(std::string_view column) const;

  // Further calls for the same column cost only the rows that they give.
  Frame where(std::string_view column, std::string_view text) const;
  // Those that have a number there, in its order.
  Frame sorted_by(std::string_view column) const;
  // The rows that agree in these columns, in order of first appearance.
  std::vector<Frame> groups(const std::vector<std::string>& columns) const;
  std::vector<Frame> rows() const;
  // The texts of a column, in the same order.
  std::vector<std::string> distinct(const std::string& column) const;

 private:
  struct Cells;
  struct Index;

  Frame part(std::vector<std::size_t> rows) const;

  std::shared_ptr<const Cells> cells_;
  std::vector<std::size_t> rows_;
  mutable std::shared_ptr<const Index> index_;  // of the column last searched
};

}  // namespace memeplex
