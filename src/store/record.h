#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/archive.h"
#include "store/schema.h"

namespace memeplex {

// A struct of stored fields, packed into one list of numbers.
class Record {
 public:
  template <class Struct>
  static Record of(const Struct& fields) {
    return Record(schema_of<Struct>(), &fields);
  }
  Record() = default;

  // All of it, as the struct that it was made from or a base of that.
  template <class Struct>
  Struct as() const {
    Struct fields;
    unpack(schema_of<Struct>(), &fields);
    return fields;
  }

  // One field, with no copy: a number as its own type, and a list as a span of doubles or of rows.
  template <class Struct, class Value>
  auto operator[](Value Struct::*member) const {
    return StoredType<Value>::view(numbers(FieldPlace(member).index));
  }

  bool empty() const { return ends_.empty(); }

  // The fields by position, for the code that stores them.
  std::size_t fields() const { return ends_.size(); }
  std::span<const double> numbers(std::size_t field) const {
    if (field >= ends_.size()) return {};
    const double* first = numbers_.data();
    return {first + (field == 0 ? 0 : ends_[field - 1]), first + ends_[field]};
  }
  void add(std::span<const double> numbers);
  void shrink();
  void serialize(Archive& archive);

 private:
  Record(const Schema& schema, const void* fields);
  void unpack(const Schema& schema, void* fields) const;

  std::vector<double> numbers_;
  std::vector<std::uint32_t> ends_;  // of each field
};

// A count in a table, whose cells are all doubles. A damaged one gives the nearest count.
inline std::uint64_t count_in(double number) {
  if (number >= 0x1p64) return UINT64_MAX;
  return number > 0 ? static_cast<std::uint64_t>(number) : 0;
}

}  // namespace memeplex
