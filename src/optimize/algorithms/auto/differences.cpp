#include "optimize/algorithms/auto/differences.h"

#include "optimize/algorithms/auto/parabola.h"
#include "optimize/algorithms/auto/principal_steps.h"

namespace memeplex::portfolio {

namespace {

constexpr double kFirst = 1e-8;
constexpr double kShortestForward = 1e-9;
constexpr double kShortestCentral = 1e-11;
constexpr double kLongest = 0.3;
constexpr double kUsualShare = 1e-6;  // of six digits

}  // namespace

Differences::Differences(const Task& task)
    : slopes(1 + task.constraints(), Vector(task.reals.size())),
      task_(task),
      length_(kFirst),
      is_checking_(!task.is_relaxed()) {}

double Differences::inward(const Vector& x, std::size_t j, double h) const {
  return task_.settled(j, x[j] + h) == x[j] + h ? x[j] + h : task_.settled(j, x[j] - 2 * h);
}

// Never so near that rounding leaves x where it is.
double Differences::beside(const Vector& x, std::size_t j, double lengths) const {
  double h = lengths * std::max(length() * task_.unit(j), 1e-14 * std::abs(x[j]));
  if (task_.domain.is_integer(j)) h = std::copysign(std::ceil(std::abs(h)), h);
  return inward(x, j, h);
}

void Differences::plan(Stencil& stencil, const Vector& x, double value, const Matrix& z) {
  least_length_ = stretch_ * std::min(0.03, 5 * std::sqrt(share()));
  are_principal_ = !z.empty() && noise(value) > 0 && task_.constraints() == 0 &&
                   !task_.is_relaxed() && !is_checking_;
  if (are_principal_) return plan_principal(stencil, x, noise(value), z);
  for (const std::size_t j : task_.reals) {
    stencil.add_move(j, beside(x, j, 1));
    if (central_) stencil.add_move(j, beside(x, j, -1));
  }
  if (!is_checking_) return;
  Vector check = x;
  for (const std::size_t j : task_.reals) check[j] = beside(x, j, -0.7);
  stencil.add_point(std::move(check));
}

// A forward difference is best where the curvature adds about as much as the noise. It drops out of
// a central one. Where B has seen no curvature yet, the slope sets the scale.
void Differences::plan_principal(Stencil& stencil, const Vector& x, double noise,
                                 const Matrix& z) const {
  Vector room;
  for (const std::size_t j : task_.reals)
    room.push_back(std::min(x[j] - task_.box.low[j], task_.box.high[j] - x[j]) / task_.unit(j));
  const double rise = (central_ ? 100 : 4) * noise;
  const double longest = std::fmin(kLongest, 0.3 * std::sqrt(rise / norm(slopes.front())));
  for (const Vector& step : principal_steps(z, rise, longest, room)) {
    for (const double sign : {1, -1}) {
      Vector point = x;
      for (std::size_t k = 0; k < step.size(); ++k) {
        const std::size_t j = task_.reals[k];
        point[j] = inward(x, j, sign * step[k] * task_.unit(j));
      }
      if (sign > 0 || central_) stencil.add_point(std::move(point));
    }
  }
}

Vector Differences::step_to(const Vector& x, const Site& site) const {
  Vector step;
  for (const std::size_t j : task_.reals) step.push_back((x[j] - site.x[j]) / task_.unit(j));
  return step;
}

// A direction whose points failed keeps its old slope.
void Differences::read_principal(const Stencil& stencil, std::size_t first, const Site& site) {
  const std::size_t each = central_ ? 2 : 1;
  for (std::size_t i = first; i < first + points(); i += each) {
    const Vector step = step_to(stencil.base(i), site);
    const Vector direction = times(1 / norm(step), step);
    const Knot here{0, site.response.front()};
    std::vector<Knot> knots;
    for (std::size_t k = i; k < i + each; ++k) {
      if (!stencil.failed(k))
        knots.push_back({dot(direction, step_to(stencil.base(k), site)), stencil.value(k)});
    }
    if (knots.empty()) continue;
    const double slope = knots.size() == 2 ? Parabola::through(knots[0], here, knots[1]).slope
                                           : (knots[0].y - here.y) / knots[0].t;
    if (std::isfinite(slope))
      add(slopes.front(), slope - dot(direction, slopes.front()), direction);
  }
}

// Values with all their digits may still be noisy, or be computed from rounded ones. Then they miss
// what the slopes foretell for one more point, or do not change at all.
bool Differences::lengthen(const Stencil& stencil, std::size_t first, const Site& site) {
  const std::size_t check = first + points() - 1;
  for (std::size_t i = first; i <= check; ++i) is_checking_ = is_checking_ && !stencil.failed(i);
  if (!is_checking_) return false;
  const double f = site.response.front();
  double change = 0;
  for (const Vector& row : slopes) change = std::max(change, norm(row) * length());
  if (is_noisy() && change <= 10 * noise(f) && 5 * length() < kLongest) {
    stretch_ *= 5;
    return true;
  }
  // Over longer differences the curvature would pass for noise.
  if (length() < 1e-3 && measured_share_ == 0 && f != 0) {
    const double miss = std::abs(stencil.value(check) - f -
                                 dot(slopes.front(), step_to(stencil.base(check), site)));
    if (miss > std::max({0.003 * change, 100 * noise(f), 1e-12 * std::abs(f)})) {
      measured_share_ = std::min(1.0, 2 * miss / std::abs(f));
    } else if (change == 0) {
      measured_share_ = kUsualShare;
    }
    if (measured_share_ > 0) return true;
  }
  is_checking_ = false;
  return false;
}

void Differences::take(std::size_t k, double run, std::span<const double> from,
                       std::span<const double> to) {
  for (std::size_t i = 0; i < slopes.size(); ++i)
    slopes[i][k] = run == 0 ? 0 : (to[i] - from[i]) / (run / task_.unit(task_.reals[k]));
}

std::vector<std::size_t> Differences::read(const Stencil& stencil, std::size_t first,
                                           const Site& site) {
  if (are_principal_) {
    read_principal(stencil, first, site);
    return {};
  }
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
                             std::span<const std::size_t> lacking, std::uint64_t retries) const {
  const double lengths = (retries % 2 == 0 ? -1 : 1) * (1.5 + 0.8 * static_cast<double>(retries));
  stencil.add_base(x);
  for (const std::size_t j : lacking) stencil.add_move(j, beside(x, j, lengths));
}

std::vector<std::size_t> Differences::read_again(const Stencil& stencil, const Site& site) {
  std::vector<std::size_t> lacking;
  for (std::size_t i = 0; i < stencil.size(); ++i) {
    const std::size_t j = stencil.move(i).coordinate;
    const auto place = std::ranges::lower_bound(task_.reals, j);
    if (place == task_.reals.end()) continue;
    if (stencil.failed(i)) {
      lacking.push_back(j);
    } else {
      take(place - task_.reals.begin(), stencil.move(i).x - site.x[j], site.response,
           stencil.response(i));
    }
  }
  return lacking;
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
  if (task_.is_relaxed() || length_ < 10 * std::max(kShortestCentral, least_length_)) return false;
  length_ /= 30;
  return true;
}

void Differences::serialize(Archive& archive) {
  archive(central_, is_checking_, are_principal_);
  archive.within(stretch_, 1, kWorst);
  archive.within(measured_share_, 0, 1);
  archive.within(length_, 0, 1);
  archive.within(least_length_, 0, 1);
  for (Vector& row : slopes) archive.same_length(row);
}

}  // namespace memeplex::portfolio
