#pragma once

#include <cmath>

#include <optional>

#include "base/pausable.h"
#include "models/svm/support_vectors.h"

namespace memeplex {

struct SvmTrial {
  void serialize(Archive& archive) {
    archive(cost, gamma, accuracy);
    archive.require(std::isnormal(cost) && cost > 0 && std::isnormal(gamma) && gamma > 0);
  }

  double cost, gamma;
  double accuracy;  // on held-out rows; balanced, if the machine is
};

// Chooses cost and gamma by cross-validation. A list that is given is tried in full; one that is
// empty is searched in steps of 4.
struct SvmTuning {
  // Each trial, the chosen one first; nothing if the job stopped it. `row_folds` has each row's
  // fold. `unit_gamma` is 1 over the number of inputs before they were encoded.
  std::optional<std::vector<SvmTrial>> run(const Samples& unordered,
                                           const std::vector<std::uint32_t>& row_folds,
                                           double unit_gamma, Pausable& job,
                                           std::string_view state) const;

  std::vector<double> costs, gammas;
  bool balanced = false;
};

}  // namespace memeplex
