#pragma once

#include <optional>

#include "models/model.h"

namespace memeplex {

// Estimates each missing log from those that are present, for whatever cannot take a NaN. The
// estimate is the conditional mean of a normal distribution, whose means and covariances are learnt
// from incomplete rows by expectation-maximisation (Little and Rubin 2002, ch. 11). It never leaves
// the range of the log in training, and a value that is present is never changed.
class MissingLogs {
 public:
  MissingLogs() = default;
  // Learns how these variables go together, from these rows alone.
  MissingLogs(const Dataset& dataset, const RowList& rows,
              const std::vector<std::size_t>& variables);

  // Nothing if the arrays are no estimate among a model's `inputs`.
  static std::optional<MissingLogs> restore(const ModelArrays& arrays,
                                            const std::vector<std::size_t>& inputs);
  ModelArrays arrays() const;

  bool empty() const { return groups_.empty(); }

  // `columns` go by variable, and one that is empty is missing in all `rows`. A row with no value
  // at all gets the means.
  void fill(Columns& columns, std::size_t rows) const;
  // Sample by sample, so that any depth window may be taken afterwards. A depth at which nothing
  // was logged stays a gap.
  void fill(WellLogs& logs) const;
  // Both its columns and its logs.
  Dataset filled(Dataset dataset) const;

 private:
  // Variables that are estimated from one another. Their number is bounded, and so is the cost of
  // a row, however many patterns of gaps there are.
  struct Group {
    std::vector<std::size_t> variables;
    std::vector<double> lows, highs;
    std::vector<double> means, covariances;  // of the values as shares of those ranges
  };

  static Group learn(const Dataset& dataset, const RowList& rows,
                     std::span<const std::size_t> variables);
  static void fill(const Group& group, Columns& columns, std::size_t rows);

  std::vector<Group> groups_;
};

}  // namespace memeplex
