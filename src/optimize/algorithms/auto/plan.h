#pragma once

#include "base/archive.h"
#include "optimize/algorithms/auto/vectors.h"

namespace memeplex::portfolio {

// What a search is to be. With the task, it is all that its part is made from.
struct Plan {
  // CMA-ES is wide from anywhere, fine from anywhere, or near the best point. A relaxed descent
  // takes wide integers for reals.
  enum Kind : std::uint8_t {
    kProbe,
    kAxes,
    kRelaxed,
    kFirstDescent,
    kDescent,
    kWide,
    kFine,
    kNear,
    kEvolution,
    kKinds
  };

  bool operator==(const Plan&) const = default;
  void serialize(Archive& archive) {
    archive.within(kind, kProbe, kEvolution);
    archive(number, start, value, response, population, sigma, length, modelled);
  }

  Kind kind = kProbe;
  std::uint64_t number = 0;
  Vector start;
  double value = HUGE_VAL;  // at the start, if it is known
  Vector response;          // likewise, with the constraints
  std::uint64_t population = 0;
  double sigma = 0;
  // The evaluations of differential evolution, or those in which CMA-ES must break the record.
  std::uint64_t length = 0;
  std::uint64_t modelled = 0;  // the first evaluations, for which CMA-ES has a surrogate
};

}  // namespace memeplex::portfolio
