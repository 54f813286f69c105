#include "optimize/fronts/pruning.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "optimize/fronts/distances.h"
#include "simd/ranking.h"

namespace memeplex {
namespace {

using Chosen = std::vector<std::uint32_t>;

Chosen all_of_them(std::size_t count) {
  Chosen all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Chosen sorted_once(Chosen chosen) {
  std::ranges::sort(chosen);
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  return chosen;
}

// The trade-off below which a gain is not worth its loss. With more objectives, many more points
// are non-dominated merely for lying on an edge.
double least_trade_off(std::size_t objectives) { return objectives == 2 ? 1e-3 : 3e-3; }

// A front with each range made [0, 1], one objective after another for the sake of vector code.
class ScaledFront {
 public:
  explicit ScaledFront(ObjectiveRows front)
      : size(front.size()),
        objectives(front.objectives),
        numbers_(ObjectiveRanges(front).scaled(front)),
        columns_(padded(size) * objectives),
        squares_(padded(size)) {
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t k = 0; k < objectives; ++k) columns_[k * padded(size) + i] = (*this)[i][k];
    }
  }

  std::span<const double> operator[](std::size_t i) const {
    return ObjectiveRows{numbers_, objectives}[i];
  }
  double sum(std::size_t i) const {
    return std::accumulate((*this)[i].begin(), (*this)[i].end(), 0.0);
  }

  // The squared distance of each point from `from`, valid until the next call. Differences below
  // `floor` count as that.
  std::span<double> squares_from(std::span<const double> from, double floor = -HUGE_VAL) {
    squared_distances_from(from, columns_, floor, squares_);
    return std::span(squares_).first(size);
  }

  // For each objective the point that is best in it, or with `corners` in all the others.
  Chosen ends(bool corners) const {
    const double slight = least_trade_off(objectives);
    Chosen chosen;
    chosen.reserve(objectives);
    std::vector<double> losses(size);
    for (std::size_t k = 0; k < objectives; ++k) {
      for (std::size_t i = 0; i < size; ++i) {
        const double own = (*this)[i][k];
        losses[i] = corners ? sum(i) - own + slight * own : own + slight * (sum(i) - own);
      }
      chosen.push_back(static_cast<std::uint32_t>(position_of_least(losses)));
    }
    return sorted_once(chosen);
  }

  Chosen all_ends() const {
    Chosen chosen = ends(false);
    std::ranges::copy(ends(true), std::back_inserter(chosen));
    return sorted_once(chosen);
  }

  // How far a point lies beyond the plane through the corners, or 1. A front that bulges there is
  // measured by the angle that it fills, as reference directions would measure it.
  double bulge(std::size_t i) const { return std::max(1.0, sum(i)); }

  std::size_t size, objectives;

 private:
  std::vector<double> numbers_;
  Aligned<double> columns_, squares_;
};

// Equal steps along the curve of two objectives. A gap in it counts as one step.
Chosen even_along_curve(const ScaledFront& front, std::size_t count) {
  std::vector<double> gaps(front.size), along(front.size);
  for (std::size_t i = 1; i < front.size; ++i) {
    const double across = front[i][0] - front[i - 1][0], down = front[i][1] - front[i - 1][1];
    gaps[i] = std::sqrt(across * across + down * down);
  }
  double step = HUGE_VAL;
  for (int round = 0; round < 20; ++round) {
    for (std::size_t i = 1; i < front.size; ++i) along[i] = along[i - 1] + std::min(gaps[i], step);
    step = along.back() / static_cast<double>(count - 1);
  }
  Chosen chosen = {0};
  chosen.reserve(count);
  for (std::size_t left = count - 1; left > 0; --left) {
    const double wanted = along.back() - static_cast<double>(left - 1) * step;
    std::size_t i = chosen.back() + 1;
    while (i + left < front.size && along[i + 1] - wanted < wanted - along[i]) ++i;
    chosen.push_back(static_cast<std::uint32_t>(i));
  }
  chosen.back() = static_cast<std::uint32_t>(front.size - 1);
  return chosen;
}

// Adds, one at a time, the point farthest from those chosen.
void add_farthest(ScaledFront& front, Chosen& chosen, std::size_t count) {
  std::vector<double> nearest(front.size, HUGE_VAL), weights(front.size);
  for (std::size_t i = 0; i < front.size; ++i) weights[i] = 1 / (front.bulge(i) * front.bulge(i));
  for (std::size_t c = 0; c + 1 < count; ++c) {
    const std::span<const double> squares = front.squares_from(front[chosen[c]]);
    for (std::size_t i = 0; i < front.size; ++i)
      nearest[i] = std::min(nearest[i], squares[i] * weights[i]);
    if (c + 1 == chosen.size())
      chosen.push_back(static_cast<std::uint32_t>(position_of_greatest(nearest)));
  }
}

// Lloyd's k-means on an even sample of the front. The first `pinned` centres stay.
void relax_centres(const ScaledFront& front, const Chosen& sample, std::size_t pinned,
                   std::vector<double>& centres) {
  constexpr int kRounds = 16;
  const std::size_t width = front.objectives;
  const std::size_t count = centres.size() / width;
  std::vector<double> columns(centres.size()), squares(count);
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t at = 0; at < centres.size(); ++at)
      columns[at % width * count + at / width] = centres[at];
    std::vector<double> sums(centres.size()), weights(count);
    for (const std::uint32_t i : sample) {
      std::ranges::fill(squares, 0);
      for (std::size_t k = 0; k < width; ++k) {
        const double own = front[i][k];
        for (std::size_t c = 0; c < count; ++c)
          squares[c] += (columns[k * count + c] - own) * (columns[k * count + c] - own);
      }
      const std::size_t nearest = position_of_least(squares);
      const double weight = 1 / (front.bulge(i) * front.bulge(i) * front.bulge(i));
      weights[nearest] += weight;
      for (std::size_t k = 0; k < width; ++k) sums[nearest * width + k] += weight * front[i][k];
    }
    const double stride = round + 2 < kRounds ? 1.7 : 1;  // overshooting converges sooner
    for (std::size_t at = pinned * width; at < centres.size(); ++at) {
      if (weights[at / width] > 0)
        centres[at] += stride * (sums[at] / weights[at / width] - centres[at]);
    }
  }
}

}  // namespace

