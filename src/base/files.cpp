#include "base/files.h"

#include <fcntl.h>
#include <unistd.h>
#include <xxhash.h>

#include <memory>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

namespace memeplex {
namespace {
constexpr std::size_t kReadBlock = 1 << 16;
}

File::File(fs::path path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) {
    fail("{}: cannot {}: {}", path_.string(), (flags & O_CREAT) != 0 ? "write" : "read",
         system_cause());
  }
}

File::~File() { close(descriptor_); }

std::string File::read(std::size_t size, std::size_t expected) const {
  std::string bytes;
  bytes.reserve(std::min(size, expected + 2 * kReadBlock));
  prefer_huge_pages(bytes.data(), expected);
  while (bytes.size() < size) {
    // Grows with what the file really holds, since `size` may come from a damaged file.
    const std::size_t filled = bytes.size();
    const std::size_t more =
        filled <= expected ? expected - filled + kReadBlock : std::max(kReadBlock, filled);
    bytes.resize(filled + std::min(size - filled, more));
    const ssize_t count = ::read(descriptor_, bytes.data() + filled, bytes.size() - filled);
    if (count < 0) fail("{}: cannot read: {}", path_.string(), system_cause());
    bytes.resize(filled + static_cast<std::size_t>(count));
    if (count == 0) break;
  }
  return bytes;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) fail("{}: cannot write: {}", path_.string(), system_cause());
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void File::sync() const {
  // EINVAL: this file system has no way to sync, as some have none for folders.
  if (fsync(descriptor_) != 0 && errno != EINVAL) {
    fail("{}: cannot write: {}", path_.string(), system_cause());
  }
}

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const File file(path, O_RDONLY);
  std::error_code unknown;  // as for a pipe
  const std::uintmax_t size = fs::file_size(path, unknown);
  std::string bytes =
      unknown || size <= most_bytes ? file.read(most_bytes, unknown ? 0 : size) : "";
  if (!file.read(1).empty()) {
    fail("{}: larger than the limit of {}", path.string(),
         format_size(static_cast<double>(most_bytes)));
  }
  return bytes;
}

void replace_file(const fs::path& path, std::string_view bytes, const fs::path& temporary) {
  try {
    const File file(temporary, O_WRONLY | O_CREAT | O_TRUNC);
    file.write(bytes);
    file.sync();
    if (rename(temporary.c_str(), path.c_str()) != 0) {
      fail("{}: cannot write: {}", path.string(), system_cause());
    }
  } catch (const Error&) {
    unlink(temporary.c_str());
    throw;
  }
}

fs::path resolve_link(const fs::path& path) {
  if (!fs::is_symlink(path)) return path;
  return fs::weakly_canonical(path.parent_path() / fs::read_symlink(path));
}

std::uint64_t hash_file(const fs::path& path) { return File(path, O_RDONLY).hash(); }

std::uint64_t File::hash(std::size_t size) const {
  const std::unique_ptr<XXH64_state_t, decltype(&XXH64_freeState)> state(XXH64_createState(),
                                                                         &XXH64_freeState);
  XXH64_reset(state.get(), 0);
  for (std::string block; !(block = read(std::min(size, kReadBlock))).empty();
       size -= block.size()) {
    XXH64_update(state.get(), block.data(), block.size());
  }
  return XXH64_digest(state.get());
}

void require_writable(const fs::path& file) {
  constexpr fs::perms kWrite =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  std::error_code absent;
  if ((fs::status(file, absent).permissions() & kWrite) == fs::perms::none)
    fail("{}: cannot write: it is read-only; allow that with chmod u+w, or choose another place",
         file.string());
  fs::path folder = fs::absolute(file).parent_path();
  while (!fs::exists(folder, absent)) folder = folder.parent_path();
  if (faccessat(AT_FDCWD, (folder / ".").c_str(), W_OK | X_OK, AT_EACCESS) != 0 && errno != ENOENT)
    fail("{}: cannot write there: {}", folder.string(), system_cause());
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail("{}: cannot make this folder: {}", folder.string(), error.message());
}

void sync_folder(const fs::path& folder) { File(folder, O_RDONLY).sync(); }

void put_file(const fs::path& path, std::string_view text) {
  require_writable(path);
  make_folder(fs::absolute(path).parent_path());
  replace_file(path, text, fmt::format("{}.{}.tmp", path.string(), getpid()));
  sync_folder(fs::absolute(path).parent_path());
}

}  // namespace memeplex
