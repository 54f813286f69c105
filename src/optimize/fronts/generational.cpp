#include "optimize/fronts/generational.h"

#include <algorithm>
#include <unordered_set>

#include "optimize/algorithms/picks.h"
#include "simd/box_moves.h"

namespace memeplex {

Generational::Generational(const FrontSetup& setup, const Mutation& mutation)
    : FrontOptimizer(setup),
      box_(setup.box),
      size_(setup.shape.population),
      mutation_(mutation),
      children_(setup.shape.most_evaluations, setup.box.dimension),
      spare_(1, setup.box.dimension) {}

Batch Generational::ask() {
  const Batch children = children_.batch();
  // Points that failed are no guide.
  if (std::ranges::all_of(members_.merits, [](double merit) { return merit == kWorst; })) {
    scatter(children, box_, random_);
  } else {
    breed(children);
    confine(children, box_);
    mutation_.apply(children, random_);
  }
  if (!mutation_.domain.integers.empty()) avoid_repeats();
  return children;
}

void Generational::avoid_repeats() {
  constexpr int kMostTries = 10;
  const auto hash_of = [](std::span<const double> point) {
    return hash_bytes({reinterpret_cast<const char*>(point.data()), point.size_bytes()});
  };
  std::unordered_set<std::uint64_t> seen;
  for (std::size_t i = 0; i < members_.size(); ++i) seen.insert(hash_of(members_.x.point(i)));
  for (std::size_t i = 0; i < children_.size(); ++i) {
    const Batch child = children_.batch().slice(i, 1);
    mutation_.round_integers(child);
    for (int tries = 0; !seen.insert(hash_of(child.point(0))).second && tries < kMostTries; ++tries)
      mutation_.apply(child, random_);
  }
}

bool Generational::tell(const Solutions& evaluated) {
  admit(evaluated);
  return true;
}

void Generational::admit(const Solutions& others) {
  members_.append(others);
  members_.keep(survivors());
}

void Generational::cross_pairs(std::span<const std::uint32_t> parents, const Variation& variation,
                               const Batch& children) {
  Uniforms lots(random_);
  for (std::size_t i = 0; i < children.count; i += 2) {
    const double* mother = members_.x[parents[i]];
    const double* father = members_.x[parents[i + 1]];
    double* twin = i + 1 < children.count ? children[i + 1] : spare_[0];
    if (lots.next() < variation.crossover) {
      cross_over(mother, father, children[i], twin, box_, variation.crossover_index, random_);
    } else {
      std::copy_n(mother, box_.dimension, children[i]);
      std::copy_n(father, box_.dimension, twin);
    }
  }
}

std::vector<std::uint32_t> Generational::entrants(std::size_t tournaments) {
  const std::size_t count = members_.size();
  std::vector<std::uint32_t> all((2 * tournaments + count - 1) / count * count);
  Uniforms lots(random_);
  for (std::size_t first = 0; first < all.size(); first += count) {
    for (std::uint32_t i = 0; i < count; ++i) {
      all[first + i] = i;
      std::swap(all[first + i], all[first + lots.below(i + 1)]);
    }
  }
  return all;
}

Option front_population_option(const char* fallback, std::uint64_t most, std::string help) {
  Option whole = Option::whole("population", fallback, 4, most, std::move(help));
  if (whole.fallback != "auto") return whole;
  return {whole.name, "auto", "auto, or " + whole.range, whole.help, [whole](const Setting& value) {
            return same_name(value.as_text(), "auto") ? "auto" : whole.spell(value);
          }};
}

}  // namespace memeplex
