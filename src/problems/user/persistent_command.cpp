#include <fcntl.h>
#include <linux/sockios.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/private_folder.h"
#include "base/text.h"
#include "problems/user/command.h"
#include "problems/user/descriptor.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

constexpr std::size_t kLongestAnswer = 1 << 20;

bool begins_with_number(const std::string& line) {
  std::string word = line.substr(0, line.find_first_of(" \t,;"));
  std::ranges::replace(word, 'D', 'e');
  return parse_number(word).has_value();
}

// One life of the program. It writes to a terminal, since C, Fortran and Python then send each line
// at once, and would otherwise keep their answers in a buffer for ever. It reads from a socket.
class Session {
 public:
  Session(const Command::Plan& plan, const Stop& stop)
      : errors_(folder_ / "err", O_RDWR | O_CREAT | O_APPEND),
        answers_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    std::array<char, 64> terminal_name{};
    if (grantpt(answers_) != 0 || unlockpt(answers_) != 0 ||
        ptsname_r(answers_, terminal_name.data(), terminal_name.size()) != 0) {
      fail("cannot connect to the command: {}", system_cause());
    }
    const std::array<int, 2> ends = socket_pair();
    questions_.emplace(ends[0]);
    const Descriptor input(ends[1]);
    const File terminal(terminal_name.data(), O_RDWR | O_NOCTTY);
    termios modes{};
    tcgetattr(terminal.descriptor(), &modes);
    cfmakeraw(&modes);
    tcsetattr(terminal.descriptor(), TCSANOW, &modes);
    auto [arguments, start] = plan.line.stage(folder_ / "work", plan.space, {});
    child_.emplace(ChildJob{std::move(arguments), start, input, terminal.descriptor(),
                            errors_.descriptor(), HUGE_VAL, stop});
  }

  // A program that is idle may want to hand back its licence.
  void end_gently() {
    questions_.reset();
    child_->await(1);
  }

  void ask(const std::string& line) { unsent_ += line + '\n'; }

  // The next line that is neither blank nor a comment; nothing if the program has ended, or must
  // be.
  std::optional<std::string> answer(double timeout, const Stop& stop) {
    for (const Stopwatch waiting;;) {
      if (std::optional<std::string> line = next_line()) return line;
      if (unread_.size() > kLongestAnswer) return std::exchange(unread_, {});
      end_.cause = stop.requested() ? ChildEnd::kStopped : ChildEnd::kTimedOut;
      if (stop.requested() || waiting.seconds() > timeout) return std::nullopt;
      if (exchange(timeout - waiting.seconds())) continue;
      end_ = child_->await(1);
      if (end_.cause == ChildEnd::kTimedOut) end_ = {ChildEnd::kExited};  // it closed its output
      return std::nullopt;
    }
  }

  // Whether it has answered more points than it has read, when every point has had an answer.
  bool is_ahead() {
    if (pollfd wait{answers_, POLLIN}; poll(&wait, 1, 0) > 0) exchange(0);
    while (const std::optional<std::string> line = next_line()) {
      if (begins_with_number(*line)) return true;
    }
    int unread_input = 0;
    ioctl(*questions_, SIOCOUTQ, &unread_input);
    return unread_input > 0 || !unsent_.empty();
  }

  const ChildEnd& end() const { return end_; }
  const File& errors() const { return errors_; }
  // What it said of earlier points is no reason for a later failure, and must not fill the disk.
  void forget_errors() const {
    [[maybe_unused]] const int status = ftruncate(errors_.descriptor(), 0);
  }

 private:
  std::optional<std::string> next_line() {
    for (std::size_t end = 0; (end = unread_.find('\n', read_)) != std::string::npos;) {
      const std::string_view line = trim(std::string_view(unread_).substr(read_, end - read_));
      read_ = end + 1;
      if (!line.empty() && line[0] != '#') return std::string(line);
    }
    unread_.erase(0, std::exchange(read_, 0));
    return std::nullopt;
  }

  // False once no more can come.
  bool exchange(double most_seconds) {
    if (!unsent_.empty()) {
      const ssize_t sent =
          send(*questions_, unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
      if (sent > 0) unsent_.erase(0, sent);
      if (sent < 0 && errno != EAGAIN) unsent_.clear();
    }
    std::array<pollfd, 2> waits = {
        {{answers_, POLLIN}, {unsent_.empty() ? -1 : *questions_, POLLOUT}}};
    poll(waits.data(), waits.size(),
         1 + static_cast<int>(std::clamp(1e3 * most_seconds, 0.0, 20.0)));
    // Its own children may keep the terminal open after its death.
    if (waits[0].revents == 0)
      return child_->await(0).cause >= ChildEnd::kTimedOut || poll(waits.data(), 1, 20) > 0;
    std::array<char, 4096> block;
    const ssize_t count = read(answers_, block.data(), block.size());
    if (count > 0) unread_.append(block.data(), count);
    return count > 0;
  }

  PrivateFolder folder_;
  File errors_;
  Descriptor answers_;
  std::optional<Descriptor> questions_;
  std::optional<Child> child_;
  std::string unsent_, unread_;
  std::size_t read_ = 0;
  ChildEnd end_{ChildEnd::kExited};
};

class PersistentCommand final : public Command {
 public:
  using Command::Command;
  ~PersistentCommand() override {
    if (session_) session_->end_gently();
  }

  // All points are sent ahead, so that a quick program never waits for its next.
  void evaluate(const Batch& points, Evaluations values) override {
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    require_in_step();
    for (std::size_t i = 0; i < points.count; ++i) {
      const bool is_new = !session_;
      if (is_new) session_.emplace(plan_, stop_);
      if (i == 0) session_->forget_errors();
      for (std::size_t k = i; (i == 0 || is_new) && k < points.count; ++k)
        session_->ask(plan_.space.line_of(points.point(k)));
      if (!take_answer(values.slice(i, 1))) session_.reset();
      if (!stop_.requested()) continue;
      if (i + 1 < points.count) session_.reset();
      return std::ranges::fill(values.subspan(i + 1), NAN), void();
    }
    require_in_step();
  }

 private:
  // One line too many would give every later point the answer to another.
  void require_in_step() {
    if (!session_ || !session_->is_ahead()) return;
    plan_.run.refuse(
        "the program printed more lines of numbers than it had read points, so its answers cannot "
        "be told apart; print one line for each point, and begin all others with #");
  }

  // False if the program is out of step, and must be started again.
  bool take_answer(Evaluations result) {
    const std::optional<std::string> line = session_->answer(plan_.timeout, stop_);
    const std::string cause = line ? read_answer(*line, result) : describe(session_->end());
    if (cause.empty()) return true;
    fail_with(cause, line ? ChildEnd{ChildEnd::kExited} : session_->end(), session_->errors(),
              result);
    // "nan" is an answer, but other words may be chatter with the answer still to come.
    return line && begins_with_number(*line);
  }

  std::optional<Session> session_;
};

}  // namespace

std::unique_ptr<Objective> make_persistent_command(Command::Plan plan, const Stop& stop) {
  return std::make_unique<PersistentCommand>(std::move(plan), stop);
}

}  // namespace memeplex
