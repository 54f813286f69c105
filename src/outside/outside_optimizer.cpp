#include "outside/outside_optimizer.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "optimize/fronts/front_archive.h"
#include "problems/user/dense_objective.h"
#include "simd/box_moves.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

// Its state is what it was told. A saved run is resumed by telling a new search all that again, so
// the user's code needs no way to save itself, and nothing that is saved can run code.
class OutsideOptimizer final : public Optimizer {
 public:
  OutsideOptimizer(std::string who, std::unique_ptr<OutsideSearch> search, const Box& box, Key key,
                   std::size_t objectives)
      : Optimizer(1, box, key),
        who_(std::move(who)),
        search_(std::move(search)),
        objectives_(objectives),
        asked_(0, box.dimension) {
    skip_first_population();
  }

 private:
  std::size_t points_told() const { return told_.size() / objectives_; }

  Batch propose(double /*progress*/) override {
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    const std::span<const double> numbers = search_->ask();
    check(numbers);
    asked_.resize(numbers.size() / box_.dimension);
    for (std::size_t i = 0; i < asked_.size(); ++i)
      std::ranges::copy(numbers.subspan(i * box_.dimension, box_.dimension), asked_[i]);
    confine(asked_.batch(), box_);
    copy_dense(asked_.batch(), dense_);
    // A sample of each batch is enough to tell a search that takes another course.
    course_ = Key(course_)
                  .with(hash_bytes({reinterpret_cast<const char*>(dense_.data()),
                                    box_.dimension * sizeof(double)}))
                  .value();
    return asked_.batch();
  }

  void check(std::span<const double> numbers) const {
    if (numbers.empty()) fail("{}: ask gave no points", who_);
    limit_asked_numbers(who_, numbers.size());
    if (numbers.size() % box_.dimension != 0) {
      fail("{}: ask gave {}, but each point has {}", who_, counted(numbers.size(), "number"),
           box_.dimension);
    }
    std::size_t missing = 0;
    for (const double x : numbers) missing += std::isnan(x) ? 1 : 0;
    if (missing == 0) return;
    const std::size_t at =
        std::ranges::find_if(numbers, [](double x) { return std::isnan(x); }) - numbers.begin();
    fail("{}: ask gave NaN as coordinate {} of point {}, after {}{}", who_, at % box_.dimension + 1,
         at / box_.dimension + 1, counted(points_told(), "evaluation"),
         std::ranges::count(told_, kWorst) > 0 ? "; it was told that failed points are infinite"
                                               : "");
  }

  // A start, or a repair, moves a point after it was asked for.
  bool accept(std::span<const double> values) override {
    for (std::size_t i = 0; i < asked_.size(); ++i) {
      const std::span<const double> point = asked_.point(i);
      double* as_asked = &dense_[i * box_.dimension];
      if (std::memcmp(point.data(), as_asked, point.size_bytes()) == 0) continue;
      std::ranges::copy(point, as_asked);
      moved_.push_back(points_told() + i);
      moved_to_.insert(moved_to_.end(), point.begin(), point.end());
    }
    told_.insert(told_.end(), values.begin(), values.end());
    told_course_ = course_;
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    search_->tell(dense_, values);
    return true;
  }

  // A last batch that the budget cut short is asked for, but never told.
  void serialize_more(Archive& archive) override {
    const bool is_new = told_.empty();
    archive(told_course_, told_, moved_, moved_to_);
    archive.require(moved_to_.size() == moved_.size() * box_.dimension);
    if (is_new && !told_.empty()) replay();
  }

  void replay() {
    const std::uint64_t course = told_course_;
    const std::vector<double> told = std::exchange(told_, {});
    const std::vector<std::uint64_t> moved = std::exchange(moved_, {});
    const std::vector<double> moved_to = std::exchange(moved_to_, {});
    for (std::size_t next = 0; told_.size() < told.size();) {
      const Batch batch = propose(0);
      if (batch.count * objectives_ > told.size() - told_.size()) break;
      for (; next < moved.size() && moved[next] - points_told() < batch.count; ++next)
        std::copy_n(&moved_to[next * box_.dimension], box_.dimension,
                    batch[moved[next] - points_told()]);
      accept(std::span(told).subspan(told_.size(), batch.count * objectives_));
    }
    if (told_.size() != told.size() || course_ != course) {
      throw UnfitArchive(who_ +
                         " asks for other points than before, and so must have randomness "
                         "that does not come from its seed");
    }
  }

