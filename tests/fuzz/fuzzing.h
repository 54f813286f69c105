#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "base/error.h"

namespace memeplex {

// Unlike an Error, which is a proper refusal, this counts as a finding.
inline void expect(bool holds, const char* what) {
  if (holds) return;
  fmt::print(stderr, "expected that {}\n", what);
  std::abort();
}

void fuzz_las(const std::string& input);
void fuzz_table(const std::string& input);
void fuzz_xlsx(const std::string& input);
void fuzz_journal(const std::string& input);
void fuzz_state(const std::string& input);

// Into the folders `journal` and `state`.
void write_checkpoint_seeds(const std::filesystem::path& folder);

}  // namespace memeplex
