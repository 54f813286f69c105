#include "models/penalty.h"

#include <algorithm>
#include <cmath>

#include "models/networks/output_layer.h"
#include "models/range.h"
#include "models/stage.h"

namespace memeplex {
namespace {

// Each penalty is four times the one before. The last leaves little but the mean.
constexpr std::size_t kPenalties = 9;
constexpr double kLeastDecay = 2e-6;
// A weaker penalty must lower the squared error by more than this share, which luck often does not.
constexpr double kLeastGain = 0.01;

double penalty_at(double least, std::size_t step) {
  return std::ldexp(least, 2 * static_cast<int>(step));
}

// With decay the start matters little, so a short descent stands in for swarm and restarts.
Backprop trial_of(const Backprop& method, std::size_t step) {
  return {.hidden = method.hidden,
          .epochs = std::min<std::uint64_t>(method.epochs, 30),
          .damping = 1,
          .weight_size = 0.5,
          .decay = penalty_at(kLeastDecay, step)};
}

// The held-out errors of each penalty, fold after fold.
class RunResults {
 public:
  RunResults(const Samples& samples, const InnerFolds& inner)
      : samples_(take_rows(samples, inner.rows)), folds_(inner.folds) {}

  void serialize(Archive& archive) {
    archive(squares_);
    archive.require(squares_.size() <= folds() * kPenalties &&
                    std::ranges::all_of(squares_, [](double sum) { return sum >= 0; }));
  }

  std::size_t folds() const { return std::ranges::max(folds_) + 1; }
  std::size_t count() const { return squares_.size(); }
  std::size_t fold() const { return count() / kPenalties; }
  std::size_t step() const { return count() % kPenalties; }
  // A lone row makes one fold, and leaves nothing to train on.
  bool done() const { return fold() == folds() || folds() == 1; }
  Samples training() const { return take_rows(samples_, split_by_fold(folds_, fold()).first); }

  void add(const std::vector<std::size_t>& hidden, const std::vector<double>& weights) {
    const Samples held_out = take_rows(samples_, split_by_fold(folds_, fold()).second);
    const Range seen = Range::of(training().y);
    std::vector<double> outputs =
        network_outputs({held_out.x.size(), hidden}, weights, held_out.x, held_out.rows());
    for (double& output : outputs) output = std::clamp(output, seen.low, seen.high);
    squares_.push_back(mean_square_between(outputs, held_out.y) *
                       static_cast<double>(held_out.rows()));
  }

  // The firmest penalty that does about as well as any.
  double chosen(double least) const {
    std::vector<double> totals(kPenalties);
    for (std::size_t i = 0; i < count(); ++i) totals[i % kPenalties] += squares_[i];
    const double good = (1 + kLeastGain) * std::ranges::min(totals);
    std::size_t firmest = kPenalties - 1;
    while (totals[firmest] > good) --firmest;
    return penalty_at(least, firmest);
  }

 private:
  Samples samples_;
  const std::vector<std::uint32_t>& folds_;
  std::vector<double> squares_;
};

std::vector<double> solved_again(const Trained& melm, const Samples& samples, double ridge) {
  return solve_output_layer(
      {samples.x.size(), melm.hidden},
      std::span(melm.weights).first(melm.weights.size() - 1 - melm.hidden.back()), samples, ridge);
}

}  // namespace

std::optional<Trained> train_regularised(const Backprop& method, const Samples& samples,
                                         const InnerFolds& inner, Key key, Pausable& job,
                                         std::string_view state) {
  RunResults trials(samples, inner);
  Stage stage(job, state, [&](Archive& archive) { archive(trials); });
  for (; !trials.done(); stage.state.clear()) {
    stage.begin(trials.count(), 2 * trials.folds() * kPenalties);
    const std::optional<Trained> trial =
        train_network(trial_of(method, trials.step()), trials.training(),
                      key.with("decay").with(trials.fold()), stage, stage.state);
    if (!trial) return std::nullopt;
    trials.add(trial->hidden, trial->weights);
  }
  Backprop decayed = method;
  decayed.decay = trials.chosen(kLeastDecay);
  stage.begin(1, 2);
  return train_network(decayed, samples, key, stage, stage.state);
}

// A swarm fits the hidden weights to the rows that it sees, so each fold needs a search of its own.
std::optional<Trained> train_regularised(const Melm& method, const Samples& samples,
                                         const InnerFolds& inner, Key key, Pausable& job,
                                         std::string_view state) {
  RunResults trials(samples, inner);
  Trained whole;
  Stage stage(job, state, [&](Archive& archive) {
    archive(trials, whole);
    archive.require(trials.step() == 0);
    if (whole.weights.empty()) return;
    archive.require(method.allows(whole.hidden));
    archive.require(
        whole.weights.size() == Architecture{samples.x.size(), whole.hidden}.weight_count() &&
        std::ranges::all_of(whole.weights, [](double weight) { return std::abs(weight) < 1e12; }));
  });
  if (whole.weights.empty()) {
    stage.begin(0, 1 + trials.folds());
    std::optional<Trained> trained = train_melm(method, samples, key, stage, stage.state);
    if (!trained) return std::nullopt;
    whole = std::move(*trained);
    stage.state.clear();
  }
  Melm same_shape = method;
  same_shape.layers = {whole.hidden.size(), whole.hidden.size()};
  same_shape.units = {whole.hidden[0], whole.hidden[0]};
  for (; !trials.done(); stage.state.clear()) {
    stage.begin(1 + trials.fold(), 1 + trials.folds());
    const Samples training = trials.training();
    const std::optional<Trained> trial = train_melm(same_shape, training, key, stage, stage.state);
    if (!trial) return std::nullopt;
    for (std::size_t step = 0; step < kPenalties; ++step)
      trials.add(trial->hidden, solved_again(*trial, training, penalty_at(method.ridge, step)));
  }
  whole.weights = solved_again(whole, samples, trials.chosen(method.ridge));
  // The curve ends at the error of the model itself.
  if (std::vector<CurvePoint>& curve = whole.swarm_curve; !curve.empty())
    curve.push_back({curve.back().step + 1, mean_square_on(samples, whole)});
  return whole;
}

double penalty_seconds(const Backprop& method, std::size_t inputs, std::size_t rows) {
  return kPenalties * training_seconds(trial_of(method, 0), inputs, rows);
}

}  // namespace memeplex
