#pragma once

#include <memory>
#include <optional>

#include "base/team.h"

namespace memeplex {

// Thrown on the ranks that leave it to rank 0 to say what is wrong.
struct SilentFailure {};

// All the ranks of a job. MPI is started only if a launcher started more than one.
//
// Any thread may call. A waiting call polls and sleeps, since MPI's own would spin, and would shut
// the other thread out.
class World final : public Link {
 public:
  enum Channel { kTeam, kReport, kReply, kStop, kOver };

  struct Message {
    std::size_t from;
    Bytes bytes;
  };

  World();
  ~World() override;

  std::size_t rank() const { return rank_; }
  std::size_t size() const { return size_; }
  std::size_t ranks_on_node() const { return ranks_on_node_; }
  // Nodes are numbered in the order of their first ranks.
  std::size_t node() const { return node_; }
  std::size_t nodes() const { return nodes_; }
  Team everyone() { return {*this, 0, size_, rank_}; }

  void send(Channel channel, std::size_t to, const Bytes& message);
  // To a rank that waits for it. Even a short `send` may last until that rank next wakes.
  void post(Channel channel, std::size_t to, Bytes message);
  // From any rank if `from` is absent.
  std::optional<Message> try_receive(Channel channel, std::optional<std::size_t> from);
  Bytes receive(Channel channel, std::size_t from);
  Bytes exchange(std::optional<std::size_t> to, const Bytes& message,
                 std::optional<std::size_t> from) override;

  // Ends every rank at once. None may have begun to end its World: Open MPI 4's mpirun often hangs
  // if an abort meets MPI_Finalize.
  [[noreturn]] void abort(int status);

 private:
  struct Mpi;

  Bytes transfer(Channel channel, std::optional<std::size_t> to, const Bytes& message,
                 std::optional<std::size_t> from);

  std::unique_ptr<Mpi> mpi_;
  std::size_t rank_ = 0;
  std::size_t size_ = 1;
  std::size_t ranks_on_node_ = 1;
  std::size_t ranks_per_core_ = 1;
  std::size_t node_ = 0;
  std::size_t nodes_ = 1;
};

}  // namespace memeplex