Chosen prune_by_shifted_distance(ObjectiveRows front, std::size_t count) {
  Chosen kept = all_of_them(front.size());
  if (kept.size() <= count) return kept;
  ScaledFront scaled(front);
  std::vector<double> absent(scaled.size), distances(scaled.size);
  std::vector<std::size_t> nearest(scaled.size);
  const auto find_nearest = [&](std::size_t i) {
    const std::span<double> squares = scaled.squares_from(scaled[i], 0);
    std::ranges::transform(squares, absent, squares.begin(), std::plus());
    squares[i] = HUGE_VAL;
    nearest[i] = position_of_least(squares);
    distances[i] = squares[nearest[i]];
  };
  for (std::size_t i = 0; i < scaled.size; ++i) find_nearest(i);
  for (const std::uint32_t end : scaled.all_ends()) {
    distances[end] += static_cast<double>(scaled.objectives);  // beyond any other
    nearest[end] = end;
  }
  // A distance can only grow, so it is measured again only when it seems the least.
  for (std::size_t left = scaled.size; left > count;) {
    const std::size_t i = position_of_least(distances);
    if (absent[nearest[i]] > 0) {
      find_nearest(i);
    } else {
      absent[i] = distances[i] = HUGE_VAL;
      --left;
    }
  }
  std::erase_if(kept, [&](std::uint32_t i) { return absent[i] > 0; });
  return kept;
}

Chosen without_stragglers(ObjectiveRows front) {
  const ScaledFront scaled(front);
  const double slight = least_trade_off(front.objectives);
  std::vector<double> tilted;
  tilted.reserve(front.numbers.size());
  for (std::size_t i = 0; i < scaled.size; ++i) {
    for (const double own : scaled[i]) tilted.push_back(own + slight * (scaled.sum(i) - own));
  }
  return sorted_once(non_dominated({tilted, front.objectives}));
}

Chosen thin_on_grid(ObjectiveRows front, std::size_t most) {
  if (front.size() <= most) return all_of_them(front.size());
  const ScaledFront scaled(front);
  std::vector<double> cells(scaled.size);
  Chosen kept;
  // Three objectives of this many cells each still make a number that a double holds.
  constexpr double kMostSides = 100'000;
  const auto room = static_cast<double>(most);
  for (double sides = scaled.objectives == 2 ? room / 4 : std::sqrt(room) / 4;
       sides < kMostSides;) {
    for (std::size_t i = 0; i < scaled.size; ++i) {
      cells[i] = 0;
      for (const double share : scaled[i])
        cells[i] = cells[i] * kMostSides + std::floor(share * sides);
    }
    Chosen finer;
    for (const std::uint32_t i : ranked(cells)) {
      if (finer.empty() || cells[i] != cells[finer.back()]) finer.push_back(i);
      if (scaled.sum(i) < scaled.sum(finer.back())) finer.back() = i;
    }
    if (finer.size() > most && !kept.empty()) break;
    kept = std::move(finer);
    sides *= std::max(1.1, std::sqrt(0.8 * room / static_cast<double>(kept.size())));
  }
  for (const std::uint32_t end : scaled.all_ends()) kept.push_back(end);
  return sorted_once(kept);
}

Chosen even_subset(ObjectiveRows front, std::size_t count) {
  if (front.size() <= count) return all_of_them(front.size());
  ScaledFront scaled(front);
  if (front.objectives == 2) return even_along_curve(scaled, count);

  Chosen chosen;
  for (const std::uint32_t end : scaled.all_ends()) {
    // Two ends may be all but the same corner.
    const std::span<const double> squares = scaled.squares_from(scaled[end]);
    const auto is_near = [&](std::uint32_t i) {
      return squares[i] * static_cast<double>(count) < 0.5;
    };
    if (chosen.size() < count && std::ranges::none_of(chosen, is_near)) chosen.push_back(end);
  }
  const std::size_t pinned = chosen.size();
  add_farthest(scaled, chosen, count);
  std::vector<double> centres;
  centres.reserve(count * front.objectives);
  for (const std::uint32_t i : chosen)
    centres.insert(centres.end(), scaled[i].begin(), scaled[i].end());
  const std::size_t samples = std::clamp<std::size_t>(front.size() / 2, 2 * count, 20 * count);
  relax_centres(scaled, thin_on_grid(front, samples), pinned, centres);
  for (std::size_t c = pinned; c < count; ++c) {
    const std::span<double> squares =
        scaled.squares_from(ObjectiveRows{centres, front.objectives}[c]);
    for (std::size_t earlier = 0; earlier < c; ++earlier) squares[chosen[earlier]] = HUGE_VAL;
    chosen[c] = static_cast<std::uint32_t>(position_of_least(squares));
  }
  return sorted_once(chosen);
}

}  // namespace memeplex
