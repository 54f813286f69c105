#include "base/team.h"

#include <algorithm>
#include <iterator>

namespace memeplex {

Team Team::part(Block members) const {
  Team smaller = *this;
  smaller.first_rank_ += members.first;
  smaller.size_ = members.count;
  smaller.member_ -= members.first;
  return smaller;
}

std::pair<std::size_t, Team> Team::split(std::size_t parts) const {
  std::size_t index = 0;
  while (!Block(size_, parts, index).holds(member_)) ++index;
  return {index, part(Block(size_, parts, index))};
}

// Bruck's algorithm: what a member holds doubles in each of log2(size) rounds.
std::vector<Bytes> Team::all_gather(Bytes message) const {
  std::vector<Bytes> held;
  held.push_back(std::move(message));
  for (std::size_t distance = 1; distance < size_; distance *= 2) {
    const std::size_t count = std::min(distance, size_ - distance);
    const auto first_messages = [&](std::size_t first) {
      return [&, first](Archive& archive) {
        for (std::size_t i = 0; i < count; ++i) archive(held[first + i]);
      };
    };
    const Bytes received =
        link_->exchange(first_rank_ + (member_ + size_ - distance) % size_,
                        save_with(first_messages(0)), first_rank_ + (member_ + distance) % size_);
    held.resize(distance + count);
    load_with(received, first_messages(distance));
  }
  std::rotate(held.begin(), held.end() - static_cast<std::ptrdiff_t>(member_), held.end());
  return held;
}

std::vector<Bytes> Team::gather(Bytes message) const {
  std::vector<Bytes> messages;
  if (!leads()) {
    link_->exchange(first_rank_, message, std::nullopt);
    return messages;
  }
  messages.push_back(std::move(message));
  for (std::size_t other = 1; other < size_; ++other) {
    messages.push_back(link_->exchange(std::nullopt, {}, first_rank_ + other));
  }
  return messages;
}

Bytes Team::broadcast(Bytes message) const {
  return std::move(all_gather(leads() ? std::move(message) : Bytes()).front());
}

bool Team::any(bool vote) const {
  if (size_ == 1) return vote;
  return std::ranges::count(all_gather(Bytes(vote ? 1 : 0, 'y')), "y") > 0;
}

}  // namespace memeplex
