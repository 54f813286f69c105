#pragma once

#include "base/clock.h"
#include "studies/study_kind.h"

namespace memeplex {

// Lets a fit run for a moment, and tells from how far it got what the whole of it takes.
class TimingTask final : public Task {
 public:
  double seconds_of(Study& study, std::size_t wanted) {
    series = wanted;
    const bool finished = study.run(*this).has_value();
    return timer_.seconds() / (finished ? 1 : share_);
  }

  bool pause_wanted(double progress) override {
    share_ = progress;
    return timer_.seconds() > 0.05 && progress > 0;
  }
  bool checkpoint(const std::function<Bytes()>& /*state*/) override { return false; }
  void save_values(const Bytes& /*values*/) override {}
  void warn(const std::string& /*message*/) override {}

 private:
  Stopwatch timer_;
  double share_ = 0;
};

}  // namespace memeplex
