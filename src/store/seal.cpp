#include "store/seal.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/hash.h"

namespace memeplex {
namespace {

// With a mark on each side, damage to one does not make the file pass for unsealed.
constexpr std::string_view kOpening = "\nmemeplex XXH64 ";
constexpr std::string_view kClosing = " end of results\n";

std::string seal_of(std::uint64_t hash) {
  return fmt::format("{}{}{}", kOpening, to_hex(hash), kClosing);
}

}  // namespace

Bytes sealed(Bytes image) {
  image += seal_of(hash_bytes(image));
  return image;
}

void check_seal(const fs::path& path) {
  const File file(path, O_RDONLY);
  const std::size_t length = seal_of(0).size();
  const off_t sealed_bytes = lseek(file.descriptor(), -static_cast<off_t>(length), SEEK_END);
  if (sealed_bytes < 0) return;
  const std::string ending = file.read(length);
  if (!ending.starts_with(kOpening) && !ending.ends_with(kClosing)) return;
  lseek(file.descriptor(), 0, SEEK_SET);
  if (ending != seal_of(file.hash(sealed_bytes)))
    fail("its checksum does not match; restore it from a copy, or run the study again");
}

}  // namespace memeplex
