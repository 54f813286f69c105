#include "problems/user/command_line.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>

#include <algorithm>

#include "base/text.h"
#include "problems/user/called_code.h"
#include "problems/user/user_problem.h"

namespace memeplex {
namespace {

// Of a folder that is only named by an argument, which may be a whole scratch disk.
constexpr std::size_t kMostUnlistedEntries = 10'000;
constexpr double kMostUnlistedBytes = 1e9;

fs::path normal(const fs::path& path) {
  const fs::path plain = path.lexically_normal();
  return plain.has_filename() ? plain : plain.parent_path();
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

void copy_or_clone(const fs::path& from, const fs::path& to) {
  const File original(from, O_RDONLY);
  if (ioctl(File(to, O_WRONLY | O_CREAT | O_EXCL).descriptor(), FICLONE, original.descriptor()) !=
      0)
    fs::copy_file(from, to, fs::copy_options::overwrite_existing);
  fs::permissions(to, fs::status(from).permissions() | fs::perms::owner_write);
  fs::last_write_time(to, fs::last_write_time(from));
}

// Results and histories are of no use to an evaluation, and may be large.
bool is_bookkeeping(const fs::path& entry) {
  const std::string name = entry.filename();
  return name == ".git" || name.ends_with(".h5.work") || name.ends_with(".h5.parts");
}

// Leaves alone what is there, which is linked or was copied already.
void copy_missing(const fs::path& from, const fs::path& to) {
  if (fs::is_symlink(to)) return;
  if (fs::is_regular_file(from) && !fs::exists(to)) copy_or_clone(from, to);
  if (!fs::is_directory(from)) return;
  fs::create_directory(to);
  for (const fs::path& entry : fs::directory_iterator(from)) {
    if (!is_bookkeeping(entry)) copy_missing(entry, to / entry.filename());
  }
}

void require_small(const fs::path& folder, const Setting& word, const char* mend) {
  std::size_t entries = 0;
  double bytes = 0;
  for (fs::recursive_directory_iterator entry(folder,
                                              fs::directory_options::follow_directory_symlink |
                                                  fs::directory_options::skip_permission_denied);
       entry != end(entry); ++entry) {
    if (is_bookkeeping(*entry)) entry.disable_recursion_pending();
    if (entry->is_regular_file()) bytes += static_cast<double>(entry->file_size());
    if (++entries <= kMostUnlistedEntries && bytes <= kMostUnlistedBytes) continue;
    word.refuse("each evaluation would get a copy of {}, which holds more than {} or {}; {}",
                folder.string(), counted(kMostUnlistedEntries, "file"),
                format_size(kMostUnlistedBytes), mend);
  }
}

Template read_template(const fs::path& file, const Setting& name, const Space& space) {
  constexpr std::size_t kMostTemplateBytes = 100'000'000;
  Template text;
  try {
    text = Template(read_file(file, kMostTemplateBytes), space);
  } catch (const Error& error) {
    name.refuse("{}: {}", name.text, error.what());
  }
  if (!text.has_variables())
    name.refuse(
        "{} names no variable; write {{{{{}}}}} where its value goes, or list the file under "
        "inputs",
        name.text, space.name_of(0));
  return text;
}

bool is_interpreter(const fs::path& program) {
  std::string name = lower_case(program.filename().string());
  name.erase(std::min(name.find_last_not_of("0123456789.") + 1, name.size()));
  constexpr std::array kInterpreters = {"python",  "pypy",  "sh",     "bash",       "dash", "zsh",
                                        "ksh",     "csh",   "tcsh",   "awk",        "gawk", "mawk",
                                        "rscript", "julia", "octave", "octave-cli", "perl", "ruby",
                                        "lua",     "node",  "tclsh",  "java"};
  return std::ranges::count(kInterpreters, name) > 0;
}

}  // namespace

CommandLine::CommandLine(const Options& options, const fs::path& folder, Problem& problem)
    : folder_(normal(folder)) {
  read_files(options, "links", problem);
  read_files(options, "inputs", problem);
  read_files(options, "templates", problem);
  const std::vector<Setting> words = options["run"].as_list();
  const fs::path program = read_program(words.front(), problem);
  arguments_.push_back({program});
  interpreter_waits_ = is_interpreter(program);
  std::vector<fs::path> named;
  for (const Setting& word : std::span(words).subspan(1))
    named.push_back(read_argument(word, problem));
  place_code(arguments_.front(), program, words.front());

  CalledCode code;
  for (const InputFile& file : problem.inputs) code.follow(file.path);
  const bool interprets = belongs_to_system(program) && std::ranges::any_of(named, is_code);
  if (!interprets) code.add(program.filename(), program);
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (named[i - 1].empty()) code.follow_words(words[i].text);
  }
  problem.code = code.files();
}

void CommandLine::read_files(const Options& options, const char* key, Problem& problem) {
  if (!options.has(key)) return;
  for (const Setting& name : listed_files(options[key])) {
    const fs::path original = normal(folder_ / name.as_text());
    const fs::path place =
        fs::path(name.text).is_absolute() ? folder_ / original.filename() : original;
    if (lies_in(folder_, original))
      name.refuse("holds the experiment itself; name the files and folders that the command needs");
    const bool is_template = key == std::string_view("templates");
    if (is_template)
      std::erase_if(given_,
                    [&](const Given& one) { return one.original == original && !one.shared; });
    if (std::ranges::count(given_, place, &Given::place) > 0)
      name.refuse("another file is also called {}; rename one", place.filename().string());
    if (const Given* holder = holder_of(original); holder != nullptr && holder->shared)
      name.refuse("lies in {}, which is shared whole", holder->original.string());
    depend_on(problem, name, original);
    given_.push_back({original, place, key == std::string_view("links")});
    if (is_template) given_.back().text = read_template(original, name, problem.space);
  }
  // A folder must be linked before anything could be put into its place.
  std::ranges::stable_sort(given_, {}, [](const Given& one) {
    return std::pair(!one.shared, std::ranges::distance(one.place));
  });
}

const CommandLine::Given* CommandLine::holder_of(const fs::path& file) const {
  const auto found =
      std::ranges::find_if(given_, [&](const Given& one) { return lies_in(file, one.original); });
  return found == given_.end() ? nullptr : &*found;
}

fs::path CommandLine::read_program(const Setting& word, Problem& problem) const {
  const bool on_path = word.as_text().find('/') == std::string::npos;
  fs::path program = on_path ? find_on_path(word.text) : normal(folder_ / word.text);
  if (program.empty()) {
    word.refuse(
        "no program \"{}\" is on PATH; write ./NAME for one beside the experiment file, and each "
        "argument as its own list entry, since there is no shell",
        word.text);
  }
  if (word.text.find(' ') != std::string::npos && !fs::exists(program))
    word.refuse("there is no such file; write a program and its arguments as a list: [./sim, -v]");
  if (!on_path) depend_on(problem, word, program);
  if (!is_executable(program)) word.refuse("is not executable; use chmod +x");
  return program;
}

// Returns the file or folder that the word names, if any.
fs::path CommandLine::read_argument(const Setting& word, Problem& problem) {
  const bool awaits_script =
      std::exchange(interpreter_waits_, interpreter_waits_ || is_interpreter(word.as_text()));
  Argument& argument = arguments_.emplace_back(Argument{word.as_text()});
  try {
    // Without named variables, braces are the program's own, as in awk.
    if (!problem.space.variables().empty()) argument.pattern.emplace(word.text, problem.space);
  } catch (const Error& error) {
    word.refuse("{}", error.what());
  }
  if (argument.pattern && argument.pattern->has_variables()) return {};
  argument.pattern.reset();
  const auto names_input = [&](const std::string& name) {
    std::error_code none;
    const fs::path path = normal(folder_ / name);
    return !name.empty() && (fs::is_regular_file(path, none) || fs::is_directory(path, none)) &&
           !lies_in(folder_, path) && !lies_in(path, "/dev") && !lies_in(path, "/proc");
  };
  const std::size_t start = names_input(word.text) ? 0 : word.text.find('=') + 1;
  Setting name = word;
  name.text.erase(0, start);
  if (!names_input(name.text)) return {};

  fs::path file = normal(folder_ / name.text);
  const std::string option = word.text.substr(0, start);
  const Given* holder = holder_of(file);
  if (is_code(file) && (awaits_script || is_executable(file))) {
    interpreter_waits_ = is_interpreter(file);
    argument.text = option + file.string();
    place_code(argument, file, word);
  } else {
    if (holder == nullptr && fs::is_directory(file))
      require_small(file, word, "list it under inputs to allow that, or under links to share it");
    // It may be a deck to rewrite, or a script that a wrapper will run with its modules.
    if (holder == nullptr && is_script(file)) copy_modules_of(file);
    if (holder == nullptr) holder = &given_.emplace_back(Given{file, file, false});
    const fs::path place = normal(holder->place / file.lexically_relative(holder->original));
    if (fs::path(name.text).is_absolute() || place != file) argument = {option, place};
  }
  depend_on(problem, name, file);
  return file;
}

void CommandLine::copy_modules_of(const fs::path& script) {
  CalledCode modules;
  modules.follow(script);
  for (const InputFile& module : modules.files())
    given_.push_back({module.path, normal(module.path), false});
}

bool CommandLine::has_templates() const {
  return std::ranges::any_of(given_, [](const Given& one) { return one.text.has_value(); }) ||
         std::ranges::any_of(arguments_,
                             [](const Argument& one) { return one.pattern.has_value(); });
}

bool CommandLine::fills_in(std::size_t variable) const {
  const auto names = [&](const std::optional<Template>& text) {
    return text && text->names(variable);
  };
  return std::ranges::any_of(given_, names, &Given::text) ||
         std::ranges::any_of(arguments_, names, &Argument::pattern);
}

// Code runs where it lies, unless its folder is copied or it would work in that folder.
void CommandLine::place_code(Argument& argument, const fs::path& file, const Setting& word) {
  const fs::path beside = file.parent_path();
  if (holder_of(beside) == nullptr && works_where_it_lies(file)) {
    require_small(beside, word, "the script changes to that folder, so move it into a smaller one");
    given_.push_back({beside, beside, false});
  }
  const Given* holder = holder_of(beside);
  if (const Given* own = holder_of(file); holder == nullptr && own != nullptr && own->text) {
    copy_modules_of(file);
    holder = holder_of(file);
  }
  if (holder != nullptr) {
    argument.text.resize(argument.text.size() - file.string().size());
    argument.mirrored = normal(holder->place / file.lexically_relative(holder->original));
  }
}

CommandLine::Staged CommandLine::stage(const fs::path& root, const Space& space,
                                       std::span<const double> values) const {
  const auto in_mirror = [&](const fs::path& path) { return root / path.relative_path(); };
  Staged staged{.folder = in_mirror(folder_)};
  try {
    fs::create_directories(staged.folder);
    for (const Given& file : given_) {
      const fs::path place = in_mirror(file.place);
      fs::create_directories(place.parent_path());
      if (!file.shared) {
        copy_missing(file.original, place);
        if (file.text) File(place, O_WRONLY | O_TRUNC).write(file.text->filled(space, values));
      } else if (!fs::exists(place)) {
        fs::create_symlink(file.original, place);
      }
    }
  } catch (const fs::filesystem_error& error) {
    fail(
        "{}: cannot be copied for an evaluation: {}; set TMPDIR to another place, or share the "
        "file under links",
        error.path1().string(), error.code().message());
  }
  for (const auto& [text, mirrored, pattern] : arguments_) {
    staged.arguments.push_back(pattern            ? pattern->filled(space, values)
                               : mirrored.empty() ? text
                                                  : text + in_mirror(mirrored).string());
  }
  return staged;
}

}  // namespace memeplex
