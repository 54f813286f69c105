#include "optimize/algorithms/auto/brent_step.h"

#include "optimize/algorithms/auto/probe.h"

namespace memeplex::portfolio {
namespace {

constexpr double kLeastStep = 1e-10;
constexpr double kLeastIntegerStep = 0.5;
constexpr double kLeastGain = 1e-11;  // as a share of the value
constexpr std::uint64_t kMostIdleSweeps = 80;
constexpr std::uint64_t kMostSweeps = 400;

// As in Brent's method, the parabola through the three lowest knots, if they lie on one side of the
// bracket around knot i. Its far end would otherwise slow every step. NaN if they do not.
double one_sided_vertex(const std::vector<Knot>& knots, std::size_t i) {
  const bool is_left = knots[i - 1].y < knots[i + 1].y;
  if (is_left ? i < 2 : i + 2 >= knots.size()) return NAN;
  const std::size_t next = is_left ? i - 1 : i + 1;
  const double outer = knots[2 * next - i].y;
  if (outer <= knots[next].y || outer >= knots[2 * i - next].y) return NAN;
  const Parabola parabola = Parabola::through(knots[next - 1], knots[next], knots[next + 1]);
  return parabola.curvature > 0 ? parabola.vertex() : NAN;
}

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
    const auto is_near = [&](double u) {
      return u > middle.t - before / 2 && u < middle.t + after / 2;
    };
    if (const double closer = one_sided_vertex(knots, i); is_near(closer)) t = closer;
    if (!is_near(t)) t = middle.t + 0.382 * (after > before ? after : -before);
    if (std::abs(t - middle.t) <= least_step) continue;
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

BrentStep::BrentStep(const Task& task, Known start)
    : task_(task),
      x_(task.settled(std::move(start.x))),
      predicted_(start.value),
      axes_(task.dimension()),
      stencil_(task) {
  plan_walls();
}

void BrentStep::plan_walls() {
  stencil_.clear();
  add_x();
  for (std::size_t j = 0; j < x_.size(); ++j) {
    axes_[j].knots = {{x_[j], 0}};
    for (const double wall : {task_.settled(j, -kWorst), task_.settled(j, kWorst)}) {
      if (wall != x_[j]) stencil_.add_move(j, wall);
    }
  }
  quantum_ = 0;
}

void BrentStep::add_x() {
  if (needs_x()) {
    stencil_.add_point(x_);
  } else {
    stencil_.add_base(x_);
  }
}

bool BrentStep::tell(const Outcomes& outcomes) {
  if (!stencil_.tell(outcomes)) return true;
  const bool has_x = needs_x();
  double f = predicted_;
  if (has_x && !stencil_.failed(0)) {
    f = stencil_.value(0);
    const double rounding = 2 * static_cast<double>(x_.size()) * quantum_;
    if (sweeps_ > 0 && !adds_up(f, predicted_, 1e3 * gain_ + 1e-2 * std::abs(f), rounding))
      return false;
  }
  const double quantum = task_.resolution.quantum(f);
  quantum_ = std::max(quantum_, quantum);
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
  if (++sweeps_ >= kMostSweeps || idle_sweeps_ >= kMostIdleSweeps || !std::isfinite(predicted_))
    return false;
  // The rounding of far larger values is all that the old knots now show. Integers often give
  // values that are short but exact.
  if (!task_.integers.empty() || quantum_ <= 500 * quantum) return plan_sweep();
  plan_walls();
  return true;
}

bool BrentStep::plan_sweep() {
  stencil_.clear();
  add_x();
  const double epsilon = kLeastGain * std::abs(predicted_);
  const double least_gain =
      sweeps_ % 10 == 0 ? -kWorst
                        : std::max(epsilon / static_cast<double>(10 * x_.size()), 0.3 * quantum_);
  const std::size_t each = std::max<std::size_t>(1, (task_.width - 1) / x_.size());
  for (std::size_t j = 0; j < x_.size(); ++j) {
    const double least_step =
        task_.domain.is_integer(j) ? kLeastIntegerStep : kLeastStep * task_.unit(j);
    const double t = axes_[j].brent(least_gain, least_step);
    const std::size_t halvings = std::isnan(t) ? each : each - 1;
    if (!std::isnan(t)) stencil_.add_move(j, task_.settled(j, t));
    if (halvings == 0) continue;
    for (const double middle : axes_[j].step(halvings, 2 * least_step))
      stencil_.add_move(j, task_.settled(j, middle));
  }
  return stencil_.size() > 0;
}

void BrentStep::admit(const Known& migrant) {
  for (std::size_t j = 0; j < x_.size(); ++j) {
    const double t = task_.settled(j, migrant.x[j]);
    if (t != x_[j]) stencil_.add_move(j, t);
  }
}

void BrentStep::serialize(Archive& archive) {
  archive.same_length(x_);
  archive.same_length(axes_);
  for (const Axis& axis : axes_) archive.require(!axis.knots.empty());
  archive(predicted_, gain_, quantum_, sweeps_, idle_sweeps_, stencil_);
}

}  // namespace memeplex::portfolio
