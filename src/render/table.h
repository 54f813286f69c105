#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace memeplex {

// NaN is a missing number.
using Cell = std::variant<std::string_view, std::uint64_t, double>;
using Row = std::vector<Cell>;

// Rows are made on demand, so that a table of millions takes no memory.
struct Table {
  using Sink = std::function<void(const Row&)>;

  std::vector<std::string> columns;
  std::function<void(const Sink&)> rows;
  int text_digits = 5;
};

// Aligned columns, for reading.
void write_text(const Table& table, std::FILE* out);

// RFC 4180. Numbers read back exactly, and no cell becomes a spreadsheet formula.
void write_csv(const Table& table, std::FILE* out);

}  // namespace memeplex
