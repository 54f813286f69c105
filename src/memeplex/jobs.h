#pragma once

// Whole jobs, for the commands and the installed library. The registries of optimisers, problems,
// models and studies are open to the program that links it.

#include "runtime/job.h"
#include "store/results_file.h"

namespace memeplex {

// Runs an experiment, or goes on with it. Every rank of the world calls this; a world with no
// launcher is this process alone. Only rank 0 throws an Error; the others throw SilentFailure.
JobOutcome run(World& world, const JobOptions& options, Stop& stop);

// All that is saved of the study at `output`, finished or not, in whichever format.
Results load(const fs::path& output, const FieldFilter& needed = nullptr);

// Writes the runs of all parts to `output`, along with those already there. The parts are shards of
// one study, or benchmarks that differ in their algorithms or problems. They must be finished
// unless `partial` is set.
Results merge(const std::vector<fs::path>& parts, const fs::path& output, bool partial, bool fresh);

}  // namespace memeplex
