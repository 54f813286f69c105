#include "runtime/world.h"

#include <sys/prctl.h>

#include <algorithm>
#include <boost/mpi/communicator.hpp>
#include <boost/mpi/environment.hpp>
#include <cstdlib>
#include <deque>
#include <map>
#include <mutex>

#include "base/clock.h"
#include "base/error.h"
#include "runtime/launcher.h"

namespace memeplex {
namespace {

namespace mpi = boost::mpi;

// MPI counts in an int, so a message goes in pieces. A full piece means that another follows.
constexpr std::size_t kPieceBytes = std::size_t{1} << 30;

// Until all ranks have come, MPI_Init and MPI_Finalize wake every 0.1 ms. Hundreds of ranks on a
// few cores would leave no time to those that they wait for, so meanwhile sleeps may run over.
class LongerSleeps {
 public:
  explicit LongerSleeps(std::size_t ranks) {
    prctl(PR_SET_TIMERSLACK, 100'000 * std::min<unsigned long>(ranks, 200));
  }
  ~LongerSleeps() { prctl(PR_SET_TIMERSLACK, 0UL); }
  LongerSleeps(const LongerSleeps&) = delete;
  LongerSleeps& operator=(const LongerSleeps&) = delete;
};

}  // namespace

struct World::Mpi {
  // Boost's environment would abort the job, were it destroyed by an exception that main reports.
  mpi::environment environment{mpi::threading::serialized, false};
  mpi::communicator ranks;
  std::mutex turn;

  struct Posted {
    Bytes message;
    mpi::request request = {};
  };
  std::deque<Posted> posted;
};

World::World() {
  const Launcher launcher = Launcher::detect();
  if (launcher.ranks == 1) return;
  if (launcher.offers_mpi) {
    const LongerSleeps patience(launcher.ranks);
    mpi_ = std::make_unique<Mpi>();
    rank_ = mpi_->ranks.rank();
    size_ = mpi_->ranks.size();
  }
  if (size_ != launcher.ranks) throw Error(launcher.mismatch(size_));
  if (mpi::environment::thread_level() < mpi::threading::serialized) {
    fail(
        "this MPI does not allow a second thread (MPI_THREAD_SERIALIZED); use Open MPI 4 or later");
  }
  const std::vector<Bytes> names = everyone().all_gather(mpi::environment::processor_name());
  ranks_on_node_ = std::ranges::count(names, names[rank_]);
  const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
  ranks_per_core_ = std::max<std::size_t>(1, ranks_on_node_ / cores);
  std::map<Bytes, std::size_t> numbers;
  for (const Bytes& name : names) numbers.try_emplace(name, numbers.size());
  node_ = numbers.at(names[rank_]);
  nodes_ = numbers.size();
}

World::~World() {
  const LongerSleeps patience(size_);
  for (; mpi_ && !mpi_->posted.empty(); mpi_->posted.pop_front())
    mpi_->posted.front().request.wait();
  mpi_.reset();
}

std::optional<World::Message> World::try_receive(Channel channel, std::optional<std::size_t> from) {
  if (!mpi_) return std::nullopt;
  const std::scoped_lock lock(mpi_->turn);
  const int source = from ? static_cast<int>(*from) : mpi::any_source;
  // A probe that finds nothing moves messages along, so the next one may.
  auto status = mpi_->ranks.iprobe(source, channel);
  if (!status) status = mpi_->ranks.iprobe(source, channel);
  if (!status) return std::nullopt;
  Message message{static_cast<std::size_t>(status->source())};
  for (;; status = mpi_->ranks.probe(status->source(), channel)) {
    const int size = *status->count<char>();
    message.bytes.resize(message.bytes.size() + size);
    mpi_->ranks.recv(status->source(), channel, message.bytes.data() + message.bytes.size() - size,
                     size);
    if (static_cast<std::size_t>(size) < kPieceBytes) return message;
  }
}

Bytes World::transfer(Channel channel, std::optional<std::size_t> to, const Bytes& message,
                      std::optional<std::size_t> from) {
  std::vector<mpi::request> sends;
  for (std::size_t start = 0; to && start <= message.size(); start += kPieceBytes) {
    const std::scoped_lock lock(mpi_->turn);
    sends.push_back(
        mpi_->ranks.isend(static_cast<int>(*to), channel, message.data() + start,
                          static_cast<int>(std::min(kPieceBytes, message.size() - start))));
  }
  std::optional<Message> received;
  for (const Backoff backoff(ranks_per_core_);; backoff.wait()) {
    if (from && !received) received = try_receive(channel, from);
    const std::scoped_lock lock(mpi_->turn);
    while (!sends.empty() && sends.back().test()) sends.pop_back();
    if (sends.empty() && (received || !from))
      return received ? std::move(received->bytes) : Bytes();
  }
}

void World::send(Channel channel, std::size_t to, const Bytes& message) {
  transfer(channel, to, message, std::nullopt);
}

void World::post(Channel channel, std::size_t to, Bytes message) {
  // A long message moves only while both sides poll.
  constexpr std::size_t kLongest = 1 << 20;
  if (message.size() > kLongest) return send(channel, to, message);
  const std::scoped_lock lock(mpi_->turn);
  std::deque<Mpi::Posted>& posted = mpi_->posted;
  posted.push_back({std::move(message)});
  const Bytes& kept = posted.back().message;
  posted.back().request =
      mpi_->ranks.isend(static_cast<int>(to), channel, kept.data(), static_cast<int>(kept.size()));
  while (!posted.empty() && posted.front().request.test()) posted.pop_front();
}

Bytes World::receive(Channel channel, std::size_t from) {
  return transfer(channel, std::nullopt, {}, from);
}

Bytes World::exchange(std::optional<std::size_t> to, const Bytes& message,
                      std::optional<std::size_t> from) {
  return transfer(kTeam, to, message, from);
}

void World::abort(int status) {
  if (mpi_) {
    const std::scoped_lock lock(mpi_->turn);
    mpi_->ranks.abort(status);
  }
  std::_Exit(status);
}

}  // namespace memeplex
