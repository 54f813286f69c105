#include "runtime/request_pool.h"

#include <numeric>
#include <thread>

#include "support/catch.h"

namespace memeplex {
namespace {

struct Dealing {
  std::vector<std::size_t> sizes;  // of the requests
  std::size_t answered = 0;
};

// One run asks for 1,000 bodies, and a rank answers up to `most` of each request.
Dealing deal(std::size_t ranks, double seconds_each, std::size_t most = SIZE_MAX) {
  RequestPool pool(ranks);
  std::vector<Bytes> bodies(1000);
  for (std::size_t i = 0; i < bodies.size(); ++i) bodies[i] = std::to_string(i);
  Dealing dealing;
  std::thread run([&] {
    const auto take = [&](std::size_t index, const Bytes& answer) {
      if (answer == bodies[index]) ++dealing.answered;
      return true;
    };
    pool.ask(0, bodies, {take}, Stop::never());
    pool.close();
  });
  for (Request request = pool.await(); request.ticket != 0; request = pool.await()) {
    dealing.sizes.push_back(request.bodies.size());
    request.bodies.resize(std::min(most, request.bodies.size()));
    pool.finish(request.ticket, request.bodies,
                seconds_each * static_cast<double>(request.bodies.size()));
  }
  run.join();
  return dealing;
}

TEST_CASE("pool: quick pieces go out together, and singly toward the end") {
  const Dealing dealing = deal(32, 0.01);
  CHECK(dealing.answered == 1000);
  CHECK(dealing.sizes.front() == 1);
  CHECK(std::ranges::max(dealing.sizes) == 6);
  CHECK(std::accumulate(dealing.sizes.end() - 64, dealing.sizes.end(), std::size_t{0}) == 64);
}

TEST_CASE("pool: slow pieces, and those too few for the ranks, go out singly") {
  CHECK(deal(32, 1).sizes.size() == 1000);
  CHECK(deal(500, 0.01).sizes.size() == 1000);
}

TEST_CASE("pool: a run is not left waiting for pieces that a rank gave up") {
  const Dealing dealing = deal(32, 0.01, 1);
  CHECK(dealing.answered == dealing.sizes.size());
  CHECK(dealing.answered < 1000);
}

}  // namespace
}  // namespace memeplex
