#pragma once

#include <functional>

#include "base/team.h"

namespace memeplex {

// Calls `member` on each rank of a team whose ranks are threads, the first being the caller's. If
// one throws, the others are woken, and the exception comes out here.
void on_team(std::size_t size, const std::function<void(Team)>& member);

}  // namespace memeplex
