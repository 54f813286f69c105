#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
using Catch::Approx;
inline auto says(const std::string& part) { return Catch::Matchers::ContainsSubstring(part); }
#else
#include <catch2/catch.hpp>
inline auto says(const std::string& part) { return Catch::Matchers::Contains(part); }
#endif

#include <functional>
#include <string>

#include "base/error.h"
#include "base/yaml.h"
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
