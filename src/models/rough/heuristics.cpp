#include "models/rough/heuristics.h"

#include <algorithm>
#include <cmath>

#include "models/rough/reduct.h"

namespace memeplex {
namespace {

// For each attribute, about how many conflicts would be left if it were added.
std::vector<double> conflicts_left(DecisionTable& table, const Attributes& chosen,
                                   std::size_t sample) {
  const DecisionTable::Conflicts conflicts = table.conflicts(chosen, sample);
  std::vector<double> left(table.attributes(), static_cast<double>(conflicts.telling.size()));
  for (std::size_t pair = 0; pair < conflicts.telling.size(); ++pair) {
    for (std::size_t word = 0; word < conflicts.telling.words(); ++word)
      each_attribute(word, conflicts.telling[pair][word], [&](std::uint32_t a) { left[a] -= 1; });
  }
  table.work += (conflicts.telling.size() + 1) * table.attributes();
  const double scale = static_cast<double>(conflicts.pairs) /
                       static_cast<double>(std::max<std::size_t>(1, conflicts.telling.size()));
  for (double& count : left) count *= scale;
  return left;
}

Attributes without_place(Attributes attributes, std::size_t place) {
  attributes.erase(attributes.begin() + static_cast<std::ptrdiff_t>(place));
  return attributes;
}

}  // namespace

Attributes without_needless(DecisionTable& table, Attributes sufficient) {
  for (std::size_t place = sufficient.size(); place-- > 0;) {
    Attributes fewer = without_place(sufficient, place);
    if (table.suffices(fewer)) sufficient = std::move(fewer);
  }
  std::ranges::sort(sufficient);
  return sufficient;
}

Attributes greedy_reduct(DecisionTable& table) {
  constexpr std::size_t kSample = 1000;
  Attributes chosen;
  for (;;) {
    const std::vector<double> left = conflicts_left(table, chosen, kSample);
    const auto [least, most] = std::ranges::minmax_element(left);
    if (*most == 0 && table.suffices(chosen)) return without_needless(table, chosen);
    chosen.push_back(least - left.begin());
  }
}

Attributes find_core(DecisionTable& table) {
  Attributes core = greedy_reduct(table);
  std::erase_if(core, [&](std::uint32_t a) {
    return table.suffices(without_place(table.all_attributes(), a));
  });
  return core;
}

void SwapSearch::step(Attributes& best) {
  constexpr std::size_t kSample = 100;
  if (current_.empty() || current_.size() >= best.size()) current_ = without_place(best, 0);
  ++steps_;
  // Ties go by a hash, which wanders as a random choice would.
  std::pair<double, std::uint64_t> least{HUGE_VAL, 0};
  std::size_t out = 0;
  std::uint32_t in = current_[0];
  for (std::size_t place = 0; place < current_.size(); ++place) {
    if (free_at_[current_[place]] > steps_) continue;
    std::vector<double> left = conflicts_left(table_, without_place(current_, place), kSample);
    for (const std::uint32_t member : current_) left[member] = HUGE_VAL;
    for (std::uint32_t a = 0; a < left.size(); ++a) {
      if (left[a] > least.first || (free_at_[a] > steps_ && left[a] > 0)) continue;
      const std::pair score{left[a], Key(steps_).with(place).with(a).value()};
      if (score < least) std::tie(least, out, in) = std::tuple(score, place, a);
    }
  }
  table_.work += table_.attributes();
  if (least.first == HUGE_VAL) return;
  free_at_[current_[out]] = steps_ + 4 + least.second % 8;
  free_at_[in] = steps_ + 2 + scramble(least.second) % 2;
  current_[out] = in;
  if (least.first == 0 && table_.suffices(current_)) best = without_needless(table_, current_);
}

}  // namespace memeplex
