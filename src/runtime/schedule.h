#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <unordered_set>

#include "runtime/backlog.h"
#include "runtime/messages.h"

namespace memeplex {

// Deals a backlog to teams as they ask, and learns from their reports what runs cost.
class Schedule {
 public:
  Schedule(Backlog backlog, std::size_t teams);

  // The runs that a team can do between two reports, and fewer toward the end, so that teams finish
  // together. A run for which `goes_alone(series, run)` holds gets an assignment of its own.
  Assignment next(bool pooled, const std::function<bool(std::size_t, std::uint64_t)>& goes_alone);
  void note(std::size_t rank, const Status& status);

  std::optional<std::size_t> follows(std::size_t series) {
    return lane_of(series).pending.workload.follows;
  }
  std::uint64_t total() const { return total_; }
  std::uint64_t finished() const { return finished_; }
  // The share of this job's work that is done, by cost.
  double share_done() const;

 private:
  struct Queue {
    Pending pending;
    std::size_t dealt = 0;
    std::size_t finished = 0;
    double seconds = 0;
    std::unordered_set<std::uint32_t> out;  // dealt and unfinished
  };
  struct UnderWay {
    const Queue* lane;
    double gained, left;
  };

  Queue& lane_of(std::size_t series);
  bool unfinished(std::size_t series, std::uint32_t run) const;

  std::vector<Queue> lanes_;
  std::size_t teams_;
  std::array<std::size_t, 2> current_ = {};  // of the ordinary runs, and of the pooled
  std::uint64_t total_;
  std::uint64_t dealt_ = 0;
  std::uint64_t finished_ = 0;
  std::map<std::size_t, UnderWay> under_way_;  // by rank
};

}  // namespace memeplex
