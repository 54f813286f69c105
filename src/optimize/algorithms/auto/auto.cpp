#include <utility>

#include "optimize/algorithms/auto/brent_step.h"
#include "optimize/algorithms/auto/descent.h"
#include "optimize/algorithms/auto/evolution.h"
#include "optimize/algorithms/auto/probe.h"
#include "optimize/algorithms/auto/schedule.h"
#include "optimize/algorithms/auto/strategy.h"
#include "optimize/algorithms/auto/visited.h"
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
        relaxed_(task_),
        key_(key),
        from_centre_(options.text("population") == "auto"),
        generation_(std::max(shape.population, usual_lambda(box.dimension))),
        most_population_(shape.growth * shape.population),
        schedule_(task_, most_population_),
        visited_(task_) {}

  void prepare(const Domain& domain) override {
    task_.pose(domain);
    relaxed_.emplace(task_.relaxed());
  }

  void observe(std::span<const double> values, std::span<const double> constraints) override {
    see(values);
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

  void see(std::span<const double> values) {
    task_.resolution.see(values);
    relaxed_->resolution = task_.resolution;
  }

  // Of the batch that has these merits.
  std::span<const double> responses_of(std::span<const double> merits) const {
    return task_.constraints() > 0 ? responses_ : merits;
  }

  std::span<const double> response_of(std::span<const double> merits, std::size_t i) const {
    const std::size_t outputs = 1 + task_.constraints();
    return responses_of(merits).subspan(i * outputs, outputs);
  }

  void keep(const Batch& batch, std::span<const double> merits, std::size_t i) {
    kept_.x.assign(batch.point(i).begin(), batch.point(i).end());
    kept_.response.assign(response_of(merits, i).begin(), response_of(merits, i).end());
    if (!std::isfinite(norm(kept_.response))) kept_.response.clear();
  }

  void start() override {
    if (task_.constraints() == 0) see(members_.f);
    for (std::size_t i = 0; visited_.is_useful() && i < members_.size(); ++i)
      visited_.remember(members_.x.point(i), members_.f[i], response_of(members_.f, i));
    keep(members_.x.batch(), members_.f, task_.domain.start.empty() ? members_.best() : 0);
    spent_ = asked_ = members_.size();
  }

  // The first searches start from the user's start, and else from the centre. Islands after the
  // first would only repeat them, and so start from the best of their first population. So does a
  // problem with constraints, which often have no slope at the centre, or hold a descent on a line
  // of symmetry.
  Known origin() const {
    const std::vector<double>& start = task_.domain.start;
    if (start.empty() && !(from_centre_ && task_.domain.leads && task_.constraints() == 0))
      return member(members_.best());
    Known origin{kept_.x};
    for (std::size_t j = 0; j < box_.dimension; ++j) {
      if (start.empty() || std::isnan(start[j])) origin.x[j] = box_.low[j] + 5 * task_.unit(j);
    }
    origin.value = kWorst;
    if (origin.x == member(0).x) origin.value = members_.f[0];
    return origin;
  }

  Standing standing() const {
    return {static_cast<double>(asked_), budget_ - static_cast<double>(spent_),
            member(members_.best())};
  }

  void open() {
    Known from = origin();
    Known other = member(from.x == member(1).x ? 0 : 1);
    begin(schedule_.first(std::move(from), std::move(other), standing(), random_));
  }

  void begin(Plan plan) {
    plan_ = std::move(plan);
    if (plan_.start == kept_.x) {
      plan_.response = kept_.response;
    } else if (plan_.value < kWorst && task_.constraints() == 0) {
      plan_.response = {plan_.value};
    }
    part_ = make_part();
    record_ = member(members_.best());
    part_best_ = kWorst;
    part_evaluations_ = 0;
  }

  std::unique_ptr<Part> make_part() const {
    const Known start{plan_.start, plan_.value};
    const Site site{plan_.start, plan_.response};
    switch (plan_.kind) {
      case Plan::kProbe:
        return std::make_unique<Probe>(task_, schedule_.origin(), start);
      case Plan::kAxes:
        return std::make_unique<BrentStep>(task_, start);
      case Plan::kRelaxed:
        return std::make_unique<Descent>(*relaxed_, site, true);
      case Plan::kFirstDescent:
      case Plan::kDescent:
        return std::make_unique<Descent>(task_, site, plan_.kind == Plan::kFirstDescent);
      case Plan::kEvolution:
        return std::make_unique<Evolution>(task_, plan_, key_.with("evolution").with(plan_.number));
      default:
        return std::make_unique<Strategy>(task_, plan_);
    }
  }

  Batch propose(double progress) override {
    if (in_iteration_ == 0) budget_ = static_cast<double>(spent_) / std::max(progress, 1e-12);
    if (!part_) open();
    is_sifted_ = visited_.is_useful();
    batch_ = is_sifted_ ? new_points() : part_->ask(random_);
    return batch_;
  }

  // Known points are answered at once. When the searches find too few others, any new ones will do.
  Batch new_points() {
    constexpr std::uint64_t kMostAskedForEachSpent = 10;
    for (;;) {
      const bool is_stuck = asked_ > kMostAskedForEachSpent * spent_;
      wanted_ = is_stuck ? Batch{} : part_->ask(random_);
      if (visited_.sift(wanted_).count > 0 || is_stuck)
        return visited_.fill(task_.width, member(members_.best()).x, random_);
      answer_from_memory();
    }
  }

  void answer_from_memory() {
    Vector merits;
    Vector responses;
    visited_.recall(wanted_, merits, responses);
    if (!merits.empty()) answer(merits, responses);
  }

  void answer(std::span<const double> merits, std::span<const double> responses) {
    part_best_ = std::min(part_best_, merits[position_of_least(merits)]);
    asked_ += merits.size();
    part_evaluations_ += merits.size();
    if (!part_->tell({merits, responses, record_})) begin(next_plan());
  }

  bool accept(std::span<const double> merits) override {
    const std::size_t best = position_of_least(merits);
    if (merits[best] < part_best_) {
      if (merits[best] < record_.value) keep(batch_, merits, best);
      const std::size_t worst = members_.worst();
      if (merits[best] < members_.f[worst]) members_.set(worst, batch_.point(best), merits[best]);
    }
    if (task_.constraints() == 0) see(merits);
    spent_ += merits.size();
    if (is_sifted_) {
      visited_.learn(merits, responses_of(merits));
      answer_from_memory();
    } else {
      answer(merits, responses_of(merits));
    }
    in_iteration_ += merits.size();
    if (in_iteration_ < generation_ || part_->is_midway()) return false;
    in_iteration_ = 0;
    return true;
  }

  Plan next_plan() {
    schedule_.record(plan_, part_evaluations_, part_best_);
    const Standing now = standing();
    const auto* probe = dynamic_cast<const Probe*>(part_.get());
    if (probe == nullptr) return schedule_.next(now, random_);
    return schedule_.after_probe(probe->passed(), probe->a().value < kWorst ? probe->a() : now.best,
                                 now, random_);
  }

  void admitted(std::size_t place) override {
    if (!part_ || members_.f[place] >= std::min(record_.value, part_best_)) return;
    record_ = member(place);
    part_->admit(record_);
  }

  void serialize_more(Archive& archive) override {
    const Plan running = plan_;
    archive(task_.resolution, plan_, schedule_, visited_, spent_, asked_, kept_.x, kept_.response,
            record_.x, record_.value, part_best_, part_evaluations_);
    relaxed_->resolution = task_.resolution;
    archive.require(spent_ == 0 ||
                    (kept_.x.size() == box_.dimension && is_response(kept_.response)));
    if (plan_.number == 0) return;
    archive.require(can_run(plan_) && record_.x.size() == box_.dimension);
    if (plan_ != running) part_ = make_part();
    archive(*part_);
  }

  bool is_response(const Vector& response) const {
    return response.empty() || response.size() == 1 + task_.constraints();
  }

  bool can_run(const Plan& plan) const {
    const bool is_descent = plan.kind == Plan::kFirstDescent || plan.kind == Plan::kDescent;
    return plan.start.size() == box_.dimension && is_response(plan.response) &&
           (plan.kind != Plan::kRelaxed || relaxed_->can_descend()) &&
           plan.population <= most_population_ &&
           (plan.population >= 4 || plan.kind < Plan::kWide) &&
           (!is_descent || task_.can_descend()) && (plan.modelled == 0 || Surrogate::suits(task_));
  }

  Task task_;
  std::optional<Task> relaxed_;
  Key key_;
  bool from_centre_;  // else from the best of the first population
  std::uint64_t generation_, most_population_;
  Schedule schedule_;
  Visited visited_;
  Site kept_;  // the start, and later the best point, so that no descent need evaluate it again
  std::uint64_t spent_ = 0;
  std::uint64_t asked_ = 0;  // by the searches, known points included
  double budget_ = 0;        // in evaluations, as far as the progress tells

  Plan plan_;
  std::unique_ptr<Part> part_;
  Known record_;
  double part_best_ = kWorst;
  std::uint64_t part_evaluations_ = 0;

  Batch batch_;
  bool is_sifted_ = false;  // then the batch is not the one that the search wanted
  Batch wanted_;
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
