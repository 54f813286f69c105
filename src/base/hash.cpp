#include "base/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace memeplex {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

std::string to_hex(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace memeplex
