#include "models/networks/melm.h"

#include <algorithm>
#include <map>

#include "models/networks/output_layer.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

// One draw of random weights says more of its luck than of its shape.
constexpr std::uint64_t kDrawsPerShape = 3;
constexpr double kSolvedShare = 0.8;
constexpr Budget kShapeBudget{Budget::kIterations, 10};

std::size_t hidden_weight_count(const Architecture& architecture) {
  return architecture.weight_count() - 1 - architecture.hidden.back();
}

Trained random_melm(const Architecture& architecture, const Samples& samples, double ridge,
                    Key key) {
  std::vector<double> weights(hidden_weight_count(architecture));
  Random(key).uniforms(weights);
  for (double& weight : weights) weight = 2 * weight - 1;
  return {architecture.hidden, solve_output_layer(architecture, weights, samples, ridge)};
}

// Scores each shape once, on rows held out of its output solve. A point is layers and units.
class ShapeErrors final : public Objective {
 public:
  ShapeErrors(const Melm& method, const Samples& samples, Key key)
      : method_(method),
        key_(key),
        parts_(split_samples(samples, kSolvedShare, key.with("split"))) {}

  void evaluate(const Batch& points, Evaluations values) override {
    for (std::size_t i = 0; i < points.count; ++i) {
      values[i] = score(std::min(static_cast<std::size_t>(points[i][0]), method_.layers.most),
                        std::min(static_cast<std::size_t>(points[i][1]), method_.units.most));
    }
  }

  double score(std::size_t layers, std::size_t units) {
    const auto [entry, is_new] = errors.try_emplace({layers, units});
    const Architecture architecture{parts_.first.x.size(), std::vector(layers, units)};
    for (std::uint64_t draw = 0; is_new && draw < kDrawsPerShape; ++draw) {
      const Trained trial = random_melm(architecture, parts_.first, method_.ridge,
                                        key_.with(layers).with(units).with(draw));
      entry->second += mean_square_on(parts_.second, trial) / kDrawsPerShape;
    }
    return entry->second;
  }

  std::map<std::pair<std::size_t, std::size_t>, double> errors;

 private:
  const Melm& method_;
  Key key_;
  std::pair<Samples, Samples> parts_;
};

// Sets `hidden` and `shapes`.
Trained choose_shape(const Melm& method, const Samples& samples, Key key) {
  if (method.layers.least == method.layers.most && method.units.least == method.units.most) {
    return {std::vector(method.layers.least, method.units.least)};
  }
  ShapeErrors shapes(method, samples, key);
  if (method.swarm) {
    Box box(2, 0, 0);
    for (const auto& [j, choice] : {std::pair(0, method.layers), {1, method.units}}) {
      box.low[j] = static_cast<double>(choice.least);
      box.high[j] = static_cast<double>(choice.most + 1);
    }
    Run({method.swarm->algorithm, box, kShapeBudget, key}, shapes).finish();
  } else {
    for (std::size_t layers = method.layers.least; layers <= method.layers.most; ++layers) {
      for (std::size_t units = method.units.least; units <= method.units.most; ++units)
        shapes.score(layers, units);
    }
  }
  const auto best = std::ranges::min_element(shapes.errors, {}, [](const auto& entry) {
                      return entry.second;
                    })->first;
  Trained trained{std::vector(best.first, best.second)};
  for (const auto& [shape, error] : shapes.errors) {
    trained.shapes.push_back(
        {static_cast<double>(shape.first), static_cast<double>(shape.second), error});
  }
  return trained;
}

}  // namespace

bool Melm::allows(const std::vector<std::size_t>& hidden) const {
  const auto within = [](Choice choice, std::size_t count) {
    return count >= choice.least && count <= choice.most;
  };
  return within(layers, hidden.size()) && within(units, hidden[0]) &&
         std::ranges::count(hidden, hidden[0]) == std::ssize(hidden);
}

std::optional<Trained> train_melm(const Melm& method, const Samples& samples, Key key,
                                  Pausable& job, std::string_view state) {
  const SubnormalMode flush(SubnormalMode::kFlush);
  Trained trained;
  Bytes swarm_state;
  const auto describe = [&](Archive& archive) {
    archive(trained, swarm_state);
    archive.require(method.allows(trained.hidden));
  };
  if (state.empty()) {
    trained = choose_shape(method, samples, key.with("shape"));
  } else {
    load_with(state, describe);
  }
  const Architecture architecture{samples.x.size(), trained.hidden};
  if (!method.swarm) {
    trained.weights = random_melm(architecture, samples, method.ridge, key).weights;
    return trained;
  }
  const std::unique_ptr<Objective> fitness = make_melm_fitness(architecture, samples, method.ridge);
  const WeightSearch search{*method.swarm,
                            *fitness,
                            hidden_weight_count(architecture),
                            1,
                            fitness_seconds(architecture, samples.rows()),
                            key,
                            job};
  if (!search.run(trained, swarm_state, [&] { return save_with(describe); })) return std::nullopt;
  trained.weights = solve_output_layer(architecture, trained.weights, samples, method.ridge);
  return trained;
}

double training_seconds(const Melm& method, std::size_t inputs, std::size_t rows) {
  const auto shapes = static_cast<double>((method.layers.most - method.layers.least + 1) *
                                          (method.units.most - method.units.least + 1));
  const Architecture usual{inputs, std::vector((method.layers.least + method.layers.most) / 2,
                                               (method.units.least + method.units.most) / 2)};
  const double passes = 4 * kDrawsPerShape * shapes +
                        (method.swarm ? method.swarm->most_evaluations(usual.weight_count()) : 0);
  return passes * fitness_seconds(usual, rows);
}

}  // namespace memeplex
