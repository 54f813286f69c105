#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace memeplex {

// The cells of a column that hold text, in order of row. Each text is kept once.
class TextCells {
 public:
  struct Place {
    std::uint32_t row;
    std::uint32_t text;
  };

  // Its place among the texts, which it gets even if no cell comes to hold it.
  std::uint32_t number(std::string_view text);
  void add(std::size_t row, std::string_view text);
  // Adds the cell only if its text is here already.
  bool add_again(std::size_t row, std::string_view text);
  void drop_rows_from(std::size_t first);

  bool empty() const { return places_.empty(); }
  std::size_t size() const { return places_.size(); }
  // Null if that row has none.
  const std::string* at(std::size_t row) const;
  const std::vector<Place>& places() const { return places_; }
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::vector<Place> places_;
  std::vector<std::string> texts_;
  std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> numbers_;
};

}  // namespace memeplex
