#include "support/sandbox.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/tokenizer.hpp>
#include <csignal>
#include <fstream>
#include <sstream>

#include "base/error.h"
#include "base/files.h"

// How much slower the build is than an optimised one.
#ifndef SLOWDOWN
#define SLOWDOWN 1
#endif

namespace memeplex {

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Process::Process(const Words& command, const fs::path& folder) {
  static int started = 0;
  out_ = folder / fmt::format(".{}.out", ++started);
  err_ = folder / fmt::format(".{}.err", started);
  const File in("/dev/null", O_RDONLY);
  const File out(out_, O_WRONLY | O_CREAT);
  const File err(err_, O_WRONLY | O_CREAT);
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  id_ = fork();
  if (id_ == 0) {
    setsid();
    dup2(in.descriptor(), 0);
    dup2(out.descriptor(), 1);
    dup2(err.descriptor(), 2);
    if (chdir(folder.c_str()) == 0) execvp(words[0], words.data());
    _exit(127);
  }
}

Process::~Process() {
  if (id_ == 0) return;
  signal_all(SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Process::running() const {
  siginfo_t info{};
  waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT);
  return info.si_pid == 0;
}

void Process::signal_all(int signal) const {
  // mpirun gives each rank its own process group, so only the session holds them all.
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    const auto other =
        static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    if (other > 0 && (other == id_ || getsid(other) == id_)) kill(other, signal);
  }
}

Outcome Process::wait(double most_seconds) {
  const Stopwatch waiting;
  for (const Backoff backoff; running(); backoff.wait()) {
    if (waiting.seconds() > SLOWDOWN * most_seconds)
      fail("a program hangs, having said: {}", read_file(err_));
  }
  const double seconds = timer_.seconds();
  int status = 0;
  rusage usage{};
  wait4(std::exchange(id_, 0), &status, 0, &usage);
  const auto in_seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(out_),
          read_file(err_),
          seconds,
          in_seconds(usage.ru_utime) + in_seconds(usage.ru_stime),
          1024 * static_cast<double>(usage.ru_maxrss)};
}

Rows parse_csv(const std::string& text) {
  using Separator = boost::escaped_list_separator<char>;
  std::istringstream lines(text);
  Words header;
  Rows rows;
  for (std::string line; std::getline(lines, line);) {
    const boost::tokenizer<Separator> tokens(line, Separator("", ",", "\""));
    const Words cells(tokens.begin(), tokens.end());
    if (header.empty()) {
      header = cells;
      continue;
    }
    rows.emplace_back();
    for (std::size_t c = 0; c < header.size(); ++c) rows.back()[header[c]] = cells.at(c);
  }
  return rows;
}

std::filesystem::path outside_data() {
  const char* named = std::getenv("MEMEPLEX_DATA");
  return std::filesystem::absolute(named != nullptr ? named : MEMEPLEX_SOURCE "/../shared");
}

Words memeplex_on(int ranks) {
  if (ranks == 0) return {MEMEPLEX_PROGRAM};
  // Probing for network hardware is most of the time that a small launch takes.
  return {"env",
          "OMPI_ALLOW_RUN_AS_ROOT=1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
          "OMPI_MCA_pml=ob1",
          MEMEPLEX_MPIRUN,
          "--oversubscribe",
          "--bind-to",
          "none",
          "-n",
          std::to_string(ranks),
          MEMEPLEX_PROGRAM};
}

Sandbox::Sandbox() {
  std::string pattern = fs::temp_directory_path() / "memeplex-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) fail("{}: {}", pattern, system_cause());
  path_ = pattern;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void Sandbox::write(const std::string& name, const std::string& text) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << text;
}

void Sandbox::write_script(const std::string& name, const std::string& body) const {
  write(name, "#!/bin/sh\n" + body + "\n");
  fs::permissions(path_ / name, fs::perms::owner_all);
}

std::string Sandbox::read(const std::string& name) const { return read_file(path_ / name); }

Outcome Sandbox::succeed(const Words& arguments, int ranks) const {
  Outcome outcome = memeplex(arguments, ranks);
  if (outcome.status != 0) fail("memeplex ended with {}: {}", outcome.status, outcome.err);
  return outcome;
}

std::string Sandbox::csv(const std::string& file, const std::string& table) const {
  return succeed({"report", file, "--table", table, "--format", "csv"}).out;
}

std::string Sandbox::all_tables(const std::string& file) const {
  std::string text;
  for (const char* table : {"summary", "runs", "points", "history", "migrations"})
    text += csv(file, table);
  return text;
}

}  // namespace memeplex
