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

TEST_CASE("ranking keeps ties in order at every small size") {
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

TEST_CASE("whole numbers are ranked as any others") {
  on_fused_targets([] {
    for (const std::size_t count : {1, 8, 9, 30, 250, 512, 513}) {
      Point values(count);
      Random(Key(count)).uniforms(values);
      const double least = -8000 * static_cast<double>(count);
      for (double& value : values)
        value = value < 0.2   ? least
                : value < 0.6 ? -std::floor(10 * value)
                              : std::ceil(least * value);
      values.back() = 0;
      CAPTURE(count);
      CHECK(std::ranges::equal(Ranking().order_whole(values), ranked(values)));
    }
  });
}

TEST_CASE("values that are all infinite, or far from the least, keep their order") {
  for (const double least : {kWorst, -kWorst, -1e300}) {
    Point values(40, kWorst);
    for (std::size_t i = 0; least < 0 && i < values.size(); ++i)
      values[i] = i % 3 == 0 ? least : -static_cast<double>(i);
    CHECK(ranks_like_stable_sort(values));
  }
}

TEST_CASE("a subnormal value is found while a run flushes such results") {
  const Point small = {1, 1e-310, 2};
  const Point negative = {-1, -2, -1e-310};
  const SubnormalMode flush(SubnormalMode::kFlush);
  CHECK(position_of_least(small) == 1);
  CHECK(position_of_greatest(negative) == 2);
}

TEST_CASE("the packs that are not below a value end at the first lesser or failed one") {
  const double odd = GENERATE(0.5, double{NAN}, HUGE_VAL, -HUGE_VAL);
  for (std::size_t place = 0; place < 30; ++place) {
    std::vector<double> values(30, 1.0);
    values[place] = odd;
    CHECK(packs_not_below(values, 1) == place / kLanes);
  }
}

TEST_CASE("ranking works at every size of network") {
  for (const std::size_t count :
       {1, 2, 16, 17, 32, 33, 64, 65, 128, 256, 257, 512, 513, 2049, 20000}) {
    Point values(count);
    Random(Key(count)).normals(values);
    CAPTURE(count);
    on_fused_targets([&] { CHECK(ranks_like_stable_sort(values)); });
  }
}

}  // namespace
}  // namespace memeplex
