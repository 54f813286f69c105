#include "base/lines.h"

#include <algorithm>

#include "base/error.h"

namespace memeplex {

std::string_view plain_text_of(std::string_view bytes, const std::string& name) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    fail("{}: is a workbook or an archive; save the sheet as CSV", name);
  }
  if (const std::size_t zero = bytes.substr(0, 1000).find('\0'); zero != std::string_view::npos) {
    fail(
        "{}:{}: is UTF-16 or binary, as a zero byte shows; save it as UTF-8 (in Excel as "
        "\"CSV UTF-8\", in PowerShell with Out-File -Encoding utf8), or say encoding: "
        "utf-16le (--encoding on the command line)",
        name, 1 + std::ranges::count(bytes.substr(0, zero), '\n'));
  }
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  // DOS programs end a file with Ctrl-Z.
  return bytes.substr(0, bytes.find_last_not_of('\x1A') + 1);
}

std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

}  // namespace memeplex
