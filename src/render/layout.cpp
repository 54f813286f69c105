#include "render/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace memeplex {

std::string format_number(double number, int digits) {
  if (std::isnan(number)) return "-";
  if (number == 0 || std::isinf(number)) return fmt::to_string(number + 0.0);
  const std::string scientific = fmt::format("{:.{}e}", number, digits - 1);
  const std::size_t e = scientific.find('e');
  const int exponent = std::stoi(scientific.substr(e + 1));
  if (exponent < -3 || exponent > 5) return scientific.substr(0, e + 1) + std::to_string(exponent);
  return fmt::format("{:.{}f}", number, std::max(0, digits - 1 - exponent));
}

Item count_item(double count) {
  return std::isnan(count) ? Item{count} : Item{static_cast<std::uint64_t>(count)};
}

std::string PrintLayout::shown(const Item& item) const {
  if (const auto* number = std::get_if<double>(&item.number)) return format_number(*number, digits);
  return std::visit([](const auto& value) { return fmt::to_string(value); }, item.cell());
}

void PrintLayout::add_columns(const std::vector<std::string>& headings) {
  columns.insert(columns.end(), headings.begin(), headings.end());
}

void PrintLayout::add_row(Items stub, const std::function<Item(const std::string&)>& item) {
  Items& row = rows.emplace_back(std::move(stub));
  for (std::size_t c = stub_columns; c < columns.size(); ++c) row.push_back(item(columns[c]));
}

void PrintLayout::mark_best(const std::vector<Item*>& rivals, double sign) const {
  double best = NAN;
  for (const Item* item : rivals) {
    if (const auto* number = std::get_if<double>(&item->number))
      best = std::fmin(best, sign * *number);
  }
  if (rivals.size() < 2 || !std::isfinite(best)) return;
  for (Item* item : rivals) item->best = shown(*item) == format_number(sign * best, digits);
}

void PrintLayout::mark_best_in_column(std::size_t column, std::size_t first_row, double sign) {
  std::vector<Item*> rivals;
  for (std::size_t row = first_row; row < rows.size(); ++row) rivals.push_back(&rows[row][column]);
  mark_best(rivals, sign);
}

void PrintLayout::mark_best_in_last_row(double sign) {
  std::vector<Item*> rivals;
  for (Item& item : std::span(rows.back()).subspan(stub_columns)) rivals.push_back(&item);
  mark_best(rivals, sign);
}

bool PrintLayout::is_numeric(std::size_t column) const {
  return std::ranges::any_of(rows, [&](const Items& row) { return !row[column].is_text(); });
}

bool PrintLayout::starts_block(std::size_t row) const {
  return row > 0 && block_columns > 0 && !is_implied(row, block_columns - 1);
}

bool PrintLayout::is_implied(std::size_t row, std::size_t column) const {
  if (row == 0 || column >= block_columns) return false;
  for (std::size_t c = 0; c < block_columns; ++c) {
    if (rows[row][c].cell() != rows[row - 1][c].cell()) return false;
  }
  return true;
}

std::string PrintLayout::full_caption(std::string_view emphasis) const {
  const bool has_best = std::ranges::any_of(
      rows, [](const Items& row) { return std::ranges::any_of(row, &Item::best); });
  return has_best ? fmt::format("{} The best {} is {}.", caption, best_of, emphasis) : caption;
}

PrintLayout plain_layout(const Table& table, const std::string& caption) {
  PrintLayout layout{.caption = caption, .columns = table.columns, .digits = table.text_digits};
  table.rows([&](const Row& cells) {
    Items& row = layout.rows.emplace_back();
    for (const Cell& cell : cells) {
      const auto* text = std::get_if<std::string_view>(&cell);
      row.emplace_back(std::string(text != nullptr ? *text : ""));
      if (text == nullptr) row.back().number = cell;
    }
  });
  while (layout.stub_columns + 1 < layout.columns.size() && !layout.is_numeric(layout.stub_columns))
    ++layout.stub_columns;
  return layout;
}

Table as_table(const PrintLayout& layout) {
  return {layout.columns, [&layout](const Table::Sink& sink) {
            for (const Items& row : layout.rows) {
              Row cells;
              for (const Item& item : row) cells.push_back(item.cell());
              sink(cells);
            }
          }};
}

}  // namespace memeplex
