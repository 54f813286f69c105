#pragma once

#include "models/array_archive.h"
#include "models/missing_logs.h"

namespace memeplex {

// How many usual steps each way a log's clean line is taken over, and which quantile it is.
inline constexpr double kCleanLineSteps = 1000;
inline constexpr double kCleanShare = 0.05;

// How far the levels of a log in one well are believed, from 0 to 1: a short one shows its beds.
double trust_in_levels(std::span<const double> log, const WellLogs::Interval& well, double step);

// Gamma ray has no common calibration, and mud and hole size move it. But a high clean line may
// also mean a well of shale. So it is shifted only where two signs agree: its clean line is unlike
// those in training, and so is its difference from what the other logs suggest.
class GammaRayLevel {
 public:
  // It corrects nothing without three wells and other logs that say something of gamma ray.
  static GammaRayLevel learn(const Dataset& dataset, const RowList& rows,
                             const std::vector<std::size_t>& lasting_logs,
                             const MissingLogs& missing);

  bool corrects(std::size_t variable) const { return spread_ > 0 && variable == variable_; }
  // What to take from each sample.
  std::vector<double> shifts(const WellLogs::Interval& well, const MissingLogs& missing) const;
  // Whether a shift is beyond the usual differences between wells.
  bool is_large(double shift) const { return std::abs(shift) > spread_; }
  bool reads_only(const std::vector<std::size_t>& variables) const;

  void transfer(ArrayArchive& archive) {
    archive(variable_, witnesses_, step_, usual_clean_line_, usual_excess_, spread_);
  }

 private:
  struct Signs {
    std::vector<double> excess, clean_line, running_excess;
  };

  Signs signs_in(const WellLogs::Interval& well, const MissingLogs& missing) const;
  double agreed_shift(double clean_line, double excess) const;

  std::size_t variable_ = 0;
  std::vector<std::size_t> witnesses_;
  double step_ = 0, usual_clean_line_ = 0, usual_excess_ = 0;
  double spread_ = 0;  // of the agreed shifts in training
};

}  // namespace memeplex
