#include "data/readers.h"

#include "core/hash.h"
#include "core/text.h"

namespace memeplex {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

void refuse_binary(std::string_view text, const std::string& name) {
  if (text.starts_with("PK\x03\x04") || text.starts_with("\xD0\xCF\x11\xE0")) {
    fail("{}: is a workbook or an archive; save the sheet as CSV", name);
  }
  if (text.substr(0, 1000).find('\0') != std::string_view::npos) {
    fail("{}:1: is UTF-16 or binary, not plain text; save it as UTF-8 or ASCII", name);
  }
}

bool opens_las_section(std::string_view text) {
  for (int lines = 0; !text.empty() && lines < 1000; ++lines) {
    const std::string_view line = trim(take_line(text));
    if (line.empty() || line.starts_with('#')) continue;
    return line.starts_with('~');
  }
  return false;
}

}  // namespace

Sheet read_sheet(const fs::path& path, const ReadOptions& options) {
  return parse_sheet(read_file(path, kMostDataBytes), path.string(), options);
}

Sheet parse_sheet(std::string text, const std::string& name, const ReadOptions& options) {
  Sheet sheet{.file = name, .hash = hash_bytes(text)};
  refuse_binary(text, name);
  // DOS programs end a file with Ctrl-Z.
  text.erase(text.find_last_not_of('\x1A') + 1);
  const std::string_view body =
      std::string_view(text).substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  if (trim(body).empty()) fail("{}:1: the file is empty", name);
  if (opens_las_section(body) || same_name(fs::path(name).extension().string(), ".las")) {
    read_las(body, sheet);
  } else {
    const std::size_t start = text.size() - body.size();
    read_table(std::move(text), start, options, sheet);
  }
  return sheet;
}

}  // namespace memeplex
