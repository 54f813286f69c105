#pragma once

#include "optimize/fronts/front_optimizer.h"
#include "optimize/migration.h"

// Migration with several objectives. A migrant's value is its merit, and its objectives follow its
// coordinates in `point`.

namespace memeplex {

// The best are drawn at random from the first front, and then from the next.
std::vector<Migrant> emigrate(const Migration& rules, const Solutions& members, std::size_t island,
                              Key exchange);

// As many as the rules allow compete for places as children do. Returns those that took one.
std::vector<const Migrant*> immigrate(const Migration& rules, FrontOptimizer& optimizer,
                                      const std::vector<const Migrant*>& offered,
                                      std::size_t island, Key exchange);

}  // namespace memeplex
