#include <utility>

#include "optimize/algorithms/auto/brent_step.h"
#include "optimize/algorithms/auto/descent.h"
#include "optimize/algorithms/auto/evolution.h"
#include "optimize/algorithms/auto/probe.h"
#include "optimize/algorithms/auto/schedule.h"
#include "optimize/algorithms/auto/strategy.h"
#include "optimize/algorithms/cmaes_rules.h"

namespace memeplex::portfolio {
namespace {

// Runs the searches of its schedule one after another. Its members are the best points that it has
// found or been sent. An iteration is as many batches as make a generation.
class Auto final : public Optimizer {
 public:
  Auto(const Options& options, const Shape& shape, const Box& box, Key key)
      : Optimizer(shape.population, box, key),
        task_(box, options.whole("parallel")),
        key_(key),
        from_centre_(options.text("population") == "auto"),
        generation_(std::max(shape.population, usual_lambda(box.dimension))),
        most_population_(shape.growth * shape.population),
        schedule_(task_, most_population_) {}

  void prepare(const Domain& domain) override { task_.pose(domain); }

  void observe(std::span<const double> values, std::span<const double> constraints) override {
    task_.resolution.see(values);
    responses_.clear();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::span<const double> row =
          constraints.subspan(i * task_.constraints(), task_.constraints());
      responses_.push_back(values[i]);
      responses_.insert(responses_.end(), row.begin(), row.end());
    }
  }

 private:
  Known member(std::size_t i) const {
    return {{members_.x[i], members_.x[i] + box_.dimension}, members_.f[i]};
  }

  // The first searches start from the user's start, and else from the centre. Islands after the
  // first would only repeat them, and so start from the best of their first population.
  Known origin() const {
    const std::vector<double>& start = task_.domain.start;
    Known origin = member(members_.best());
    if (start.empty() && !(from_centre_ && task_.domain.leads)) return origin;
    for (std::size_t j = 0; j < box_.dimension; ++j)
      origin.x[j] =
          start.empty() || std::isnan(start[j]) ? box_.low[j] + 5 * task_.unit(j) : start[j];
    origin.value = origin.x == member(0).x ? members_.f[0] : kWorst;
    return origin;
  }

  void open() {
    spent_ = members_.size();
    if (task_.constraints() == 0) task_.resolution.see(members_.f);
    Known from = origin();
    Known other = member(from.x == member(1).x ? 0 : 1);
    begin(schedule_.first(std::move(from), std::move(other)));
  }

  void begin(Plan plan) {
    plan_ = std::move(plan);
    part_ = make_part();
    record_ = member(members_.best());
    part_best_ = kWorst;
    part_evaluations_ = 0;
  }

  std::unique_ptr<Part> make_part() const {
    const Known start{plan_.start, plan_.value};
    switch (plan_.kind) {
      case Plan::kProbe:
        return std::make_unique<Probe>(task_, schedule_.origin(), start);
      case Plan::kAxes:
        return std::make_unique<BrentStep>(task_, plan_.start);
      case Plan::kFirstDescent:
      case Plan::kDescent:
        return std::make_unique<Descent>(task_, start, plan_.kind == Plan::kFirstDescent);
      case Plan::kEvolution:
        return std::make_unique<Evolution>(task_, plan_, key_.with("evolution").with(plan_.number));
      default:
        return std::make_unique<Strategy>(task_, plan_);
    }
  }

  Batch propose(double progress) override {
    if (!part_) open();
    if (in_iteration_ == 0) budget_ = static_cast<double>(spent_) / std::max(progress, 1e-12);
    batch_ = part_->ask(random_);
    return batch_;
  }

  bool accept(std::span<const double> merits) override {
    const std::size_t best = position_of_least(merits);
    if (merits[best] < part_best_) {
      part_best_ = merits[best];
      const std::size_t worst = members_.worst();
      if (part_best_ < members_.f[worst]) members_.set(worst, batch_.point(best), part_best_);
    }
    if (task_.constraints() == 0) task_.resolution.see(merits);
    spent_ += merits.size();
    part_evaluations_ += merits.size();
    if (!part_->tell({merits, task_.constraints() > 0 ? responses_ : merits, record_}))
      begin(next_plan());
    in_iteration_ += merits.size();
    if (in_iteration_ < generation_ || part_->is_midway()) return false;
    in_iteration_ = 0;
    return true;
  }

