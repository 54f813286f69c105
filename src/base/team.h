#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "base/archive.h"
#include "base/block.h"

namespace memeplex {

// Carries messages between ranks, in order for each pair.
class Link {
 public:
  virtual ~Link() = default;

  // Sends and receives at once, so that a ring of ranks cannot block itself. Either side may be
  // left out.
  virtual Bytes exchange(std::optional<std::size_t> to, const Bytes& message,
                         std::optional<std::size_t> from) = 0;
};

// Neighbouring ranks that work on one task. Every member must make the same calls in the same
// order. A team is only a range of ranks, so splitting one costs nothing.
class Team {
 public:
  // A rank on its own.
  Team() = default;
  Team(Link& link, std::size_t first_rank, std::size_t size, std::size_t member)
      : link_(&link), first_rank_(first_rank), size_(size), member_(member) {}

  std::size_t size() const { return size_; }
  std::size_t member() const { return member_; }
  bool leads() const { return member_ == 0; }

  // The smaller team of `members`, which must hold this rank.
  Team part(Block members) const;
  // Splits into `parts` teams, and gives the index and the team of this rank.
  std::pair<std::size_t, Team> split(std::size_t parts) const;

  // Every member's message, in member order.
  std::vector<Bytes> all_gather(Bytes message) const;
  // The same on the leader, and nothing elsewhere.
  std::vector<Bytes> gather(Bytes message) const;
  // The leader's message.
  Bytes broadcast(Bytes message) const;
  bool any(bool vote) const;

 private:
  Link* link_ = nullptr;
  std::size_t first_rank_ = 0;
  std::size_t size_ = 1;
  std::size_t member_ = 0;
};

}  // namespace memeplex
