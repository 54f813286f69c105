#pragma once

#include "optimize/optimizer.h"

namespace memeplex {

// How frog-leaping regroups its frogs at a shuffle. Frog i belongs to memeplex i % memeplexes.
class Division {
 public:
  virtual ~Division() = default;

  // The frogs to deal out in turn, as many as there are. A frog may come more than once.
  virtual std::span<const std::uint32_t> deal(const Population& frogs, Random& random) = 0;
};

std::vector<Option> frog_leaping_options();
Shape frog_leaping_shape(const Options& options, const Extent& extent);
std::unique_ptr<Optimizer> make_frog_leaping(const Options& options, const Box& box, Key key,
                                             std::unique_ptr<Division> division);

}  // namespace memeplex
