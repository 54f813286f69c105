#include "store/record.h"

namespace memeplex {

Record::Record(const Schema& schema, const void* fields) {
  ends_.reserve(schema.members.size());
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
  if (numbers_.size() + numbers.size() > UINT32_MAX)
    fail("a result has more than 4 billion numbers; keep less of it");
  numbers_.insert(numbers_.end(), numbers.begin(), numbers.end());
  ends_.push_back(static_cast<std::uint32_t>(numbers_.size()));
}

void Record::shrink() {
  numbers_.shrink_to_fit();
  ends_.shrink_to_fit();
}

// It is stored as one list: for each field its length, then its numbers.
void Record::serialize(Archive& archive) {
  std::vector<double> list;
  list.reserve(ends_.size() + numbers_.size());
  for (std::size_t f = 0; f < fields(); ++f) {
    list.push_back(static_cast<double>(numbers(f).size()));
    list.insert(list.end(), numbers(f).begin(), numbers(f).end());
  }
  archive(list);
  if (!archive.loads()) return;
  *this = {};
  numbers_.reserve(list.size());
  for (std::span<const double> rest = list; !rest.empty();) {
    archive.require(rest[0] >= 0 && rest[0] < static_cast<double>(rest.size()));
    const auto length = static_cast<std::size_t>(rest[0]);
    add(rest.subspan(1, length));
    rest = rest.subspan(1 + length);
  }
  shrink();
}

}  // namespace memeplex
