#include "render/scale.h"

#include "support/property.h"

namespace memeplex {
namespace {

Words labels_along(const Scale& scale) {
  Words labels;
  for (const Tick& tick : scale.ticks()) {
    if (!tick.label.empty()) labels.push_back(tick.label);
  }
  return labels;
}

TEST_CASE("zero has its own place on a logarithmic axis") {
  const Scale scale({.logarithmic = true}, {0, 1e-25, 1e5, NAN, HUGE_VAL}, 5);
  CHECK(labels_along(scale) == Words{"0", "10^{−20}", "10^{−10}", "10^{0}"});
  CHECK(scale.place(0) > 0);
  CHECK(scale.place(0) < scale.gap());
  CHECK(scale.gap() < scale.place(1e-25));
  CHECK(std::isnan(Scale({.logarithmic = true}, {1e-25, 1}, 5).gap()));
}

TEST_CASE("an axis is logarithmic only where that helps") {
  CHECK_FALSE(Scale({.logarithmic = true}, {-1, 1000}, 5).is_logarithmic());
  CHECK_FALSE(Scale({.logarithmic = true}, {0, 0}, 5).is_logarithmic());
  CHECK(labels_along(Scale({.logarithmic = true}, {20, 50}, 5)) == Words{"20", "30", "40", "50"});
  CHECK(labels_along(Scale({.whole = true}, {0, 1.25e6}, 5)) == Words{"0", "500k", "1M"});
}

TEST_CASE("any values lie in order within a labelled axis") {
  check_property([](std::uint64_t a, std::uint64_t b, bool logarithmic, bool equal) {
    const auto [low, high] = std::minmax(
        {std::bit_cast<double>(scramble(a)), std::bit_cast<double>(scramble(equal ? a : b))});
    RC_PRE(std::isfinite(low) && std::isfinite(high));
    const Scale scale({.logarithmic = logarithmic}, {low, high}, 4);
    RC_ASSERT(0 < scale.place(low) && scale.place(low) <= scale.place(high) &&
              scale.place(high) < 1);
    RC_ASSERT(!labels_along(scale).empty());
  });
}

}  // namespace
}  // namespace memeplex
