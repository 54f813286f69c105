#pragma once

#include <functional>
#include <optional>

#include "store/hdf5_node.h"
#include "store/results.h"

namespace memeplex {

// Writes a field of `count` records as one dense dataset. A table also gets `<name>_rows`, the
// number of rows that each record has in it.
void write_field(const Hdf5Node& group, const Field& field, std::size_t count,
                 const std::function<std::span<const double>(std::size_t)>& numbers_of);

Field describe_field(const Hdf5Node& group, const std::string& name);

// Gives a field's numbers back, record after record.
class FieldReader {
 public:
  FieldReader(const Hdf5Node& group, const Field& field, std::size_t count);

  // Valid until the next call.
  std::span<const double> next();

 private:
  std::span<const double> next_row();

  Field field_;
  Hdf5Node dataset_;
  std::size_t rows_, width_;
  std::size_t rows_read_ = 0;
  std::vector<double> block_;
  std::size_t used_ = 0;
  std::unique_ptr<FieldReader> table_rows_;
  std::vector<double> table_;
};

}  // namespace memeplex
