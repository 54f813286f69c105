#include "optimize/space.h"

#include <fmt/ranges.h>

#include "base/text.h"

namespace memeplex {
namespace {

std::pair<double, double> read_interval(const Setting& pair) {
  if (!pair.is_list() || pair.items.size() != 2) {
    pair.refuse("must be [low, high], or a list of such pairs with one for each coordinate");
  }
  const double low = pair.items[0].as_number();
  const double high = pair.items[1].as_number();
  if (low > high) pair.refuse("the low bound {} is above the high bound {}; swap them", low, high);
  // Moves multiply coordinates together, and the product must stay finite.
  constexpr double kWidest = 1e100;
  if (low < -kWidest || high > kWidest) pair.refuse("must lie within +-{}", kWidest);
  return {low, high};
}

}  // namespace

Space::Space(const Setting& bounds, std::size_t dimension) : box_(dimension, 0, 0) {
  const bool each_own = !bounds.items.empty() && bounds.items.front().is_list();
  if (!each_own) {
    const auto [low, high] = read_interval(bounds);
    box_ = {dimension, low, high};
  } else if (bounds.items.size() != dimension) {
    bounds.refuse("has {}, but the dimension is {}; give one pair for each coordinate",
                  counted(bounds.items.size(), "pair"), dimension);
  }
  for (std::size_t j = 0; each_own && j < dimension; ++j)
    std::tie(box_.low[j], box_.high[j]) = read_interval(bounds.items[j]);
}

std::string Space::text_of(std::span<const double> point) const {
  return fmt::format("{}", fmt::join(point.first(dimension()), " "));
}

}  // namespace memeplex
