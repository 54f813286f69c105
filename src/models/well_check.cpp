#include "models/well_check.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cfloat>
#include <optional>

#include "simd/elementary.h"
#include "stats/quantiles.h"

namespace memeplex {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

constexpr std::size_t kLeastWells = 3;
constexpr std::size_t kMostCurves = 50;
constexpr double kLeastWellRows = 10;
// A curve is at fault if it misses by this many times what it does in the median well.
constexpr double kFaultRatio = 3.5;
// Differences below this share of a curve's deviation are nothing, even between twin curves.
constexpr double kNegligible = 0.05;

class WellChecker {
 public:
  // Each well's moments are those of a row of 1 and the standardised curves.
  WellChecker(const Columns& curves, const std::vector<std::uint32_t>& wells)
      : curves_(std::ssize(curves)),
        moments_(std::ranges::max(wells) + 1, MatrixXd::Zero(curves_ + 1, curves_ + 1)),
        deviations_(curves.size()),
        sound_(moments_.size(), true) {
    const auto rows = static_cast<double>(wells.size());
    std::vector<double> means;
    for (std::size_t c = 0; c < curves.size(); ++c) {
      const double mean = means.emplace_back(mean_of(curves[c]));
      for (const double value : curves[c]) deviations_[c] += (value - mean) * (value - mean) / rows;
      deviations_[c] = deviations_[c] > 1e-20 * mean * mean ? std::sqrt(deviations_[c]) : 1;
    }
    Eigen::VectorXd point = Eigen::VectorXd::Ones(curves_ + 1);
    for (std::size_t row = 0; row < wells.size(); ++row) {
      for (Index c = 0; c < curves_; ++c)
        point[c + 1] = (curves[c][row] - means[c]) / deviations_[c];
      moments_[wells[row]].noalias() += point * point.transpose();
    }
  }

  // A bad well spoils the reference for the others, so the worst is taken out and the rest are
  // looked at again. Most wells must stay, or there is no telling which are odd.
  std::vector<Misfit> check() {
    std::vector<Misfit> found;
    for (std::size_t blamed = 1; 2 * blamed < moments_.size(); ++blamed) {
      const auto oddness = [&](const Misfit& one) {
        return rows_in(one.well) < kLeastWellRows ? 0
               : is_stuck(one.well, one.curve)    ? HUGE_VAL
                                                  : one.ratio;
      };
      const Misfit worst = std::ranges::max(measure(moments_), {}, oddness);
      if (!(oddness(worst) > kFaultRatio)) break;
      sound_[worst.well] = false;
      std::vector<Misfit> own = measure(moments_, worst.well);
      const Misfit odd = std::ranges::max(measure(correlations(), worst.well), {}, &Misfit::ratio);
      // One bad curve spoils every estimate that uses it. A curve that does not even rise and fall
      // with the others is likelier the cause than one that merely lies off.
      own[(odd.ratio > kFaultRatio && std::isfinite(oddness(worst))
               ? odd
               : std::ranges::max(own, {}, oddness))
              .curve]
          .at_fault = true;
      found.insert(found.end(), own.begin(), own.end());
    }
    const std::vector<Misfit> rest = measure(moments_);
    found.insert(found.end(), rest.begin(), rest.end());
    std::ranges::stable_sort(found, {}, &Misfit::well);
    return found;
  }

 private:
  double rows_in(std::size_t well) const { return moments_[well](0, 0); }

  bool is_flat(std::size_t well, std::size_t curve) const {
    const auto c = static_cast<Index>(curve + 1);
    const double mean = moments_[well](0, c) / rows_in(well);
    return moments_[well](c, c) / rows_in(well) - mean * mean < 1e-6;
  }

  // A log that is flat here and in no other well. A target may be, as where nothing is fractured.
  bool is_stuck(std::size_t well, std::size_t curve) const {
    if (curve + 1 == deviations_.size() || !is_flat(well, curve)) return false;
    for (std::size_t other = 0; other < moments_.size(); ++other) {
      if (other != well && rows_in(other) >= kLeastWellRows && is_flat(other, curve)) return false;
    }
    return true;
  }

