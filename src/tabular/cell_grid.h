#pragma once

#include <string>
#include <vector>

namespace memeplex {

// The cells of a worksheet as text, on their way to becoming a table.
class CellGrid {
 public:
  static constexpr std::size_t kMostRows = 1 << 20;

  struct Place {
    std::size_t row, column;  // from 0
  };
  struct Range {
    Place first, last;
  };
  // What the sheets of one workbook have taken. A few bytes of XML can stand for many cells.
  struct Room {
    std::size_t cells = 0, bytes = 0;
  };

  CellGrid(std::string file, Room& room) : file_(std::move(file)), room_(room) {}

  void put(Place place, std::string text);
  // A cell merged downwards fills its rows, and a heading merged over others joins them.
  void unmerge(std::vector<Range> merged);
  // Each row is on the line of its own number. Empty if no cell holds anything.
  std::string to_csv() const;

 private:
  const std::string& at(std::size_t row, std::size_t column) const;
  void take_room(std::size_t cells, std::size_t bytes) const;
  bool holds_only_words(std::size_t row) const;
  bool holds_units(std::size_t row) const;
  bool heads_columns(const Range& range) const;
  void join_headings(std::size_t row, const std::vector<Range>& groups);

  std::string file_;
  Room& room_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace memeplex
