#pragma once

#include <memory>

#include "tabular/file_text.h"
#include "tabular/sheet.h"

namespace memeplex {

struct DecodedText {
  std::shared_ptr<const FileText> text;  // in UTF-8
  std::string encoding;                  // to write it back in; empty for UTF-8
};

// A byte-order mark comes before the `stated` encoding, and so does text that is UTF-8 as it
// stands, since one setting serves all the files of a study.
DecodedText decode(std::shared_ptr<const FileText> file, const std::string& stated,
                   const std::string& name);

// Refuses a name or a label that is not UTF-8: read in a guessed code page, it might be garbled.
void require_decoded(std::string_view text, const std::string& file, std::uint32_t line);
void require_decoded(const TextCells& words, const Sheet& sheet);

// Refuses a DLIS, LIS or xls file and the like, by its name and with a way to convert it.
void refuse_foreign_format(std::string_view bytes, const std::string& name);

}  // namespace memeplex
