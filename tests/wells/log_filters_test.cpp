#include "wells/log_filters.h"

#include <fmt/ranges.h>
#include <numeric>

#include "simd/random.h"
#include "stats/quantiles.h"
#include "support/wells.h"

namespace memeplex {
namespace {

Values whole_depths(std::size_t count) {
  Values depths(count);
  std::iota(depths.begin(), depths.end(), 0);
  return depths;
}

TEST_CASE("a running median takes out a spike and ends at a null and at a gap") {
  const Values depths = {0, 1, 2, 3, 4, 5, 6, 20, 21};
  const Values medians =
      running_medians(Values{1, 90, 3, 4, NAN, 6, 8, 50, 60}, {depths, 2.5}, 1.5);
  CHECK(fmt::format("{}", fmt::join(medians, " ")) == "45.5 3 4 3.5 nan 7 7 55 55");
}

TEST_CASE("a running median equals that of each window") {
  Values log(300);
  Random(Key(1)).normals(log);
  const Values depths = whole_depths(log.size());
  const Values medians = running_medians(log, {depths, 2.5}, 25.5);
  for (std::size_t at = 0; at < log.size(); ++at) {
    const Quantiles window(
        {&log[at < 25 ? 0 : at - 25], log.data() + std::min(log.size(), at + 26)});
    CHECK(medians[at] == Approx(window.at(0.5)).margin(1e-12));
  }
}

TEST_CASE("a running level follows a change of run across nulls") {
  Values log(8000);
  Random(Key(1)).uniforms(log);
  for (std::size_t at = 0; at < log.size(); ++at) log[at] = (at < 4000 ? 20 : 60) + 100 * log[at];
  log[1000] = NAN;
  const Values depths = whole_depths(log.size());
  const Values clean = running_levels(log, {depths, 2.5}, 1000, 0.05);
  CHECK(clean[999] == Approx(25).margin(4));
  CHECK(std::isnan(clean[1000]));
  CHECK(clean[7000] == Approx(65).margin(4));
}

TEST_CASE("a wandering column is a log but a shuffled or sorted or grouped one is not") {
  Values noise(400);
  Random(Key(1)).normals(noise);
  Values column(noise.size());
  std::partial_sum(noise.begin(), noise.end(), column.begin());
  CHECK(wanders_like_a_log(column));
  CHECK_FALSE(wanders_like_a_log(noise));
  sort_numbers(column);
  CHECK_FALSE(wanders_like_a_log(column));
  for (std::size_t at = 0; at < noise.size(); ++at) column[at] = noise[at] + (at < 200 ? 0 : 20);
  CHECK_FALSE(wanders_like_a_log(column));
}

}  // namespace
}  // namespace memeplex
