#include "base/unicode.h"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "base/error.h"
#include "base/text.h"

namespace memeplex {

std::string folded_name(std::string_view name) {
  if (std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; })) return lower_case(name);
  const std::string whole(name);
  const std::unique_ptr<char, decltype(&std::free)> folded(
      reinterpret_cast<char*>(
          utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(whole.c_str()))),
      &std::free);
  return folded ? folded.get() : lower_case(name);
}

std::string recoded(std::string_view text, const std::string& from, const std::string& to,
                    const std::string& file) {
  iconv_t opened = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    fail("{}: cannot be turned from {} into {}; `iconv -l` lists the encodings", file, from, to);
  }
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, &iconv_close);
  std::string result;
  std::array<char, 1 << 14> block;
  char* next = const_cast<char*>(text.data());
  for (std::size_t left = text.size(); left > 0;) {
    char* end = block.data();
    std::size_t room = block.size();
    const bool stuck = iconv(opened, &next, &left, &end, &room) == SIZE_MAX && errno != E2BIG;
    result.append(block.data(), end);
    if (!stuck) continue;
    fail("{}:{}: cannot be turned from {} into {} here; check the encoding", file,
         1 + std::ranges::count(result, '\n'), from, to);
  }
  return result;
}

}  // namespace memeplex
