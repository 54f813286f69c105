#include "store/hdf5_fields.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace memeplex {
namespace {

using NumbersOf = std::function<std::span<const double>(std::size_t)>;

Field rows_field(const Field& table) {
  return {table.name + "_rows", "how many rows of " + table.name + " belong to each",
          Field::kScalar, true};
}

Hdf5Node write_padded(const Hdf5Node& group, const Field& field, std::size_t count,
                      const NumbersOf& numbers_of) {
  std::size_t width = 1;
  for (std::size_t i = 0; field.form == Field::kRow && i < count; ++i)
    width = std::max(width, numbers_of(i).size());
  std::size_t next = 0;
  return group.write_numbers(field.name, count, field.form == Field::kRow ? width : 0, field.whole,
                             [&](std::span<double> block) {
                               std::ranges::fill(block, field.whole ? 0.0 : NAN);
                               for (std::size_t at = 0; at < block.size(); at += width) {
                                 const std::span<const double> own = numbers_of(next++);
                                 std::copy_n(own.begin(), std::min(own.size(), width), &block[at]);
                               }
                             });
}

Hdf5Node write_table(const Hdf5Node& group, const Field& field, std::size_t count,
                     const NumbersOf& numbers_of) {
  std::size_t total_rows = 0;
  std::vector<double> rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t own_rows = numbers_of(i).size() / field.columns;
    total_rows += own_rows;
    rows[i] = static_cast<double>(own_rows);
  }
  write_field(group, rows_field(field), count,
              [&](std::size_t i) { return std::span(&rows[i], 1); });
  std::size_t next = 0;
  std::span<const double> left;
  Hdf5Node dataset = group.write_numbers(field.name, total_rows, field.columns, field.whole,
                                         [&](std::span<double> block) {
                                           for (double& number : block) {
                                             while (left.empty()) left = numbers_of(next++);
                                             number = left.front();
                                             left = left.subspan(1);
                                           }
                                         });
  dataset.set_attribute("rows", rows_field(field).name);
  return dataset;
}

}  // namespace

void write_field(const Hdf5Node& group, const Field& field, std::size_t count,
                 const NumbersOf& numbers_of) {
  (field.form == Field::kTable ? write_table : write_padded)(group, field, count, numbers_of)
      .set_attribute("description", field.help);
}

Field describe_field(const Hdf5Node& group, const std::string& name) {
  const Hdf5Node dataset = group.open(name);
  Field field{name, dataset.text_attribute("description"),
              dataset.columns() == 0 ? Field::kScalar : Field::kRow, dataset.whole()};
  if (dataset.has_attribute("rows")) {
    field.form = Field::kTable;
    field.columns = dataset.columns();
  }
  return field;
}

FieldReader::FieldReader(const Hdf5Node& group, const Field& field, std::size_t count)
    : field_(field),
      dataset_(group.open(field.name)),
      rows_(dataset_.rows()),
      width_(std::max<std::size_t>(1, dataset_.columns())) {
  if (field.form == Field::kTable) {
    table_rows_ = std::make_unique<FieldReader>(group, rows_field(field), count);
  } else if (rows_ != count) {
    fail("{} has the wrong length", field.name);
  }
}

std::span<const double> FieldReader::next_row() {
  if (used_ == block_.size()) {
    const std::size_t rows = std::min(rows_ - rows_read_, rows_per_block(width_));
    if (rows == 0) fail("{} ends too early", field_.name);
    block_.resize(rows * width_);
    dataset_.read_numbers(rows_read_, block_);
    rows_read_ += rows;
    used_ = 0;
  }
  used_ += width_;
  return std::span(block_).subspan(used_ - width_, width_);
}

std::span<const double> FieldReader::next() {
  if (field_.form == Field::kTable) {
    table_.clear();
    for (auto rows = static_cast<std::int64_t>(table_rows_->next()[0]); rows > 0; --rows) {
      const std::span<const double> row = next_row();
      table_.insert(table_.end(), row.begin(), row.end());
    }
    return table_;
  }
  std::span<const double> row = next_row();
  while (field_.form == Field::kRow && !row.empty() &&
         (field_.whole ? row.back() == 0 : std::isnan(row.back()))) {
    row = row.first(row.size() - 1);
  }
  return row;
}

}  // namespace memeplex
