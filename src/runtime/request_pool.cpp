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
  undealt_ += call.bodies.size();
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
    if (!wants_more && waiting_.remove(&call) > 0) undealt_ -= call.bodies.size() - call.dealt;
  }
  if (failure) std::rethrow_exception(failure);
}

// Ever fewer as the pool empties, so that the ranks end a batch together.
std::size_t RequestPool::bodies_at_once(const Call& call) const {
  const auto timed = seconds_per_body_.find(call.series);
  if (timed == seconds_per_body_.end()) return 1;
  const std::size_t most = std::min(call.bodies.size() - call.dealt, undealt_ / (2 * ranks_));
  const double fitting = request_seconds(ranks_) / timed->second;
  return static_cast<std::size_t>(std::max(1.0, std::min(static_cast<double>(most), fitting)));
}

Request RequestPool::next() {
  if (waiting_.empty()) return {};
  Call& call = *waiting_.front();
  out_[++tickets_] = {&call, call.dealt};
  ++call.out;
  Request request{tickets_, call.series, std::vector<Bytes>(bodies_at_once(call))};
  for (Bytes& body : request.bodies) body = std::move(call.bodies[call.dealt++]);
  undealt_ -= request.bodies.size();
  if (call.dealt == call.bodies.size()) waiting_.pop_front();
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

void RequestPool::finish(std::uint64_t ticket, std::vector<Bytes> answers, double seconds) {
  const std::scoped_lock lock(mutex_);
  auto [call, index] = out_.extract(ticket).mapped();
  --call->out;
  if (!answers.empty()) {
    // It falls slowly, so that a quick failure does not bundle slow evaluations.
    double& each = seconds_per_body_[call->series];
    each = std::max(0.9 * each, seconds / static_cast<double>(answers.size()));
  }
  for (Bytes& answer : answers) call->answers.emplace_back(index++, std::move(answer));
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
