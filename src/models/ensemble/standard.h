#pragma once

#include "models/ensemble/member.h"
#include "wells/dataset.h"

// How rows are made ready for an ensemble.

namespace memeplex {

// The range of the values, less any spikes: at most three times that of their middle 98%.
Range fenced_range(std::vector<double> values);

// A value that many rows share at the end of the range, such as a saturation of 1, is a true limit.
Range plausible_limits(const std::vector<double>& target);

// From a share of a range to mean 0 and deviation 1.
struct Standard {
  Standard(std::vector<double>& values, Range range);

  double mean, deviation;
};

// How much each row counts, from 0 to 1. A well whose target does not follow its logs as in the
// others would teach the wrong thing.
std::vector<double> trust_in_rows(const Dataset& dataset, const RowList& rows,
                                  const std::vector<std::size_t>& inputs);

// For following a linear model beyond the training range. A weak slope is mostly an accident of its
// range, so each counts by its strength; together they keep their effect on the training rows.
void favour_strong_slopes(BypassNetwork& linear, Samples samples);

}  // namespace memeplex
