#include "problems/user/called_code.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "base/child_process.h"
#include "base/lines.h"
#include "base/private_folder.h"
#include "base/text.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostScriptBytes = 1 << 20;
constexpr std::size_t kMostFolders = 50;
constexpr std::size_t kMostPackageEntries = 100'000;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_file(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

bool is_folder(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

bool is_readable(const fs::path& path) { return is_file(path) && access(path.c_str(), R_OK) == 0; }

bool begins_with(const fs::path& file, std::string_view mark) {
  return is_readable(file) && File(file, O_RDONLY).read(mark.size()) == mark;
}

bool is_binary(const fs::path& file) { return begins_with(file, "\177ELF"); }

std::vector<fs::path> folders_in(const char* variable) {
  const char* list = std::getenv(variable);
  std::istringstream text(list == nullptr ? "" : list);
  std::vector<fs::path> folders;
  for (std::string folder; std::getline(text, folder, ':');)
    folders.push_back(fs::absolute(folder.empty() ? "." : folder));
  return folders;
}

// The runs of characters that may make up a file's or a module's name.
std::vector<std::string_view> names_in(std::string_view line) {
  const auto in_name = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || (c & 0x80) != 0 ||
           std::string_view("_./+-").find(c) != std::string_view::npos;
  };
  std::vector<std::string_view> names;
  for (auto start = line.begin();
       (start = std::find_if(start, line.end(), in_name)) != line.end();) {
    const auto end = std::find_if_not(start, line.end(), in_name);
    names.emplace_back(std::exchange(start, end), end);
  }
  return names;
}

bool is_comment(std::string_view line) {
  return (line.starts_with('#') && !line.starts_with("#!")) || line.starts_with('%') ||
         line.starts_with("//");
}

bool imports(std::string_view word) {
  return is_one_of(
      word, {"import", "importlib.import_module", "require", "require_relative", "use", "using"});
}

// The front of a path may be a variable that stands for the folder.
std::vector<fs::path> readings_of(std::string_view word, const fs::path& folder) {
  std::vector<fs::path> paths;
  for (std::size_t start = 0; start < word.size();
       start = std::min(word.find('/', start), word.size()) + 1)
    paths.push_back(folder / word.substr(start));
  return paths;
}

// A script may go to a folder that it names, or put it on a search path.
void add_folders(std::string_view word, const fs::path& beside, std::vector<fs::path>& folders) {
  for (const fs::path& folder : readings_of(word, beside)) {
    if (is_folder(folder) && !belongs_to_system(folder / "any") &&
        std::ranges::count(folders, fs::canonical(folder)) == 0)
      folders.push_back(fs::canonical(folder));
  }
}

// The extension that the script's modules have.
fs::path language_of(const fs::path& script, std::string_view first_line) {
  if (first_line.starts_with("#!")) {
    if (first_line.find("python") != std::string_view::npos) return ".py";
    if (trim(first_line).ends_with("sh") || first_line.find("sh ") != std::string_view::npos)
      return ".sh";
  }
  return script.extension() == ".pl" ? ".pm" : script.extension();
}

}  // namespace

bool is_script(const fs::path& file) {
  return is_readable(file) && (is_one_of(lower_case(file.extension().string()),
                                         {".py", ".sh", ".bash", ".r", ".jl", ".m", ".pl", ".pm",
                                          ".rb", ".lua", ".awk", ".js", ".mjs", ".tcl"}) ||
                               begins_with(file, "#!"));
}

bool is_executable(const fs::path& file) {
  return is_file(file) && access(file.c_str(), X_OK) == 0;
}

bool works_where_it_lies(const fs::path& script) {
  if (!is_script(script)) return false;
  const std::string source = File(script, O_RDONLY).read(kMostScriptBytes);
  for (std::string_view rest = source; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    const auto has = [&](const char* part) { return line.find(part) != std::string_view::npos; };
    const bool moves =
        line.starts_with("cd ") || line.starts_with("pushd ") || has("; cd ") || has("chdir(");
    if (moves && !is_comment(line) &&
        (has("$0") || has("${0") || has("BASH_SOURCE") || has("__file__")))
      return true;
  }
  return false;
}

bool is_code(const fs::path& file) {
  return is_script(file) || is_binary(file) || (is_file(file) && file.extension() == ".jar");
}

bool belongs_to_system(const fs::path& file) {
  const std::string real = fs::weakly_canonical(file);
  return std::ranges::any_of(
      std::array{"/bin/", "/sbin/", "/lib/", "/lib64/", "/usr/bin/", "/usr/sbin/", "/usr/lib/",
                 "/usr/lib64/", "/usr/libexec/", "/usr/share/", "/etc/"},
      [&](const char* folder) { return real.starts_with(folder); });
}

fs::path find_on_path(std::string_view name) {
  for (const fs::path& folder : folders_in("PATH")) {
    if (is_executable(folder / name)) return folder / name;
  }
  return {};
}

void CalledCode::add(const std::string& name, const fs::path& file) {
  if (!is_readable(file) || seen_.contains(fs::canonical(file))) return;
  std::string unique = name;
  for (int twin = 2; find_named(files_, unique) != nullptr; ++twin)
    unique = fmt::format("{} ({})", name, twin);
  files_.emplace_back(unique, file);
  follow(file);
}

