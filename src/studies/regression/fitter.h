#pragma once

#include "studies/regression/record.h"
#include "studies/regression/settings.h"

namespace memeplex {

// Fits models to the training rows of one fold. It has no way to see any other row.
class Fitter {
 public:
  Fitter(const RegressionSettings& settings, const std::vector<Subset>& subsets)
      : settings_(settings), subsets_(subsets) {}

  // These give nothing if the job stopped them.
  std::optional<SelectedFeatures> choose_inputs(Key key, Pausable& job,
                                                std::string_view state) const;
  std::optional<Fit> fit(const ModelEntry& entry, SelectedFeatures chosen, Key key, Pausable& job,
                         std::string_view state) const;

 private:
  Samples training_rows(const std::vector<std::size_t>& variables) const;
  Model density_formula() const;

  const RegressionSettings& settings_;
  const std::vector<Subset>& subsets_;
};

}  // namespace memeplex
