#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "base/team.h"

namespace memeplex {

// Calls `member` on each rank of a team whose ranks are threads.
inline void on_team(std::size_t size, const std::function<void(Team)>& member) {
  struct PostOffice {
    std::mutex mutex;
    std::condition_variable arrival;
    std::map<std::pair<std::size_t, std::size_t>, std::deque<Bytes>> boxes;
  };
  struct ThreadLink final : Link {
    ThreadLink(PostOffice& post_office, std::size_t own_rank)
        : office(post_office), rank(own_rank) {}

    Bytes exchange(std::optional<std::size_t> to, const Bytes& message,
                   std::optional<std::size_t> from) override {
      std::unique_lock lock(office.mutex);
      if (to) office.boxes[{rank, *to}].push_back(message);
      office.arrival.notify_all();
      if (!from) return {};
      std::deque<Bytes>& box = office.boxes[{*from, rank}];
      office.arrival.wait(lock, [&] { return !box.empty(); });
      Bytes received = std::move(box.front());
      box.pop_front();
      return received;
    }

    PostOffice& office;
    std::size_t rank;
  };
  PostOffice office;
  std::vector<std::jthread> threads;
  for (std::size_t rank = 0; rank < size; ++rank) {
    threads.emplace_back([&, rank] {
      ThreadLink link(office, rank);
      member(Team(link, 0, size, rank));
    });
  }
}

}  // namespace memeplex
