#pragma once

#include <optional>

#include "optimize/algorithms/auto/plan.h"
#include "optimize/algorithms/auto/surrogate.h"

namespace memeplex::portfolio {

// One search of CMA-ES, at first with a surrogate. Besides by the usual rules, it ends when it
// cannot catch up with the record.
class Strategy final : public Part {
 public:
  Strategy(const Task& task, const Plan& plan);

  static std::size_t usual_population(const Task& task);

  Batch ask(Random& random) override;
  bool tell(const Outcomes& outcomes) override;
  void admit(const Known& migrant) override { migrant_ = migrant.x; }
  void serialize(Archive& archive) override;

 private:
  bool learn(std::span<const double> f, double record);
  void centre_integers(std::span<const double> f);
  bool is_hopeless(double best, double record);

  const Task& task_;
  std::uint64_t modelled_;
  std::uint64_t trial_;  // the evaluations that it has to break the record, or 0
  std::unique_ptr<CmaesSearch> search_;
  std::optional<Surrogate> surrogate_;
  Points samples_;
  Vector migrant_;  // for the next generation
  bool sampled_ = false;
  bool uses_surrogate_ = false;  // in this generation
  std::uint64_t evaluations_ = 0;
  Vector recent_;  // the best values of the last few generations
};

}  // namespace memeplex::portfolio
