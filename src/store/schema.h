#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "base/archive.h"

// What a study stores is declared on plain structs, one member for each dataset:
//
//   struct MyRun {
//     double best = stored(&best, "best", "the best value");
//     std::vector<double> point = stored(&point, "point", "where it was found");
//     std::uint64_t restarts = stored(&restarts, "restarts", "how many", {.older_files = 0});
//   };
//
// Writing, reading, checking, the journal and the manual's list all follow from that.

namespace memeplex {

struct FieldOptions {
  // Makes the field optional. A file that lacks it gives this number, or an empty list.
  std::optional<double> older_files;
  // It is read only for the tables that ask for it.
  bool bulky = false;
};

// One dataset: what each run, or each series, stores under a name.
struct Field {
  enum Form : std::uint8_t {
    kScalar,
    kRow,    // padded to the longest, with NaN or, if whole, 0
    kTable,  // rows of `columns` numbers; the tables of all runs lie end to end
  };

  void serialize(Archive& archive) { archive(name, help, form, whole, columns); }

  std::string name;
  std::string help;
  Form form = kScalar;
  bool whole = false;
  std::uint64_t columns = 1;
  FieldOptions options = {};  // of a declared field; files do not hold them
};

// A list of numbers that is too long, or too uneven, to be padded to a row.
struct LongList : std::vector<double> {
  using vector::vector;
  LongList(std::vector<double> numbers) : vector(std::move(numbers)) {}
};

// How a member's type is stored. A member is a number, a vector of numbers, a LongList, a string,
// or a vector of structs that hold only doubles, which are the columns of a table.
template <class Number>
struct StoredType {
  static_assert(std::is_arithmetic_v<Number>);

  static Field field() { return {.whole = std::is_integral_v<Number>}; }
  static Number view(std::span<const double> numbers) {
    return numbers.empty() ? std::numeric_limits<Number>::quiet_NaN()
                           : static_cast<Number>(numbers[0]);
  }
  static void pack(Number value, std::vector<double>& numbers) {
    numbers.assign(1, static_cast<double>(value));
  }
  static void unpack(std::span<const double> numbers, Number& value) { value = view(numbers); }
};

template <class Item>
struct StoredType<std::vector<Item>> {
  static constexpr bool kIsTable = std::is_class_v<Item>;
  using Viewed = std::conditional_t<kIsTable, Item, double>;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): 1 unless it is a table
  static constexpr std::size_t kColumns = sizeof(Viewed) / sizeof(double);
  static_assert(std::is_trivially_copyable_v<Item> && alignof(Viewed) == alignof(double));

  static Field field() {
    return {.form = kIsTable ? Field::kTable : Field::kRow,
            .whole = std::is_integral_v<Item>,
            .columns = kColumns};
  }
  static std::span<const Viewed> view(std::span<const double> numbers) {
    return {reinterpret_cast<const Viewed*>(numbers.data()), numbers.size() / kColumns};
  }
  static void pack(const std::vector<Item>& items, std::vector<double>& numbers) {
    if constexpr (kIsTable) {
      const auto* first = reinterpret_cast<const double*>(items.data());
      numbers.assign(first, first + kColumns * items.size());
    } else {
      numbers.assign(items.begin(), items.end());
    }
  }
  static void unpack(std::span<const double> numbers, std::vector<Item>& items) {
    items.assign(view(numbers).begin(), view(numbers).end());
  }
};

template <>
struct StoredType<LongList> : StoredType<std::vector<double>> {
  static Field field() { return {.form = Field::kTable}; }
};

// Text is stored as its bytes, in UTF-8.
template <>
struct StoredType<std::string> {
  static Field field() { return {.form = Field::kTable, .whole = true}; }
  static std::string view(std::span<const double> numbers) {
    std::string text;
    for (const double byte : numbers) text += static_cast<char>(static_cast<std::uint64_t>(byte));
    return text;
  }
  static void pack(const std::string& text, std::vector<double>& numbers) {
    numbers.clear();
    for (const char byte : text) numbers.push_back(static_cast<unsigned char>(byte));
  }
  static void unpack(std::span<const double> numbers, std::string& text) { text = view(numbers); }
};

// The fields of a struct, and the way to each in memory.
struct Schema {
  struct Member {
    std::uintptr_t offset;
    void (*pack)(const void* value, std::vector<double>& numbers);
    void (*unpack)(std::span<const double> numbers, void* value);
  };

  // While it is set, `stored` adds to it.
  static inline thread_local Schema* under_way = nullptr;

  std::vector<Field> fields;
  std::vector<Member> members;
};

// Declares a member, and gives its first value: NaN, 0 or empty.
template <class Value>
Value stored(Value* member, const char* name, const char* help, FieldOptions options = {}) {
  using Type = StoredType<Value>;
  if (Schema* schema = Schema::under_way) {
    Field& field = schema->fields.emplace_back(Type::field());
    std::tie(field.name, field.help, field.options) = std::tie(name, help, options);
    schema->members.push_back({reinterpret_cast<std::uintptr_t>(member),
                               [](const void* value, std::vector<double>& numbers) {
                                 Type::pack(*static_cast<const Value*>(value), numbers);
                               },
                               [](std::span<const double> numbers, void* value) {
                                 Type::unpack(numbers, *static_cast<Value*>(value));
                               }});
  }
  Value first{};
  Type::unpack({}, first);
  return first;
}

// A struct's schema is learnt by making one.
template <class Struct>
struct Prototype {
  static const Prototype& get() {
    static const Prototype only;
    return only;
  }

  Prototype() : fields() {
    Schema::under_way = nullptr;
    for (Schema::Member& member : schema.members)
      member.offset -= reinterpret_cast<std::uintptr_t>(&fields);
  }

  Schema schema;
  const Schema* collecting = Schema::under_way = &schema;
  Struct fields;
};

template <class Struct>
const Schema& schema_of() {
  return Prototype<Struct>::get().schema;
}

// The position of a member among its struct's fields, which is the same in a derived struct.
struct FieldPlace {
  template <class Struct, class Value>
  FieldPlace(Value Struct::*member) {
    const Prototype<Struct>& prototype = Prototype<Struct>::get();
    const auto offset = reinterpret_cast<std::uintptr_t>(&(prototype.fields.*member)) -
                        reinterpret_cast<std::uintptr_t>(&prototype.fields);
    while (prototype.schema.members.at(index).offset != offset) ++index;
  }

  std::size_t index = 0;
};

}  // namespace memeplex
