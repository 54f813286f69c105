#include "base/files.h"
#include "support/testing.h"

namespace memeplex {

TEST_CASE("manual: the reference of options is what the program declares") {
  INFO("remake it with: build/memeplex list --markdown > docs/options.md");
  const std::string declared = Sandbox().succeed({"list", "--markdown"}).out;
  const bool is_current = read_file(MEMEPLEX_SOURCE "/docs/options.md") == declared;
  CHECK(is_current);
}

}  // namespace memeplex
