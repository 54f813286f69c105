#include "problems/input_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostInputEntries = 100'000;

// What `measure` gives of a file, or of all the files of a folder with their names.
template <class Measure>
std::uint64_t digest(const fs::path& path, Measure measure) {
  if (!fs::is_directory(path)) return measure(path);
  Key key(0);
  for (const fs::path& entry : entries_under(path, kMostInputEntries)) {
    if (fs::is_regular_file(path / entry))
      key = key.with(entry.string()).with(measure(path / entry));
  }
  return key.value();
}

std::uint64_t time_stamp(const fs::path& file) {
  std::error_code gone;
  return static_cast<std::uint64_t>(fs::last_write_time(file, gone).time_since_epoch().count());
}

}  // namespace

Setting hashes_of(const std::vector<InputFile>& files) {
  Setting hashes = Setting::map();
  for (const InputFile& file : files) hashes.put(file.name, Setting::of(to_hex(file.hash)));
  return hashes;
}

std::vector<fs::path> entries_under(const fs::path& folder, std::size_t most_entries) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(
           folder, fs::directory_options::follow_directory_symlink, error);
       !error && entry != end(entry); entry.increment(error)) {
    // Python writes these whenever it likes.
    if (entry->path().filename() == "__pycache__") {
      entry.disable_recursion_pending();
      continue;
    }
    if (entries.size() == most_entries)
      fail("{}: holds more than {}", folder.string(), counted(most_entries, "file"));
    entries.push_back(entry->path().lexically_relative(folder));
  }
  if (error) fail("{}: cannot read: {}", folder.string(), error.message());
  std::ranges::sort(entries);
  return entries;
}

InputFile::InputFile(std::string given_name, fs::path where)
    : name(std::move(given_name)),
      path(std::move(where)),
      hash(digest(path, hash_file)),
      stamp_(digest(path, time_stamp)) {}

void InputFile::require_unchanged() const {
  const std::uint64_t stamp = digest(path, time_stamp);
  if (stamp == stamp_) return;
  if (!fs::exists(path) || digest(path, hash_file) != hash) {
    fail("{} changed while the job ran; restore it, and let nothing write to it during a job",
         path.string());
  }
  stamp_ = stamp;
}

}  // namespace memeplex
