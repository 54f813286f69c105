#pragma once

#include "optimize/fronts/solutions.h"
#include "optimize/optimizer.h"

namespace memeplex {

// All that an optimiser of several objectives starts from. The box and the domain outlive it.
struct FrontSetup {
  const Options& options;
  Shape shape;
  const Box& box;
  const Domain& domain;
  std::size_t objectives;
  Key key;
};

// An optimiser of several objectives. Like `Optimizer` it asks and is told, and `Search` does the
// rest.
class FrontOptimizer {
 public:
  explicit FrontOptimizer(const FrontSetup& setup)
      : members_(setup.box.dimension, setup.objectives), random_(setup.key) {}
  virtual ~FrontOptimizer() = default;

  // The caller clamps and repairs the points in place.
  virtual Batch ask() = 0;
  // Those points as they were evaluated; only the first of them if the budget ran out. Returns true
  // when the iteration is over.
  virtual bool tell(const Solutions& evaluated) = 0;
  // Points from elsewhere, which compete for places as its own do.
  virtual void admit(const Solutions& others) = 0;

  const Solutions& members() const { return members_; }
  // Its result so far.
  virtual Solutions front() const { return members_.front(); }

  // Between iterations only.
  virtual void serialize(Archive& archive) { archive(members_, random_); }

 protected:
  Solutions members_;
  Random random_;
};

// Its `make` is empty. A name that is also among `optimizer_kinds` has the options given there.
struct FrontKind : OptimizerKind {
  Shape (*front_shape)(const Options&, const Extent&, std::size_t objectives);
  std::function<std::unique_ptr<FrontOptimizer>(const FrontSetup&)> make_front;
};

// Its `shape` is that for two objectives.
template <class Made, Shape (*kShape)(const Options&, const Extent&, std::size_t)>
FrontKind front_kind(std::string name, std::string help, std::vector<Option> options) {
  return {{std::move(name), std::move(help), std::move(options),
           [](const Options& given, const Extent& extent) { return kShape(given, extent, 2); }},
          kShape,
          [](const FrontSetup& setup) { return std::make_unique<Made>(setup); }};
}

Registry<FrontKind>& front_kinds();

}  // namespace memeplex
