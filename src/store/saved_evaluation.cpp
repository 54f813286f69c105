#include "store/saved_evaluation.h"

#include <cstring>

#include "base/hash.h"

namespace memeplex {
namespace {

struct Head {
  std::uint64_t point;
  double seconds, value;
  std::uint32_t outputs, reason_bytes;
};

}  // namespace

std::uint64_t SavedEvaluation::key_of(std::span<const double> variables) {
  return hash_bytes({reinterpret_cast<const char*>(variables.data()), variables.size_bytes()});
}

void SavedEvaluation::append_to(Bytes& bytes) const {
  const Head head{point, seconds, value, static_cast<std::uint32_t>(outputs.size()),
                  static_cast<std::uint32_t>(reason.size())};
  bytes.append(reinterpret_cast<const char*>(&head), sizeof head)
      .append(reinterpret_cast<const char*>(outputs.data()), outputs.size() * sizeof(double))
      .append(reason);
}

std::vector<SavedEvaluation> SavedEvaluation::read_all(std::string_view bytes) {
  const auto take = [&](std::size_t size) {
    if (size > bytes.size()) throw UnfitArchive("a saved evaluation ends too early");
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  std::vector<SavedEvaluation> all;
  while (!bytes.empty()) {
    Head head{};
    std::memcpy(&head, take(sizeof head).data(), sizeof head);
    const std::string_view outputs = take(head.outputs * sizeof(double));
    all.push_back({head.point, head.seconds, head.value, std::vector<double>(head.outputs),
                   std::string(take(head.reason_bytes))});
    outputs.copy(reinterpret_cast<char*>(all.back().outputs.data()), outputs.size());
  }
  return all;
}

}  // namespace memeplex
