#include <algorithm>
#include <array>

#include "models/rough/reduct.h"

namespace memeplex {
namespace {

// The genetic algorithm of Liu, Feng and Wei 2007: single-point crossover, single-point mutation,
// and the best is kept. They do not say how parents are chosen; here, by tournaments of two. A gene
// is set from 0.5 up.
class BinaryGa final : public Optimizer {
 public:
  BinaryGa(const Options& options, const Box& box, Key key)
      : Optimizer(options.whole("population"), box, key),
        crossover_(options.number("crossover")),
        mutation_(options.number("mutation")),
        children_(members_.size(), box.dimension) {}

 private:
  static std::size_t one_of(std::size_t count, double r) {
    return static_cast<std::size_t>(r * static_cast<double>(count));
  }

  const double* winner(double r1, double r2) const {
    const std::size_t a = one_of(members_.size(), r1);
    const std::size_t b = one_of(members_.size(), r2);
    return members_.x[members_.f[b] < members_.f[a] ? b : a];
  }

  Batch propose(double /*progress*/) override {
    const std::size_t genes = box_.dimension;
    for (std::size_t i = 0; i < members_.size(); i += 2) {
      std::array<double, 10> r{};
      random_.uniforms(r);
      const std::array parents = {winner(r[0], r[1]), winner(r[2], r[3])};
      const std::size_t cut = r[4] < crossover_ ? 1 + one_of(genes - 1, r[5]) : genes;
      for (std::size_t k = 0; k < 2 && i + k < members_.size(); ++k) {
        double* child = children_[i + k];
        std::copy(parents[k], parents[k] + cut, child);
        std::copy(parents[1 - k] + cut, parents[1 - k] + genes, child + cut);
        double& gene = child[one_of(genes, r[8 + k])];
        if (r[6 + k] < mutation_) gene = gene < 0.5 ? 1 : 0;
      }
    }
    return children_.batch();
  }

  bool accept(std::span<const double> values) override {
    const std::size_t elite = members_.best();
    const double elite_value = members_.f[elite];
    std::swap(members_.x, children_);
    std::ranges::copy(values, members_.f.begin());
    if (elite_value < members_.f[members_.best()])
      members_.set(members_.worst(), children_.point(elite), elite_value);
    return true;
  }

  double crossover_, mutation_;
  Points children_;
};

}  // namespace

OptimizerKind binary_ga_kind() {
  return {"ga",
          "the paper's genetic algorithm on bit strings",
          {Option::whole("population", "20", 2, kMostIndividuals, "individuals"),
           Option::number("crossover", "0.5", 0, 1, "chance that two parents swap their tails"),
           Option::number("mutation", "0.1", 0, 1, "chance that one bit of a child flips")},
          generational_shape,
          [](const Options& options, const Shape&, const Box& box,
             Key key) -> std::unique_ptr<Optimizer> {
            return std::make_unique<BinaryGa>(options, box, key);
          }};
}

}  // namespace memeplex
