#pragma once

#include <functional>

#include "models/rough/attribute_set.h"
#include "models/rough/digit_keys.h"
#include "simd/points.h"

namespace memeplex {

// The value of each row, counted from 0.
using Codes = std::vector<std::uint32_t>;

// Rows described by discrete attributes, each row of one class (Pawlak 1982). The positive region
// of a set of attributes holds the rows whose class those attributes determine; its share of the
// rows is the dependency. Memory is a byte for each hexadecimal digit of each cell, and 50 for each
// row.
class DecisionTable {
 public:
  // Rows that a set of attributes mixes up, and that all attributes would tell apart.
  struct Conflicts {
    std::size_t pairs = 0;  // each row is paired with one other at most
    AttributeSets telling;  // for some of those pairs, the attributes in which they differ
  };

  // `attribute(a)` gives the values of each in turn, so that they need not all be held at once.
  DecisionTable(const Codes& classes, std::size_t attributes,
                const std::function<Codes(std::size_t)>& attribute);

  std::size_t rows() const { return classes_.size(); }
  std::size_t attributes() const { return first_digit_.size() - 1; }
  Attributes all_attributes() const;

  // The sizes of the positive regions of all attributes, and of some.
  std::size_t full_positive() const { return full_positive_; }
  std::size_t positive(Attributes attributes);
  bool suffices(const Attributes& attributes) { return positive(attributes) == full_positive_; }
  Conflicts conflicts(Attributes attributes, std::size_t most_pairs);

  // Counts the cells that were looked at: a measure of time that is the same on every machine.
  std::uint64_t work = 0;

 private:
  // An attribute is one or more digits, of at most 16 values each.
  struct Digit {
    Aligned<std::uint8_t> values;
    std::uint32_t base;
    std::uint32_t attribute;
  };

  void add_digits(const Codes& values, const std::vector<std::uint32_t>& order);
  void set_inconsistent_rows_apart();
  void rank_attributes();
  std::vector<DigitColumn> digits_of(Attributes attributes) const;
  std::size_t positive_by_counts(std::span<const DigitColumn> digits, std::size_t key_count);
  void find_mixed_rows(std::span<const DigitColumn> digits);
  void drop_pure_groups(bool first_round);

  std::vector<Digit> digits_;
  std::vector<std::size_t> first_digit_ = {0};  // of each attribute, and then the end
  std::vector<std::uint32_t> rank_;             // of each attribute, the most telling first
  // Rows are in order of class. Those outside the full positive region are a last class.
  std::vector<std::uint32_t> classes_;
  std::uint32_t class_count_ = 0;
  std::size_t full_positive_ = 0;

  // What find_mixed_rows leaves: the rows that share their group with another class.
  std::size_t mixed_count_ = 0;
  std::uint32_t group_count_ = 0;
  std::vector<std::uint32_t> mixed_;
  Aligned<std::uint32_t> keys_;
  std::vector<std::uint32_t> slots_;  // by key
};

}  // namespace memeplex
