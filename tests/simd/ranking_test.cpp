#include "simd/ranking.h"

#include <numeric>

#include "support/optimizing.h"
#include "support/property.h"

namespace memeplex {
namespace {

bool ranks_like_stable_sort(const Point& values) {
  std::vector<std::uint32_t> expected(values.size());
  std::iota(expected.begin(), expected.end(), 0);
  std::ranges::stable_sort(expected, {}, [&](std::uint32_t i) { return values[i]; });
  Ranking ranking;
  return std::ranges::equal(ranking.order(values), expected) &&
         position_of_least(values) == expected.front() &&
         values[position_of_greatest(values)] == values[expected.back()];
}

TEST_CASE("ranking equals a stable sort on values that are far apart or an ulp apart") {
  static constexpr double kCentres[] = {-1e300, -3, -0.0, 0.0, 1e-310, 1, 7.5, 1e300, kWorst};
  for (const VectorTarget& target : vector_targets()) {
    use_vector_target(target.name);
    check_property([] {
      Point values(*rc::gen::inRange(1, 300));
      for (double& value : values) {
        value = kCentres[*rc::gen::resize(100, rc::gen::inRange(0, 9))] *
                (1 + *rc::gen::inRange(0, 3000) * 0x1p-52);
      }
      RC_ASSERT(ranks_like_stable_sort(values));
    });
  }
  use_vector_target(vector_targets().front().name);
}

TEST_CASE("ranking keeps ties in order at every size that is ranked by counting") {
  on_fused_targets([] {
    for (std::size_t count = 1; count <= 66; ++count) {
      Point values(count);
      Random(Key(count)).normals(values);
      for (double& value : values) value = value > 1 ? kWorst : std::round(3 * value);
      CAPTURE(count);
      CHECK(ranks_like_stable_sort(values));
    }
  });
}

TEST_CASE("a subnormal value is found while a run flushes such results") {
  const Point small = {1, 1e-310, 2};
  const Point negative = {-1, -2, -1e-310};
  const SubnormalMode flush(SubnormalMode::kFlush);
  CHECK(position_of_least(small) == 1);
  CHECK(position_of_greatest(negative) == 2);
}

TEST_CASE("ranking works at every size of network") {
  for (const std::size_t count : {1, 2, 31, 32, 33, 64, 65, 250, 256, 257, 1000, 2049, 20000}) {
    Point values(count);
    Random(Key(count)).normals(values);
    CAPTURE(count);
    CHECK(ranks_like_stable_sort(values));
  }
}

}  // namespace
}  // namespace memeplex
