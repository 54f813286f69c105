#include "optimize/algorithms/differential.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace memeplex {

Option last_population_option() {
  const std::string published = std::to_string(kLastPopulation);
  return Option::whole("last_population", published, kLastPopulation, kMostIndividuals,
                       "what the population shrinks to; more keep more ranks busy")
      .added(published);
}

std::size_t planned_population(std::size_t first, std::size_t last, double progress) {
  const auto lost = static_cast<double>(first - std::min(first, last)) * progress;
  // As llround, which is a slow call for the little that a small generation takes.
  return first - static_cast<std::size_t>(static_cast<std::int64_t>(2 * lost) + 1) / 2;
}

Shape shrinking_shape(const Options& options, double published_population, double per_root,
                      Budget budget) {
  constexpr double kFewest = 12;
  const auto amount = static_cast<double>(budget.amount);
  const double affordable = budget.unit == Budget::kIterations
                                ? amount
                                : std::max(amount / 500, per_root * std::sqrt(amount));
  const double population = std::min(
      {published_population, std::max(affordable, kFewest), static_cast<double>(kMostIndividuals)});
  const std::uint64_t last = options.whole("last_population");
  Shape shape = auto_shape(options, std::max<std::uint64_t>(last, std::llround(population)));
  if (last > shape.population)
    options["last_population"].refuse("is more than the population of {}", shape.population);
  shape.usual_batch = (shape.population + last) / 2;
  return shape;
}

std::vector<Option> success_rate_options() {
  return {auto_population_option(kLastPopulation),
          last_population_option(),
          Option::whole("memory", "5", 1, 1000, "cells that remember successful CR"),
          Option::choice("repair", {"random", "midpoint"},
                         "where a coordinate goes that leaves the box"),
          Option::choice("updating", {"immediate", "deferred"},
                         "when a success can breed; deferred keeps more ranks busy")
              .added("deferred"),
          Option::flag("lose_successes", true,
                       "with immediate updating, the top misses a few successes, as in its program")
              .added("true")};
}

Shape success_rate_shape(const Options& options, const Extent& extent,
                         double members_per_dimension) {
  Shape shape = shrinking_shape(
      options, members_per_dimension * static_cast<double>(extent.dimension), 2, extent.budget);
  if (options.text("updating") == "immediate")
    shape.usual_batch = std::llround(std::sqrt(0.7 * static_cast<double>(shape.usual_batch)));
  return shape;
}

std::span<const std::uint32_t> Culling::keep_best(Population& members, std::size_t size) {
  const std::span<const std::uint32_t> order = ranking_.order(members.f);
  if (size >= members.size()) return order;

  // The survivors between two dropped members move up together.
  order_.assign(order.begin() + static_cast<std::ptrdiff_t>(size), order.end());
  std::ranges::sort(order_);
  order_.push_back(members.size());
  new_position_.resize(members.size());
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  for (const std::uint32_t dropped : order_) {
    const std::size_t count = dropped - from;
    if (to != from) {
      std::memmove(members.x[to], members.x[from], count * members.x.stride() * sizeof(double));
      std::memmove(members.f.data() + to, members.f.data() + from, count * sizeof(double));
    }
    std::iota(new_position_.data() + from, new_position_.data() + dropped, to);
    to += count;
    from = dropped + 1;
  }
  members.resize(size);
  order_.resize(size);
  for (std::size_t rank = 0; rank < size; ++rank) order_[rank] = new_position_[order[rank]];
  return order_;
}

}  // namespace memeplex
