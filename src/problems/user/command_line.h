#pragma once

#include "problems/problem.h"
#include "problems/user/template.h"

namespace memeplex {

// A user's command and its files, and how they are laid out for one evaluation.
//
// The evaluation's folder mirrors the file system, with copies of only the files that the command
// is given. So relative paths, even through "..", mean what they do beside the experiment, and
// whatever the command writes is its own. Code runs where it lies, to find its modules.
class CommandLine {
 public:
  // Adds the files to those that the problem depends on.
  CommandLine(const Options& options, const fs::path& folder, Problem& problem);

  struct Staged {
    std::vector<std::string> arguments;
    fs::path folder;  // to start in
  };
  // `root` is an empty folder.
  Staged stage(const fs::path& root, const Space& space, std::span<const double> values) const;
  bool has_templates() const;
  bool fills_in(std::size_t variable) const;

 private:
  struct Given {
    fs::path original;
    fs::path place;                     // absolute, in the mirror
    bool shared;                        // linked, not copied
    std::optional<Template> text = {};  // of a template
  };
  struct Argument {
    std::string text;
    fs::path mirrored;                     // follows the text, as a path in the mirror
    std::optional<Template> pattern = {};  // in place of the text
  };

  void read_files(const Options& options, const char* key, Problem& problem);
  fs::path read_program(const Setting& word, Problem& problem) const;
  fs::path read_argument(const Setting& word, Problem& problem);
  void copy_modules_of(const fs::path& script);
  void place_code(Argument& argument, const fs::path& file, const Setting& word);
  const Given* holder_of(const fs::path& file) const;

  fs::path folder_;
  std::vector<Given> given_;
  std::vector<Argument> arguments_;
  bool interpreter_waits_ = false;  // for its script, while the words are read
};

}  // namespace memeplex
