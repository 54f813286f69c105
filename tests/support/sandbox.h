#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/clock.h"

namespace memeplex {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

struct Outcome {
  int status = 0;  // 128 plus the signal, if one ended it
  std::string out, err;
  double seconds = 0;
  double cpu_seconds = 0;
  double peak_bytes = 0;  // of the largest process
};

// A program started in its own session, with its output in files.
class Process {
 public:
  Process(const Words& command, const std::filesystem::path& folder);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  bool running() const;
  // Signals every process of its session, as a batch system would.
  void signal_all(int signal) const;
  // Kills it and throws if it takes longer than any test should.
  Outcome wait(double most_seconds = 120);

 private:
  std::filesystem::path out_, err_;
  Stopwatch timer_;
  pid_t id_ = 0;
};

// The rows of a CSV table without quoted line breaks, by column name.
using Rows = std::vector<std::map<std::string, std::string>>;
Rows parse_csv(const std::string& text);

// The folder of public data and reference values, which may be absent.
std::filesystem::path outside_data();

// The built program, under mpirun unless `ranks` is 0.
Words memeplex_on(int ranks);

// A temporary folder to run programs in.
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  void write(const std::string& name, const std::string& text) const;
  void write_script(const std::string& name, const std::string& body) const;
  std::string read(const std::string& name) const;

  Outcome execute(const Words& command, double most_seconds = 120) const {
    return Process(command, path_).wait(most_seconds);
  }
  Outcome memeplex(const Words& arguments, int ranks = 0) const {
    return execute(memeplex_on(ranks) + arguments);
  }
  // These throw, with what the program said, unless it succeeds.
  Outcome succeed(const Words& arguments, int ranks = 0) const;
  std::string csv(const std::string& file, const std::string& table) const;
  Rows rows(const std::string& file, const std::string& table) const {
    return parse_csv(csv(file, table));
  }
  // Every table that must not depend on how the study was run.
  std::string all_tables(const std::string& file) const;

 private:
  std::filesystem::path path_;
};

}  // namespace memeplex
