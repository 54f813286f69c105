#pragma once

#include <string>
#include <string_view>

namespace memeplex {

// A text file's bytes without a byte order mark or a final Ctrl-Z. Refuses what is not plain text;
// `name` is the file's, for that message.
std::string_view plain_text_of(std::string_view bytes, const std::string& name);

// The first line of `text`, which it then loses. A line ends at LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

}  // namespace memeplex
