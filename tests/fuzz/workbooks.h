#pragma once

#include <string>
#include <vector>

namespace memeplex {

struct NamedText {
  std::string name, text;
};

// The bytes of a zip archive of these files.
std::string zip_of(const std::vector<NamedText>& files);

// The bytes of an xlsx file. Each text is what lies within the root element of its part.
std::string workbook_of(const std::vector<NamedText>& sheets, const std::string& strings = "",
                        const std::string& styles = "");

}  // namespace memeplex
