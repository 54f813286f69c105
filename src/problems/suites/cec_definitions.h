#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// CEC 2017 (Awad, Ali, Suganthan, Liang and Qu) and CEC 2022 (Kumar, Price, Mohamed, Hadi and
// Suganthan), as the organisers' programs have them.

namespace memeplex {

enum class CecBasic {
  kBentCigar,
  kZakharov,
  kRosenbrock,
  kRastrigin,
  kSchafferF7,
  kLunacek,
  kLevy,
  kCentredLevy,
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
  // In a composition, the reach of its weight, and the factor and offset of its value.
  double sigma = 0;
  double lambda = 1;
  double bias = 0;
  bool rotated = true;
};

struct CecDefinition {
  double least;
  std::vector<CecComponent> components;  // a composition has several
};

struct CecSuite {
  std::string_view name;
  std::string_view source;  // of its data
  // The first number of shift_data_1.txt, which tells the suites' folders apart.
  double first_shift;
  std::vector<std::size_t> dimensions;
  CecDefinition (*define)(std::uint64_t function);
};

// Functions 1 and 3 to 30.
const CecSuite& cec2017_suite();
// Functions 1 to 12.
const CecSuite& cec2022_suite();

}  // namespace memeplex
