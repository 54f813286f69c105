#pragma once

#include "optimize/algorithms/auto/part.h"
#include "optimize/algorithms/auto/plan.h"

namespace memeplex::portfolio {

inline constexpr std::size_t kManyDimensions = 30;

// One whole run of differential evolution, of the plan's length: jSO, or for a long run in 10
// dimensions or more L-SRTDE. It ends early once its population has drawn together behind the
// record.
class Evolution final : public Part {
 public:
  Evolution(const Task& task, const Plan& plan, Key key);

  // The population of a run of so many evaluations.
  static std::size_t usual_population(const Task& task, std::uint64_t length);

  Batch ask(Random& /*random*/) override;
  bool tell(const Outcomes& outcomes) override;
  bool is_midway() const override { return is_midway_; }
  void admit(const Known& migrant) override;
  void serialize(Archive& archive) override { archive(evaluations_, *optimizer_); }

 private:
  std::uint64_t length_;
  std::unique_ptr<Optimizer> optimizer_;
  std::uint64_t evaluations_ = 0;
  bool is_midway_ = false;
};

}  // namespace memeplex::portfolio
