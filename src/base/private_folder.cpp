#include "base/private_folder.h"

#include <cstdlib>

#include "base/error.h"

namespace memeplex {

PrivateFolder::PrivateFolder() {
  std::string pattern = fs::temp_directory_path() / "memeplex-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    fail("{}: cannot make a folder: {}; set TMPDIR to another place", pattern, system_cause());
  }
  path_ = pattern;
}

PrivateFolder::~PrivateFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace memeplex