  Plan next_plan() {
    schedule_.record(plan_, part_evaluations_, part_best_);
    const Known best = member(members_.best());
    if (const auto* probe = dynamic_cast<const Probe*>(part_.get());
        probe != nullptr && (probe->passed() || task_.can_descend())) {
      return schedule_.after_probe(probe->passed(), probe->a().value < kWorst ? probe->a() : best);
    }
    const auto spent = static_cast<double>(spent_);
    return schedule_.next({spent, budget_ - spent, best}, random_);
  }

  void admitted(std::size_t place) override {
    if (!part_ || members_.f[place] >= std::min(record_.value, part_best_)) return;
    record_ = member(place);
    part_->admit(record_);
  }

  void serialize_more(Archive& archive) override {
    const Plan running = plan_;
    archive(task_.resolution, plan_, schedule_, spent_, record_.x, record_.value, part_best_,
            part_evaluations_);
    if (plan_.number == 0) return;
    archive.require(can_run(plan_) && record_.x.size() == box_.dimension);
    if (plan_ != running) part_ = make_part();
    archive(*part_);
  }

  bool can_run(const Plan& plan) const {
    const bool is_descent = plan.kind == Plan::kFirstDescent || plan.kind == Plan::kDescent;
    return plan.start.size() == box_.dimension && plan.population <= most_population_ &&
           (plan.population >= 4 || plan.kind < Plan::kWide) &&
           (!is_descent || task_.can_descend()) && (plan.modelled == 0 || Surrogate::suits(task_));
  }

  Task task_;
  Key key_;
  bool from_centre_;  // else from the best of the first population
  std::uint64_t generation_, most_population_;
  Schedule schedule_;
  std::uint64_t spent_ = 0;
  double budget_ = 0;  // in evaluations, as far as the progress tells

  Plan plan_;
  std::unique_ptr<Part> part_;
  Known record_;
  double part_best_ = kWorst;
  std::uint64_t part_evaluations_ = 0;

  Batch batch_;
  Vector responses_;
  std::uint64_t in_iteration_ = 0;
};

// The largest batch is the largest population that the budget has room for.
Shape portfolio_shape(const Options& options, const Extent& extent) {
  const std::uint64_t width = options.whole("parallel");
  const std::uint64_t lambda = usual_lambda(extent.dimension);
  const bool dense = extent.dimension <= kMostDenseDimensions;
  const std::uint64_t room =
      extent.budget.unit == Budget::kIterations ? 0 : extent.budget.amount / 20;
  const std::uint64_t most =
      std::max(most_stencil_batch(width), std::min(room, (dense ? 512 : 16) * lambda));

  Shape shape = auto_shape(options, std::max<std::uint64_t>(2, width));
  shape.growth = rounded_up(most, shape.population) / shape.population;
  shape.most_evaluations = 2 * shape.population;
  shape.usual_batch = std::max(width, lambda);
  shape.matrix_rows = dense ? 2 * extent.dimension : 2 * LimitedBfgs::kPairs;
  return shape;
}

}  // namespace
}  // namespace memeplex::portfolio

namespace memeplex {

OptimizerKind auto_kind() {
  return {
      .name = "auto",
      .help =
          "a portfolio: quasi-Newton descents, CMA-ES with a surrogate, and differential evolution",
      .options = {auto_population_option(2),
                  Option::whole("parallel", "1", 1, 100'000,
                                "points that can be evaluated at once; batches are filled to it")},
      .shape = portfolio::portfolio_shape,
      .make = [](const Options& options, const Shape& shape, const Box& box,
                 Key key) -> std::unique_ptr<Optimizer> {
        return std::make_unique<portfolio::Auto>(options, shape, box, key);
      },
      .restarts_itself = true,
      .models_constraints = true};
}

}  // namespace memeplex
