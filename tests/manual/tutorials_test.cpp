// Follows the pages of docs/tutorials as a reader would. In a page,
// - a yaml block is a file, which the comment on its first line names;
// - a console block has commands after "$ ", each followed by its standard output;
// - the picture PAGE-NAME.svg is the figures/NAME.svg that the commands draw.
// The hidden test "refresh the tutorials" rewrites the output and the pictures.

#include <xgboost/c_api.h>

#include <sstream>

#include "base/files.h"
#include "support/testing.h"

namespace memeplex {
namespace {

const fs::path kTutorials = MEMEPLEX_SOURCE "/docs/tutorials";
const Words kPages = {"benchmark", "simulator", "porosity"};

std::string output_of(const std::string& command, const Sandbox& box) {
  const Outcome outcome =
      box.execute({"env", std::string("checkout=") + MEMEPLEX_SOURCE, "bash", "-o", "pipefail",
                   "-c", "memeplex() { '" MEMEPLEX_PROGRAM "' \"$@\"; }; " + command});
  INFO(command << "\n" << outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

struct Followed {
  std::string text;  // the page, with the output that its commands gave
  std::string picture;
  fs::path figure;
};

Followed follow(const std::string& page, const Sandbox& box) {
  Followed followed;
  std::istringstream lines(read_file(kTutorials / (page + ".md")));
  std::string fence, block;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      if (fence == "```yaml") box.write(block.substr(2, block.find('\n') - 2), block);
      fence = fence.empty() ? line : "";
      block.clear();
    } else if (fence == "```console") {
      if (line.starts_with("$ ")) followed.text += line + "\n" + output_of(line.substr(2), box);
      continue;
    } else if (line.starts_with("![")) {
      const std::size_t start = line.rfind('(') + 1;
      followed.picture = line.substr(start, line.size() - start - 1);
      followed.figure = box / "figures" / followed.picture.substr(page.size() + 1);
    } else {
      block += line + "\n";
    }
    followed.text += line + "\n";
  }
  return followed;
}

// The page shows the trees of Debian's XGBoost. Another grows others, so only the words must agree.
std::string comparable(const std::string& page, std::string text) {
  int major = 0, minor = 0, patch = 0;
  XGBoostVersion(&major, &minor, &patch);
  if (page == "porosity" && (major != 1 || minor != 7))
    std::erase_if(text, [](char c) { return (c >= '0' && c <= '9') || c == ' '; });
  return text;
}

}  // namespace

TEST_CASE("manual: the commands of each tutorial print what it shows") {
  const std::string page = GENERATE(from_range(kPages));
  INFO(page << ".md; to remake it: build/tests/memeplex_tests 'refresh the tutorials'");
  const Sandbox box;
  const Followed followed = follow(page, box);
  CHECK(comparable(page, followed.text) ==
        comparable(page, read_file(kTutorials / (page + ".md"))));
  // The bytes of a picture depend on the version of gnuplot.
  CHECK(fs::is_regular_file(followed.figure));
  CHECK(fs::is_regular_file(kTutorials / followed.picture));
}

TEST_CASE("refresh the tutorials", "[.]") {
  const std::string page = GENERATE(from_range(kPages));
  const Sandbox box;
  const Followed followed = follow(page, box);
  put_file(kTutorials / (page + ".md"), followed.text);
  put_file(kTutorials / followed.picture, read_file(followed.figure));
}

}  // namespace memeplex
