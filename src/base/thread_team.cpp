#include "base/thread_team.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace memeplex {
namespace {

struct Mailboxes {
  explicit Mailboxes(std::size_t size) : arrivals(size) {}

  std::mutex mutex;
  std::vector<std::condition_variable> arrivals;                           // for each rank
  std::map<std::pair<std::size_t, std::size_t>, std::deque<Bytes>> boxes;  // by sender and receiver
  std::exception_ptr failure;
};

class ThreadLink final : public Link {
 public:
  ThreadLink(Mailboxes& mail, std::size_t rank) : mail_(mail), rank_(rank) {}

  Bytes exchange(std::optional<std::size_t> to, const Bytes& message,
                 std::optional<std::size_t> from) override {
    std::unique_lock lock(mail_.mutex);
    if (to) {
      mail_.boxes[{rank_, *to}].push_back(message);
      mail_.arrivals[*to].notify_one();
    }
    if (!from) return {};
    std::deque<Bytes>& box = mail_.boxes[{*from, rank_}];
    mail_.arrivals[rank_].wait(lock, [&] { return !box.empty() || mail_.failure; });
    if (box.empty()) fail("another member of the team failed");
    Bytes received = std::move(box.front());
    box.pop_front();
    return received;
  }

 private:
  Mailboxes& mail_;
  std::size_t rank_;
};

}  // namespace

void on_team(std::size_t size, const std::function<void(Team)>& member) {
  Mailboxes mail(size);
  const auto take_part = [&](std::size_t rank) {
    try {
      ThreadLink link(mail, rank);
      member(Team(link, 0, size, rank));
    } catch (...) {
      const std::scoped_lock lock(mail.mutex);
      if (!mail.failure) mail.failure = std::current_exception();
      for (std::condition_variable& arrival : mail.arrivals) arrival.notify_one();
    }
  };
  {
    std::vector<std::jthread> others;
    for (std::size_t rank = 1; rank < size; ++rank) others.emplace_back(take_part, rank);
    take_part(0);
  }
  if (mail.failure) std::rethrow_exception(mail.failure);
}

}  // namespace memeplex
