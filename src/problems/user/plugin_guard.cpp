#include "problems/user/plugin_guard.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace memeplex {
namespace {

struct Crash {
  int signal;
  std::string_view words;
  struct sigaction earlier = {};
};

std::array crashes = {
    Crash{SIGSEGV, "crashed with a segmentation fault"}, Crash{SIGBUS, "crashed with a bus error"},
    Crash{SIGFPE, "crashed with an arithmetic fault"},
    Crash{SIGILL, "crashed with an illegal instruction"}, Crash{SIGABRT, "aborted"}};
// The last to be entered, since a plugin may crash in a thread of its own.
std::atomic<const std::string*> running_library = nullptr;
// Optimisers and an objective may run side by side in the threads of one rank.
thread_local const std::string* own_library = nullptr;

const std::string* guilty_library() {
  return own_library != nullptr ? own_library : running_library.load();
}

// Safe in a signal handler. It is one write, so that a launcher does not split the line.
[[noreturn]] void end_with(std::string_view library, std::string_view cause) {
  std::array<char, 1024> line{};
  std::size_t size = 0;
  for (const std::string_view part :
       {std::string_view("error: "), library.substr(0, 800), std::string_view(": the plugin "),
        cause, std::string_view("; the work saved so far is intact\n")}) {
    size += part.copy(&line[size], line.size() - size);
  }
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), size);
  std::_Exit(EXIT_FAILURE);
}

void on_crash(int signal) {
  for (const Crash& crash : crashes) {
    if (crash.signal != signal) continue;
    if (const std::string* library = guilty_library()) end_with(*library, crash.words);
    sigaction(signal, &crash.earlier, nullptr);
    raise(signal);
  }
}

void on_exit_call() {
  const std::string* library = guilty_library();
  if (library == nullptr) return;
  std::fflush(nullptr);
  end_with(*library, "ended the process");
}

bool install_handlers() {
  // A stack that has overflowed has no room for the handler.
  static std::array<char, 1 << 16> spare_stack;
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = on_crash;
  action.sa_flags = SA_ONSTACK;
  for (Crash& crash : crashes) sigaction(crash.signal, &action, &crash.earlier);
  return std::atexit(on_exit_call) == 0;
}

}  // namespace

PluginGuard::PluginGuard(const std::string& library) {
  [[maybe_unused]] static const bool installed = install_handlers();
  own_library = &library;
  running_library.store(&library, std::memory_order_release);
}

PluginGuard::~PluginGuard() {
  own_library = nullptr;
  running_library.store(nullptr, std::memory_order_release);
}

}  // namespace memeplex
