#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "optimize/objective.h"
#include "problems/suites/matrix.h"

namespace memeplex {

// The 24 noiseless functions of Hansen, Finck, Ros and Auger 2009, by their numbers.
enum class Bbob {
  kSphere = 1,
  kSeparableEllipsoid,
  kSeparableRastrigin,
  kBuecheRastrigin,
  kLinearSlope,
  kAttractiveSector,
  kStepEllipsoid,
  kRosenbrock,
  kRotatedRosenbrock,
  kEllipsoid,
  kDiscus,
  kBentCigar,
  kSharpRidge,
  kDifferentPowers,
  kRastrigin,
  kWeierstrass,
  kSchaffer,
  kIllConditionedSchaffer,
  kGriewankRosenbrock,
  kSchwefel,
  kGallagher101,
  kGallagher21,
  kKatsuura,
  kLunacek,
};

// One instance of a function. Its numbers are made on demand, since rotations are costly.
struct BbobInstance {
  // What its formula needs.
  struct Tables {
    Matrix first, second;         // in the order of their use
    std::vector<double> weights;  // of the coordinates, or for Gallagher's functions of the peaks
  };

  double f_opt() const;
  std::vector<double> x_opt() const;
  Tables tables() const;

  bool is_rotated() const;
  // Whether x_opt follows from a rotation.
  bool is_rotated_rosenbrock() const {
    return function == Bbob::kRotatedRosenbrock || function == Bbob::kGriewankRosenbrock;
  }
  // By which Rosenbrock's functions stretch their argument.
  double rosenbrock_scale() const;

  Bbob function;
  std::uint64_t instance;
  std::size_t dimension;
};

std::unique_ptr<Objective> make_bbob(const BbobInstance& instance);

}  // namespace memeplex
