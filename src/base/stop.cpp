#include "base/stop.h"

#include <csignal>

namespace memeplex {
namespace {

std::atomic<Stop*> signalled_stop = nullptr;

}  // namespace

const Stop& Stop::never() {
  static const Stop none;
  return none;
}

void catch_stop_signals(Stop& stop) {
  signalled_stop = &stop;
  for (const int signal : {SIGUSR1, SIGUSR2, SIGTERM, SIGINT, SIGHUP, SIGXCPU, SIGPIPE}) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // under nohup
    action = {};
    action.sa_handler = [](int) { signalled_stop.load()->request(); };
    action.sa_flags = static_cast<int>(SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0));
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace memeplex
