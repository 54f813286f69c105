#include "problems/suites/cec_definitions.h"

#include <map>

namespace memeplex {
namespace {

// Function 6 is not the report's expanded Schaffer F6, and the rounding of function 8 has no
// effect.
const std::map<std::uint64_t, std::vector<CecComponent::Part>>& cec_sums() {
  using enum CecBasic;
  static const std::map<std::uint64_t, std::vector<CecComponent::Part>> sums = {
      {1, {{kBentCigar}}},
      {3, {{kZakharov}}},
      {4, {{kRosenbrock}}},
      {5, {{kRastrigin}}},
      {6, {{kSchafferF7}}},
      {7, {{kLunacek}}},
      {8, {{kRastrigin}}},
      {9, {{kLevy}}},
      {10, {{kSchwefel}}},
      {11, {{kZakharov, 0.2}, {kRosenbrock, 0.4}, {kRastrigin, 0.4}}},
      {12, {{kEllipsoid, 0.3}, {kSchwefel, 0.3}, {kBentCigar, 0.4}}},
      {13, {{kBentCigar, 0.3}, {kRosenbrock, 0.3}, {kLunacek, 0.4}}},
      {14, {{kEllipsoid, 0.2}, {kAckley, 0.2}, {kSchafferF7, 0.2}, {kRastrigin, 0.4}}},
      {15, {{kBentCigar, 0.2}, {kHgBat, 0.2}, {kRastrigin, 0.3}, {kRosenbrock, 0.3}}},
      {16, {{kSchafferF6, 0.2}, {kHgBat, 0.2}, {kRosenbrock, 0.3}, {kSchwefel, 0.3}}},
      {17,
       {{kKatsuura, 0.1},
        {kAckley, 0.2},
        {kGriewankRosenbrock, 0.2},
        {kSchwefel, 0.2},
        {kRastrigin, 0.3}}},
      {18, {{kEllipsoid, 0.2}, {kAckley, 0.2}, {kRastrigin, 0.2}, {kHgBat, 0.2}, {kDiscus, 0.2}}},
      {19,
       {{kBentCigar, 0.2},
        {kRastrigin, 0.2},
        {kGriewankRosenbrock, 0.2},
        {kWeierstrass, 0.2},
        {kSchafferF6, 0.2}}},
      {20,
       {{kHgBat, 0.1},
        {kKatsuura, 0.1},
        {kAckley, 0.2},
        {kRastrigin, 0.2},
        {kSchwefel, 0.2},
        {kSchafferF7, 0.2}}}};
  return sums;
}

const std::map<std::uint64_t, std::vector<CecComponent>>& cec_compositions() {
  using enum CecBasic;
  const auto of = [](CecBasic basic, double sigma, double lambda) {
    return CecComponent{{{basic}}, sigma, lambda};
  };
  const auto hybrid = [](std::uint64_t function, double sigma) {
    return CecComponent{cec_sums().at(function), sigma};
  };
  static const std::map<std::uint64_t, std::vector<CecComponent>> compositions = {
      {21, {of(kRosenbrock, 10, 1), of(kEllipsoid, 20, 1e-6), of(kRastrigin, 30, 1)}},
      {22, {of(kRastrigin, 10, 1), of(kGriewank, 20, 10), of(kSchwefel, 30, 1)}},
      {23,
       {of(kRosenbrock, 10, 1), of(kAckley, 20, 10), of(kSchwefel, 30, 1), of(kRastrigin, 40, 1)}},
      {24,
       {of(kAckley, 10, 10), of(kEllipsoid, 20, 1e-6), of(kGriewank, 30, 10),
        of(kRastrigin, 40, 1)}},
      {25,
       {of(kRastrigin, 10, 10), of(kHappyCat, 20, 1), of(kAckley, 30, 10), of(kDiscus, 40, 1e-6),
        of(kRosenbrock, 50, 1)}},
      {26,
       {of(kSchafferF6, 10, 5e-4), of(kSchwefel, 20, 1), of(kGriewank, 20, 10),
        of(kRosenbrock, 30, 1), of(kRastrigin, 40, 10)}},
      {27,
       {of(kHgBat, 10, 10), of(kRastrigin, 20, 10), of(kSchwefel, 30, 2.5),
        of(kBentCigar, 40, 1e-26), of(kEllipsoid, 50, 1e-6), of(kSchafferF6, 60, 5e-4)}},
      {28,
       {of(kAckley, 10, 10), of(kGriewank, 20, 10), of(kDiscus, 30, 1e-6), of(kRosenbrock, 40, 1),
        of(kHappyCat, 50, 1), of(kSchafferF6, 60, 5e-4)}},
      {29, {hybrid(15, 10), hybrid(16, 30), hybrid(17, 50)}},
      {30, {hybrid(15, 10), hybrid(18, 30), hybrid(19, 50)}}};
  return compositions;
}

// In both programs, the rotation of Schaffer's F7 is computed and ignored.
CecComponent cec_sum(std::vector<CecComponent::Part> parts) {
  const bool rotated = parts.size() > 1 || parts[0].basic != CecBasic::kSchafferF7;
  return {.parts = std::move(parts), .rotated = rotated};
}

CecDefinition define_cec2017(std::uint64_t function) {
  const double least = 100 * static_cast<double>(function);
  if (cec_sums().contains(function)) return {least, {cec_sum(cec_sums().at(function))}};
  std::vector<CecComponent> components = cec_compositions().at(function);
  for (std::size_t c = 0; c < components.size(); ++c)
    components[c].bias = 100 * static_cast<double>(c);
  return {least, components};
}

// The report has other lambdas for functions 9 and 11, and rotates the first part of function 10.
CecDefinition define_cec2022(std::uint64_t function) {
  using enum CecBasic;
  const auto of = [](CecBasic basic, double sigma, double lambda, double bias,
                     bool rotated = true) {
    return CecComponent{{{basic}}, sigma, lambda, bias, rotated};
  };
  static const std::vector<CecDefinition> definitions = {
      {300, {cec_sum({{kZakharov}})}},
      {400, {cec_sum({{kRosenbrock}})}},
      {600, {cec_sum({{kSchafferF7}})}},
      {800, {cec_sum({{kRastrigin}})}},
      {900, {cec_sum({{kCentredLevy}})}},
      {1800, {cec_sum({{kBentCigar, 0.4}, {kHgBat, 0.4}, {kRastrigin, 0.2}})}},
      {2000,
       {cec_sum({{kHgBat, 0.1},
                 {kKatsuura, 0.2},
                 {kAckley, 0.2},
                 {kRastrigin, 0.2},
                 {kSchwefel, 0.1},
                 {kSchafferF7, 0.2}})}},
      {2200,
       {cec_sum({{kKatsuura, 0.3},
                 {kHappyCat, 0.2},
                 {kGriewankRosenbrock, 0.2},
                 {kSchwefel, 0.1},
                 {kAckley, 0.2}})}},
      {2300,
       {of(kRosenbrock, 10, 1, 0), of(kEllipsoid, 20, 1e-6, 200), of(kBentCigar, 30, 1e-26, 300),
        of(kDiscus, 40, 1e-6, 100), of(kEllipsoid, 50, 1e-6, 400, false)}},
      {2400, {of(kSchwefel, 20, 1, 0, false), of(kRastrigin, 10, 1, 200), of(kHgBat, 10, 1, 100)}},
      {2600,
       {of(kSchafferF6, 20, 5e-4, 0), of(kSchwefel, 20, 1, 200), of(kGriewank, 30, 10, 300),
        of(kRosenbrock, 30, 1, 400), of(kRastrigin, 20, 10, 200)}},
      {2700,
       {of(kHgBat, 10, 10, 0), of(kRastrigin, 20, 10, 300), of(kSchwefel, 30, 2.5, 500),
        of(kBentCigar, 40, 1e-26, 100), of(kEllipsoid, 50, 1e-6, 400),
        of(kSchafferF6, 60, 5e-4, 200)}}};
  return definitions.at(function - 1);
}

}  // namespace

double cec_scale(CecBasic basic) {
  using enum CecBasic;
  switch (basic) {
    case kRosenbrock:
      return 2.048 / 100;
    case kRastrigin:
      return 5.12 / 100;
    case kSchwefel:
      return 1000.0 / 100;
    case kWeierstrass:
      return 0.5 / 100;
    case kGriewank:
      return 600.0 / 100;
    case kKatsuura:
    case kHappyCat:
    case kHgBat:
    case kGriewankRosenbrock:
      return 5.0 / 100;
    case kLunacek:
      return 20.0 / 100;
    default:
      return 1;
  }
}

const CecSuite& cec2017_suite() {
  static const CecSuite suite{"cec2017",
                              "github.com/P-N-Suganthan/CEC2017-BoundContrained",
                              -55.276398498228005,
                              {2, 10, 20, 30, 50, 100},
                              define_cec2017};
  return suite;
}

const CecSuite& cec2022_suite() {
  static const CecSuite suite{"cec2022",
                              "CEC2022.zip in github.com/P-N-Suganthan/2022-SO-BO",
                              -55.938326705218444,
                              {2, 10, 20},
                              define_cec2022};
  return suite;
}

}  // namespace memeplex
