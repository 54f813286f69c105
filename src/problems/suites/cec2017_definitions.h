#pragma once

#include <cstdint>
#include <vector>

// The functions of Awad, Ali, Suganthan, Liang and Qu 2016, as their program has them.

namespace memeplex {

enum class CecBasic {
  kBentCigar,
  kZakharov,
  kRosenbrock,
  kRastrigin,
  kSchafferF7,
  kLunacek,
  kLevy,
  kSchwefel,
  kEllipsoid,
  kDiscus,
  kAckley,
  kWeierstrass,
  kGriewank,
  kKatsuura,
  kHappyCat,
  kHgBat,
  kGriewankRosenbrock,
  kSchafferF6,
};

// What turns [-100, 100] into a basic function's own range.
double cec_scale(CecBasic basic);

// A basic function, or a hybrid: the sum of several, each on a share of the shuffled coordinates.
struct CecComponent {
  struct Part {
    CecBasic basic;
    double share = 1;
  };

  std::vector<Part> parts;
  // In a composition, the reach of its weight and the factor of its value.
  double sigma = 0;
  double lambda = 1;
};

// The components of function 1, or 3 to 30. A composition has several.
std::vector<CecComponent> cec_components(std::uint64_t function);

}  // namespace memeplex
