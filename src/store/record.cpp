#include "store/record.h"

namespace memeplex {

Record::Record(const Schema& schema, const void* fields) {
  std::vector<double> numbers;
  for (const Schema::Member& member : schema.members) {
    member.pack(static_cast<const char*>(fields) + member.offset, numbers);
    add(numbers);
  }
  shrink();
}

void Record::unpack(const Schema& schema, void* fields) const {
  for (std::size_t f = 0; f < schema.members.size(); ++f)
    schema.members[f].unpack(numbers(f), static_cast<char*>(fields) + schema.members[f].offset);
}

void Record::add(std::span<const double> numbers) {
  data_.push_back(static_cast<double>(numbers.size()));
  data_.insert(data_.end(), numbers.begin(), numbers.end());
}

std::size_t Record::fields() const {
  std::size_t count = 0;
  for (std::size_t start = 0; start < data_.size(); ++count)
    start += 1 + static_cast<std::size_t>(data_[start]);
  return count;
}

std::span<const double> Record::numbers(std::size_t field) const {
  std::size_t start = 0;
  for (; field > 0 && start < data_.size(); --field)
    start += 1 + static_cast<std::size_t>(data_[start]);
  if (start == data_.size()) return {};
  return std::span(data_).subspan(start + 1, static_cast<std::size_t>(data_[start]));
}

void Record::serialize(Archive& archive) {
  archive(data_);
  for (std::size_t start = 0; start < data_.size();) {
    const double length = data_[start];
    archive.require(length >= 0 && length < static_cast<double>(data_.size() - start));
    start += 1 + static_cast<std::size_t>(length);
  }
}

}  // namespace memeplex
