#include "optimize/algorithms/auto/brent_step.h"

#include "optimize/algorithms/auto/probe.h"

namespace memeplex::portfolio {
namespace {

constexpr double kLeastStep = 1e-10;
constexpr double kLeastIntegerStep = 0.9;
constexpr double kLeastGain = 1e-11;  // as a share of the value
constexpr std::uint64_t kMostIdleSweeps = 40;
constexpr std::uint64_t kMostSweeps = 400;

}  // namespace

double Axis::brent(double least_gain, double least_step) const {
  double lowest = -least_gain;
  double proposal = NAN;
  for (std::size_t i = 1; i + 1 < knots.size(); ++i) {
    const Knot &left = knots[i - 1], &middle = knots[i], &right = knots[i + 1];
    if (middle.y > left.y || middle.y > right.y) continue;
    const Parabola parabola = Parabola::through(left, middle, right);
    double t = parabola.vertex();
    const double y = parabola(t);
    if (!(y < lowest)) continue;
    const double before = middle.t - left.t;
    const double after = right.t - middle.t;
    if (std::abs(t - middle.t) >= std::min(before, after) / 2)
      t = middle.t + 0.382 * (after > before ? after : -before);
    if (std::abs(t - middle.t) < least_step) continue;
    lowest = y;
    proposal = t;
  }
  return proposal;
}

Vector Axis::step(std::size_t count, double least_step) const {
  const double epsilon = 1e-4 * (knots.front().y + knots.back().y);
  std::vector<std::pair<double, double>> gaps;
  double left_root = std::sqrt(knots.front().y + epsilon);
  for (std::size_t i = 1; i < knots.size(); ++i) {
    const double right_root = std::sqrt(knots[i].y + epsilon);
    const double width = knots[i].t - knots[i - 1].t;
    if (width > least_step)
      gaps.emplace_back((left_root + right_root) / width, knots[i].t - width / 2);
    left_root = right_root;
  }
  Vector middles(std::min(count, gaps.size()));
  std::ranges::partial_sort(gaps, gaps.begin() + std::ssize(middles));
  for (std::size_t i = 0; i < middles.size(); ++i) middles[i] = gaps[i].second;
  return middles;
}

// A failure counts as the worst that the axis has seen.
void Axis::insert(Knot knot) {
  if (!std::isfinite(knot.y)) knot.y = std::ranges::max(knots, {}, &Knot::y).y;
  const auto place = std::ranges::lower_bound(knots, knot.t, {}, &Knot::t);
  if (place == knots.end() || place->t != knot.t) knots.insert(place, knot);
}

Knot Axis::settle() {
  const Knot best = std::ranges::min(knots, {}, &Knot::y);
  for (Knot& knot : knots) knot.y -= best.y;
  return best;
}

BrentStep::BrentStep(const Task& task, Vector start)
    : task_(task), x_(std::move(start)), axes_(task.dimension()), stencil_(task) {
  stencil_.add_point(x_);
  for (std::size_t j = 0; j < x_.size(); ++j) {
    axes_[j].knots = {{x_[j], 0}};
    for (const double wall : {task.box.low[j], task.box.high[j]}) {
      if (wall != x_[j]) stencil_.add_move(j, wall);
    }
  }
}

bool BrentStep::tell(const Outcomes& outcomes) {
  if (!stencil_.tell(outcomes)) return true;
  // A sweep begins with x, unless x has stayed.
  const bool has_x = sweeps_ == 0 || gain_ > 0;
  double f = predicted_;
  if (has_x && !stencil_.failed(0)) {
    f = stencil_.value(0);
    if (sweeps_ > 0 && !adds_up(f, predicted_, 1e3 * gain_ + 1e-2 * std::abs(f))) return false;
  }
  for (std::size_t i = has_x ? 1 : 0; i < stencil_.size(); ++i)
    axes_[stencil_.move(i).coordinate].insert({stencil_.move(i).x, stencil_.value(i) - f});
  gain_ = 0;
  for (std::size_t j = 0; j < x_.size(); ++j) {
    const Knot best = axes_[j].settle();
    if (best.y < 0) x_[j] = best.t;
    gain_ -= best.y;
  }
  predicted_ = f - gain_;
  idle_sweeps_ = gain_ > kLeastGain * std::abs(f) ? 0 : idle_sweeps_ + 1;
  return ++sweeps_ < kMostSweeps && idle_sweeps_ < kMostIdleSweeps && std::isfinite(predicted_) &&
         plan_sweep();
}

bool BrentStep::plan_sweep() {
  stencil_.clear();
  if (gain_ > 0) {
    stencil_.add_point(x_);
  } else {
    stencil_.add_base(x_);
  }
  const double epsilon = kLeastGain * std::abs(predicted_);
  const double least_gain =
      sweeps_ % 10 == 0 ? -kWorst : epsilon / static_cast<double>(10 * x_.size());
  const std::size_t each = std::max<std::size_t>(1, (task_.width - 1) / x_.size());
  for (std::size_t j = 0; j < x_.size(); ++j) {
    const double least_step =
        task_.domain.is_integer(j) ? kLeastIntegerStep : kLeastStep * task_.unit(j);
    const double t = axes_[j].brent(least_gain, least_step);
    const std::size_t halvings = std::isnan(t) ? each : each - 1;
    if (!std::isnan(t)) stencil_.add_move(j, t);
    if (halvings == 0) continue;
    for (const double middle : axes_[j].step(halvings, least_step)) stencil_.add_move(j, middle);
  }
  return stencil_.size() > 0;
}

void BrentStep::admit(const Known& migrant) {
  for (std::size_t j = 0; j < x_.size(); ++j) {
    if (migrant.x[j] != x_[j]) stencil_.add_move(j, migrant.x[j]);
  }
}

void BrentStep::serialize(Archive& archive) {
  archive.same_length(x_);
  archive.same_length(axes_);
  for (const Axis& axis : axes_) archive.require(!axis.knots.empty());
  archive(predicted_, gain_, sweeps_, idle_sweeps_, stencil_);
}

}  // namespace memeplex::portfolio
