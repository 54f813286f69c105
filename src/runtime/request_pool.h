#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <mutex>

#include "runtime/task.h"

namespace memeplex {

// A small piece of a run's work, such as one costly evaluation, that any rank can do.
struct Request {
  void serialize(Archive& archive) { archive(ticket, series, body); }

  std::uint64_t ticket = 0;  // 0 for none
  std::uint64_t series = 0;
  Bytes body;
};

// On rank 0: the requests of all pooled runs, which free ranks take in the order of their coming.
// Any thread may call.
class RequestPool {
 public:
  // See Task::request.
  void ask(std::size_t series, std::vector<Bytes> bodies, const Requester& requester,
           const Stop& stop);

  // None if there is none now.
  Request take();
  // None once the pool is closed.
  Request await();
  // With no `answer` if it was given up.
  void finish(std::uint64_t ticket, std::optional<Bytes> answer);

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

  std::mutex mutex_;
  std::condition_variable asked_;
  std::list<Call*> waiting_;
  std::map<std::uint64_t, std::pair<Call*, std::size_t>> out_;  // by ticket
  std::uint64_t tickets_ = 0;
  bool closed_ = false;
};

}  // namespace memeplex
