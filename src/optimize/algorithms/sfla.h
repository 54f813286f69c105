#pragma once

#include "optimize/optimizer.h"

namespace memeplex {

// The population at a shuffle. Frog i belongs to memeplex i % memeplexes.
struct Frogs {
  const double* const* rows;
  std::size_t stride;
  std::span<const double> values;
  std::span<const std::uint32_t> by_rank;  // the best first
};

// How frog-leaping regroups its frogs at a shuffle.
class Division {
 public:
  virtual ~Division() = default;

  // The frogs to deal out in turn, as many as there are. A frog may come more than once.
  virtual std::span<const std::uint32_t> deal(const Frogs& frogs, Random& random) = 0;
};

std::vector<Option> frog_leaping_options();
Shape frog_leaping_shape(const Options& options, const Extent& extent);
std::unique_ptr<Optimizer> make_frog_leaping(const Options& options, const Box& box, Key key,
                                             std::unique_ptr<Division> division);

}  // namespace memeplex
