#include "runtime/console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <mutex>

#include "base/text.h"

namespace memeplex {
namespace {

std::mutex console_mutex;
bool progress_showing = false;

void write_console(const std::string& text, bool is_progress) {
  const std::scoped_lock lock(console_mutex);
  // One write, so that a launcher does not split the line.
  std::fputs(((progress_showing ? "\r\033[K" : "") + text).c_str(), stderr);
  progress_showing = is_progress;
}

}  // namespace

void say(const std::string& message) {
  std::string text = printable(message);
  // An indented line, as of a traceback, cannot pass for a message of its own.
  for (std::size_t at = 0; (at = message.find("\n  ", at)) != std::string::npos; ++at)
    text[at] = '\n';
  write_console(text + '\n', false);
}

void warn(const std::string& message) { say("warning: " + message); }

ProgressLine::ProgressLine()
    : on_terminal_(isatty(STDERR_FILENO) != 0), next_(on_terminal_ ? 0.5 : 2) {}

ProgressLine::~ProgressLine() { write_console("", false); }

void ProgressLine::show(std::uint64_t finished, std::uint64_t total, double share_done,
                        const std::string& best) {
  const double seconds = elapsed_.seconds();
  std::string line = fmt::format("{:3.0f}%  {} of {}, {} so far", std::floor(100 * share_done),
                                 finished, counted(total, "run"), format_duration(seconds));
  if (!best.empty()) line += ", " + printable(best);
  if (share_done > 0)
    line += fmt::format(", about {} left", format_duration(seconds * (1 / share_done - 1)));
  write_console(on_terminal_ ? line : line + '\n', on_terminal_);
  next_ = seconds + (on_terminal_ ? 0.5 : std::clamp(seconds / 4, 5.0, 600.0));
}

}  // namespace memeplex
