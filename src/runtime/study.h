#pragma once

#include <memory>
#include <optional>

#include "base/setting.h"
#include "runtime/task.h"
#include "store/results.h"

namespace memeplex {

// What one run of a series asks of the machine, roughly and without trying it.
struct Workload {
  double seconds = 0;
  std::size_t useful_ranks = 1;
  double run_bytes = 0;
  double record_bytes = 0;
  const Setting* place = nullptr;  // for refusing it
  // An earlier series. Each run waits for the one of that number there, and is given its record,
  // unless that is another shard's.
  std::optional<std::size_t> follows;
  // The run lives on rank 0, and its work is requests that any free rank takes. `useful_ranks` is
  // then how many it usually has out at once.
  bool pooled = false;
  std::string widening = {};  // the settings that would let it use more ranks
};

// Settings in, runs out. A run depends only on its series' settings and its number, so scheduling,
// resuming, sharding and merging need know nothing else of a study.
class Study {
 public:
  virtual ~Study() = default;

  virtual Manifest manifest() const = 0;
  virtual Workload workload(std::size_t series) const = 0;
  // The setting that says how many runs there are, for refusing too many.
  virtual const Setting& size_setting() const = 0;
  // The seconds of one run on one rank, from a short trial.
  virtual double measure_seconds(std::size_t series, const Stop& stop) = 0;
  // Whether a finished run must be made again, as one that came to nothing for want of a licence.
  virtual bool is_outdated(std::size_t /*series*/, const Record& /*record*/) const { return false; }
  // Whether a run can go on from a finished one, whose settings differ only in their budget.
  virtual bool goes_on_from(std::size_t /*series*/, const Series& /*saved*/,
                            const Record& /*record*/) const {
    return false;
  }
  // Called on rank 0 before any work, with the first run that each series has to do. It may try a
  // point, whose value it saves with the task, to settle what `workload` says.
  virtual void look_ahead(Task& /*task*/) {}
  // See Task::request. It is called on one thread of each rank.
  virtual Bytes answer(std::size_t /*series*/, const Bytes& /*request*/, const Stop& /*stop*/) {
    return {};
  }
  // The record, which counts on the team's leader only; nothing if the run was given up.
  virtual std::optional<Record> run(Task& task) = 0;
};

// Checks all settings, and refuses the first bad one. Their paths are relative to `folder`.
using MakeStudy = std::unique_ptr<Study> (*)(const Setting& settings, const fs::path& folder);

}  // namespace memeplex
