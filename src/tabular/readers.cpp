#include "tabular/readers.h"

#include "base/hash.h"
#include "base/lines.h"
#include "base/text.h"
#include "base/unicode.h"

namespace memeplex {
namespace {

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
  const bool is_called_las = same_name(fs::path(name).extension().string(), ".las");
  if (!is_called_las && !options.encoding.empty())
    text = recoded(text, options.encoding, "UTF-8", name);
  const std::string_view body = plain_text_of(text, name);
  if (trim(body).empty()) fail("{}:1: the file is empty", name);
  if (is_called_las || opens_las_section(body)) {
    read_las(body, sheet);
  } else {
    const std::size_t start = body.data() - text.data();
    text.resize(start + body.size());
    read_table(std::move(text), start, options, sheet);
  }
  return sheet;
}

}  // namespace memeplex
