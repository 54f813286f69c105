#pragma once

#include "base/archive.h"
#include "base/pausable.h"

namespace memeplex {

// Lets a job be saved within one of several stages, each of which knows only its own state.
class Stage final : public Pausable {
 public:
  // `so_far` lists what the earlier stages have found. It is loaded at once if anything was
  // `saved`.
  Stage(Pausable& job, std::string_view saved, std::function<void(Archive&)> so_far)
      : job_(job), so_far_(std::move(so_far)) {
    team = job.team;
    if (!saved.empty())
      load_with(saved, [&](Archive& archive) { so_far_(archive), archive(state); });
  }

  // Makes the stage that follows one of `parts` equal parts of the job's progress.
  void begin(std::size_t part, std::size_t parts) {
    part_ = static_cast<double>(part);
    parts_ = static_cast<double>(parts);
  }

  bool pause_wanted(double progress) override {
    return job_.pause_wanted((part_ + progress) / parts_);
  }
  bool checkpoint(const std::function<Bytes()>& own) override {
    return job_.checkpoint([&] {
      Bytes bytes = own();
      return save_with([&](Archive& archive) { so_far_(archive), archive(bytes); });
    });
  }

  Bytes state;  // that the stage goes on from

 private:
  Pausable& job_;
  std::function<void(Archive&)> so_far_;
  double part_ = 0, parts_ = 1;
};

}  // namespace memeplex
