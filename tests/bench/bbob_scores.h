#pragma once

// The share of bbob's targets that an optimiser reaches, on instances and seeds that no tuning saw.

#include <array>
#include <functional>

#include "optimize/algorithm_entry.h"

namespace memeplex {

constexpr std::uint64_t kFunctions = 24;
constexpr std::uint64_t kFirstInstance = 21;
constexpr std::uint64_t kInstances = 15;
inline const Key kSeed(3101);

// What the optimiser is told of a value, given the least value and a uniform and a normal number.
using Distortion = std::function<double(double value, double least, double uniform, double normal)>;

struct Protocol {
  std::string algorithm = "auto";
  std::size_t dimension = 10;
  std::vector<std::uint64_t> budgets;  // in evaluations per dimension, or in rounds
  std::size_t round = 0;               // the most points of a round, if rounds are counted
  Distortion distortion = nullptr;
};

// For each budget, the score of each function.
using Scores = std::vector<std::array<double, kFunctions>>;

Algorithm algorithm_named(const std::string& entry);
Scores bbob_scores(const Protocol& protocol);
// A row of a table: the mean over the functions at each budget.
std::string means(const Scores& scores, std::size_t first_function = 1);

}  // namespace memeplex
