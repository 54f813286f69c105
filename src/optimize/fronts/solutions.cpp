#include "optimize/fronts/solutions.h"

#include <algorithm>
#include <cmath>

#include "simd/ranking.h"

namespace memeplex {
namespace {

bool is_usable_objective(double value) { return std::abs(value) <= 1e150; }

std::vector<std::uint32_t> feasible_among(const Solutions& all) {
  std::vector<std::uint32_t> feasible;
  feasible.reserve(all.size());
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    if (all.is_feasible(i)) feasible.push_back(i);
  }
  return feasible;
}

}  // namespace

double usable_or_nan(double first, std::span<const double> others) {
  return is_usable_objective(first) && std::ranges::all_of(others, is_usable_objective) ? 0 : NAN;
}

void Solutions::resize(std::size_t count) {
  x.resize(count);
  f.resize(count * objectives);
  merits.resize(count, HUGE_VAL);
}

void Solutions::set(std::size_t i, const Solutions& from, std::size_t source) {
  std::ranges::copy(from.x.point(source), x[i]);
  for (std::size_t k = 0; k < objectives; ++k) f[i * objectives + k] = from.rows()[source][k];
  merits[i] = from.merits[source];
}

void Solutions::add(std::span<const double> point, std::span<const double> values, double merit) {
  x.resize(size() + 1);
  std::ranges::copy(point, x[size()]);
  for (const double value : values) f.push_back(merit == 0 ? value : 0);
  merits.push_back(merit);
}

void Solutions::append(const Solutions& more) {
  x.resize(size() + more.size());
  std::copy_n(more.x[0], more.size() * x.stride(), x[size()]);
  f.insert(f.end(), more.f.begin(), more.f.end());
  merits.insert(merits.end(), more.merits.begin(), more.merits.end());
}

void Solutions::keep(std::span<const std::uint32_t> kept) {
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (kept[i] != i) set(i, *this, kept[i]);
  }
  resize(kept.size());
}

Solutions Solutions::subset(std::span<const std::uint32_t> chosen) const {
  Solutions part(x.dimension(), objectives);
  part.resize(chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) part.set(i, *this, chosen[i]);
  return part;
}

std::vector<std::vector<std::uint32_t>> Solutions::fronts(std::size_t enough) const {
  const std::vector<std::uint32_t> feasible = feasible_among(*this);
  if (feasible.size() == size()) return sort_into_fronts(rows(), enough);
  auto sorted = sort_into_fronts({rows().gather(feasible), objectives}, enough);
  for (std::vector<std::uint32_t>& one : sorted) {
    for (std::uint32_t& i : one) i = feasible[i];
  }
  const std::vector<std::uint32_t> order = ranked(merits);
  for (std::size_t place = feasible.size(); place < std::min(enough, size()); ++place)
    sorted.push_back({order[place]});
  return sorted;
}

Solutions Solutions::front() const {
  const std::vector<std::uint32_t> feasible = feasible_among(*this);
  std::vector<std::uint32_t> best = non_dominated({rows().gather(feasible), objectives});
  for (std::uint32_t& i : best) i = feasible[i];
  return subset(best);
}

void Solutions::serialize(Archive& archive) {
  archive(merits, f);
  archive.require(f.size() == size() * objectives && std::ranges::all_of(f, is_usable_objective) &&
                  std::ranges::all_of(merits, [](double merit) { return merit >= 0; }));
  x.resize(size());
  archive(x);
}

FrontHistory merge_histories(std::span<const FrontHistory> islands) {
  FrontHistory merged{islands[0].front.subset({})};
  for (const FrontHistory& island : islands) {
    merged.front.append(island.front);
    merged.snapshots.resize(std::max(merged.snapshots.size(), island.snapshots.size()));
  }
  merged.front = merged.front.front();
  for (std::size_t s = 0; s < merged.snapshots.size(); ++s) {
    FrontSnapshot& all = merged.snapshots[s];
    for (const FrontHistory& island : islands) {
      if (island.snapshots.empty()) continue;
      const FrontSnapshot& own = island.snapshots[std::min(s, island.snapshots.size() - 1)];
      all.evaluations += own.evaluations;
      all.f.insert(all.f.end(), own.f.begin(), own.f.end());
    }
    const ObjectiveRows rows{all.f, merged.front.objectives};
    all.f = rows.gather(non_dominated(rows));
  }
  const auto same_time = [](const FrontSnapshot& a, const FrontSnapshot& b) {
    return a.evaluations == b.evaluations;
  };
  merged.snapshots.erase(std::unique(merged.snapshots.begin(), merged.snapshots.end(), same_time),
                         merged.snapshots.end());
  return merged;
}

}  // namespace memeplex
