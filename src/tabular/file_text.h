#pragma once

#include "base/files.h"

namespace memeplex {

// The bytes of a file. A large one is mapped, so that a reader need hold only the part that it is
// at, and the numbers of a table are not kept beside all of its text.
class FileText {
 public:
  // Follows one pass over the text, and gives back the memory behind it.
  class Pass {
   public:
    explicit Pass(const FileText& text) : text_(&text) {}
    void reach(const char* place) {
      const auto at = static_cast<std::size_t>(place - text_->bytes_.data());
      if (at < released_ + kBlock) return;
      text_->release(released_, at);
      released_ = at;
    }

   private:
    const FileText* text_;
    std::size_t released_ = 0;
  };

  explicit FileText(std::string bytes) : held_(std::move(bytes)), bytes_(held_) {}
  FileText(const fs::path& path, std::size_t most_bytes);
  ~FileText();
  FileText(const FileText&) = delete;
  FileText& operator=(const FileText&) = delete;

  std::string_view bytes() const { return bytes_; }
  std::uint64_t hash() const;
  std::size_t count(char byte) const;

 private:
  static constexpr std::size_t kBlock = 1 << 18;

  void release(std::size_t from, std::size_t to) const;

  std::string held_;
  std::string_view bytes_;
  fs::path mapped_;  // empty if the bytes are held
};

}  // namespace memeplex
