#include "models/ensemble/member.h"

#include <algorithm>
#include <cmath>

#include "simd/random.h"

namespace memeplex {

namespace {

// One step toward a group lasso. An input that adds little here can do much harm in another well.
void shift_decay_to_weak_inputs(const std::vector<double>& weights, std::size_t units,
                                std::size_t inputs, std::vector<double>& decays) {
  const auto each_weight = [&](auto visit) {
    for (std::size_t i = 0; i < inputs; ++i) {
      visit(i, weights.size() - inputs + i);
      for (std::size_t unit = 0; unit < units; ++unit) visit(i, unit * (1 + inputs) + 1 + i);
    }
  };
  std::vector<double> squares(inputs, 1e-6);
  each_weight([&](std::size_t input, std::size_t w) { squares[input] += weights[w] * weights[w]; });
  const double usual = mean_of(squares);
  each_weight([&](std::size_t input, std::size_t w) {
    decays[w] = std::min(1.0, decays[w] * std::sqrt(usual / squares[input]));
  });
}

}  // namespace

void BypassNetwork::add(const BypassNetwork& other, double share) {
  const std::size_t pitch = 1 + other.slopes.size();
  for (std::size_t unit = 0; unit < other.units(); ++unit) {
    hidden.insert(hidden.end(), &other.hidden[unit * pitch], &other.hidden[unit * pitch] + pitch);
    hidden.resize(hidden.size() + slopes.size() - other.slopes.size());
    outputs.push_back(share * other.outputs[unit]);
  }
  bias += share * other.bias;
  for (std::size_t i = 0; i < other.slopes.size(); ++i) slopes[i] += share * other.slopes[i];
}

bool BypassNetwork::is_sound() const {
  // Far beyond what training gives, and small enough for sums in single precision to stay finite.
  const auto is_modest = [](double weight) { return std::abs(weight) <= 1e12; };
  return hidden.size() == units() * (1 + slopes.size()) &&
         std::ranges::all_of(weights(), is_modest) && std::ranges::all_of(slopes, is_modest);
}

void BypassNetwork::serialize(Archive& archive) {
  archive(hidden, bias, outputs, slopes);
  archive.require(is_sound());
}

std::vector<double> BypassNetwork::weights() const {
  std::vector<double> all = hidden;
  all.push_back(bias);
  all.insert(all.end(), outputs.begin(), outputs.end());
  return all;
}

std::vector<double> BypassNetwork::predict(const Columns& x, std::size_t rows) const {
  return network_outputs({slopes.size(), {units()}}, weights(), x, rows, slopes);
}

BypassNetwork train_member(const Hyperparameters& candidate, const Samples& samples,
                           std::span<const double> row_weights, Key key) {
  constexpr std::size_t kMostEvaluations = 200;
  constexpr double kLeastGain = 1e-3;
  const std::size_t inputs = samples.x.size();
  const std::size_t bias = candidate.units * (1 + inputs);
  const std::size_t first_slope = bias + 1 + candidate.units;

  std::vector<double> start(first_slope + inputs);
  Random(key).normals(std::span(start).first(first_slope));
  std::vector<double> decays(start.size(), candidate.decay);
  for (std::size_t w = 0; w < first_slope; ++w) {
    const bool is_bias = w == bias || (w < bias && w % (1 + inputs) == 0);
    start[w] *= w >= bias ? 0.1 : is_bias ? 0.7 : 1 / std::sqrt(static_cast<double>(inputs));
    if (is_bias) decays[w] = 0;
  }

  const Smooth loss = make_huber_loss(samples, row_weights, candidate.units, candidate.huber);
  const Smooth penalised = [&](std::span<const double> weights, std::span<double> gradient) {
    double value = loss(weights, gradient);
    for (std::size_t w = 0; w < weights.size(); ++w) {
      value += decays[w] / 2 * weights[w] * weights[w];
      gradient[w] += decays[w] * weights[w];
    }
    return value;
  };
  if (candidate.units > 0) {
    start = minimize_lbfgs(penalised, start, kMostEvaluations / 3, kLeastGain);
    shift_decay_to_weak_inputs(start, candidate.units, inputs, decays);
  }
  const std::vector<double> found = minimize_lbfgs(penalised, start, kMostEvaluations, kLeastGain);
  BypassNetwork network;
  network.hidden.assign(found.data(), found.data() + bias);
  network.bias = found[bias];
  network.outputs.assign(found.data() + bias + 1, found.data() + first_slope);
  network.slopes.assign(found.data() + first_slope, found.data() + found.size());
  return network;
}

}  // namespace memeplex
