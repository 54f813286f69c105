#include <algorithm>
#include <utility>

#include "base/text.h"
#include "optimize/algorithms/cmaes_rules.h"
#include "optimize/algorithms/cmaes_search.h"
#include "optimize/optimizer.h"

namespace memeplex {
namespace {

// Here a full matrix takes tens of millions of evaluations to learn.
constexpr std::size_t kMostFullDimensions = 1000;
// Beyond this, the matrix takes most of the time.
constexpr std::size_t kMostExactDimensions = 256;

// What is learnt with these options. Where they lack `exact`, it never lags.
CmaesSearch::Form covariance_form(const Options& options, std::size_t dimension) {
  if (options.text("covariance") == "diagonal" || dimension > kMostFullDimensions)
    return CmaesSearch::kDiagonal;
  return dimension > kMostExactDimensions && options.has("exact") && !options.flag("exact")
             ? CmaesSearch::kLagged
             : CmaesSearch::kFull;
}

// CMA-ES that starts again, anywhere and with twice the population, when a search ends (IPOP). Its
// members are the last samples, so it learns from them only once migrants have had their chance.
class Cmaes final : public Optimizer {
 public:
  Cmaes(const Options& options, const Shape& shape, const Box& box, Key key)
      : Optimizer(shape.population, box, key),
        form_(covariance_form(options, box.dimension)),
        first_sigma_(2 * options.number("sigma")),
        most_lambda_(shape.growth * shape.population),
        search_(new_search()) {}

 private:
  std::unique_ptr<CmaesSearch> new_search() const {
    return CmaesSearch::make(box_, members_.size(), form_, first_sigma_);
  }

  Batch propose(double /*progress*/) override {
    if (!std::exchange(sampled_, true)) {
      search_->start_at(members_.x[members_.best()]);
    } else if (!search_->learn(members_.f)) {
      restart();
    }
    search_->sample(random_, members_.x);
    return members_.x.batch();
  }

  void restart() {
    members_.resize(std::min(2 * members_.size(), most_lambda_));
    search_ = new_search();
    search_->start_anywhere(random_);
  }

  bool accept(std::span<const double> values) override {
    std::ranges::copy(values, members_.f.begin());
    return true;
  }

  void admitted(std::size_t member) override {
    if (sampled_) search_->inject(member, members_.x[member]);
  }

  void serialize_size(Archive& archive) override {
    std::uint64_t lambda = members_.size();
    archive.within(lambda, members_.size(), most_lambda_);
    if (lambda == members_.size()) return;
    members_.resize(lambda);
    search_ = new_search();
  }

  void serialize_more(Archive& archive) override { archive(sampled_, *search_); }

  CmaesSearch::Form form_;
  double first_sigma_;
  std::size_t most_lambda_;
  bool sampled_ = false;
  std::unique_ptr<CmaesSearch> search_;
};

std::unique_ptr<Optimizer> make_cmaes(const Options& options, const Shape& shape, const Box& box,
                                      Key key) {
  return std::make_unique<Cmaes>(options, shape, box, key);
}

// The doublings that a run has room for. A search takes a hundred generations or more, which
// bounds what a budget in iterations can cost, and what one in evaluations can hold in memory.
std::uint64_t affordable_growth(std::uint64_t lambda, std::uint64_t doublings, Budget budget) {
  constexpr std::uint64_t kGenerations = 100;
  if (budget.unit == Budget::kIterations)
    doublings = std::min(doublings, budget.amount / kGenerations);
  const std::uint64_t most = budget.unit == Budget::kIterations
                                 ? kMostIndividuals
                                 : std::min(kMostIndividuals, budget.amount / kGenerations);
  std::uint64_t growth = 1;
  for (; doublings > 0 && 2 * growth * lambda <= most; --doublings) growth *= 2;
  return growth;
}

Shape cmaes_shape(const Options& options, const Extent& extent) {
  const std::size_t n = extent.dimension;
  if (options.text("covariance") == "full" && n > kMostFullDimensions) {
    options["covariance"].refuse(
        "a full matrix is too slow to learn beyond {}, and this problem has {}; use diagonal, or "
        "lsrtde",
        counted(kMostFullDimensions, "dimension"), counted(n, "dimension"));
  }
  Shape shape = auto_shape(options, usual_lambda(n));
  shape.growth = affordable_growth(shape.population, options.whole("doublings"), extent.budget);
  const CmaesSearch::Form form = covariance_form(options, n);
  if (form != CmaesSearch::kDiagonal)
    shape.matrix_rows = (form == CmaesSearch::kLagged ? 3 : 2) * n;
  return shape;
}

// `exact` counts only where it changes the runs.
void identify_cmaes(const Options& options, std::size_t dimension, Setting& identity) {
  identity.erase("exact");
  if (covariance_form(options, dimension) == CmaesSearch::kLagged)
    identity.put("exact", Setting::of("false"));
}

}  // namespace

OptimizerKind cmaes_kind() {
  return {
      "cmaes",
      "CMA-ES, with restarts that double its population",
      {auto_population_option(4),
       Option::number("sigma", "0.2", 1e-12, 1, "first step size, as a share of the range"),
       Option::whole("doublings", "9", 0, 20, "most restarts that double the population"),
       Option::choice("covariance", {"auto", "full", "diagonal"},
                      "what is learnt; auto is full up to 1,000 dimensions"),
       Option::flag("exact", false,
                    "beyond 256 dimensions too, learn the matrix in double precision and at once")
           .added("false")},
      cmaes_shape,
      make_cmaes,
      /*revision=*/1,
      /*restarts_itself=*/true,
      /*models_constraints=*/false,
      /*takes_migrants=*/true,
      identify_cmaes};
}

}  // namespace memeplex
