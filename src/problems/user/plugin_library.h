#pragma once

#include <memory>

#include "base/options.h"

namespace memeplex {

// The shared library that an entry names, and that entry's parameters in the form that C takes.
class PluginLibrary {
 public:
  // An objective keeps its parameters in variables of the library, so each entry loads it anew.
  enum Life { kAnew, kShared };

  PluginLibrary(const std::filesystem::path& file, const Options& options, Life life = kAnew);

  const std::string& name() const { return place_.text; }
  // The plugin may keep these pointers.
  const std::vector<const char*>& names() const { return names_; }
  const std::vector<const char*>& values() const { return values_; }

  // Null if it is not exported.
  template <class Function>
  Function* find(const char* function) const {
    return reinterpret_cast<Function*>(symbol(function, false));
  }
  template <class Function>
  Function* require(const char* function) const {
    return reinterpret_cast<Function*>(symbol(function, true));
  }

 private:
  void* symbol(const char* function, bool required) const;

  Setting place_;
  std::vector<std::pair<std::string, std::string>> parameters_;
  std::vector<const char*> names_, values_;
  std::unique_ptr<void, int (*)(void*)> handle_;
};

}  // namespace memeplex
