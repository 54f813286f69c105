#include "render/scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>

#include "base/text.h"
#include "render/markup.h"

namespace memeplex {
namespace {

constexpr double kZeroPlace = 0.04;
constexpr double kFirstDecadePlace = 0.13;

std::string tick_label(double value, double step, bool whole) {
  if (whole && step >= 1000 && value != 0) {
    const auto [unit, letter] = value >= 1e9   ? std::pair(1e9, 'G')
                                : value >= 1e6 ? std::pair(1e6, 'M')
                                               : std::pair(1e3, 'k');
    return fmt::format("{:g}{}", value / unit, letter);
  }
  std::string label = fmt::format("{:.{}g}", value + 0.0, step >= 1e5 ? 4 : 7);
  replace_all(label, "e+0", "e");
  replace_all(label, "e+", "e");
  replace_all(label, "e-0", "e-");
  replace_all(label, "-", "−");
  return label;
}

}  // namespace

long double round_step(long double rough) {
  const long double decade = std::pow(10.0L, std::floor(std::log10(rough)));
  for (const int multiple : {1, 2, 5}) {
    if (multiple * decade >= rough) return multiple * decade;
  }
  return 10 * decade;
}

Scale::Scale(const Axis& axis, std::vector<double> values, double most_ticks)
    : reversed_(axis.reversed) {
  if (!axis.categories.empty()) {
    low_ = -0.5;
    high_ = low_ + axis.categories.size();
    for (const std::string& name : axis.categories)
      ticks_.push_back({static_cast<double>(ticks_.size()), shortened(name, 48)});
    return;
  }
  values.insert(values.end(), axis.covers.begin(), axis.covers.end());
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return;
  for (double& value : values) value = std::clamp(value, axis.least, axis.most);
  const auto [least, greatest] = std::ranges::minmax(values);
  if (axis.logarithmic && least >= 0 && greatest > 0) {
    has_zero_ = std::erase(values, 0.0) > 0;
    const double least_positive = std::ranges::min(values);
    logarithmic_ = greatest > 10 * least_positive;
    if (logarithmic_) {
      span_decades(least_positive, greatest, most_ticks);
      return;
    }
  }
  span_evenly(least, greatest, most_ticks, axis.whole);
}

void Scale::span_decades(double least, double greatest, double most_ticks) {
  const double decades = std::log10(greatest) - std::log10(least);
  low_ = std::log10(least) - 0.04 * decades;
  high_ = std::log10(greatest) + 0.04 * decades;
  const int step = std::max(1, static_cast<int>(round_step(decades / most_ticks)));
  if (has_zero_) ticks_.push_back({0, "0"});
  const bool plain = low_ > -4 && high_ < 5 && decades < 5;
  for (auto power = static_cast<int>(std::floor(low_)); power <= high_; ++power) {
    for (int multiple = 1; power % step == 0 && multiple <= (decades < 4 ? 9 : 1); ++multiple) {
      const double value = multiple * std::pow(10.0, power);
      if (!(std::log10(value) >= low_ && std::log10(value) <= high_)) continue;
      const bool crowded = has_zero_ && std::abs(place(value) - place(0)) < 0.65 / most_ticks;
      const bool named = !crowded && (multiple == 1 || (2 * decades < most_ticks && multiple == 3));
      std::string label = plain ? fmt::format("{:g}", value)
                                : fmt::format("{}10^{{{}}}", multiple > 1 ? "3×" : "", power);
      replace_all(label, "-", "−");
      ticks_.push_back({value, named ? label : ""});
    }
  }
}

void Scale::span_evenly(double least, double greatest, double most_ticks, bool whole) {
  const long double size = std::max(std::abs(least), std::abs(greatest));
  long double margin = 0.04 * (static_cast<long double>(greatest) - least);
  if (margin <= 1e-6 * size) margin = size > 0 ? size / 10 : 1;
  low_ = least - margin;
  high_ = greatest + margin;
  long double step = round_step((high_ - low_) / most_ticks);
  if (std::floor(high_ / step) - std::ceil(low_ / step) < 1) step = round_step(step / 3);
  if (whole) step = std::max(step, 1.0L);
  for (auto i = std::llround(std::ceil(low_ / step)); i * step <= high_; ++i) {
    const auto value = static_cast<double>(i * step);
    if (std::isfinite(value) && (value >= 0 || least < 0))
      ticks_.push_back({value, tick_label(value, static_cast<double>(step), whole)});
  }
}

double Scale::place(double value) const {
  if (!std::isfinite(value)) return NAN;
  auto share =
      static_cast<double>(((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_));
  if (logarithmic_ && has_zero_)
    share = value == 0 ? kZeroPlace : std::lerp(kFirstDecadePlace, 1.0, share);
  return reversed_ ? 1 - share : share;
}

double Scale::gap() const {
  return logarithmic_ && has_zero_ ? (kZeroPlace + kFirstDecadePlace) / 2 + 0.01 : NAN;
}

std::string Scale::gnuplot_commands(char axis) const {
  const auto range = [&](long double low, long double high) {
    // gnuplot takes larger numbers for undefined.
    constexpr long double kLargest = DBL_MAX / 4;
    if (reversed_) std::swap(low, high);
    return fmt::format("set {}range [{:.10g}:{:.10g}]\n", axis,
                       std::clamp(low, -kLargest, kLargest), std::clamp(high, -kLargest, kLargest));
  };
  if (!logarithmic_) {
    // Its own factor from values to the page would overflow.
    if (high_ - low_ < 1e-290)
      return range(low_, high_) +
             fmt::format("set nonlinear {0} via {0}*1e300 inverse {0}/1e300\n", axis);
    return range(low_, high_);
  }
  const long double top = std::pow(10.0L, high_);
  if (!has_zero_) {
    return range(std::max<long double>(std::pow(10.0L, low_), DBL_TRUE_MIN), top) +
           fmt::format("set logscale {}\n", axis);
  }
  const long double decades = (high_ - low_) / (1 - kFirstDecadePlace);
  const long double zero = low_ - (kFirstDecadePlace - kZeroPlace) * decades;
  return fmt::format("# Logarithmic, with 0 drawn where 10**{:.3f} would be.\n", zero) +
         range(-kZeroPlace * decades, top) +
         fmt::format(
             "set nonlinear {0} via ({0} > 0 ? log10({0}) : {0}{1:+.3f}) inverse ({0} > {1:.3f} ? "
             "10.0**{0} : {0}{2:+.3f})\n",
             axis, zero, -zero);
}

}  // namespace memeplex
