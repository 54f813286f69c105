#include "optimizers/optimizer.h"

#include <algorithm>

#include "core/box_moves.h"

namespace memeplex {

void Population::set(std::size_t i, std::span<const double> point, double value) {
  std::ranges::copy(point, x[i]);
  f[i] = value;
}

Batch Optimizer::ask(double progress) {
  if (started_) return propose(progress);
  scatter(members_.x.batch(), box_, random_);
  return members_.x.batch();
}

bool Optimizer::tell(std::span<const double> values) {
  if (started_) return accept(values);
  std::ranges::copy(values, members_.f.begin());
  started_ = true;
  start();
  return true;
}

void Optimizer::serialize(Archive& archive) {
  archive(started_, members_, random_);
  serialize_more(archive);
}

void Optimizer::admit(std::size_t member, std::span<const double> point, double value) {
  members_.set(member, point, value);
  admitted(member);
}

Option population_option(std::uint64_t least) {
  return Option::whole("population", "50", least, kMostIndividuals, "individuals on each island");
}

Shape generational_shape(const Options& options) {
  const std::uint64_t population = options.whole("population");
  return {.population = population, .most_evaluations = population};
}

}  // namespace memeplex
