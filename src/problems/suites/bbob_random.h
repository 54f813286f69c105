#pragma once

#include <cstdint>
#include <vector>

#include "problems/suites/matrix.h"

// The random numbers from which COCO makes its instances. Each call starts anew from its seed.

namespace memeplex {

// In (0, 1).
std::vector<double> bbob_uniforms(std::size_t count, std::uint64_t seed);
std::vector<double> bbob_normals(std::size_t count, std::uint64_t seed);
Matrix bbob_rotation(std::size_t dimension, std::uint64_t seed);

}  // namespace memeplex