  std::string who_;
  std::unique_ptr<OutsideSearch> search_;
  std::size_t objectives_;  // the values that it is told of each point
  Points asked_;
  std::vector<double> dense_;
  std::uint64_t course_ = 0;  // a hash of what it has asked for

  std::uint64_t told_course_ = 0;
  std::vector<double> told_;
  std::vector<std::uint64_t> moved_;
  std::vector<double> moved_to_;
};

std::size_t outside_front_size(const Options& options) {
  return options.has("front_size") ? options.whole("front_size") : kUsualFrontSize;
}

// Its population cannot be seen, so its front is chosen among all that it has had evaluated. A
// point that is infeasible or failed is told with its merit for each objective, so that plain
// domination follows the feasibility rules.
class OutsideFrontOptimizer final : public FrontOptimizer {
 public:
  OutsideFrontOptimizer(const FrontSetup& setup, std::unique_ptr<Optimizer> own)
      : FrontOptimizer(setup),
        own_(std::move(own)),
        archive_(setup.box.dimension, setup.objectives, outside_front_size(setup.options)) {}

  Batch ask() override {
    const Batch batch = own_->ask(0);
    asked_ = batch.count;
    return batch;
  }

  bool tell(const Solutions& evaluated) override {
    archive_.add(evaluated);
    if (evaluated.size() < asked_) return false;
    std::vector<double> told = evaluated.f;
    for (std::size_t at = 0; at < told.size(); ++at) {
      if (const std::size_t i = at / evaluated.objectives; !evaluated.is_feasible(i))
        told[at] = evaluated.merits[i];
    }
    return own_->tell(told);
  }

  void admit(const Solutions& others) override { archive_.add(others); }
  Solutions front() const override { return archive_.front(); }
  void serialize(Archive& archive) override { archive(archive_, *own_); }

 private:
  std::unique_ptr<Optimizer> own_;
  FrontArchive archive_;
  std::size_t asked_ = 0;
};

Shape outside_shape(const Options& options, const Extent& extent) {
  constexpr std::uint64_t kUsualBatch = 50;
  if (extent.budget.unit == Budget::kIterations)
    options.all().refuse("an optimiser of your own needs a budget in evaluations");
  // With a population of 1, no team of ranks shares its runs.
  return {.population = 1,
          .most_evaluations = 1,
          .matrix_rows = extent.budget.amount / padded(extent.dimension),
          .usual_batch = kUsualBatch,
          .budget = extent.budget.amount};
}

}  // namespace

Option parameters_option() {
  return Option::structured("parameters", Option::kAbsent, "a map", "handed to each of its runs");
}

Option front_size_option() {
  return Option::whole("front_size", Option::kAbsent, 4, kMostFrontSize,
                       "with several objectives: the most points of a run's front; by default 100");
}

void limit_asked_numbers(const std::string& who, std::size_t count) {
  constexpr std::size_t kMost = 500'000'000;
  if (count > kMost) fail("{}: ask gave more than {} at once", who, counted(kMost, "number"));
}

FrontKind outside_kind(std::string name, std::vector<Option> options, std::string who,
                       StartSearch start) {
  const auto make = [who = std::move(who), start = std::move(start)](
                        const Options& given, const Shape& shape, const Box& box, Key key,
                        std::size_t objectives = 1) {
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    return std::make_unique<OutsideOptimizer>(
        who,
        start({given, std::span(box.low).first(box.dimension),
               std::span(box.high).first(box.dimension), shape.budget, key.value(), objectives}),
        box, key, objectives);
  };
  return {{.name = std::move(name),
           .help = "an optimiser of your own",
           .options = std::move(options),
           .shape = outside_shape,
           .make = make,
           .restarts_itself = true,
           .takes_migrants = false},
          [](const Options& given, const Extent& extent, std::size_t objectives) {
            Shape shape = outside_shape(given, extent);
            shape.matrix_rows = shape.matrix_rows * objectives +
                                FrontArchive::capacity(objectives, outside_front_size(given));
            return shape;
          },
          [make](const FrontSetup& setup) {
            return std::make_unique<OutsideFrontOptimizer>(
                setup, make(setup.options, setup.shape, setup.box, setup.key, setup.objectives));
          }};
}

}  // namespace memeplex
