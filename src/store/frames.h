#pragma once

#include <functional>
#include <string_view>

#include "base/archive.h"
#include "base/files.h"
#include "store/results.h"

namespace memeplex {

// The files of a work folder are a mark and a series of frames, each a length, a checksum and that
// many bytes. Whenever a writer dies, every frame before the last is whole.

Bytes frames_mark(std::uint64_t format = kFormatVersion);
Bytes make_frame(std::string_view payload);

// Calls `visit` on each whole frame. Returns false if anything else follows them.
bool read_frames(const File& file, const fs::path& name,
                 const std::function<void(const Bytes&, std::uint64_t format)>& visit);

// A new file of frames.
class FrameWriter {
 public:
  explicit FrameWriter(const fs::path& path);

  void append(std::string_view payload) const { file_.write(make_frame(payload)); }
  void sync() const { file_.sync(); }

 private:
  File file_;
};

}  // namespace memeplex
