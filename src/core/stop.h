#pragma once

namespace memeplex {

// From now on the signals by which a user, a closed terminal or pipe, or a batch system ends a
// process ask it to save its work and stop. A second
// SIGINT ends it at once.
void catch_stop_signals();

void request_stop();
bool stop_requested();

}  // namespace memeplex
