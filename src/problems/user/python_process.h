#pragma once

#include <initializer_list>
#include <memory>
#include <span>

#include "base/child_process.h"
#include "base/options.h"
#include "problems/input_file.h"

namespace memeplex {

// A function or a class in a file of the user's, and the interpreter that runs it.
struct PythonCode {
  static Option interpreter_option();

  // `key` is the option that holds "FILE.py:NAME". The file is imported.
  PythonCode(const Options& options, const char* key, const fs::path& experiment_folder);

  Setting place;
  fs::path folder, file, interpreter;
  std::string name;
  std::vector<InputFile> files;  // that file, and what it imports of the user's
};

// A setting as a Python literal of strings, lists and dicts.
std::string python_literal(const Setting& setting);

// A lasting child that runs src/python/memeplex/_worker.py, where the messages are described.
class PythonProcess {
 public:
  enum Request : std::uint64_t { kFunction, kEvaluate, kOptimizer, kStep, kImport };
  enum Answer { kGiven, kRefused, kTimedOut, kEnded };

  explicit PythonProcess(const PythonCode& code);
  ~PythonProcess();

  // Sends the parts end to end, and waits. After a time-out or an end, the child is gone, and the
  // next request starts another. A stop ends it too, if it takes long.
  Answer ask(Request request, std::initializer_list<std::span<const std::byte>> parts,
             double timeout = HUGE_VAL, const Stop& stop = Stop::never());
  // The same for a request that loads the code, with more keys of its dict. Throws unless it works.
  void load(Request request, const std::string& keys);

  // The last answer: its numbers, and its words or how the child ended.
  std::span<const double> numbers() const { return numbers_; }
  const std::string& words() const { return words_; }
  bool is_running() const { return link_ != nullptr; }

 private:
  struct Link;

  static std::vector<std::unique_ptr<Link>>& idle_links();
  void connect();
  Answer receive(double timeout, const Stop& stop);

  const PythonCode code_;
  std::unique_ptr<Link> link_;
  std::vector<double> numbers_;
  std::string words_;
};

}  // namespace memeplex
