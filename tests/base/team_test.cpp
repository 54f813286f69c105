#include "base/thread_team.h"
#include "support/testing.h"

namespace memeplex {
namespace {

TEST_CASE("a team of any size gathers and broadcasts in member order") {
  for (std::size_t size = 1; size <= 9; ++size) {
    Words expected;
    for (std::size_t member = 0; member < size; ++member) expected.emplace_back(member, 'x');
    std::vector<Words> heard(size);
    Words gathered;
    on_team(size, [&](Team team) {
      Words& own = heard[team.member()] = team.all_gather(expected[team.member()]);
      own.push_back(team.broadcast(std::to_string(team.member())));
      own.emplace_back(team.any(team.member() == size - 1) && !team.any(false) ? "voted" : "wrong");
      const Words at_leader = team.gather(expected[team.member()]);
      if (team.leads()) gathered = at_leader;
    });
    CHECK(heard == std::vector(size, expected + Words{"0", "voted"}));
    CHECK(gathered == expected);
  }
}

TEST_CASE("the parts of a split team talk among themselves") {
  std::vector<Words> heard(5);
  on_team(5, [&](Team team) {
    heard[team.member()] = team.split(2).second.all_gather(std::to_string(team.member()));
  });
  CHECK(heard[1] == Words{"0", "1", "2"});
  CHECK(heard[4] == Words{"3", "4"});
}

TEST_CASE("an archive that is cut short is refused") {
  const Words words = {"frog", "", "lion"};
  const Bytes bytes = to_bytes(words);
  CHECK(from_bytes<Words>(bytes) == words);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CHECK_THROWS_AS(from_bytes<Words>(bytes.substr(0, size)), UnfitArchive);
  }
  CHECK_THROWS_AS(from_bytes<Words>(bytes + '\0'), UnfitArchive);
  CHECK_THROWS_AS(from_bytes<bool>("\x02"), UnfitArchive);
}

}  // namespace
}  // namespace memeplex
