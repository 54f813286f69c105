#pragma once

#include <cmath>

#include "base/hash.h"
#include "simd/random.h"
#include "wells/core_shift.h"

namespace memeplex {

// Synthetic: 60 m of beds about 1 m thick from 1000 m, a density log that averages over 0.6 m, and
// plugs every 0.3 m from 1015 m, at their true depths. `scatter` is the plugs' own, in porosity.
struct SyntheticCore {
  static constexpr double kStep = 0.1524;

  SyntheticCore(std::uint64_t seed, std::size_t plug_count, double scatter) {
    constexpr std::size_t kFine = 4;  // cells in a step
    constexpr std::size_t kRows = 400;
    Random random(Key(seed).with("core"));
    std::vector<double> breaks(kFine * kRows + 16), levels(breaks.size()), noise(breaks.size());
    random.uniforms(breaks);
    random.uniforms(levels);
    random.normals(noise);
    std::vector<double> porosity = {0.15};
    for (std::size_t i = 1; i < breaks.size(); ++i)
      porosity.push_back(breaks[i] < kStep / kFine ? 0.06 + 0.22 * levels[i] : porosity.back());
    for (std::size_t row = 0; row < kRows; ++row) {
      double sum = 0;
      for (std::size_t i = 0; i <= 16; ++i) sum += porosity[kFine * row + i];
      depths.push_back(1000 + kStep * static_cast<double>(row));
      density.push_back(2.65 - 1.65 * sum / 17 + 0.015 * noise[row]);
    }
    for (std::size_t p = 0; p < plug_count; ++p) {
      const double depth = 1015 + 0.3 * static_cast<double>(p) + 0.1 * breaks[p];
      const auto cell = static_cast<std::size_t>(std::lround((depth - 1000) / kStep * kFine)) + 8;
      plugs.push_back({depth, std::max(0.005, porosity[cell] + scatter * noise[kRows + p])});
    }
  }

  // The shift that is found once the plugs' depths are wrong by `error`.
  double shift_found(double error) const {
    std::vector<Plug> moved = plugs;
    for (Plug& plug : moved) plug.depth += error;
    return match_core(moved, depths, {{"RHOB", density}}, 1).shift;
  }

  std::vector<double> depths, density;
  std::vector<Plug> plugs;
};

}  // namespace memeplex
