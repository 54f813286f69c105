#include "optimize/algorithms/auto/differences.h"

namespace memeplex::portfolio {

namespace {

constexpr double kFirst = 1e-8;
constexpr double kShortestForward = 1e-9;
constexpr double kShortestCentral = 1e-11;

}  // namespace

Differences::Differences(const Task& task)
    : slopes(1 + task.constraints(), Vector(task.reals.size())), task_(task), length_(kFirst) {}

// Inward at a wall, and never so near that rounding leaves x where it is.
double Differences::beside(const Vector& x, std::size_t j, double lengths) const {
  const double h = lengths * std::max(length() * task_.unit(j), 1e-14 * std::abs(x[j]));
  return task_.confined(j, x[j] + h) == x[j] + h ? x[j] + h : task_.confined(j, x[j] - 2 * h);
}

void Differences::plan(Stencil& stencil, const Vector& x) {
  // With fewer digits and no constraints, the surrogate does better than any descent.
  const bool widens = task_.resolution.digits() > 8 || task_.constraints() > 0;
  least_length_ = widens ? std::min(0.03, 5 * std::sqrt(task_.resolution.share())) : 0;
  for (const std::size_t j : task_.reals) {
    stencil.add_move(j, beside(x, j, 1));
    if (central_) stencil.add_move(j, beside(x, j, -1));
  }
}

void Differences::take(std::size_t k, double run, std::span<const double> from,
                       std::span<const double> to) {
  for (std::size_t i = 0; i < slopes.size(); ++i)
    slopes[i][k] = run == 0 ? 0 : (to[i] - from[i]) / (run / task_.unit(task_.reals[k]));
}

std::vector<std::size_t> Differences::read(const Stencil& stencil, std::size_t first,
                                           const Site& site) {
  std::vector<std::size_t> lacking;
  for (std::size_t k = 0; k < task_.reals.size(); ++k) {
    const std::size_t j = task_.reals[k];
    const std::size_t ahead = first + (central_ ? 2 * k : k);
    const std::size_t behind = central_ ? ahead + 1 : ahead;
    // The site stands in for a side that failed, or was not tried.
    const bool has_ahead = !stencil.failed(ahead);
    const bool has_behind = central_ && !stencil.failed(behind);
    if (!has_ahead && !has_behind) {
      lacking.push_back(j);
      continue;
    }
    take(k,
         (has_ahead ? stencil.move(ahead).x : site.x[j]) -
             (has_behind ? stencil.move(behind).x : site.x[j]),
         has_behind ? stencil.response(behind) : site.response,
         has_ahead ? stencil.response(ahead) : site.response);
  }
  return lacking;
}

void Differences::plan_again(Stencil& stencil, const Vector& x,
                             std::span<const std::size_t> lacking) const {
  stencil.add_base(x);
  for (const std::size_t j : lacking) stencil.add_move(j, beside(x, j, -1.5));
}

void Differences::read_again(const Stencil& stencil, const Site& site) {
  for (std::size_t i = 0; i < stencil.size(); ++i) {
    const std::size_t j = stencil.move(i).coordinate;
    const auto place = std::ranges::lower_bound(task_.reals, j);
    if (stencil.failed(i) || place == task_.reals.end()) continue;
    take(place - task_.reals.begin(), stencil.move(i).x - site.x[j], site.response,
         stencil.response(i));
  }
}

void Differences::follow(double step) {
  length_ = std::min(length_, std::max((central_ ? 1e-4 : 1e-6) * step,
                                       central_ ? kShortestCentral : kShortestForward));
}

bool Differences::refine() {
  if (!central_) {
    central_ = true;
    length_ = kFirst;
    return true;
  }
  if (length_ < 10 * std::max(kShortestCentral, least_length_)) return false;
  length_ /= 30;
  return true;
}

void Differences::serialize(Archive& archive) {
  archive(central_);
  archive.within(length_, 0, 1);
  archive.within(least_length_, 0, 1);
  for (Vector& row : slopes) archive.same_length(row);
}

}  // namespace memeplex::portfolio
