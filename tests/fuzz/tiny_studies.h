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
  // The study answers the requests of a pooled run.
  EagerTask(Study& study, std::size_t wanted, std::size_t most_pauses)
      : EagerTask(wanted, most_pauses) {
    study_ = &study;
    pooled = study.workload(series).pooled;
  }

  bool pause_wanted(double /*progress*/) override { return std::exchange(due_, !due_); }
  bool checkpoint(const std::function<Bytes()>& state) override {
    states.push_back(state());
    return states.size() < most_pauses_;
  }
  void save_values(const Bytes& values) override {
    if (pooled) states.push_back(values);
  }
  void warn(const std::string& /*message*/) override {}
  void request(std::vector<Bytes> bodies, const Requester& requester) override {
    for (std::size_t i = 0; i < bodies.size(); ++i)
      requester.take(i, study_->answer(series, bodies[i], stop()));
  }

  std::vector<Bytes> states;  // of a pooled run, the evaluations that it saves in their place

 private:
  Study* study_ = nullptr;
  std::size_t most_pauses_;
  bool due_ = true;
};

// One series of a tiny study, whose first run can be paused and resumed without a job.
struct TinySeries {
  std::string name() const { return study->manifest().series[series].name; }
  // What the run saves, evenly from first to last; none if it never pauses.
  std::vector<Bytes> states(std::size_t most = 3) const;
  // Goes on from `state`, if there is one, and gives the run up at pause number `most_pauses`.
  std::optional<Record> run(const Bytes& state = {}, std::size_t most_pauses = SIZE_MAX) const;

  std::shared_ptr<Study> study;
  std::size_t series;
};

// Every optimiser.
std::vector<TinySeries> tiny_benchmarks();

// Every optimiser of several objectives, and the runs that save more than a plain one: those with
// constraints, with kept evaluations or with mixed islands, and the later stages of `auto`.
std::vector<TinySeries> tiny_designs();

// Every kind of model and search that saves a state. Their data are written to `folder`, the table
// of logs as logs.csv.
std::vector<TinySeries> tiny_fits(const Sandbox& folder);

// The models that store a mixture, on the wells of wells.csv, which has gaps, labels and two
// targets.
std::vector<TinySeries> tiny_mixtures(const Sandbox& folder);

// All the series of a study.
std::vector<TinySeries> tiny_series(const std::string& settings, const fs::path& folder);

}  // namespace memeplex
