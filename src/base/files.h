#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace memeplex {

namespace fs = std::filesystem;

// An open file. Every failure names the file and the cause.
class File {
 public:
  // `flags` are those of open(2).
  File(fs::path path, int flags);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  // Reads up to `size` bytes; fewer only at the end of the file. `expected` saves copying.
  std::string read(std::size_t size, std::size_t expected = 0) const;
  // The XXH64 of what `read` would give.
  std::uint64_t hash(std::size_t size = SIZE_MAX) const;
  void write(std::string_view bytes) const;
  // Returns once what was written would outlive a power cut.
  void sync() const;
  int descriptor() const { return descriptor_; }

 private:
  fs::path path_;
  int descriptor_;
};

std::string read_file(const fs::path& path, std::size_t most_bytes = SIZE_MAX);

// Leaves `path` either as it was or with all of `bytes`, whenever the process dies. `temporary`
// is a name on the same file system.
void replace_file(const fs::path& path, std::string_view bytes, const fs::path& temporary);

// The file that a symbolic link stands for; any other path as it is.
fs::path resolve_link(const fs::path& path);

// The XXH64 of a file's bytes.
std::uint64_t hash_file(const fs::path& path);

// Refuses a file that is write-protected, or that could not be made or replaced in its folder.
void require_writable(const fs::path& file);

void make_folder(const fs::path& folder);

// Makes the names that were given there outlive a power cut.
void sync_folder(const fs::path& folder);

// Writes it whole or not at all, and makes its folder.
void put_file(const fs::path& path, std::string_view text);

}  // namespace memeplex
