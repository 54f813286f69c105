#include "store/frames.h"

#include <fcntl.h>

#include <cstring>

#include "base/error.h"
#include "base/hash.h"
#include "store/results.h"

namespace memeplex {
namespace {

constexpr std::string_view kMarkStart = "memeplex work ";

struct FrameHead {
  std::uint64_t size;
  std::uint64_t checksum;
};

}  // namespace

Bytes frames_mark(std::uint64_t format) { return fmt::format("{}{:04}\n", kMarkStart, format); }

Bytes make_frame(std::string_view payload) {
  const FrameHead head{payload.size(), hash_bytes(payload)};
  return Bytes(reinterpret_cast<const char*>(&head), sizeof head).append(payload);
}

bool read_frames(const File& file, const fs::path& name,
                 const std::function<void(const Bytes&, std::uint64_t format)>& visit) {
  const Bytes mark = file.read(frames_mark().size());
  std::uint64_t format = kFormatVersion;
  while (format > 0 && mark != frames_mark(format)) --format;
  if (format == 0) {
    if (mark.starts_with(kMarkStart) && mark.ends_with('\n')) {
      fail("{}: was written in a newer format; use a newer memeplex", name.string());
    }
    return false;
  }
  for (FrameHead head{};;) {
    const Bytes head_bytes = file.read(sizeof head);
    if (head_bytes.size() < sizeof head) return head_bytes.empty();
    std::memcpy(&head, head_bytes.data(), sizeof head);
    const Bytes payload = file.read(head.size);
    if (payload.size() < head.size || hash_bytes(payload) != head.checksum) return false;
    visit(payload, format);
  }
}

FrameWriter::FrameWriter(const fs::path& path) : file_(path, O_WRONLY | O_CREAT | O_EXCL) {
  file_.write(frames_mark());
}

}  // namespace memeplex
