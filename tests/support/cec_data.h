#pragma once

#include <fstream>

#include "problems/suites/bbob_random.h"
#include "simd/ranking.h"
#include "support/optimizing.h"

namespace memeplex {

// Made-up data for CEC 2017 in the organisers' layout, with six components for every function.
inline void write_cec_data(const std::filesystem::path& folder, std::size_t dimension) {
  std::filesystem::create_directories(folder);
  for (std::uint64_t function = 1; function <= 30; ++function) {
    std::ofstream shifts(folder / fmt::format("shift_data_{}.txt", function));
    std::ofstream rotations(folder / fmt::format("M_{}_D{}.txt", function, dimension));
    std::ofstream shuffles(folder / fmt::format("shuffle_data_{}_D{}.txt", function, dimension));
    for (std::uint64_t seed = 10 * function; seed < 10 * function + 6; ++seed) {
      for (const double u : bbob_uniforms(100, seed)) shifts << fmt::format(" {:e}", 160 * u - 80);
      shifts << "\r\n";
      const Matrix rotation = bbob_rotation(dimension, seed);
      for (std::size_t i = 0; i < dimension; ++i) {
        for (std::size_t j = 0; j < dimension; ++j) rotations << fmt::format(" {}", rotation(i, j));
        rotations << "\r\n";
      }
      for (const std::uint32_t i : shuffled(dimension, Key(seed))) shuffles << i + 1 << '\t';
    }
  }
}

}  // namespace memeplex
