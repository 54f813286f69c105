#pragma once

#include <string>
#include <string_view>

namespace memeplex {

// The same for two spellings of a name that differ only in letter case, in width or in how their
// accents are composed. Bytes that are not UTF-8 lose only the case of their ASCII letters.
std::string folded_name(std::string_view name);

// The encodings have iconv's names. `file` is for messages.
std::string recoded(std::string_view text, const std::string& from, const std::string& to,
                    const std::string& file);

}  // namespace memeplex
