#pragma once

#include "runtime/coordinator.h"

namespace memeplex {

// Takes runs from the coordinator and does them with this rank's team, until there are no more or
// the job stops. Errors go to the coordinator, which is null except on rank 0.
void work(World& world, Stop& stop, Coordinator* coordinator, Study& study,
          const Manifest& manifest, Layout layout, double checkpoint_seconds);

}  // namespace memeplex
