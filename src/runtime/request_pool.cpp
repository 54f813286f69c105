#include "runtime/request_pool.h"

#include "base/clock.h"

namespace memeplex {

void RequestPool::ask(std::size_t series, std::vector<Bytes> bodies, const Requester& requester,
                      const Stop& stop) {
  if (bodies.empty()) return;
  Call call{series, std::move(bodies)};
  std::exception_ptr failure;
  std::unique_lock lock(mutex_);
  waiting_.push_back(&call);
  asked_.notify_all();
  bool wants_more = true;
  const auto awaits_more = [&] {
    return call.out > 0 || (wants_more && call.dealt < call.bodies.size());
  };
  for (Stopwatch quiet; awaits_more() || !call.answers.empty();) {
    // Thousands of runs may be waiting, so each ticks ever more seldom while nothing comes.
    const std::chrono::duration<double> pause(std::max(0.25, quiet.seconds()));
    if (call.answered.wait_for(lock, pause, [&] {
          return !call.answers.empty() || !awaits_more() || (wants_more && stop.requested());
        }))
      quiet.restart();
    const auto answers = std::exchange(call.answers, {});
    lock.unlock();
    try {
      for (const auto& [index, answer] : answers)
        wants_more = requester.take(index, answer) && wants_more;
      requester.tick();
    } catch (...) {
      // Other ranks still hold tickets to this call.
      failure = std::current_exception();
    }
    lock.lock();
    wants_more = wants_more && !failure && !stop.requested();
    if (!wants_more) waiting_.remove(&call);
  }
  if (failure) std::rethrow_exception(failure);
}

Request RequestPool::next() {
  if (waiting_.empty()) return {};
  Call& call = *waiting_.front();
  out_[++tickets_] = {&call, call.dealt};
  ++call.out;
  Request request{tickets_, call.series, std::move(call.bodies[call.dealt])};
  if (++call.dealt == call.bodies.size()) waiting_.pop_front();
  return request;
}

Request RequestPool::take() {
  const std::scoped_lock lock(mutex_);
  return next();
}

Request RequestPool::await() {
  std::unique_lock lock(mutex_);
  asked_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
  return next();
}

void RequestPool::finish(std::uint64_t ticket, std::optional<Bytes> answer) {
  const std::scoped_lock lock(mutex_);
  const auto [call, index] = out_.extract(ticket).mapped();
  --call->out;
  if (answer) call->answers.emplace_back(index, std::move(*answer));
  call->answered.notify_one();
}

void RequestPool::wake_askers() {
  const std::scoped_lock lock(mutex_);
  for (Call* call : waiting_) call->answered.notify_one();
}

void RequestPool::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  asked_.notify_all();
}

bool RequestPool::is_closed() {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

}  // namespace memeplex
