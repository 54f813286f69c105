#include "optimize/optimizer.h"

#include <algorithm>

#include "base/text.h"
#include "simd/box_moves.h"

namespace memeplex {

void Population::set(std::size_t i, std::span<const double> point, double value) {
  std::ranges::copy(point, x[i]);
  f[i] = value;
}

void Population::resize(std::size_t count) {
  x.resize(count);
  f.resize(count, kWorst);
}

void Population::serialize(Archive& archive) {
  archive(x);
  for (double& value : f) archive.within(value, std::numeric_limits<double>::lowest(), kWorst);
}

Batch Optimizer::first_population() {
  scatter(members_.x.batch(), box_, random_);
  return members_.x.batch();
}

void Optimizer::accept_first(std::span<const double> values) {
  std::ranges::copy(values, members_.f.begin());
  started_ = true;
  start();
}

void Optimizer::serialize(Archive& archive) {
  update_members();
  serialize_size(archive);
  archive(started_, members_, random_);
  serialize_more(archive);
}

void Optimizer::admit(std::size_t member, std::span<const double> point, double value) {
  update_members();
  members_.set(member, point, value);
  admitted(member);
}

Option population_option(std::uint64_t least) {
  return Option::whole("population", "50", least, kMostIndividuals, "individuals on each island");
}

Shape generational_shape(const Options& options, const Extent& /*extent*/) {
  const std::uint64_t population = options.whole("population");
  return {.population = population, .most_evaluations = population};
}

Option auto_population_option(std::uint64_t least) {
  const Option whole = population_option(least);
  return {whole.name, "auto", "auto, or " + whole.range, "individuals on each island, at first",
          [whole](const Setting& value) {
            return same_name(value.as_text(), "auto") ? "auto" : whole.spell(value);
          }};
}

Shape auto_shape(const Options& options, std::uint64_t usual_population) {
  const std::uint64_t population =
      options.text("population") == "auto" ? usual_population : options.whole("population");
  return {.population = population, .most_evaluations = population};
}

}  // namespace memeplex
