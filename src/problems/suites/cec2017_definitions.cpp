#include "problems/suites/cec2017_definitions.h"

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

std::vector<CecComponent> cec_components(std::uint64_t function) {
  if (cec_sums().contains(function)) return {{cec_sums().at(function)}};
  return cec_compositions().at(function);
}

}  // namespace memeplex
