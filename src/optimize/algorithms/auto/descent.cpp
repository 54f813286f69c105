#include "optimize/algorithms/auto/descent.h"

#include <array>
#include <utility>

namespace memeplex::portfolio {
namespace {

constexpr std::uint64_t kMostTries = 10;
constexpr double kRounding = 1e-14;  // a smaller share of the value is no gain

// Multiples of a length, the likeliest first.
double multiple(std::size_t i) {
  constexpr std::array kFirst = {1.0, 0.3, 2.0, 0.1, 0.03, 0.55, 0.01, 4.0, 3e-3, 1e-3, 1e-4, 8.0};
  const std::size_t lap = i / kFirst.size();
  return kFirst[i % kFirst.size()] / (1 + 0.37 * static_cast<double>(lap));
}

// Of `count` lengths in one round, those that have room for their differences.
std::size_t lengths_with_differences(const Task& task, const Differences& differences) {
  constexpr std::size_t kLeastBare = 3;
  const std::size_t each = 1 + differences.points();
  const std::size_t room = rounded_up(each, task.width);
  return task.width == 1 || room < each + kLeastBare ? 0 : (room - kLeastBare) / each;
}

}  // namespace

Descent::Descent(const Task& task, Site start, bool is_first)
    : task_(task),
      is_first_(is_first),
      stencil_(task),
      site_{task.settled(std::move(start.x)), Vector(1 + task.constraints(), kWorst)},
      differences_(task),
      penalty_(task),
      poll_(task),
      step_{Vector(task.reals.size()), Vector(task.reals.size()), Vector(penalty_.rows())},
      gradient_(task.reals.size()),
      best_(site_) {
  if (task.is_dense()) {
    curvature_ = std::make_unique<Bfgs>(task.reals.size());
  } else {
    curvature_ = std::make_unique<LimitedBfgs>(task.reals.size());
  }
  if (!start.response.empty()) {
    site_.response = std::move(start.response);
    plan_differences();
  } else {
    stencil_.add_point(site_.x);
    add_differences(site_.x, kWorst);
  }
}

bool Descent::tell(const Outcomes& outcomes) {
  if (!stencil_.tell(outcomes)) return true;
  switch (stage_) {
    case kStart:
      if (stencil_.failed(0)) return false;
      site_ = stencil_.site(0);
      return read_differences(1);
    case kDifferences:
      return read_differences(0);
    case kRetry:
      return read_retry();
    case kNeighbours:
      return read_neighbours();
    default:
      return read_lengths(outcomes.record);
  }
}

bool Descent::plan_differences() {
  stage_ = kDifferences;
  stencil_.clear();
  stencil_.add_base(site_.x);
  add_differences(site_.x, site_.response.front());
  return true;
}

void Descent::add_differences(const Vector& x, double value) {
  differences_.plan(
      stencil_, x, value,
      has_curvature_ && differences_.is_noisy() ? curvature_->inverse_factor() : Matrix());
}

bool Descent::read_differences(std::size_t first) {
  const std::vector<std::size_t> lacking = differences_.read(stencil_, first, site_);
  if (differences_.lengthen(stencil_, first, site_))
    return !differences_.is_swamped() && plan_differences();
  if (lacking.empty()) return use_slopes();
  tries_ = 0;
  // Points beyond a constraint may get no value, and differences need room.
  penalty_.clearance = 2 * differences_.length();
  return plan_retry(lacking);
}

bool Descent::plan_retry(std::span<const std::size_t> lacking) {
  stage_ = kRetry;
  stencil_.clear();
  differences_.plan_again(stencil_, site_.x, lacking, tries_++);
  return true;
}

// A coordinate with no first slope would never move, and so would meet the same failures for ever.
// Later the old slope serves.
bool Descent::read_retry() {
  constexpr std::uint64_t kMostRetries = 4;
  const std::vector<std::size_t> lacking = differences_.read_again(stencil_, site_);
  if (lacking.empty() || has_curvature_ || tries_ >= kMostRetries) return use_slopes();
  return plan_retry(lacking);
}

// If the linearised constraints contradict one another, it asks to restore only a share of each
// violation (Powell 1978).
std::optional<Step> Descent::solve_subproblem(const Site& site, double& restored) {
  QuadraticProgram program{.g = differences_.slopes.front()};
  for (const std::size_t j : task_.reals) {
    program.low.push_back((task_.box.low[j] - site.x[j]) / task_.unit(j));
    program.high.push_back((task_.box.high[j] - site.x[j]) / task_.unit(j));
  }
  penalty_.linearize(site.response, differences_.slopes, program);
  const Vector c = program.c;
  for (const double share : {1.0, 0.5, 0.1, 0.01}) {
    restored = share;
    for (std::size_t row = 0; row < c.size(); ++row)
      program.c[row] = std::min(c[row], share * c[row]);
    std::optional<Step> step = curvature_->step(program);
    if (step || c.empty()) return step;
  }
  return std::nullopt;
}

// The less the better: the share of its violations that a step from the site leaves, and the value
// that it leads to.
std::pair<double, double> Descent::outlook(const Site& site) {
  double restored = 0;
  const std::optional<Step> step = solve_subproblem(site, restored);
  if (!step) return {1, kWorst};
  return {1 - restored, site.response.front() + dot(differences_.slopes.front(), step->p) +
                            dot(step->p, step->bp) / 2};
}

// BFGS soon mends a first B that is too small, but only slowly one that is too large. So the first
// descent from the centre starts with a step far beyond the box; or just across it, if rounding to
// whole steps would spoil so long an aim. The others start with a short one, which keeps them in
// their basin.
double Descent::first_step() const {
  if (!is_first_ || task_.constraints() > 0 || !task_.is_dense()) return 2;
  if (task_.is_relaxed()) return 20;
  return task_.domain.start.empty() ? 2e5 : 2;
}

void Descent::learn_curvature() {
  if (!std::exchange(has_curvature_, true)) {
    const double slope = norm(differences_.slopes.front());
    curvature_->reset(slope > 0 ? slope / first_step() : 1);
  } else if (taken_ > 0) {
    Vector y = penalty_.gradient(differences_.slopes, step_.multipliers);
    add(y, -1, gradient_);
    curvature_->update(times(taken_, step_.p), std::move(y), times(taken_, step_.bp));
  }
  taken_ = 0;
}

bool Descent::use_slopes() {
  const Vector& g = differences_.slopes.front();
  const bool is_flat = norm(g) == 0 && task_.constraints() == 0 && !poll_.is_due();
  if (is_flat || !std::isfinite(norm(g))) return false;
  learn_curvature();
  if (!poll_.is_due() || std::exchange(has_polled_, true)) return plan_step();
  stage_ = kNeighbours;
  stencil_.clear();
  poll_.plan(stencil_, site_.x);
  return stencil_.size() > 0 || plan_step();
}

bool Descent::read_neighbours() {
  Site chosen = site_;
  std::pair<double, double> best = outlook(site_);
  for (std::size_t i = 0; i < stencil_.size(); ++i) {
    if (stencil_.failed(i)) continue;
    Site neighbour = stencil_.site(i);
    const std::pair<double, double> foreseen = outlook(neighbour);
    if (!(foreseen < best)) continue;
    best = foreseen;
    chosen = std::move(neighbour);
  }
  poll_.learn(site_.x, chosen.x);
  if (chosen.x == site_.x) return plan_step();
  site_ = std::move(chosen);
  recent_.clear();
  return plan_differences();
}

bool Descent::plan_step() {
  const Vector& g = differences_.slopes.front();
  double restored = 1;
  std::optional<Step> step = solve_subproblem(site_, restored);
  if (!step || !std::isfinite(norm(step->p))) return refine_differences();
  step_ = std::move(*step);
  penalty_.weigh(step_.multipliers);
  gradient_ = penalty_.gradient(differences_.slopes, step_.multipliers);
  const double slope = dot(g, step_.p) - restored * penalty_(site_.response);
  if (!(slope < 0)) return refine_differences();
  line_ = LineSearch(merit(site_.response), slope, longest_length());
  tries_ = 0;
  return !task_.is_relaxed() || is_worth_trying(1) ? plan_lengths(1) : refine_differences();
}

// Its gain would show above the noise, and in a relaxed task it would move a wide integer.
bool Descent::is_worth_trying(double length) const {
  if (-line_.slope() * length < differences_.noise(site_.response.front())) return false;
  if (!task_.is_relaxed()) return true;
  const Vector x = moved(length);
  return std::ranges::any_of(task_.reals,
                             [&](std::size_t j) { return task_.is_wide(j) && x[j] != site_.x[j]; });
}

// A step past the linearised constraints would only violate them.
double Descent::longest_length() const {
  double longest = task_.constraints() > 0 ? 1 : 1e6;
  for (std::size_t k = 0; k < task_.reals.size(); ++k) {
    const std::size_t j = task_.reals[k];
    const double wall = step_.p[k] > 0 ? task_.box.high[j] : task_.box.low[j];
    if (std::abs(step_.p[k]) > 1e-12)
      longest = std::min(longest, (wall - site_.x[j]) / task_.unit(j) / step_.p[k]);
  }
  return std::max(longest, 1.0);
}

Vector Descent::moved(double length) const {
  Vector x = site_.x;
  for (std::size_t k = 0; k < task_.reals.size(); ++k) {
    const std::size_t j = task_.reals[k];
    x[j] = task_.settled(j, x[j] + length * step_.p[k] * task_.unit(j));
  }
  return x;
}

// The stencil has the lengths, and then the differences of the first few.
bool Descent::plan_lengths(double length) {
  stage_ = kLengths;
  stencil_.clear();
  lengths_.clear();
  const std::size_t full = lengths_with_differences(task_, differences_);
  const std::size_t beside = full * differences_.points();
  const std::size_t count = rounded_up(beside + 1, task_.width) - beside;
  for (std::size_t i = 0; lengths_.size() < count; ++i) {
    if (i > 0 && length * multiple(i) > line_.longest()) continue;
    lengths_.push_back(length * multiple(i));
    stencil_.add_point(moved(lengths_.back()));
  }
  for (std::size_t i = 0; i < full; ++i) {
    const Vector x = stencil_.base(i);
    stencil_.add_base(x);
    add_differences(x, site_.response.front());
  }
  return true;
}

bool Descent::read_lengths(const Known& record) {
  const std::size_t full = (stencil_.size() - lengths_.size()) / differences_.points();
  Vector merits;
  for (std::size_t i = 0; i < lengths_.size(); ++i) {
    merits.push_back(stencil_.failed(i) ? kWorst : merit(stencil_.response(i)));
    if (!std::isfinite(merits[i])) merits[i] = kWorst;
    if (merits[i] < line_.best().y) best_ = stencil_.site(i);
    line_.insert(lengths_[i], merits[i]);
  }
  Knot best = line_.best();
  tries_ += task_.width == 1 ? 1 : kMostTries / 2;
  if (tries_ < kMostTries && (best.t == 0 || task_.width == 1)) {
    const double fair_share =
        task_.constraints() > 0 ? kWorst : 0.5 / static_cast<double>(task_.reals.size());
    const std::optional<double> length = line_.next(fair_share);
    if (length && is_worth_trying(*length)) return plan_lengths(*length);
  }
  if (best.t == 0) return refine_differences();

  // A point that has its differences saves a round, and need gain only half as much.
  const std::size_t ready = full == 0 ? 0 : position_of_least(std::span(merits).first(full));
  const bool is_ready = full > 0 && line_.gain(merits[ready]) >= 0.5 * line_.gain(best.y);
  if (is_ready) {
    best = {lengths_[ready], merits[ready]};
    best_ = stencil_.site(ready);
  }
  site_ = best_;
  taken_ = best.t;
  has_polled_ = false;
  if (++iterations_ >= most_iterations() || is_hopeless(record)) return false;
  const double distance = best.t * norm(step_.p);
  const bool idle = line_.gain(best.y) <= std::max(kRounding * std::abs(best.y),
                                                   (differences_.is_central() ? 2 : 10) *
                                                       differences_.noise(best.y)) ||
                    distance < 1e-13;
  idle_steps_ = idle ? idle_steps_ + 1 : 0;
  if (idle_steps_ >= (differences_.is_central() ? 2 : 1)) return refine_differences();
  if (is_ready) return read_differences(lengths_.size() + ready * differences_.points());
  differences_.follow(distance);
  return plan_differences();
}

// These differences have led as far as they can. Finer ones go on with the same B, unless the
// descent never got going.
bool Descent::refine_differences() {
  // The reals may have nothing to gain while the integers do.
  if (poll_.is_unsettled() && ++iterations_ < most_iterations()) {
    has_polled_ = false;
    taken_ = 0;
    return use_slopes();
  }
  if ((differences_.is_central() && iterations_ < 3) || !differences_.refine()) return false;
  idle_steps_ = 0;
  taken_ = 0;
  return plan_differences();
}

// It is behind the record, and either bound for the same point or closing little of the gap.
bool Descent::is_hopeless(const Known& record) {
  const bool constrained = task_.constraints() > 0;
  if (is_first_ || (constrained && !is_feasible(record.value))) return false;
  const double f = merit(site_.response);
  double squares = 0;
  for (const std::size_t j : task_.reals) {
    const double apart = (site_.x[j] - record.x[j]) / task_.unit(j);
    squares += apart * apart;
  }
  if (f > record.value && task_.integers.empty() && !constrained &&
      squares < 0.1 * static_cast<double>(task_.reals.size()))
    return true;
  recent_.push_back(f);
  if (recent_.size() <= (constrained ? 3 : 2)) return false;
  const double gain = std::abs(recent_.front() - f);
  recent_.erase(recent_.begin());
  return gain < 0.1 * (f - record.value);
}

void Descent::serialize(Archive& archive) {
  archive.within(stage_, kStart, kLengths);
  archive(stencil_, differences_, penalty_, poll_, has_polled_, *curvature_, has_curvature_, line_,
          lengths_, tries_, taken_, iterations_, idle_steps_, recent_);
  for (Vector* list : {&site_.x, &site_.response, &step_.p, &step_.bp, &step_.multipliers,
                       &gradient_, &best_.x, &best_.response})
    archive.same_length(*list);
  const std::size_t points = differences_.points();
  archive.require(stage_ != kStart || stencil_.size() == 1 + points);
  archive.require(stage_ != kDifferences || stencil_.size() == points);
  archive.require(stage_ != kLengths ||
                  (lengths_.size() <= stencil_.size() &&
                   (stencil_.size() - lengths_.size()) / points <= lengths_.size()));
}

}  // namespace memeplex::portfolio
