#pragma once

#include <functional>
#include <string>

#include "base/error.h"
#include "base/yaml.h"
#include "support/catch.h"
#include "support/sandbox.h"

// Prints the text when it lacks the part.
#define CHECK_SAYS(text, part) CHECK_THAT(std::string(text), says(part))

namespace memeplex {

inline Setting yaml(const std::string& text) { return parse_yaml(text, "test.yaml"); }

// The message of the Error that `action` throws.
inline std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(accepted)";
}

inline std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

// std::stod refuses subnormal numbers.
inline double number_in(const std::string& cell) { return std::strtod(cell.c_str(), nullptr); }

}  // namespace memeplex
