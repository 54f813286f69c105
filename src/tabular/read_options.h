#pragma once

#include "base/options.h"

namespace memeplex {

// What the user says of a file. An empty or zero member leaves it to the reader.
struct ReadOptions {
  char decimal = 0;
  std::string encoding;
  std::string sheet;         // of a workbook, or a data set of a LAS file: a name or a number
  char separator = 0;        // a space stands for any run of blanks
  std::uint32_t header = 0;  // the line that names the columns
};

// "point" or "comma"; 0 for anything else.
inline char decimal_mark_named(std::string_view name) {
  return name == "point" ? '.' : name == "comma" ? ',' : '\0';
}

// "comma", "semicolon", "tab", "space" or "bar", or a sign itself; 0 for anything else.
char separator_named(std::string_view name);

// Adds the keys `sheet`, `separator`, `header` and `encoding` to those of a map that names files.
std::vector<Option> with_reading_keys(std::vector<Option> options);

// What those keys say in `given`. The decimal mark, and by default the encoding, are `outer`'s.
ReadOptions reading_keys_of(const Options& given, const ReadOptions& outer = {});

}  // namespace memeplex
