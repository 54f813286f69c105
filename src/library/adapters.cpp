#include "library/adapters.h"

#include "base/yaml.h"
#include "outside/outside_optimizer.h"
#include "problems/objectives.h"
#include "problems/user/dense_objective.h"
#include "problems/user/user_problem.h"

namespace memeplex {
namespace {

class CalledObjective final : public DenseObjective {
 public:
  explicit CalledObjective(api::BatchFunction function) : function_(std::move(function)) {}

 private:
  void call(std::span<const double> x, std::size_t /*count*/, std::span<double> f,
            std::span<std::string> /*reasons*/) override {
    function_(x, f);
  }

  api::BatchFunction function_;
};

class CalledSearch final : public OutsideSearch {
 public:
  explicit CalledSearch(std::unique_ptr<api::OwnOptimizer> own) : own_(std::move(own)) {}

  std::span<const double> ask() override { return points_ = own_->ask(); }
  void tell(std::span<const double> x, std::span<const double> f) override { own_->tell(x, f); }

 private:
  std::unique_ptr<api::OwnOptimizer> own_;
  std::vector<double> points_;
};

// As an experiment file would have it, so that it is checked alike.
Setting written_space(const api::Problem& problem) {
  const bool has_integers = std::ranges::count(problem.integers, true) > 0;
  const std::size_t most = has_integers ? 1000 : 60'000;
  if (problem.bounds.empty() || problem.bounds.size() > most)
    fail("there are {} pairs of bounds; {}give 1 to {}", problem.bounds.size(),
         has_integers ? "with integers, " : "", most);
  std::string items;
  for (std::size_t j = 0; j < problem.bounds.size(); ++j) {
    const auto [low, high] = problem.bounds[j];
    if (!std::isfinite(low) || !std::isfinite(high))
      fail("bounds[{}] is ({}, {}), but a global search needs finite bounds", j, low, high);
    if (!has_integers) {
      items += fmt::format("[{}, {}],", low, high);
      continue;
    }
    items += problem.integers[j] ? fmt::format("x{}: {{type: integer, bounds: [{}, {}]", j + 1,
                                               std::ceil(low), std::floor(high))
                                 : fmt::format("x{}: {{bounds: [{}, {}]", j + 1, low, high);
    items += problem.start.empty() ? "}," : fmt::format(", start: {}}},", problem.start[j]);
  }
  if (has_integers) return parse_yaml(fmt::format("variables: {{{}}}", items), "the problem");
  Setting space = parse_yaml(fmt::format("bounds: [{}]", items), "the problem");
  if (!problem.start.empty())
    space.put("start",
              parse_yaml(fmt::format("[{}]", fmt::join(problem.start, ",")), "the problem"));
  return space;
}

}  // namespace

Problem adapt_problem(const api::BatchFunction& function, const api::Problem& problem) {
  const std::size_t dimension = problem.bounds.size();
  // Their sum alone might wrap round.
  require_constraints_fit(std::max({problem.inequalities, problem.equalities,
                                    problem.inequalities + problem.equalities}),
                          dimension);
  for (const auto& [name, size] :
       {std::pair("start has", problem.start.size()), {"integers have", problem.integers.size()}}) {
    if (size != 0 && size != dimension)
      fail("the {} {}, but the bounds have {}", name, counted(size, "coordinate"), dimension);
  }
  const Options options(written_space(problem), with_user_options({}), "a problem");
  Problem adapted = user_problem(options, dimension);
  adapted.constraints = {.inequalities = problem.inequalities,
                         .equalities = problem.equalities,
                         .needs_evaluation = problem.inequalities + problem.equalities > 0};
  if (problem.objectives == 0 || problem.objectives > kMostObjectives)
    fail("there are {} objectives; give 1 to {}", problem.objectives, kMostObjectives);
  if (problem.objectives > 1) adapted.objectives = numbered_objectives(problem.objectives);
  adapted.make = [function](const Stop&) { return std::make_unique<CalledObjective>(function); };
  return adapted;
}

api::BatchFunction over_batches(api::Function function, const api::Problem& problem) {
  if (problem.inequalities + problem.equalities > 0)
    fail("a function with constraints must be a BatchFunction, which can write them");
  if (problem.objectives > 1)
    fail("a function with several objectives must be a BatchFunction, which can write them");
  return [function = std::move(function), dimension = problem.bounds.size()](
             std::span<const double> x, std::span<double> f) {
    for (std::size_t i = 0; i < f.size(); ++i) f[i] = function(x.subspan(i * dimension, dimension));
  };
}

FrontKind adapt_optimizer(const std::string& name, api::OwnOptimizer::Make make) {
  return outside_kind(
      name, {parameters_option(), front_size_option()}, name,
      [name, make = std::move(make)](const OutsideRun& run) {
        const auto texts = parameter_texts(run.options);
        std::unique_ptr<api::OwnOptimizer> own = make({{run.low.begin(), run.low.end()},
                                                       {run.high.begin(), run.high.end()},
                                                       run.evaluations,
                                                       run.seed,
                                                       {texts.begin(), texts.end()},
                                                       run.objectives});
        if (run.objectives > 1 && !own->takes_several_objectives()) {
          fail(
              "{} optimises one objective, and the problem has {}; use auto, nsga2, nsga3 or "
              "moead, or override takes_several_objectives",
              name, run.objectives);
        }
        return std::make_unique<CalledSearch>(std::move(own));
      });
}

}  // namespace memeplex
