#include "tabular/file_text.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"

namespace memeplex {

FileText::FileText(const fs::path& path, std::size_t most_bytes) {
  std::error_code unknown;  // as for a pipe
  const std::uintmax_t size = fs::file_size(path, unknown);
  if (unknown || size < kBlock || size > most_bytes) {
    bytes_ = held_ = read_file(path, most_bytes);
    return;
  }
  const File file(path, O_RDONLY);
  const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor(), 0);
  if (start == MAP_FAILED) fail("{}: cannot read: {}", path.string(), system_cause());
  bytes_ = {static_cast<const char*>(start), size};
  mapped_ = path;
}

FileText::~FileText() {
  if (!mapped_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

std::uint64_t FileText::hash() const {
  return mapped_.empty() ? hash_bytes(bytes_) : hash_file(mapped_);
}

std::size_t FileText::count(char byte) const {
  std::size_t found = 0;
  for (std::size_t start = 0; start < bytes_.size(); start += kBlock) {
    const std::string_view block = bytes_.substr(start, kBlock);
    for (std::size_t at = 0; (at = block.find(byte, at)) != std::string_view::npos; ++at) ++found;
    release(start, start + block.size());
  }
  return found;
}

void FileText::release(std::size_t from, std::size_t to) const {
  // The kernel maps the pages around one that is touched, so some of those behind have come back.
  constexpr std::size_t kHugePage = 2 << 20;
  from = (from - std::min(from, kHugePage)) / kBlock * kBlock;
  if (!mapped_.empty()) madvise(const_cast<char*>(bytes_.data()) + from, to - from, MADV_DONTNEED);
}

}  // namespace memeplex
