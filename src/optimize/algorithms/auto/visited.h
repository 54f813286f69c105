#pragma once

#include <unordered_map>

#include "optimize/algorithms/auto/part.h"

namespace memeplex::portfolio {

// The points of a space of integers that have been evaluated, with their outcomes. It stands
// between a search and the objective, so that only new points cost an evaluation.
class Visited {
 public:
  explicit Visited(const Task& task) : task_(task), fresh_(0, task.dimension()) {}

  // False if there are reals, or once every point is known or its memory is full.
  bool is_useful() const;
  // The points of `wanted` that are new, each once. It confines them all to the box.
  Batch sift(const Batch& wanted);
  // Adds new points to those until there are `count`, each a few coordinates away from `centre`.
  Batch fill(std::size_t count, const Vector& centre, Random& random);
  // Takes the outcomes of the points that it last gave out, which may have been repaired.
  void learn(std::span<const double> merits, std::span<const double> responses);
  // The outcomes of the points that were sifted, which are moved as they were repaired.
  void recall(const Batch& wanted, Vector& merits, Vector& responses) const;
  void remember(std::span<const double> x, double merit, std::span<const double> response);

  void serialize(Archive& archive);

 private:
  std::size_t stride() const { return 2 + task_.constraints(); }
  double points_in_space() const;
  std::uint64_t name_of(std::span<const double> x) const;
  // Gives the point a place in the next batch, unless it has one or is known. Returns its record.
  std::size_t request(std::span<const double> x);

  const Task& task_;
  std::vector<std::uint64_t> names_;
  Vector records_;  // for each name a merit, a value and the constraints
  std::unordered_map<std::uint64_t, std::size_t> places_;

  Points fresh_;  // their records are the last ones
  std::size_t first_fresh_ = 0;
  std::vector<std::size_t> sifted_;  // the record of each wanted point
};

}  // namespace memeplex::portfolio
