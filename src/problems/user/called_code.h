#pragma once

#include <set>

#include "problems/input_file.h"

namespace memeplex {

// The code that a user's program brings in: the modules, scripts and programs that a script names,
// and the shared libraries of a binary, each followed in turn. It is found by reading, so nothing
// is run. The operating system's own programs and libraries are left out, since they differ between
// nodes and are updated unasked.
class CalledCode {
 public:
  // `file` itself is not listed.
  void follow(const fs::path& file);
  // For an argument that may be a line of shell, or a program that another one starts.
  void follow_words(std::string_view words);
  void add(const std::string& name, const fs::path& file);

  // By name.
  std::vector<InputFile> files() const;

 private:
  void follow_script(const fs::path& script, fs::path language);
  void follow_libraries(const fs::path& binary);
  void follow_path(std::string_view word, const fs::path& folder, bool sourced);
  void follow_program(std::string_view word);
  void follow_module(std::string_view module, const fs::path& folder, const fs::path& extension);

  std::set<fs::path> seen_;
  std::vector<InputFile> files_;
};

// Whether it is source code, going by its extension or its #! line.
bool is_script(const fs::path& file);
// Whether a script changes to its own folder.
bool works_where_it_lies(const fs::path& script);
bool is_executable(const fs::path& file);
// Whether it is a script, a binary program or a shared library.
bool is_code(const fs::path& file);
bool belongs_to_system(const fs::path& file);

// Empty if no program on PATH has that name.
fs::path find_on_path(std::string_view name);

}  // namespace memeplex
