#pragma once

#include "optimize/fronts/variation.h"

namespace memeplex {

// Parents and children compete for the places of the next generation. With integers, a child that
// repeats a member or another child is mutated again.
class Generational : public FrontOptimizer {
 public:
  Generational(const FrontSetup& setup, const Mutation& mutation);

  Batch ask() final;
  bool tell(const Solutions& evaluated) override;
  void admit(const Solutions& others) override;

 protected:
  // Writes the children, which are then mutated. They may leave the box.
  virtual void breed(const Batch& children) = 0;
  // At most `size_` of the members, in rising order.
  virtual std::vector<std::uint32_t> survivors() = 0;

  // Children 2i and 2i + 1 from parents 2i and 2i + 1.
  void cross_pairs(std::span<const std::uint32_t> parents, const Variation& variation,
                   const Batch& children);
  // Entrants for tournaments of two, among which all members are equally often.
  std::vector<std::uint32_t> entrants(std::size_t tournaments);

  const Box& box_;
  std::size_t size_;

 private:
  void avoid_repeats();

  Mutation mutation_;
  Points children_;
  Points spare_;  // for the twin of an odd last child
};

// The option `population`, with a default that may be "auto".
Option front_population_option(const char* fallback, std::uint64_t most, std::string help);

}  // namespace memeplex
