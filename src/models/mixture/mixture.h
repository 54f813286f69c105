#pragma once

#include "models/mixture/learner.h"

namespace memeplex {

// Learners in their shares, beside a constant. This much is made for each inner fold too.
struct Blend {
  // One standardised column, or the probability of each class.
  Columns predict(const Columns& x, std::size_t rows) const;

  std::size_t classes = 0;  // 0 in a regression
  std::vector<Learner> learners;
  std::vector<double> shares;
  std::vector<double> constant;  // the mean, or the classes' shares of the rows
  double constant_share = 0;
  Range limits{-HUGE_VAL, HUGE_VAL};  // of each learner's output
};

// Takes each row's mean with its neighbours up to `steps` away, the nearer ones counting more.
void smooth(Columns& outputs, const std::vector<double>& places, std::size_t steps);

// Makes probabilities as sure as they proved to be in wells that were left out.
struct ProbabilityCalibration {
  // `widths` are as in `Estimates`.
  void apply(Columns& probabilities, const std::vector<double>& widths,
             const std::vector<double>& class_shares) const;

  double power = 1;   // to which each is raised
  double fading = 0;  // where logs are missing, only width^-fading of each is kept
};

// What comes first in a mixture's arrays, and can be read without the rest.
struct MixtureHead {
  void transfer(ArrayArchive& archive);

  LogReader reader;
};

// A fitted `auto` or `trees`: all that it takes to go from wells to predictions.
struct Mixture : MixtureHead {
  Estimates apply(const WellLogs& logs) const;
  // How many times as large the errors are in each row as with all inputs.
  std::vector<double> widths(const LogTable& table) const;
  void drop_unread_terms();
  void transfer(ArrayArchive& archive);

  std::vector<Term> terms;
  Blend blend;
  std::size_t smoothing = 0;
  Forest error_sizes;      // from whether each input is present; their mean in training is 1
  double width_alone = 1;  // of a row whose neighbours cannot be read
  ProbabilityCalibration calibration;
  double origin = 0, unit = 1;  // of a regression's standardised target
};

// For each input, 1 in those of a run of rows that have it.
Columns presence_in(const LogTable& table, std::size_t first, std::size_t count);

}  // namespace memeplex
