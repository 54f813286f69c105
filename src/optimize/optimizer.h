#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/options.h"
#include "base/registry.h"
#include "optimize/budget.h"
#include "optimize/domain.h"
#include "optimize/merit.h"
#include "simd/points.h"
#include "simd/random.h"
#include "simd/ranking.h"

namespace memeplex {

// The value of a failed evaluation. Optimisers never see NaN.
inline constexpr double kWorst = std::numeric_limits<double>::infinity();

inline constexpr std::uint64_t kMostIndividuals = 10'000'000;

struct Population {
  Population(std::size_t count, std::size_t dimension) : x(count, dimension), f(count, kWorst) {}

  std::size_t size() const { return f.size(); }
  std::size_t best() const { return position_of_least(f); }
  std::size_t worst() const { return position_of_greatest(f); }
  void set(std::size_t i, std::span<const double> point, double value);
  void resize(std::size_t count);
  void serialize(Archive& archive);

  Points x;
  std::vector<double> f;
};

// An optimiser asks for batches of points and is told their values. It does not clamp, count or
// keep a record: `Search` does. Iteration 0 is a uniform random population.
class Optimizer {
 public:
  Optimizer(std::size_t population, const Box& box, Key key)
      : box_(box), members_(population, box.dimension), random_(key) {}
  virtual ~Optimizer() = default;

  // Called once, before anything else. The caller puts the start into the first point itself.
  virtual void prepare(const Domain& domain) { constrained_ = domain.constraints.count() > 0; }

  // `progress` is the share of the budget spent before this iteration. The caller clamps the
  // points to the box in place.
  Batch ask(double progress) { return started_ ? propose(progress) : first_population(); }
  // Whether the last points are in the box already.
  bool has_clamped() const { return started_ && clamps_; }
  // With constraints, called before each `tell` with the bare values, and a row of constraints for
  // each. The caller may have repaired the points in place.
  virtual void observe(std::span<const double> /*values*/,
                       std::span<const double> /*constraints*/) {}
  // With constraints the values are merits. Returns true when the iteration is over.
  bool tell(std::span<const double> values) {
    if (started_) return accept(values);
    accept_first(values);
    return true;
  }

  // The rest is called between iterations only.
  void serialize(Archive& archive);
  const Population& members() {
    update_members();
    return members_;
  }
  // Puts a migrant in the place of a member.
  void admit(std::size_t member, std::span<const double> point, double value);

  // For an optimiser whose groups need nothing from one another within an iteration: advance only
  // `groups`, in the same number of batches as all of them would take.
  virtual void advance_only(Block /*groups*/) {}
  // What an iteration changed in `groups`.
  virtual void serialize_groups(Archive& /*archive*/, Block /*groups*/) {}

 protected:
  // For one that proposes its first points too.
  void skip_first_population() { started_ = true; }
  // Called once the first population has its values.
  virtual void start() {}
  virtual Batch propose(double progress) = 0;
  virtual bool accept(std::span<const double> values) = 0;
  // For one that keeps its population in another form while it works.
  virtual void update_members() {}
  virtual void admitted(std::size_t /*member*/) {}
  // For a population that grows or shrinks: its size, which is needed before its members.
  virtual void serialize_size(Archive& /*archive*/) {}
  // State besides the members and the stream.
  virtual void serialize_more(Archive& /*archive*/) {}

  // What a better value gains.
  double gain(double before, double after) const {
    return constrained_ ? merit_gain(before, after) : before - after;
  }

  const Box& box_;
  Population members_;
  Random random_;
  bool clamps_ = false;  // set by one that proposes no point outside the box, to save a pass

 private:
  Batch first_population();
  void accept_first(std::span<const double> values);

  bool started_ = false;
  bool constrained_ = false;
};

// What an optimiser may choose its sizes by.
struct Extent {
  std::size_t dimension;
  Budget budget;  // of one island, in evaluations or iterations
};

// The sizes that follow from an optimiser's options.
struct Shape {
  std::uint64_t population = 0;
  std::uint64_t groups = 1;
  std::uint64_t most_evaluations = 0;  // in one iteration
  std::uint64_t growth = 1;            // restarts may multiply both by this
  std::uint64_t matrix_rows = 0;       // held besides the population
  std::uint64_t usual_batch = 0;       // points at once, if that is not the population
  std::uint64_t budget = 0;            // in evaluations, for one that must be told it
};

struct OptimizerKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
  // Also refuses options that do not go together, or do not suit the dimension.
  Shape (*shape)(const Options&, const Extent&);
  // The box must outlive the optimiser.
  std::function<std::unique_ptr<Optimizer>(const Options&, const Shape&, const Box&, Key)> make;
  // Raised whenever the same settings give other runs, so that old and new are never pooled.
  std::uint64_t revision = 1;
  // Else, with constraints or integers, it is started afresh whenever its members all agree.
  bool restarts_itself = false;
  // Else its points get Newton's repair for equalities, and a raised budget seeds its population.
  bool models_constraints = false;
  bool takes_migrants = true;
  // Corrects the options that identify its runs, if some count only in certain dimensions.
  void (*identify)(const Options&, std::size_t dimension, Setting& options) = nullptr;
  // Of a user's own: a map of the hashes of its files.
  Setting code = {};
};

// For optimisers that evaluate their whole population in each iteration.
Option population_option(std::uint64_t least);
Shape generational_shape(const Options& options, const Extent& extent);

// For those whose population follows from the extent unless it is given.
Option auto_population_option(std::uint64_t least);
Shape auto_shape(const Options& options, std::uint64_t usual_population);

Registry<OptimizerKind>& optimizer_kinds();

}  // namespace memeplex
