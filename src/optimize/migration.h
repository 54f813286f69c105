#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/options.h"
#include "optimize/optimizer.h"

namespace memeplex {

struct Migrant {
  std::uint64_t origin;
  double value;
  std::vector<double> point;

  void serialize(Archive& archive) { archive(origin, value, point); }
};

// A migrant that took a member's place.
struct Arrival {
  std::uint64_t iteration, from, to;
  double value;

  bool operator==(const Arrival&) const = default;
  void serialize(Archive& archive) { archive(iteration, from, to, value); }
};

// The rules of an island model. They hold no state: each random choice comes from a key that names
// the run and the exchange, so every rank can make it alike.
struct Migration {
  enum Topology { kRing, kFull, kStar, kRandom };

  static const std::vector<Option>& options();

  // One island.
  Migration() = default;
  Migration(const Options& options, const Shape& shape);

  // For each island, the one before it on a ring that is drawn anew for each exchange if the
  // topology is random.
  std::vector<std::size_t> ring(Key exchange) const;
  // The islands that send to `island`.
  std::vector<std::size_t> sources(std::size_t island, std::span<const std::size_t> ring) const;

  std::vector<Migrant> emigrate(const Population& members, std::size_t island, Key exchange) const;
  // Lets the best of `offered` in, and returns those that took a place.
  std::vector<const Migrant*> immigrate(Optimizer& optimizer, std::vector<const Migrant*> offered,
                                        std::size_t island, Key exchange) const;

  std::size_t islands = 1;
  Topology topology = kRing;
  std::uint64_t interval = 0;  // in iterations; 0 is never
  std::size_t migrants = 0;
  bool sends_best = true;
  bool replaces_worst = true;
  bool only_if_better = true;
};

}  // namespace memeplex
