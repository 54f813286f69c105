#include "render/frame.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "stats/quantiles.h"
#include "stats/summary.h"

namespace memeplex {
namespace {

std::string text_in(const Cell& cell) {
  if (const auto* text = std::get_if<std::string_view>(&cell)) return std::string(*text);
  const auto* number = std::get_if<double>(&cell);
  if (number != nullptr && std::isnan(*number)) return "";
  return std::visit([](auto value) { return fmt::to_string(value); }, cell);
}

double number_in(const Cell& cell) {
  if (const auto* whole = std::get_if<std::uint64_t>(&cell)) return static_cast<double>(*whole);
  const auto* number = std::get_if<double>(&cell);
  return number != nullptr ? *number : NAN;
}

}  // namespace

struct Frame::Cells {
  std::size_t place(std::string_view column) const {
    return std::ranges::find(columns, column) - columns.begin();
  }
  Cell at(std::size_t row, std::string_view column) const {
    const std::size_t c = place(column);
    return c < columns.size() ? values[row * columns.size() + c] : Cell();
  }

  std::vector<std::string> columns;
  std::vector<Cell> values;
  std::set<std::string, std::less<>> texts;  // that the values view
};

struct Frame::Index {
  std::string column;
  std::map<std::string, std::vector<std::size_t>, std::less<>> rows;  // by their text there
};

Frame::Frame(const Table& table, std::string_view column) {
  const auto cells = std::make_shared<Cells>(Cells{table.columns});
  const std::size_t key = cells->place(column);
  table.rows([&](const Row& row) {
    if (key < row.size() && !rows_.empty() && row[key] != cells->values[key]) return;
    rows_.push_back(rows_.size());
    for (Cell cell : row) {
      if (auto* text = std::get_if<std::string_view>(&cell)) {
        const auto known = cells->texts.find(*text);
        *text = known != cells->texts.end() ? *known : *cells->texts.emplace(*text).first;
      }
      cells->values.push_back(cell);
    }
  });
  cells_ = cells;
}

Frame Frame::part(std::vector<std::size_t> rows) const {
  Frame frame;
  frame.cells_ = cells_;
  frame.rows_ = std::move(rows);
  return frame;
}

std::string Frame::text(std::string_view column) const {
  return empty() ? "" : text_in(cells_->at(rows_.front(), column));
}

double Frame::number(std::string_view column) const {
  return empty() ? NAN : number_in(cells_->at(rows_.front(), column));
}

std::vector<double> Frame::numbers(std::string_view column) const {
  std::vector<double> values;
  values.reserve(size());
  for (const std::size_t row : rows_) values.push_back(number_in(cells_->at(row, column)));
  return values;
}

double Frame::mean(std::string_view column) const {
  std::vector<double> values = numbers(column);
  drop_missing(values);
  return summarize(values).mean;
}

Frame Frame::where(std::string_view column, std::string_view text) const {
  if (!index_ || index_->column != column) {
    Index index{std::string(column)};
    for (const std::size_t row : rows_) index.rows[text_in(cells_->at(row, column))].push_back(row);
    index_ = std::make_shared<Index>(std::move(index));
  }
  const auto found = index_->rows.find(text);
  return part(found != index_->rows.end() ? found->second : std::vector<std::size_t>());
}

Frame Frame::sorted_by(std::string_view column) const {
  const auto key = [&](std::size_t row) { return number_in(cells_->at(row, column)); };
  std::vector<std::size_t> kept = rows_;
  std::erase_if(kept, [&](std::size_t row) { return std::isnan(key(row)); });
  std::ranges::stable_sort(kept, {}, key);
  return part(kept);
}

std::vector<Frame> Frame::groups(const std::vector<std::string>& columns) const {
  std::vector<Frame> parts;
  std::map<std::vector<std::string>, std::size_t> places;
  std::vector<std::string> key(columns.size());
  for (const std::size_t row : rows_) {
    for (std::size_t c = 0; c < columns.size(); ++c) key[c] = text_in(cells_->at(row, columns[c]));
    const auto [found, is_new] = places.try_emplace(key, parts.size());
    if (is_new) parts.push_back(part({}));
    parts[found->second].rows_.push_back(row);
  }
  return parts;
}

std::vector<Frame> Frame::rows() const {
  std::vector<Frame> parts;
  parts.reserve(size());
  for (const std::size_t row : rows_) parts.push_back(part({row}));
  return parts;
}

std::vector<std::string> Frame::distinct(const std::string& column) const {
  std::vector<std::string> texts;
  for (const Frame& group : groups({column})) texts.push_back(group.text(column));
  return texts;
}

}  // namespace memeplex
