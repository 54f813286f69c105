#pragma once

#include "models/networks/training.h"
#include "support/optimizing.h"

namespace memeplex {

inline Samples random_samples(std::size_t inputs, std::size_t rows) {
  Random random{Key(rows)};
  Samples samples{Columns(inputs, Point(rows)), Point(rows)};
  for (Point& column : samples.x) random.uniforms(column);
  random.uniforms(samples.y);
  return samples;
}

// Stops the training after a number of chances, and keeps its state.
struct StopAfter final : Pausable {
  explicit StopAfter(int count) : chances(count) {}
  bool pause_wanted(double /*progress*/) override { return --chances == 0; }
  bool checkpoint(const std::function<Bytes()>& save) override {
    state = save();
    return false;
  }

  int chances;
  Bytes state;
};

// `train(job, state)` must give the same outcome however often it is stopped and resumed.
template <class Train>
void check_resumes(Train train) {
  Unpausable never;
  const auto unbroken = train(never, "");
  Bytes state;
  for (int stops = 0;; ++stops) {
    StopAfter job(3);
    if (const auto resumed = train(job, state)) {
      CHECK(stops > 2);
      CHECK((to_bytes(*resumed) == to_bytes(*unbroken)));
      return;
    }
    state = job.state;
  }
}

}  // namespace memeplex
