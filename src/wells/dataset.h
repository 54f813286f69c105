#pragma once

#include "wells/data_settings.h"
#include "wells/well_logs.h"

namespace memeplex {

struct RowCount {
  std::string well;
  std::string fate;  // "used", or why not
  std::uint64_t rows;
};

// Rows in succession that lie in one zone.
struct ZoneSpan {
  std::uint32_t well;
  double first_depth, last_depth;
  std::string zone;
};

// The rows that have a target and an informative input, well after well and in order of depth. Each
// variable is in one unit, and those that are `logarithmic` hold logarithms, the target too. An
// input that is missing is NaN.
struct Dataset {
  std::size_t rows() const { return target.size(); }
  bool has_depths() const { return !well_logs.wells.empty(); }
  // Whether any row lacks any variable.
  bool has_gaps() const;
  std::vector<double> column(std::size_t variable, Window window) const {
    return window.is_point() ? columns[variable] : well_logs.means(variable, window);
  }

  // The inputs, and then a density log that only the density formula reads, if there is one.
  std::vector<Variable> variables;
  std::size_t input_count = 0;
  std::optional<std::size_t> density;  // its place among the variables, if the target is porosity
  Variable target_variable;
  std::string depth_unit;

  std::vector<std::string> wells;  // those with rows
  std::vector<std::uint32_t> well;
  std::vector<double> depth;  // the row's number, in a table without depths
  std::vector<std::vector<double>> columns;
  std::vector<double> target;
  WellLogs well_logs;  // of no well, unless all have depths

  std::vector<ZoneSpan> zone_spans;
  std::vector<std::vector<Zone>> zones;  // of each well

  std::vector<RowCount> counts;
  std::vector<std::string> notes;
  bool synthetic = false;
  // Whether 0.1.0 made other rows, wells or units of the same files and settings. Runs on the two
  // must not be pooled, so any new rule of reading sets this when it changes something.
  bool revised = false;
};

Dataset assemble(const DataSettings& settings);

// Of everything in it that a fit reads.
std::uint64_t digest_of(const Dataset& dataset);

// Notes of the form "WELL: text" that several wells share become one.
std::vector<std::string> condense_notes(const std::vector<std::string>& notes);

}  // namespace memeplex
