#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

// Any text, written so that each language shows it and none obeys it.

namespace memeplex {

// For an element or a quoted attribute.
std::string html_text(std::string_view text);
std::string markdown_text(std::string_view text);
// A letter that pdflatex lacks becomes \unicodeletter{LETTER}{CODE}.
std::string latex_text(std::string_view text);
// These two come with their quotes.
std::string gnuplot_string(std::string_view text);
std::string json_string(std::string_view text);

// The characters of UTF-8 text.
std::size_t text_width(std::string_view text);
// Each letter of the text that lies beyond Latin, Greek and Cyrillic, by its code.
std::map<std::uint32_t, std::string> rare_letters(std::string_view text);
// With an ellipsis in place of its middle, if it is wider.
std::string shortened(std::string_view text, std::size_t width);

// Turns labels into file names that stay in their folder, and differ in more than letter case.
class FileNames {
 public:
  std::string unique(std::string_view label);

 private:
  std::set<std::string> taken_;
};

}  // namespace memeplex
