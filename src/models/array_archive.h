#pragma once

#include <cmath>
#include <type_traits>

#include "base/archive.h"
#include "models/model.h"

namespace memeplex {

// Turns a fitted state into plain arrays of numbers, or back. A type lists its state once, in
// `void transfer(ArrayArchive& archive) { archive(a, b, c); }`. A number becomes an array of one,
// and a list of anything but doubles its length and then its items.
class ArrayArchive {
 public:
  template <class State>
  static ModelArrays write(State state) {
    ArrayArchive archive;
    archive(state);
    return std::move(archive.written_);
  }

  // Throws UnfitArchive if the arrays are not those of such a state.
  template <class State>
  static State read(const ModelArrays& arrays) {
    ArrayArchive archive(arrays);
    auto state = archive.take<State>();
    archive.require(archive.next_ == arrays.size());
    return state;
  }

  // The same, but other arrays may follow.
  template <class State>
  static State read_start(const ModelArrays& arrays) {
    return ArrayArchive(arrays).take<State>();
  }

  template <class... Values>
  void operator()(Values&... values) {
    (pass(values), ...);
  }

  void require(bool holds) const {
    if (!holds && is_reading()) throw UnfitArchive("a size or a number in it is out of range");
  }

 private:
  ArrayArchive() = default;
  explicit ArrayArchive(const ModelArrays& source) : source_(&source) {}

  template <class State>
  State take() {
    State state{};
    pass(state);
    return state;
  }

  bool is_reading() const { return source_ != nullptr; }

  void pass(std::vector<double>& numbers) {
    if (!is_reading()) return written_.push_back(numbers);
    require(next_ < source_->size());
    numbers = (*source_)[next_++];
  }

  void pass(double& number) {
    std::vector<double> one = {number};
    pass(one);
    require(one.size() == 1);
    number = one[0];
  }

  template <class T>
  void pass(T& value) {
    if constexpr (requires { value.transfer(*this); }) {
      value.transfer(*this);
    } else if constexpr (std::is_same_v<T, Range>) {
      (*this)(value.low, value.high);
      require(value.low <= value.high);
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t size = value.size();
      pass(size);
      require(!is_reading() || size <= source_->size() - next_);
      value.resize(size);
      for (auto& item : value) pass(item);
    } else {
      // An enumeration's last member is kCount.
      double end = std::is_same_v<T, bool> ? 2 : 0x1p32;
      if constexpr (std::is_enum_v<T>) end = static_cast<double>(T::kCount);
      auto number = static_cast<double>(value);
      pass(number);
      require(number >= 0 && number < end && number == std::floor(number));
      value = static_cast<T>(static_cast<std::size_t>(number));
    }
  }

  const ModelArrays* source_ = nullptr;
  std::size_t next_ = 0;
  ModelArrays written_;
};

}  // namespace memeplex
