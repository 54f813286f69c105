#include <numeric>

#include "runtime/schedule.h"
#include "support/property.h"

namespace memeplex {
namespace {

Pending pending_runs(std::size_t series, std::uint32_t count, std::size_t useful_ranks) {
  Pending pending{
      series, std::vector<std::uint32_t>(count), {.seconds = 1, .useful_ranks = useful_ranks}};
  std::iota(pending.runs.begin(), pending.runs.end(), 0);
  return pending;
}

TEST_CASE("the layout follows the amount of work") {
  const auto teams = [](std::uint32_t runs, std::size_t useful, std::size_t ranks,
                        std::size_t forced = 0) {
    return choose_layout({pending_runs(0, runs, useful)}, ranks, forced).teams;
  };
  CHECK(teams(1000, 25, 8) == 8);
  CHECK(teams(1, 25, 8) == 1);
  CHECK(teams(2, 25, 8) == 2);
  CHECK(teams(3, 25, 2) == 1);
  CHECK(teams(1, 1, 8) == 8);
  CHECK(teams(1000, 1, 8, 4) == 2);
  CHECK(teams(1000, 1, 8, 100) == 1);
}

TEST_CASE("a schedule deals each run once and begun runs alone") {
  check_property([] {
    Backlog backlog;
    for (std::size_t series = 0; series < 4; ++series)
      backlog.push_back(pending_runs(2 * series, *rc::gen::inRange(1, 300), 1));
    Schedule schedule(backlog, *rc::gen::inRange(1, 9));
    const auto begun = [](std::size_t, std::uint64_t run) { return run % 50 == 7; };
    std::map<std::size_t, std::vector<std::uint32_t>> dealt;
    for (Assignment next; !(next = schedule.next(false, begun)).runs.empty();) {
      for (const std::uint32_t run : next.runs) {
        RC_ASSERT(!begun(0, run) || next.runs.size() == 1);
        dealt[next.series].push_back(run);
      }
      schedule.note(0, {.series = next.series,
                        .finished = std::vector<FinishedRun>(next.runs.size()),
                        .seconds = 1e-4});
    }
    for (const Pending& pending : backlog) RC_ASSERT(dealt[pending.series] == pending.runs);
    RC_ASSERT(schedule.share_done() == 1);
  });
}

TEST_CASE("a large job deals as many runs as a kill may lose") {
  const auto dealt_at_once = [](std::size_t teams) {
    Schedule schedule({pending_runs(0, 2'000'000, 1)}, teams);
    schedule.note(0, {.finished = std::vector<FinishedRun>(64), .seconds = 64 * 0.11});
    return schedule.next(false, [](std::size_t, std::uint64_t) { return false; }).runs.size();
  };
  CHECK(dealt_at_once(2) == 1);
  CHECK(dealt_at_once(256) == 29);
  CHECK(dealt_at_once(20'000) == 29);
}

TEST_CASE("enough costly runs are under way to feed the ranks") {
  const auto under_way = [](std::uint32_t runs, std::size_t points, std::size_t ranks) {
    Pending pending = pending_runs(0, runs, points);
    pending.workload.pooled = true;
    return choose_layout({pending}, ranks, 0).pooled_runs;
  };
  CHECK(under_way(3, 8, 5000) == 3);
  CHECK(under_way(9000, 8, 4) == 8);
  CHECK(under_way(9000, 4, 5000) * 4 > 5000);
  CHECK(under_way(9000, 100, 5000) == 512);
}

TEST_CASE("a run waits for the one that it follows") {
  Backlog backlog = {pending_runs(0, 1, 1), pending_runs(1, 2, 1)};
  backlog[1].workload.follows = 0;
  Schedule schedule(backlog, 2);
  const auto next = [&] {
    return schedule.next(false, [](std::size_t, std::uint64_t) { return false; });
  };
  CHECK(next().series == 0);
  CHECK(next().must_wait);
  schedule.note(0, {.series = 0, .finished = std::vector<FinishedRun>(1), .seconds = 1});
  CHECK(next().runs == std::vector<std::uint32_t>{0});
  // What this one follows is another shard's.
  CHECK(next().runs == std::vector<std::uint32_t>{1});
}

TEST_CASE("progress counts cost and runs under way") {
  Backlog backlog = {pending_runs(0, 2, 1), pending_runs(1, 1, 1)};
  backlog[1].workload.seconds = 2;
  Schedule schedule(backlog, 1);
  schedule.note(0, {.series = 0, .finished = std::vector<FinishedRun>(2), .seconds = 20});
  CHECK(schedule.share_done() == 0.5);
  schedule.note(0, {.series = 1, .share_gained = 0.5, .share_left = 0.5});
  CHECK(schedule.share_done() == 0.75);
}

}  // namespace
}  // namespace memeplex
