// libFuzzer's way in. The variable FUZZ_TARGET names one function of fuzzing.h.

#include <map>

#include "fuzz/fuzzing.h"

namespace memeplex {
namespace {

auto chosen_target() {
  const std::map<std::string, void (*)(const std::string&)> targets = {
      {"las", fuzz_las},         {"table", fuzz_table},       {"xlsx", fuzz_xlsx},
      {"formula", fuzz_formula}, {"template", fuzz_template}, {"imported", fuzz_imported},
      {"journal", fuzz_journal}, {"state", fuzz_state},       {"mixture", fuzz_mixture}};
  const char* name = std::getenv("FUZZ_TARGET");
  expect(name != nullptr && targets.contains(name), "FUZZ_TARGET names a target");
  return targets.at(name);
}

}  // namespace
}  // namespace memeplex

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto target = memeplex::chosen_target();
  try {
    target({data, data + size});
  } catch (const memeplex::Error& refusal) {
    memeplex::expect(*refusal.what() != '\0', "a refusal gives its cause");
  }
  return 0;
}
