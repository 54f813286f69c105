#pragma once

#include <algorithm>
#include <condition_variable>
#include <list>
#include <map>
#include <mutex>

#include "runtime/task.h"

namespace memeplex {

// Small pieces of a run's work, such as costly evaluations, that any rank can do.
struct Request {
  void serialize(Archive& archive) { archive(ticket, series, bodies); }

  std::uint64_t ticket = 0;  // 0 for none
  std::uint64_t series = 0;
  std::vector<Bytes> bodies;
};

// While there is plenty for all ranks, quick pieces go out together, about this long's worth. That
// leaves rank 0 with about 500 requests a second up to 1,000 ranks.
inline double request_seconds(std::size_t ranks) {
  return std::min(static_cast<double>(ranks) / 500, 2.0);
}

// On rank 0: the requests of all pooled runs, which free ranks take in the order of their coming.
// Any thread may call.
class RequestPool {
 public:
  explicit RequestPool(std::size_t ranks) : ranks_(ranks) {}

  // See Task::request.
  void ask(std::size_t series, std::vector<Bytes> bodies, const Requester& requester,
           const Stop& stop);

  // None if there is none now.
  Request take();
  // None once the pool is closed.
  Request await();
  // With the answers to its first bodies, which took `seconds`. Any others were given up.
  void finish(std::uint64_t ticket, std::vector<Bytes> answers, double seconds);

  // Once a stop is requested, for the runs that wait in `ask`.
  void wake_askers();
  // When no run is left to ask.
  void close();
  bool is_closed();

 private:
  struct Call {
    std::size_t series;
    std::vector<Bytes> bodies;
    std::size_t dealt = 0;
    std::size_t out = 0;
    std::vector<std::pair<std::size_t, Bytes>> answers;
    std::condition_variable answered;
  };

  Request next();
  std::size_t bodies_at_once(const Call& call) const;

  std::size_t ranks_;
  std::mutex mutex_;
  std::condition_variable asked_;
  std::list<Call*> waiting_;
  std::size_t undealt_ = 0;                                     // bodies of those
  std::map<std::uint64_t, std::pair<Call*, std::size_t>> out_;  // by ticket
  std::map<std::size_t, double> seconds_per_body_;              // of late, by series
  std::uint64_t tickets_ = 0;
  bool closed_ = false;
};

}  // namespace memeplex
