#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <thread>

#include "base/clock.h"
#include "base/stop.h"
#include "runtime/schedule.h"
#include "runtime/world.h"

namespace memeplex {

// What a run is given beside its checkpoint.
struct HeadStart {
  Record earlier;
  Bytes values;  // from `Study::look_ahead`
};

// Rank 0's side of a job: it deals out runs, and is the one writer of what comes back. It works in
// two threads of its own, so that rank 0 can compute too. One answers the other ranks; the other
// shows progress and syncs the disk, which may be slow.
class Coordinator {
 public:
  Coordinator(World& world, Stop& stop, Workspace& workspace, Results& results, Schedule schedule,
              std::map<RunId, HeadStart> head_starts, std::string how_to_go_on);
  ~Coordinator();
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;

  Assignment handle(std::size_t rank, Status status);
  RequestPool& pool() { return pool_; }

  // Waits until every rank has left, then throws the first error of any.
  void finish();

 private:
  Assignment answer(std::size_t rank, Status& status);
  RunId id_of(std::size_t series, std::uint64_t run) const;
  void note_error(const std::string& message);
  void serve_other_ranks();
  void take_report(const World::Message& report);
  void reply(std::size_t rank, const Assignment& assignment);
  void deal_runs();
  void deal_requests();
  double nap_seconds(double idle_seconds) const;
  std::string describe_best() const;
  void abort_if_stuck();
  void keep_house();
  void end_threads();

  World& world_;
  Stop& stop_;
  Workspace& workspace_;
  Results& results_;
  std::string how_to_go_on_;

  RequestPool pool_;
  std::mutex mutex_;
  Schedule schedule_;
  std::map<RunId, HeadStart> head_starts_;
  std::map<std::size_t, BestSoFar> best_;  // by series
  std::set<std::size_t> warned_series_;
  std::map<std::size_t, std::vector<double>> working_points_;  // by series
  std::size_t ranks_left_ = 0;
  std::string error_;
  Stopwatch since_trouble_;  // the first error, or a state saved after it
  std::condition_variable all_left_;

  // The server's own.
  std::deque<std::size_t> wanting_runs_, wanting_requests_;  // ranks that await their answer
  Stopwatch clock_;
  std::vector<double> answered_at_;  // by rank
  double latest_round_ = 0;  // when the last answer was given whose rank has since asked again

  std::thread server_, housekeeper_;
};

}  // namespace memeplex
