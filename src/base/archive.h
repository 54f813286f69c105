#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/error.h"

namespace boost::archive {
class binary_iarchive;
class binary_oarchive;
}  // namespace boost::archive

namespace memeplex {

using Bytes = std::string;

// Bytes that are not what the code which loads them would have saved.
class UnfitArchive : public Error {
 public:
  using Error::Error;
};

// A Boost.Serialization binary archive, in either direction. A type lists its state once, in
// `void serialize(Archive& archive) { archive(a, b, c); }`.
//
// Only Boost's primitives are used, so the bytes do not depend on the Boost version, and a
// `serialize` can be virtual.
class Archive {
 public:
  explicit Archive(boost::archive::binary_iarchive& in) : in_(&in) {}
  explicit Archive(boost::archive::binary_oarchive& out) : out_(&out) {}

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

  // `count` numbers whose storage exists on both sides.
  template <class T>
  void array(T* first, std::size_t count) {
    static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>);
    raw(first, count * sizeof(T));
  }

  // A list whose length both sides know.
  template <class List>
  void same_length(List& list) {
    const std::size_t size = list.size();
    transfer(list);
    require(list.size() == size);
  }

  // A number from `least` to `most`.
  template <class T>
  void within(T& value, std::type_identity_t<T> least, std::type_identity_t<T> most) {
    transfer(value);
    require(value >= least && value <= most);
  }

  bool loads() const { return in_ != nullptr; }

  // Refuses loaded state for which `holds` is false.
  void require(bool holds) const {
    if (!holds && loads()) throw UnfitArchive("a size or a number in it is out of range");
  }

  // Calls `visit(archive, state)` on a new archive.
  using Visit = void (*)(Archive&, void*);
  static Bytes write(Visit visit, void* state);
  static void read(std::string_view bytes, Visit visit, void* state);

 private:
  void raw(void* data, std::size_t size);
  std::size_t length(std::size_t size);

  template <class T>
  void transfer(T& value) {
    if constexpr (requires { value.serialize(*this); }) {
      value.serialize(*this);
    } else if constexpr (requires { value.resize(0); }) {
      value.resize(length(value.size()));
      if constexpr (std::is_arithmetic_v<typename T::value_type>) {
        array(value.data(), value.size());
      } else {
        for (auto& item : value) transfer(item);
      }
    } else if constexpr (std::is_same_v<T, bool>) {
      auto byte = static_cast<std::uint8_t>(value);
      within(byte, 0, 1);
      if (loads()) value = byte == 1;
    } else {
      array(&value, 1);
    }
  }

  boost::archive::binary_iarchive* in_ = nullptr;
  boost::archive::binary_oarchive* out_ = nullptr;
  std::size_t unread_ = 0;
};

// `describe(archive)` lists the state.
template <class Describe>
Bytes save_with(Describe describe) {
  return Archive::write([](Archive& archive, void* f) { (*static_cast<Describe*>(f))(archive); },
                        &describe);
}

template <class Describe>
void load_with(std::string_view bytes, Describe describe) {
  Archive::read(
      bytes, [](Archive& archive, void* f) { (*static_cast<Describe*>(f))(archive); }, &describe);
}

template <class T>
Bytes to_bytes(const T& value) {
  // Saving only reads; the cast lets one `serialize` serve both directions.
  return save_with([&](Archive& archive) { archive(const_cast<T&>(value)); });
}

template <class T>
T from_bytes(std::string_view bytes) {
  T value{};
  load_with(bytes, [&](Archive& archive) { archive(value); });
  return value;
}

}  // namespace memeplex
