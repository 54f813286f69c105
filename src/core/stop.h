#pragma once

namespace memeplex {

// From now on SIGUSR1, SIGTERM and SIGINT ask the process to save its work and stop. A second
// SIGINT ends it at once.
void catch_stop_signals();

void request_stop();
bool stop_requested();

}  // namespace memeplex
