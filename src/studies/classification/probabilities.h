#pragma once

#include "stats/calibration.h"
#include "studies/classification/record.h"

namespace memeplex {

// Probabilities are stored and written as whole numbers of this many parts, which pack well.
inline constexpr double kProbabilityParts = 10'000;

// Refuses what `model` gave unless it is nothing, or for each class a probability of each row.
void require_probabilities(const Columns& probabilities, std::size_t classes, std::size_t rows,
                           const std::string& model);

// As they are stored, from the probabilities of every row.
LongList held_out_probabilities(const Columns& probabilities, const std::vector<Subset>& subsets);

// Those of one fit's held-out rows, in the order of its `predictions`.
class StoredProbabilities {
 public:
  explicit StoredProbabilities(const Record& record)
      : rows_(record[&FitRun::predictions]), parts_(record[&ClassificationRun::probabilities]) {}

  bool empty() const { return parts_.empty(); }
  // `place` is the class, from 0. NaN if the model gave none.
  double of(std::size_t row, std::size_t place) const {
    return empty() ? NAN : parts_[place * rows_.size() + row] / kProbabilityParts;
  }
  // It adds nothing if the model gave none.
  void add_to(Calibration& calibration, std::size_t row) const;

 private:
  std::span<const HeldOutRow> rows_;
  std::span<const double> parts_;
};

// Whether any fit of the study has stored some.
bool has_probabilities(const Results& results);

// A curve "_PROB_<class>" for each class, missing where `predicted` is.
std::vector<Curve> probability_curves(Columns probabilities,
                                      const std::vector<std::string>& classes,
                                      const std::vector<double>& predicted);

}  // namespace memeplex
