#include "optimize/fronts/migrants.h"

#include <algorithm>
#include <numeric>

namespace memeplex {
namespace {

bool has_member_at(const Solutions& members, std::span<const double> point) {
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (std::ranges::equal(members.x.point(i), point)) return true;
  }
  return false;
}

}  // namespace

std::vector<Migrant> emigrate(const Migration& rules, const Solutions& members, std::size_t island,
                              Key exchange) {
  std::vector<std::uint32_t> order = shuffled(members.size(), exchange.with("leave").with(island));
  if (rules.sends_best) {
    std::vector<std::size_t> ranks(members.size(), SIZE_MAX);
    for (std::size_t rank = 0; const auto& front : members.fronts(rules.migrants)) {
      for (const std::uint32_t i : front) ranks[i] = rank;
      ++rank;
    }
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return ranks[i]; });
  }
  std::vector<Migrant> leaving;
  for (const std::uint32_t i : order) {
    if (leaving.size() == rules.migrants) break;
    if (members.merits[i] == kWorst) continue;
    std::vector<double> numbers(members.x.point(i).begin(), members.x.point(i).end());
    numbers.insert(numbers.end(), members.rows()[i].begin(), members.rows()[i].end());
    leaving.push_back({island, members.merits[i], std::move(numbers)});
  }
  return leaving;
}

std::vector<const Migrant*> immigrate(const Migration& rules, FrontOptimizer& optimizer,
                                      const std::vector<const Migrant*>& offered,
                                      std::size_t island, Key exchange) {
  const Solutions& members = optimizer.members();
  const auto point_of = [&](const Migrant* migrant) {
    return std::span(migrant->point).first(members.x.dimension());
  };
  std::vector<double> lots(offered.size());
  Random(exchange.with("enter").with(island)).uniforms(lots);
  std::vector<std::uint32_t> order(offered.size());
  std::iota(order.begin(), order.end(), 0);
  const auto goes_before = [&](std::uint32_t a, std::uint32_t b) {
    return std::tuple(offered[a]->value, lots[a], a) < std::tuple(offered[b]->value, lots[b], b);
  };
  std::vector<const Migrant*> entering;
  Solutions newcomers = members.subset({});
  // Thousands of islands may offer theirs, so no more are put in order than are looked at.
  for (auto next = order.begin(), sorted = next;
       next != order.end() && entering.size() < rules.migrants; ++next) {
    if (next == sorted) {
      sorted += std::min(order.end() - next, 4 * (next - order.begin() + 1));
      std::partial_sort(next, sorted, order.end(), goes_before);
    }
    const Migrant* migrant = offered[*next];
    if (has_member_at(members, point_of(migrant))) continue;
    entering.push_back(migrant);
    newcomers.add(point_of(migrant), std::span(migrant->point).last(members.objectives),
                  migrant->value);
  }
  if (!entering.empty()) optimizer.admit(newcomers);
  std::erase_if(entering,
                [&](const Migrant* one) { return !has_member_at(members, point_of(one)); });
  return entering;
}

}  // namespace memeplex
