#include "tabular/text_cells.h"

#include <algorithm>

namespace memeplex {

std::uint32_t TextCells::number(std::string_view text) {
  const auto [entry, is_new] = numbers_.emplace(text, texts_.size());
  if (is_new) texts_.emplace_back(text);
  return entry->second;
}

void TextCells::add(std::size_t row, std::string_view text) {
  places_.push_back({static_cast<std::uint32_t>(row), number(text)});
}

bool TextCells::add_again(std::size_t row, std::string_view text) {
  const auto entry = numbers_.find(text);
  if (entry == numbers_.end()) return false;
  places_.push_back({static_cast<std::uint32_t>(row), entry->second});
  return true;
}

void TextCells::drop_rows_from(std::size_t first) {
  TextCells kept;
  for (const Place& place : places_) {
    if (place.row < first) kept.add(place.row, texts_[place.text]);
  }
  *this = std::move(kept);
}

const std::string* TextCells::at(std::size_t row) const {
  // In a full column no search is needed.
  if (row < places_.size() && places_[row].row == row) return &texts_[places_[row].text];
  const auto place = std::ranges::lower_bound(places_, row, {}, &Place::row);
  return place != places_.end() && place->row == row ? &texts_[place->text] : nullptr;
}

}  // namespace memeplex
