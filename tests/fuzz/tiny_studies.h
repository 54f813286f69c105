#pragma once

#include "studies/study_kind.h"
#include "support/sandbox.h"

namespace memeplex {

// Takes every other chance to save, so that the run gets on in between.
class EagerTask final : public Task {
 public:
  EagerTask(std::size_t wanted, std::size_t most_pauses) : most_pauses_(most_pauses) {
    series = wanted;
  }

  bool pause_wanted(double /*progress*/) override { return std::exchange(due_, !due_); }
  bool checkpoint(const std::function<Bytes()>& state) override {
    states.push_back(state());
    return states.size() < most_pauses_;
  }
  void save_values(const Bytes& /*values*/) override {}
  void warn(const std::string& /*message*/) override {}

  std::vector<Bytes> states;

 private:
  std::size_t most_pauses_;
  bool due_ = true;
};

// One series of a tiny study, whose first run can be paused and resumed without a job.
struct TinySeries {
  std::string name() const { return study->manifest().series[series].name; }
  // What the run saves early, midway and late; none if it never pauses.
  std::vector<Bytes> states() const;
  // Goes on from `state`, if there is one, and gives the run up at pause number `most_pauses`.
  std::optional<Record> run(const Bytes& state = {}, std::size_t most_pauses = SIZE_MAX) const;

  std::shared_ptr<Study> study;
  std::size_t series;
};

// Every optimiser.
std::vector<TinySeries> tiny_benchmarks();

// Every kind of model and search that saves a state. Their data are written to `folder`, the table
// of logs as logs.csv.
std::vector<TinySeries> tiny_fits(const Sandbox& folder);

}  // namespace memeplex
