#pragma once

#include <algorithm>

#include "optimize/optimizer.h"

namespace memeplex {

// A swarm whose members take their new places even if these are worse. It remembers only g, the
// best point so far.
class Roaming : public Optimizer {
 protected:
  Roaming(std::size_t population, const Box& box, Key key)
      : Optimizer(population, box, key), best_(1, box.dimension) {}

  const double* g() const { return best_.x[0]; }

  void start() override { challenge_best(members_.best()); }

  bool accept(std::span<const double> values) override {
    std::ranges::copy(values, members_.f.begin());
    challenge_best(members_.best());
    return true;
  }

  void admitted(std::size_t member) override { challenge_best(member); }
  void serialize_more(Archive& archive) override { archive(best_); }

 private:
  // While all have failed, any point of the box is a better guide than the origin.
  void challenge_best(std::size_t member) {
    if (members_.f[member] < best_.f[0] || best_.f[0] == kWorst)
      best_.set(0, members_.x.point(member), members_.f[member]);
  }

  Population best_;
};

}  // namespace memeplex
