#pragma once

#include "optimize/fronts/front_optimizer.h"

namespace memeplex {

// One run of an optimiser of the user's own. Points lie end to end.
class OutsideSearch {
 public:
  virtual ~OutsideSearch() = default;

  // Valid until the next call.
  virtual std::span<const double> ask() = 0;
  virtual void tell(std::span<const double> x, std::span<const double> f) = 0;
};

struct OutsideRun {
  const Options& options;
  std::span<const double> low, high;
  std::uint64_t evaluations;
  std::uint64_t seed;
  std::size_t objectives;
};

using StartSearch = std::function<std::unique_ptr<OutsideSearch>(const OutsideRun&)>;

// Refuses a batch of too many coordinates in all.
void limit_asked_numbers(const std::string& who, std::size_t count);

Option parameters_option();

Option front_size_option();

// `who` names the user's code in messages. It serves for one objective too.
FrontKind outside_kind(std::string name, std::vector<Option> options, std::string who,
                       StartSearch start);

}  // namespace memeplex
