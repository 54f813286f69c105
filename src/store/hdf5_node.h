#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/archive.h"

namespace memeplex {

// A file, group or dataset of HDF5. A failure throws an Error that names what was being done.
class Hdf5Node {
 public:
  // The file is built in memory, so that HDF5 never meets a full disk or a lock.
  static Hdf5Node create_file();
  static Hdf5Node open_file(const std::filesystem::path& path);
  Bytes file_image() const;

  Hdf5Node create_group(const std::string& name) const;
  Hdf5Node open(const std::string& name) const;

  bool has_attribute(const std::string& name) const;
  void set_attribute(const std::string& name, const std::string& text) const;
  void set_attribute(const std::string& name, std::int64_t number) const;
  std::string text_attribute(const std::string& name) const;
  std::int64_t whole_attribute(const std::string& name) const;

  Hdf5Node write_texts(const std::string& name, const std::vector<std::string>& texts) const;
  std::vector<std::string> read_texts() const;

  // A compressed dataset of doubles or 64-bit integers, with no second axis if `columns` is 0.
  // `fill` is called on successive blocks of whole rows.
  Hdf5Node write_numbers(const std::string& name, std::size_t rows, std::size_t columns, bool whole,
                         const std::function<void(std::span<double>)>& fill) const;

  std::size_t rows() const;
  std::size_t columns() const;  // 0 if there is no second axis
  bool whole() const;
  // Reads as many rows from `first` on as `block` holds.
  void read_numbers(std::size_t first, std::span<double> block) const;

 private:
  Hdf5Node(std::int64_t id, const std::string& what);
  operator std::int64_t() const { return *id_; }
  Hdf5Node select_rows(std::size_t first, std::size_t count) const;
  void write_attribute(const std::string& name, std::int64_t type, const void* value) const;
  Hdf5Node open_attribute(const std::string& name) const;
  static Hdf5Node small_buffers();
  static Hdf5Node text_type();

  std::shared_ptr<const std::int64_t> id_;
  std::string name_;
};

// The rows of `width` numbers that make a block of a convenient size.
std::size_t rows_per_block(std::size_t width);

}  // namespace memeplex
