#include "tabular/readers.h"

#include <cmath>

#include "base/lines.h"
#include "base/text.h"
#include "base/unicode.h"
#include "tabular/decoding.h"
#include "tabular/formats.h"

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

void read_text(std::shared_ptr<const FileText> file, const ReadOptions& options, Sheet& sheet) {
  refuse_foreign_format(file->bytes(), sheet.file);
  const DecodedText decoded = decode(std::move(file), options.encoding, sheet.file);
  const std::string_view body = plain_text_of(decoded.text->bytes(), sheet.file);
  if (trim(body).empty()) fail("{}:1: the file is empty", sheet.file);
  if (same_name(fs::path(sheet.file).extension().string(), ".las") || opens_las_section(body)) {
    read_las(*decoded.text, body, options, sheet);
  } else {
    sheet.table = TableLayout{decoded.text, body, decoded.encoding};
    read_table(options, sheet);
  }
}

Sheet read_any_format(std::shared_ptr<const FileText> file, const std::string& name,
                      const ReadOptions& options) {
  Sheet sheet{.file = name, .hash = file->hash()};
  if (file->bytes().starts_with("PK\x03\x04")) {
    read_workbook(file->bytes(), options, sheet);
  } else {
    read_text(std::move(file), options, sheet);
  }
  return sheet;
}

}  // namespace

Sheet read_sheet(const fs::path& path, const ReadOptions& options) {
  return read_any_format(std::make_shared<const FileText>(path, kMostDataBytes), path.string(),
                         options);
}

Sheet parse_sheet(std::string text, const std::string& name, const ReadOptions& options) {
  return read_any_format(std::make_shared<const FileText>(std::move(text)), name, options);
}

std::optional<std::size_t> find_part(const std::vector<std::string>& names,
                                     const std::string& wanted) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (folded_name(trim(names[i])) == folded_name(trim(wanted))) return i;
  }
  const double number = parse_number(wanted).value_or(0);
  if (number >= 1 && number <= static_cast<double>(names.size()) && number == std::floor(number))
    return static_cast<std::size_t>(number) - 1;
  return std::nullopt;
}

}  // namespace memeplex
