#include "models/rough/decision_table.h"

#include <algorithm>
#include <numeric>

namespace memeplex {
namespace {

constexpr std::uint32_t kDigitBits = 4;
constexpr std::uint32_t kDigitBase = 1 << kDigitBits;

// The rows in order of class, by counting.
std::vector<std::uint32_t> order_by_class(const Codes& classes, std::uint32_t class_count) {
  std::vector<std::uint32_t> starts(class_count + 1);
  for (const std::uint32_t one : classes) ++starts[one + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> order(classes.size());
  for (std::uint32_t row = 0; row < classes.size(); ++row) order[starts[classes[row]]++] = row;
  return order;
}

template <class Values>
void reorder(Values& values, const std::vector<std::uint32_t>& order) {
  const Values before = values;
  for (std::size_t row = 0; row < order.size(); ++row) values[row] = before[order[row]];
}

}  // namespace

DecisionTable::DecisionTable(const Codes& classes, std::size_t attributes,
                             const std::function<Codes(std::size_t)>& attribute)
    : rank_(attributes),
      classes_(classes),
      class_count_(std::ranges::max(classes) + 1),
      mixed_(rows()),
      keys_(rows() + kKeyPadding),
      // A mixed group has two rows or more, so there is always room for one more digit.
      slots_(std::max<std::size_t>(rows() * kDigitBase / 2, 1 << 12)) {
  const std::vector<std::uint32_t> order = order_by_class(classes, class_count_);
  reorder(classes_, order);
  for (std::size_t a = 0; a < attributes; ++a) add_digits(attribute(a), order);
  rank_attributes();
  set_inconsistent_rows_apart();
}

void DecisionTable::add_digits(const Codes& values, const std::vector<std::uint32_t>& order) {
  const std::uint64_t most = std::ranges::max(values);
  for (std::uint32_t shift = 0; (most >> shift) > 0; shift += kDigitBits) {
    Digit digit{
        Aligned<std::uint8_t>(rows() + kKeyPadding),
        static_cast<std::uint32_t>(std::min<std::uint64_t>(kDigitBase, (most >> shift) + 1)),
        static_cast<std::uint32_t>(attributes())};
    for (std::size_t row = 0; row < rows(); ++row)
      digit.values[row] = (values[order[row]] >> shift) % kDigitBase;
    digits_.push_back(std::move(digit));
  }
  first_digit_.push_back(digits_.size());
}

// By the pairs of rows of different classes that each leaves together. The sooner groups are pure,
// the fewer rows the later attributes have to look at.
void DecisionTable::rank_attributes() {
  std::vector<std::uint64_t> pairs(attributes(), UINT64_MAX);
  for (const Digit& digit : digits_) {
    std::vector<std::uint64_t> counts(class_count_ * kDigitBase);
    for (std::size_t row = 0; row < rows(); ++row)
      ++counts[classes_[row] * kDigitBase + digit.values[row]];
    std::uint64_t together = 0;
    for (std::size_t i = kDigitBase; i < counts.size(); ++i) {
      together += counts[i] * counts[i - kDigitBase];
      counts[i] += counts[i - kDigitBase];
    }
    pairs[digit.attribute] = std::min(pairs[digit.attribute], together);
  }
  Attributes order = all_attributes();
  std::ranges::stable_sort(order, {}, [&](std::uint32_t a) { return pairs[a]; });
  for (std::uint32_t place = 0; place < order.size(); ++place) rank_[order[place]] = place;
}

// With those rows as a class of their own the table is consistent, and attributes keep its positive
// region exactly if they leave no group mixed.
void DecisionTable::set_inconsistent_rows_apart() {
  find_mixed_rows(digits_of(all_attributes()));
  full_positive_ = rows() - mixed_count_;
  if (mixed_count_ == 0) return;
  for (std::size_t i = 0; i < mixed_count_; ++i) classes_[mixed_[i]] = class_count_;
  const std::vector<std::uint32_t> order = order_by_class(classes_, ++class_count_);
  reorder(classes_, order);
  for (Digit& digit : digits_) reorder(digit.values, order);
}

Attributes DecisionTable::all_attributes() const {
  Attributes all(attributes());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<DigitColumn> DecisionTable::digits_of(Attributes attributes) const {
  std::ranges::sort(attributes, {}, [&](std::uint32_t a) { return rank_[a]; });
  std::vector<DigitColumn> digits;
  digits.reserve(attributes.size());
  for (const std::uint32_t a : attributes) {
    for (std::size_t d = first_digit_[a]; d < first_digit_[a + 1]; ++d)
      digits.push_back({digits_[d].values.data(), digits_[d].base});
  }
  return digits;
}

// In each round, as many digits as the slots have room for are appended to each row's group number.
// That key is an address, so nothing is hashed or compared.
void DecisionTable::find_mixed_rows(std::span<const DigitColumn> digits) {
  mixed_count_ = rows();
  group_count_ = 1;
  bool first_round = true;
  do {
    std::size_t taken = 0;
    for (std::size_t keys = group_count_;
         taken < digits.size() && keys * digits[taken].base <= slots_.size(); ++taken)
      keys *= digits[taken].base;
    if (first_round) {
      write_keys(digits.first(taken), std::span(keys_).first(rows()));
    } else {
      extend_keys(digits.first(taken), std::span(mixed_).first(mixed_count_), keys_.data());
    }
    work += 32 + mixed_count_ * (first_round ? 2 : 2 + taken);
    drop_pure_groups(std::exchange(first_round, false));
    digits = digits.subspan(taken);
  } while (!digits.empty() && mixed_count_ > 0);
}

// Rows come in order of class, so a group is mixed if its first row is not of its last row's class.
// Every slot that is read has just been written, so none needs clearing.
void DecisionTable::drop_pure_groups(bool first_round) {
  const auto drop = [&](auto row_at) {
    std::uint32_t* keys = keys_.data();
    std::uint32_t* slots = slots_.data();
    std::uint32_t* mixed = mixed_.data();
    const std::uint32_t* classes = classes_.data();
    const std::uint32_t first_group = class_count_;
    const std::uint32_t count = mixed_count_;
    for (std::uint32_t i = 0; i < count; ++i) slots[keys[i]] = classes[row_at(i)];
    std::uint32_t kept = 0;
    std::uint32_t next_group = first_group;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t row = row_at(i);
      std::uint32_t slot = slots[keys[i]];
      if (slot == classes[row]) continue;
      if (slot < first_group) slot = slots[keys[i]] = next_group++;
      mixed[kept] = row;
      keys[kept++] = slot - first_group;
    }
    mixed_count_ = kept;
    group_count_ = next_group - first_group;
  };
  if (first_round) return drop([](std::uint32_t i) { return i; });
  drop([mixed = mixed_.data()](std::uint32_t i) { return mixed[i]; });
}

// With few keys, one count of each class's rows by key says it all.
std::size_t DecisionTable::positive_by_counts(std::span<const DigitColumn> digits,
                                              std::size_t key_count) {
  write_keys(digits, std::span(keys_).first(rows()));
  std::fill_n(slots_.begin(), key_count * (class_count_ + 1), 0);
  std::uint32_t* totals = &slots_[key_count * class_count_];
  const std::uint32_t* keys = keys_.data();
  for (std::size_t row = 0, end = 0; row < rows(); row = end) {
    end = std::ranges::upper_bound(classes_, classes_[row]) - classes_.begin();
    std::uint32_t* counts = &slots_[key_count * classes_[row]];
    // Far apart, rows are less often of one key, and so need not wait for each other.
    const std::size_t quarter = (end - row) / 4;
    for (std::size_t i = row; i < row + quarter; ++i) {
      for (std::size_t part = 0; part < 4; ++part) ++counts[keys[i + part * quarter]];
    }
    for (std::size_t i = row + 4 * quarter; i < end; ++i) ++counts[keys[i]];
    std::transform(totals, totals + key_count, counts, totals, std::plus());
  }
  std::uint32_t pure = 0;
  for (std::size_t c = 0; c + (full_positive_ < rows() ? 1 : 0) < class_count_; ++c) {
    const std::uint32_t* counts = &slots_[key_count * c];
    for (std::size_t key = 0; key < key_count; ++key)
      pure += counts[key] == totals[key] ? counts[key] : 0;
  }
  work += 32 + rows();
  return pure;
}

std::size_t DecisionTable::positive(Attributes attributes) {
  const std::vector<DigitColumn> digits = digits_of(std::move(attributes));
  std::size_t key_count = 1;
  for (std::size_t d = 0; d < digits.size() && key_count <= slots_.size(); ++d)
    key_count *= digits[d].base;
  if (key_count * (class_count_ + 1) <= std::min<std::size_t>(3 * rows(), 1 << 16))
    return positive_by_counts(digits, key_count);
  find_mixed_rows(digits);
  const auto mixed = std::span(mixed_).first(mixed_count_);
  return full_positive_ - (std::ranges::lower_bound(mixed, full_positive_) - mixed.begin());
}

DecisionTable::Conflicts DecisionTable::conflicts(Attributes attributes, std::size_t most_pairs) {
  find_mixed_rows(digits_of(std::move(attributes)));
  // Each row is paired with a row of an earlier class in its group. Those take turns, as far as
  // they last, so that the pairs are not all alike.
  constexpr std::uint32_t kNone = UINT32_MAX;
  std::vector<std::uint32_t> following(mixed_count_);
  std::vector<std::uint32_t> turn(group_count_, kNone);
  for (std::size_t i = mixed_count_; i-- > 0;) following[i] = std::exchange(turn[keys_[i]], i);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (std::size_t i = 0; i < mixed_count_; ++i) {
    std::uint32_t& other = turn[keys_[i]];
    const std::uint32_t own_class = classes_[mixed_[i]];
    if (classes_[mixed_[other]] == own_class) continue;
    pairs.emplace_back(mixed_[other], mixed_[i]);
    if (classes_[mixed_[following[other]]] != own_class) other = following[other];
  }

  Conflicts found{pairs.size(), AttributeSets(this->attributes())};
  const std::size_t taken = std::min(most_pairs, pairs.size());
  for (std::size_t k = 0; k < taken; ++k) {
    const auto [one, other] = pairs[k * pairs.size() / taken];
    const std::span<std::uint64_t> set = found.telling.add();
    for (const Digit& digit : digits_) {
      set[digit.attribute / 64] |= (digit.values[one] != digit.values[other] ? std::uint64_t{1} : 0)
                                   << (digit.attribute % 64);
    }
  }
  work += 4 * mixed_count_ + 2 * taken * digits_.size();
  return found;
}

}  // namespace memeplex
