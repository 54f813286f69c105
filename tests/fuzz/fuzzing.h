#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "base/error.h"

namespace memeplex {

class Results;
class Sandbox;

// Unlike an Error, which is a proper refusal, this counts as a finding.
inline void expect(bool holds, const char* what) {
  if (holds) return;
  fmt::print(stderr, "expected that {}\n", what);
  std::abort();
}

// Where a target puts the files that it has the product read.
const Sandbox& fuzz_folder();

// Makes every table and figure, and the findings.
void report_in_full(const Results& results);

void fuzz_las(const std::string& input);
void fuzz_table(const std::string& input);
void fuzz_xlsx(const std::string& input);
void fuzz_formula(const std::string& input);
void fuzz_template(const std::string& input);
void fuzz_imported(const std::string& input);
void fuzz_mixture(const std::string& input);
void fuzz_journal(const std::string& input);
void fuzz_state(const std::string& input);

// Into the folders `journal`, `state` and `mixture`.
void write_checkpoint_seeds(const std::filesystem::path& folder);

}  // namespace memeplex
