#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <span>
#include <string>

namespace memeplex {

// A sum, and the sum of its terms' magnitudes, by which its rounding error scales.
template <class Real>
struct PlainSum {
  void add(Real term) {
    value += term;
    magnitude += std::abs(term);
  }

  Real value = 0;
  Real magnitude = 0;
};

template <class Real>
struct PlainFunction {
  double half_width;
  PlainSum<Real> (*value)(std::span<const double>);
};

template <class Real>
Real plain_penalty(Real x, Real edge) {
  const Real excess = std::max<Real>(std::abs(x) - edge, 0);
  return 100 * excess * excess * excess * excess;
}

template <class Real>
Real squared(Real x) {
  return x * x;
}

// The functions as Yao, Liu and Lin 1999 print them. The quartic lacks its noise.
template <class Real>
const std::map<std::string, PlainFunction<Real>>& plain_functions() {
  using Span = std::span<const double>;
  using Sum = PlainSum<Real>;
  static constexpr Real kPi = std::numbers::pi_v<Real>;
  static const auto wave = [](Real x) { return squared(std::sin(kPi * x)); };
  // clang-format off
  static const std::map<std::string, PlainFunction<Real>> functions = {
    {"sphere", {100, [](Span p) {
      Sum sum;
      for (const Real x : p) sum.add(x * x);
      return sum;
    }}},
    {"schwefel222", {10, [](Span p) {
      Sum sum;
      Real product = 1;
      for (const Real x : p) sum.add(std::abs(x)), product *= std::abs(x);
      sum.add(product);
      return sum;
    }}},
    {"schwefel12", {100, [](Span p) {
      Sum sum;
      Sum running;
      for (const Real x : p) {
        running.add(x);
        sum.value += squared(running.value);
        sum.magnitude += std::abs(running.value) * running.magnitude;
      }
      return sum;
    }}},
    {"schwefel221", {100, [](Span p) {
      Real greatest = 0;
      for (const Real x : p) greatest = std::max(greatest, std::abs(x));
      return Sum{greatest, greatest};
    }}},
    {"rosenbrock", {30, [](Span p) {
      Sum sum;
      for (std::size_t i = 0; i + 1 < p.size(); ++i) {
        sum.add(100 * squared(p[i + 1] - squared<Real>(p[i])));
        sum.add(squared(p[i] - Real{1}));
      }
      return sum;
    }}},
    {"step", {100, [](Span p) {
      Sum sum;
      for (const Real x : p) sum.add(squared(std::floor(x + Real{0.5})));
      return sum;
    }}},
    {"quartic", {1.28, [](Span p) {
      Sum sum;
      Real i = 0;
      for (const Real x : p) sum.add(++i * squared(x * x));
      return sum;
    }}},
    {"schwefel226", {500, [](Span p) {
      Sum sum;
      for (const Real x : p) sum.add(-x * std::sin(std::sqrt(std::abs(x))));
      return sum;
    }}},
    {"rastrigin", {5.12, [](Span p) {
      Sum sum;
      for (const Real x : p) sum.add(x * x), sum.add(-10 * std::cos(2 * kPi * x)), sum.add(10);
      return sum;
    }}},
    {"ackley", {32, [](Span p) {
      Real squares = 0;
      Real cosines = 0;
      for (const Real x : p) squares += x * x, cosines += std::cos(2 * kPi * x);
      Sum sum;
      sum.add(-20 * std::exp(-std::sqrt(squares / p.size()) / 5));
      sum.add(-std::exp(cosines / p.size()));
      sum.add(20 + std::numbers::e_v<Real>);
      return sum;
    }}},
    {"griewank", {600, [](Span p) {
      Sum sum;
      Real product = 1;
      Real i = 0;
      for (const Real x : p) sum.add(x * x / 4000), product *= std::cos(x / std::sqrt(++i));
      sum.add(-product);
      sum.add(1);
      return sum;
    }}},
    {"penalized1", {50, [](Span p) {
      const auto y = [&](std::size_t i) { return 1 + (p[i] + Real{1}) / 4; };
      const Real scale = kPi / p.size();
      Sum sum;
      sum.add(scale * 10 * wave(y(0)));
      for (std::size_t i = 0; i + 1 < p.size(); ++i) {
        sum.add(scale * squared(y(i) - 1) * (1 + 10 * wave(y(i + 1))));
      }
      sum.add(scale * squared(y(p.size() - 1) - 1));
      for (const Real x : p) sum.add(plain_penalty<Real>(x, 10));
      return sum;
    }}},
    {"penalized2", {50, [](Span p) {
      Sum sum;
      sum.add(wave(Real{3} * p[0]) / 10);
      for (std::size_t i = 0; i + 1 < p.size(); ++i) {
        sum.add(squared(p[i] - Real{1}) * (1 + wave(Real{3} * p[i + 1])) / 10);
      }
      sum.add(squared(p.back() - Real{1}) * (1 + wave(Real{2} * p.back())) / 10);
      for (const Real x : p) sum.add(plain_penalty<Real>(x, 5));
      return sum;
    }}}};
  // clang-format on
  return functions;
}

}  // namespace memeplex
