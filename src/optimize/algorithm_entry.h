#pragma once

#include "base/entries.h"
#include "optimize/run.h"

namespace memeplex {

struct AlgorithmEntry {
  explicit AlgorithmEntry(const Entry& entry);
  AlgorithmEntry(const Entry& entry, Algorithm own);

  std::string label;
  Algorithm algorithm;
  Setting resolved;  // every option, the islands' too
};

// The option that puts any optimiser on islands.
Option islands_option();
// Those of the algorithm `islands`, each of whose islands may run another optimiser.
std::vector<Option> archipelago_options();
// Reads that option into the algorithm, and writes it out in full in `resolved`.
void read_islands(Algorithm& algorithm, Setting& resolved);

// `read_own` gives the algorithms that no registry has.
std::vector<AlgorithmEntry> read_algorithms(
    const Setting& list,
    const std::function<std::optional<Algorithm>(const Entry&)>& read_own = nullptr);

const std::vector<Option>& budget_options();
Budget read_budget(const Setting& setting);
Setting written_budget(Budget budget);

}  // namespace memeplex