std::vector<InputFile> CalledCode::files() const {
  std::vector<InputFile> sorted = files_;
  std::ranges::sort(sorted, {}, &InputFile::name);
  return sorted;
}

void CalledCode::follow(const fs::path& file) {
  if (!is_readable(file) || !seen_.insert(fs::canonical(file)).second) return;
  if (is_binary(file)) return follow_libraries(file);
  if (is_script(file)) follow_script(fs::canonical(file), {});
}

void CalledCode::follow_words(std::string_view words) {
  for (const std::string_view word : names_in(words)) {
    if (word.starts_with('/')) follow_path(word, "/", false);
    follow_program(word);
    for (const fs::path& folder : folders_in("PYTHONPATH")) follow_module(word, folder, ".py");
  }
}

void CalledCode::follow_script(const fs::path& script, fs::path language) {
  const std::string source = File(script, O_RDONLY).read(kMostScriptBytes);
  if (language.empty()) language = language_of(script, source.substr(0, source.find('\n')));
  std::vector<fs::path> folders = {script.parent_path()};
  if (language == ".py") {
    // A module of a package imports from the top of it.
    while (is_file(folders.back() / "__init__.py") && folders.back().has_relative_path())
      folders.push_back(folders.back().parent_path());
    std::ranges::move(folders_in("PYTHONPATH"), std::back_inserter(folders));
  }
  bool in_import = false;
  for (std::string_view rest = source; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    if (is_comment(line)) continue;
    const std::vector<std::string_view> words = names_in(line);
    // MATLAB calls a file by its bare name.
    const bool names_modules = in_import || language == ".m" || std::ranges::any_of(words, imports);
    in_import =
        names_modules && (line.ends_with('(') || line.ends_with(',') || line.ends_with('\\'));
    const bool extends_path = std::ranges::any_of(words, [](std::string_view word) {
      return word.starts_with("sys.path.") || word == "addpath" || word == "PYTHONPATH";
    });
    const bool is_shell = language == ".sh";
    for (bool sourced = false; const std::string_view word : words) {
      const bool quoted =
          word.data() > line.data() && (word.data()[-1] == '"' || word.data()[-1] == '\'');
      if ((is_shell || (extends_path && quoted)) && folders.size() < kMostFolders)
        add_folders(word, script.parent_path(), folders);
      if (quoted || is_shell || line.starts_with("#!")) {
        for (const fs::path& folder : folders) follow_path(word, folder, sourced);
        follow_program(word);
      }
      sourced = sourced ||
                (is_shell && (word == "source" || (word == "." && word.data() == line.data())));
      for (std::size_t f = 0; names_modules && f < folders.size(); ++f)
        follow_module(word, folders[f], language);
    }
  }
}

void CalledCode::follow_path(std::string_view word, const fs::path& folder, bool sourced) {
  for (const fs::path& file : readings_of(word, folder)) {
    if (!(sourced ? is_readable(file) : is_code(file)) || belongs_to_system(file)) continue;
    const bool is_new = !seen_.contains(fs::canonical(file));
    add(file.filename(), file);
    if (is_new && !is_code(file)) follow_script(fs::canonical(file), ".sh");
    return;
  }
}

void CalledCode::follow_program(std::string_view word) {
  if (word.find('/') != std::string_view::npos) return;
  const fs::path program = find_on_path(word);
  if (!program.empty() && !belongs_to_system(program)) add(std::string(word), program);
}

// `a.b` is the module a, or any module of the package a.
void CalledCode::follow_module(std::string_view module, const fs::path& folder,
                               const fs::path& extension) {
  module.remove_prefix(std::min(module.find_first_not_of("./"), module.size()));
  const std::string top(module.substr(0, module.find_first_of("./")));
  if (top.empty() || extension.empty() || belongs_to_system(folder / top)) return;
  add(top + extension.string(), folder / (top + extension.string()));
  if (!is_folder(folder / top) || !seen_.insert(fs::canonical(folder / top)).second) return;
  for (const fs::path& entry : entries_under(folder / top, kMostPackageEntries)) {
    if (entry.extension() == extension || entry.extension() == ".so")
      add(top / entry, folder / top / entry);
  }
}

void CalledCode::follow_libraries(const fs::path& binary) {
  const fs::path ldd = find_on_path("ldd");
  if (ldd.empty()) return;
  const PrivateFolder scratch;
  const File nothing("/dev/null", O_RDWR);
  run_child({{ldd, binary},
             scratch.path(),
             nothing.descriptor(),
             File(scratch / "libraries", O_WRONLY | O_CREAT).descriptor(),
             nothing.descriptor(),
             HUGE_VAL});
  const std::string listing = read_file(scratch / "libraries");
  // Each line reads "NAME => PATH (ADDRESS)", and the list holds the libraries' libraries too.
  for (std::string_view rest = listing; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const std::size_t path = line.find(" => /");
    if (path == std::string_view::npos) continue;
    const fs::path library = line.substr(path + 4, line.rfind(" (") - path - 4);
    if (!belongs_to_system(library) && seen_.insert(fs::canonical(library)).second)
      files_.emplace_back(library.filename(), library);
  }
}

}  // namespace memeplex
