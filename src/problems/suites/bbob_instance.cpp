#include "problems/suites/bbob_instance.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "problems/suites/bbob_random.h"
#include "simd/elementary.h"
#include "simd/ranking.h"

namespace memeplex {
namespace {

// From the seed of Q to that of R.
constexpr std::uint64_t kSeedOfR = 1'000'000;

// Two functions share the instances of the one before them.
std::uint64_t seed_of(const BbobInstance& one) {
  const bool shares =
      one.function == Bbob::kBuecheRastrigin || one.function == Bbob::kIllConditionedSchaffer;
  return static_cast<std::uint64_t>(one.function) - (shares ? 1 : 0) + 10'000 * one.instance;
}

template <class Change>
std::vector<double> each_changed(std::vector<double> numbers, Change change) {
  std::ranges::transform(numbers, numbers.begin(), change);
  return numbers;
}

// On a grid in [-4, 4], but never 0.
std::vector<double> usual_optimum(std::size_t dimension, std::uint64_t seed) {
  return each_changed(bbob_uniforms(dimension, seed), [](double u) {
    const double x = 8 * std::floor(1e4 * u) / 1e4 - 4;
    return x == 0 ? -1e-5 : x;
  });
}

// Where scale Q x + 1/2 is 1.
std::vector<double> rotated_rosenbrock_optimum(const BbobInstance& one) {
  const Matrix q = bbob_rotation(one.dimension, seed_of(one));
  std::vector<double> x(one.dimension);
  for (std::size_t j = 0; j < x.size(); ++j) {
    x[j] =
        std::accumulate(q.column(j).begin(), q.column(j).end(), 0.0) / (2 * one.rosenbrock_scale());
  }
  return x;
}

// The first `count` of Gallagher's peaks, one to a column. The first is the highest.
Matrix peak_centres(const BbobInstance& one, std::size_t count) {
  const double width = one.function == Bbob::kGallagher101 ? 10 : 9.8;
  const std::vector<double> lots = bbob_uniforms(count * one.dimension, seed_of(one));
  Matrix centres(one.dimension, count);
  for (std::size_t peak = 0; peak < count; ++peak) {
    for (std::size_t i = 0; i < one.dimension; ++i) {
      centres(i, peak) =
          (peak == 0 ? 0.8 : 1) * (width * lots[peak * one.dimension + i] - width / 2);
    }
  }
  return centres;
}

// The logarithm of a peak's Gaussian is linear in t = Q x and its squares. So `second` maps these,
// end to end, to all peaks at once, and `weights` are the constant terms.
BbobInstance::Tables gallagher_tables(const BbobInstance& one) {
  const std::size_t n = one.dimension;
  const std::uint64_t seed = seed_of(one);
  const std::size_t peaks = one.function == Bbob::kGallagher101 ? 101 : 21;
  BbobInstance::Tables tables{bbob_rotation(n, seed), Matrix(peaks, 2 * n),
                              std::vector<double>(peaks)};
  const Matrix centres = tables.first * peak_centres(one, peaks);
  const std::vector<double> lesser = ramp(peaks - 1);
  const std::vector<double> along_axes = ramp(n);
  const std::vector<std::uint32_t> condition_order = ranked(bbob_uniforms(peaks - 1, seed));
  for (std::size_t peak = 0; peak < peaks; ++peak) {
    const double first_exponent = peaks == 101 ? 0.5 : 1;
    const double condition =
        portable_pow(1000, peak == 0 ? first_exponent : lesser[condition_order[peak - 1]]);
    const std::vector<std::uint32_t> axis_order = ranked(bbob_uniforms(n, seed + 1000 * peak));
    tables.weights[peak] = portable_log(peak == 0 ? 10 : 1.1 + 8 * lesser[peak - 1]);
    for (std::size_t i = 0; i < n; ++i) {
      const double curvature =
          portable_pow(condition, along_axes[axis_order[i]] - 0.5) / static_cast<double>(2 * n);
      tables.second(peak, i) = 2 * curvature * centres(i, peak);
      tables.second(peak, n + i) = -curvature;
      tables.weights[peak] -= curvature * centres(i, peak) * centres(i, peak);
    }
  }
  return tables;
}

}  // namespace

double BbobInstance::f_opt() const {
  const double cauchy = bbob_normals(1, seed_of(*this))[0] / bbob_normals(1, seed_of(*this) + 1)[0];
  return std::clamp(std::floor(1e4 * cauchy + 0.5) / 100, -1000.0, 1000.0);
}

std::vector<double> BbobInstance::x_opt() const {
  const std::uint64_t seed = seed_of(*this);
  std::vector<double> usual = usual_optimum(dimension, seed);
  switch (function) {
    case Bbob::kBuecheRastrigin:
      for (std::size_t i = 0; i < dimension; i += 2) usual[i] = std::abs(usual[i]);
      return usual;
    case Bbob::kLinearSlope:
      return each_changed(usual, [](double x) { return std::copysign(5, x); });
    case Bbob::kRosenbrock:
      return each_changed(usual, [](double x) { return 0.75 * x; });
    case Bbob::kRotatedRosenbrock:
    case Bbob::kGriewankRosenbrock:
      return rotated_rosenbrock_optimum(*this);
    case Bbob::kBentCigar:
      return usual_optimum(dimension, seed + kSeedOfR);
    case Bbob::kSchwefel:
      return each_changed(bbob_uniforms(dimension, seed),
                          [](double u) { return std::copysign(4.2096874637 / 2, u - 0.5); });
    case Bbob::kGallagher101:
    case Bbob::kGallagher21: {
      const Matrix highest = peak_centres(*this, 1);
      return {highest.data(), highest.data() + dimension};
    }
    case Bbob::kLunacek:
      return each_changed(bbob_normals(dimension, seed),
                          [](double g) { return std::copysign(1.25, g); });
    default:
      return usual;
  }
}

BbobInstance::Tables BbobInstance::tables() const {
  const auto q = [&] { return bbob_rotation(dimension, seed_of(*this)); };
  const auto r = [&] { return bbob_rotation(dimension, seed_of(*this) + kSeedOfR); };
  const auto rising_to = [&](double last) { return geometric_ramp(dimension, last); };
  const auto lambda_q = [&](double alpha) { return scale_rows(rising_to(std::sqrt(alpha)), q()); };
  switch (function) {
    case Bbob::kSphere:
    case Bbob::kRosenbrock:
      return {};
    case Bbob::kSeparableEllipsoid:
      return {.weights = rising_to(1e6)};
    case Bbob::kSeparableRastrigin:
    case Bbob::kBuecheRastrigin:
    case Bbob::kSchwefel:
      return {.weights = rising_to(std::sqrt(10))};
    case Bbob::kLinearSlope:
      return {.weights = rising_to(10)};
    case Bbob::kAttractiveSector:
    case Bbob::kSharpRidge:
      return {r() * lambda_q(10)};
    case Bbob::kStepEllipsoid:
      return {lambda_q(10), r(), rising_to(100)};
    case Bbob::kRotatedRosenbrock:
    case Bbob::kGriewankRosenbrock:
      return {scale_rows(std::vector(dimension, rosenbrock_scale()), q())};
    case Bbob::kEllipsoid:
      return {r(), {}, rising_to(1e6)};
    case Bbob::kDiscus:
    case Bbob::kBentCigar:
    case Bbob::kDifferentPowers:
      return {r()};
    case Bbob::kRastrigin:
    case Bbob::kWeierstrass: {
      const Matrix first = r();
      return {first, first * lambda_q(function == Bbob::kRastrigin ? 10 : 0.01)};
    }
    case Bbob::kSchaffer:
      return {r(), lambda_q(10)};
    case Bbob::kIllConditionedSchaffer:
      return {r(), lambda_q(1000)};
    case Bbob::kGallagher101:
    case Bbob::kGallagher21:
      return gallagher_tables(*this);
    case Bbob::kKatsuura:
    case Bbob::kLunacek:
      return {r() * lambda_q(100)};
  }
  return {};
}

bool BbobInstance::is_rotated() const {
  return function > Bbob::kLinearSlope && function != Bbob::kRosenbrock &&
         function != Bbob::kSchwefel;
}

double BbobInstance::rosenbrock_scale() const {
  return std::max(1.0, std::sqrt(static_cast<double>(dimension)) / 8);
}

}  // namespace memeplex
