#pragma once

#include "models/mixture/log_table.h"

namespace memeplex {

// One column that learners read: a figure made from one input, held within its training range, and
// scaled to mean 0 and deviation 1.
struct Term {
  enum class Form : std::uint8_t {
    kStatistic,
    kDespiked,    // the value, or in place of a spike the short median
    kGradient,    // the mean below, less the statistic, which is the mean above
    kContrast,    // the value less the statistic
    kNormalised,  // 0 at the running clean line, and 1 at the shale line
    kLabel,       // 1 where the value is `label`
    kMissing,
    kCount
  };

  bool is_like(const Term& other) const {
    return std::tie(input, form, statistic, label) ==
           std::tie(other.input, other.form, other.statistic, other.label);
  }
  double standardised(double share) const {
    return (std::clamp(share, 0.0, 1.0) - mean) / deviation;
  }
  void transfer(ArrayArchive& archive) {
    archive(input, form, statistic, label, range, mean, deviation, trend);
    archive.require(deviation > 0 && std::isfinite(mean + trend + range.high - range.low));
  }

  std::size_t input = 0;  // among the reader's
  Form form = Form::kStatistic;
  std::size_t statistic = kValue;
  std::size_t label = 0;
  Range range;
  double mean = 0, deviation = 1;  // of the shares of that range
  double trend = 0;                // what the output gains for each such range beyond it
};

bool can_make(const Term& term, const LogReader& reader);

// Sets the terms' scales from the table, and gives their columns.
Columns learn_terms(std::vector<Term>& terms, const LogReader& reader, const LogTable& table);

// The columns of a run of rows. `beyond`, if given, gets what the trends add to each.
Columns make_terms(const std::vector<Term>& terms, const LogReader& reader, const LogTable& table,
                   std::size_t first, std::size_t count, double* beyond = nullptr);

}  // namespace memeplex