  // The moments of curves that are standardised in each well, which takes out their levels and
  // scales.
  std::vector<MatrixXd> correlations() const {
    std::vector<MatrixXd> all;
    for (const MatrixXd& moments : moments_) {
      MatrixXd centred = moments - moments.col(0) * moments.row(0) / moments(0, 0);
      const Eigen::VectorXd scales =
          (centred.diagonal().array().max(0) / moments(0, 0) + 1e-6).sqrt().inverse();
      centred = scales.asDiagonal() * centred * scales.asDiagonal();
      centred(0, 0) = moments(0, 0);
      all.push_back(centred);
    }
    return all;
  }

  // Of each curve of each sound well, or else of the one well `odd`.
  std::vector<Misfit> measure(const std::vector<MatrixXd>& moments,
                              std::optional<std::size_t> odd = {}) const {
    MatrixXd all = MatrixXd::Zero(curves_ + 1, curves_ + 1);
    for (std::size_t well = 0; well < moments.size(); ++well) {
      if (sound_[well]) all += moments[well];
    }
    std::vector<Misfit> misfits;
    Columns sizes(deviations_.size());
    for (std::size_t well = 0; well < moments.size(); ++well) {
      if (!sound_[well] && well != odd) continue;
      MatrixXd others = sound_[well] ? MatrixXd(all - moments[well]) : all;
      others.diagonal().tail(curves_).array() += 1e-3 * others(0, 0);
      // Each column of the inverse, over its diagonal, gives that curve's residual.
      const MatrixXd inverse = others.llt().solve(MatrixXd::Identity(curves_ + 1, curves_ + 1));
      for (std::size_t c = 0; c < sizes.size(); ++c) {
        const auto column = static_cast<Index>(c + 1);
        const Eigen::VectorXd weights = inverse.col(column) / inverse(column, column);
        const Eigen::VectorXd products = moments[well] * weights / rows_in(well);
        const double size = std::sqrt(std::max(0.0, weights.dot(products)));
        if (sound_[well]) sizes[c].push_back(size);
        if (well == odd.value_or(well))
          misfits.push_back({well, c, size, products[0] * deviations_[c], false});
      }
    }
    for (std::vector<double>& of_curve : sizes) sort_numbers(of_curve);
    for (Misfit& one : misfits)
      one.ratio /= std::max(kNegligible, quantile_of_sorted(sizes[one.curve], 0.5));
    return misfits;
  }

  Index curves_;
  std::vector<MatrixXd> moments_;
  std::vector<double> deviations_;
  std::vector<bool> sound_;
};

// Takes the logarithm of a curve with a long upper tail, such as a permeability, if it is one.
bool take_logarithm_if_skewed(std::vector<double>& curve) {
  if (std::ranges::min(curve) < 0) return false;
  std::vector<double> positive = curve;
  std::erase_if(positive, [](double value) { return value < DBL_MIN; });
  const Quantiles quantiles(std::move(positive));
  if (!(quantiles.at(0.95) > 4 * quantiles.at(0.5))) return false;
  const double floor = quantiles.at(0.01);
  for (double& value : curve) value = std::max(value, floor);
  log_in_place(curve);
  return true;
}

// A few good beds put a healthy well far from any straight line through a skewed curve. So a well
// stays at fault only if it is so among the logarithms too, which also show better which curve is.
void confirm_faults(Columns curves, const std::vector<std::uint32_t>& wells,
                    std::vector<Misfit>& misfits) {
  bool skewed = false;
  for (std::vector<double>& curve : curves) skewed = take_logarithm_if_skewed(curve) || skewed;
  if (!skewed) return;
  const std::vector<Misfit> second = WellChecker(curves, wells).check();
  for (std::size_t first = 0; first < misfits.size(); first += curves.size()) {
    const std::span<Misfit> of_well = std::span(misfits).subspan(first, curves.size());
    if (std::ranges::none_of(of_well, &Misfit::at_fault)) continue;
    for (Misfit& one : of_well) one.at_fault = second[first + one.curve].at_fault;
  }
}

}  // namespace

std::vector<Misfit> check_wells(const Columns& curves, const std::vector<std::uint32_t>& wells) {
  if (std::ranges::max(wells) + 1 < kLeastWells || curves.size() > kMostCurves) return {};
  std::vector<Misfit> misfits = WellChecker(curves, wells).check();
  if (std::ranges::any_of(misfits, &Misfit::at_fault)) confirm_faults(curves, wells, misfits);
  return misfits;
}

}  // namespace memeplex
