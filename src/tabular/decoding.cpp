#include "tabular/decoding.h"

#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"

namespace memeplex {
namespace {

bool is_ascii_text(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

bool is_utf8_text(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 letter = 1;
  for (std::int64_t at = 0; at < std::ssize(text) && letter > 0;)
    U8_NEXT(bytes, at, std::ssize(text), letter);
  return letter > 0;
}

// A LIS file opens with the header of a reel, a tape or a file, in a record of 62 to 140 bytes.
bool opens_lis_record(std::string_view bytes) {
  if (bytes.size() < 6) return false;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  return byte(0) == 0 && byte(1) >= 62 && byte(1) <= 140 && byte(5) == 0 &&
         (byte(4) == 128 || byte(4) == 130 || byte(4) == 132);
}

}  // namespace

DecodedText decode(std::shared_ptr<const FileText> file, const std::string& stated,
                   const std::string& name) {
  const std::string_view bytes = file->bytes();
  const std::string_view start = bytes.substr(0, 8);
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(
      start.data(), static_cast<std::int32_t>(start.size()), nullptr, &status);
  const std::string encoding = marked != nullptr ? marked : stated;
  if (encoding.empty() || encoding == "UTF-8") return {std::move(file)};
  if (marked == nullptr && is_utf8_text(bytes)) {
    recoded("", encoding, "UTF-8", name);  // refuses a misspelt one
    return {file, is_ascii_text(bytes) ? encoding : ""};
  }
  return {std::make_shared<const FileText>(recoded(bytes, encoding, "UTF-8", name)), encoding};
}

void require_decoded(std::string_view text, const std::string& file, std::uint32_t line) {
  if (is_ascii_text(text) || is_utf8_text(text)) return;
  fail(
      "{}:{}: a name here is not in UTF-8; give its code page, as in encoding: windows-1252 "
      "(Western), windows-1251 (Cyrillic) or gbk (Chinese), or --encoding on the command line",
      file, line);
}

void require_decoded(const TextCells& words, const Sheet& sheet) {
  std::vector<bool> checked(words.texts().size());
  for (const TextCells::Place& place : words.places()) {
    if (checked[place.text]) continue;
    checked[place.text] = true;
    require_decoded(words.texts()[place.text], sheet.file, sheet.lines[place.row]);
  }
}

void refuse_foreign_format(std::string_view bytes, const std::string& name) {
  constexpr std::size_t kTapeImageMark = 12;
  const std::string_view start = bytes.substr(0, 200);
  const bool is_binary = start.find('\0') != std::string_view::npos;
  const std::string extension = lower_case(fs::path(name).extension().string());
  const bool is_dlis =
      start.find("V1.00RECORD") != std::string_view::npos || (is_binary && extension == ".dlis");
  if (is_dlis || opens_lis_record(start) || (is_binary && extension == ".lis") ||
      opens_lis_record(start.substr(std::min(kTapeImageMark, start.size())))) {
    fail(
        "{}: is a {} file, which is not read; export it as LAS from a petrophysics package, or "
        "convert it in Python with dlisio and lasio",
        name, is_dlis ? "DLIS" : "LIS");
  }
  if (start.starts_with("\xD0\xCF\x11\xE0")) {
    fail(
        "{}: is an old Excel workbook (xls), or one with a password; save it as xlsx with no "
        "password, in Excel or with `soffice --convert-to xlsx`",
        name);
  }
  if (start.starts_with("\x1F\x8B")) fail("{}: is compressed; unpack it with gunzip", name);
  if (start.starts_with("%PDF-"))
    fail("{}: is a PDF document; ask for its data as LAS, CSV or xlsx", name);
}

}  // namespace memeplex
