#include "problems/suites/bbob_random.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include <utility>

#include "simd/elementary.h"

namespace memeplex {

// Park and Miller's generator, behind Bays and Durham's shuffle.
std::vector<double> bbob_uniforms(std::size_t count, std::uint64_t seed) {
  constexpr std::uint64_t kPerPlace = 67'108'865;
  std::minstd_rand0 generator(seed);
  generator.discard(8);
  std::array<std::uint64_t, 32> waiting{};
  std::generate(waiting.rbegin(), waiting.rend(), std::ref(generator));
  std::vector<double> numbers(count);
  std::uint64_t last = waiting.front();
  for (double& number : numbers) {
    last = std::exchange(waiting[last / kPerPlace], generator());
    number = static_cast<double>(last) / std::minstd_rand0::modulus;
  }
  return numbers;
}

std::vector<double> bbob_normals(std::size_t count, std::uint64_t seed) {
  std::vector<double> numbers = bbob_uniforms(2 * count, seed);
  log_in_place(std::span(numbers).first(count));
  for (std::size_t i = 0; i < count; ++i) {
    numbers[i] = std::sqrt(-2 * numbers[i]) * portable_cos_turns(numbers[count + i]);
  }
  numbers.resize(count);
  return numbers;
}

// Columns of normal numbers, made orthonormal by Gram and Schmidt.
Matrix bbob_rotation(std::size_t dimension, std::uint64_t seed) {
  const std::vector<double> normals = bbob_normals(dimension * dimension, seed);
  Matrix rotation(dimension, dimension);
  for (std::size_t j = 0; j < dimension; ++j) {
    const std::span<double> column = rotation.column(j);
    const auto dot = [&](std::span<const double> other) {
      return std::inner_product(column.begin(), column.end(), other.begin(), 0.0);
    };
    std::copy_n(&normals[j * dimension], dimension, column.begin());
    for (std::size_t earlier = 0; earlier < j; ++earlier) {
      const double shared = dot(rotation.column(earlier));
      for (std::size_t i = 0; i < dimension; ++i) column[i] -= shared * rotation(i, earlier);
    }
    const double length = std::sqrt(dot(column));
    for (double& entry : column) entry /= length;
  }
  return rotation;
}

}  // namespace memeplex
