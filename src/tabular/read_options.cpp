#include "tabular/read_options.h"

#include "base/text.h"

namespace memeplex {

char separator_named(std::string_view name) {
  for (const auto& [word, sign] : {std::pair("comma", ','),
                                   {"semicolon", ';'},
                                   {"tab", '\t'},
                                   {"\\t", '\t'},
                                   {"space", ' '},
                                   {"bar", '|'}}) {
    if (same_name(name, word)) return sign;
  }
  constexpr std::string_view kSigns = ",;\t |:^~!@$&/\\";
  return name.size() == 1 && kSigns.find(name[0]) != std::string_view::npos ? name[0] : '\0';
}

std::vector<Option> with_reading_keys(std::vector<Option> options) {
  options.insert(
      options.end(),
      {Option::text("sheet", Option::kAbsent,
                    "of a workbook, by name, number or pattern; or a data set of a LAS file"),
       Option::text("separator", Option::kAbsent,
                    "of tables: comma, semicolon, tab, space, bar, another sign, or auto"),
       Option::whole("header", Option::kAbsent, 0, 1'000'000,
                     "the line of a table that names its columns; 0 to find it"),
       Option::text("encoding", Option::kAbsent,
                    "of files that are not Unicode, such as windows-1252 or gbk")});
  return options;
}

ReadOptions reading_keys_of(const Options& given, const ReadOptions& outer) {
  ReadOptions options{outer.decimal,
                      given.has("encoding") ? given.text("encoding") : outer.encoding};
  if (given.has("sheet")) options.sheet = given.text("sheet");
  if (given.has("header")) options.header = static_cast<std::uint32_t>(given.whole("header"));
  if (given.has("separator") && given.text("separator") != "auto") {
    options.separator = separator_named(given.text("separator"));
    if (options.separator == 0)
      given["separator"].refuse(
          "must be comma, semicolon, tab, space, bar or a sign such as \":\"");
  }
  return options;
}

}  // namespace memeplex
