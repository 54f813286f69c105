#include "problems/user/plugin_library.h"

#include <dlfcn.h>

#include <map>
#include <set>

#include "problems/user/plugin_guard.h"
#include "problems/user/user_problem.h"

namespace memeplex {
namespace {

// Each entry loads the library anew, but some libraries, many in C++ among them, cannot be
// unloaded. One entry's parameter would then linger in another that leaves it out.
void* load_library(const std::filesystem::path& file, const Options& options) {
  static std::map<std::filesystem::path, std::set<std::string>> last_names;
  std::set<std::string> names;
  for (const auto& [name, text] : parameter_texts(options)) names.insert(name);
  const std::filesystem::path real = std::filesystem::canonical(file);
  const auto earlier = std::exchange(last_names[real], names);
  void* resident = dlopen(real.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
  if (resident == nullptr) return dlopen(real.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (earlier != names) {
    options["library"].refuse(
        "keeps its variables from one entry to the next; give all its entries the same parameter "
        "names");
  }
  return resident;
}

}  // namespace

PluginLibrary::PluginLibrary(const std::filesystem::path& file, const Options& options, Life life)
    : place_(options["library"]), parameters_(parameter_texts(options)), handle_(nullptr, dlclose) {
  for (const auto& [key, text] : parameters_) {
    names_.push_back(key.c_str());
    values_.push_back(text.c_str());
  }
  const PluginGuard guard(name());
  handle_.reset(life == kAnew ? load_library(file, options)
                              : dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL));
  if (!handle_) place_.refuse("cannot be loaded: {}", dlerror());
}

void* PluginLibrary::symbol(const char* function, bool required) const {
  void* found = dlsym(handle_.get(), function);
  if (found == nullptr && required)
    place_.refuse("exports no {}; in C++, declare it extern \"C\"", function);
  return found;
}

}  // namespace memeplex
