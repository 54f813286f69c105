#include "models/networks/backprop.h"

#include "models/least_squares.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

// Adds weight decay to a network's errors. Only the output's bias is free: a free hidden bias can
// leap to where its unit is saturated, and no step brings it back.
class DecayedErrors final : public NetworkErrors {
 public:
  DecayedErrors(NetworkErrors& plain, const Architecture& architecture, double decay,
                std::size_t rows)
      : plain_(plain), decay_(decay), rows_(static_cast<double>(rows)) {
    const std::size_t count = architecture.weight_count();
    const std::size_t fan_in =
        architecture.hidden.empty() ? architecture.inputs : architecture.hidden.back();
    for (std::size_t w = 0; decay > 0 && w < count; ++w) {
      if (w != count - 1 - fan_in) decayed_.push_back(w);
    }
  }

  double mean_square(std::span<const double> weights) override {
    double squares = 0;
    for (const std::size_t w : decayed_) squares += weights[w] * weights[w];
    return plain_.mean_square(weights) + decay_ * squares;
  }

  void normal_equations(std::span<const double> weights, std::span<double> products) override {
    plain_.normal_equations(weights, products);
    for (const std::size_t w : decayed_) {
      const std::span<double> column = products.subspan(w * (weights.size() + 1));
      column[w] += rows_ * decay_;
      column[weights.size()] -= rows_ * decay_ * weights[w];
    }
  }

 private:
  NetworkErrors& plain_;
  double decay_, rows_;
  std::vector<std::size_t> decayed_;
};

class Training {
 public:
  Training(const Backprop& method, const Samples& samples, Key key, Pausable& job)
      : method_(method),
        samples_(samples),
        key_(key),
        job_(job),
        architecture_{samples.x.size(), method.hidden},
        errors_(make_network_errors(architecture_, samples)),
        decayed_(*errors_, architecture_, method.decay, samples.rows()) {}

  void serialize(Archive& archive) {
    archive.within(start_, 0, method_.starts - 1);
    archive(swarm_state_, descent_, current_, best_);
    const auto fits = [&](const Trained& trained, const std::vector<double>& weights) {
      return trained.hidden == method_.hidden && weights.size() == architecture_.weight_count() &&
             !trained.descent_curve.empty();
    };
    archive.require(descent_.weights.empty() ||
                    (fits(current_, descent_.weights) && descent_.epochs <= method_.epochs &&
                     descent_.damping > 0));
    archive.require(best_.weights.empty() || fits(best_, best_.weights));
  }

  std::optional<Trained> run() {
    const SubnormalMode flush(SubnormalMode::kFlush);
    for (; start_ < method_.starts; ++start_) {
      if (descent_.weights.empty() && !choose_start()) return std::nullopt;
      if (!descend()) return std::nullopt;
      current_.weights = descent_.weights;
      if (best_.weights.empty() || training_error() < best_.descent_curve.back().error)
        best_ = current_;
      descent_ = {};
    }
    return best_;
  }

 private:
  double progress_at(double share_of_start) const {
    return (static_cast<double>(start_) + share_of_start) / static_cast<double>(method_.starts);
  }
  double swarm_share() const { return method_.swarm ? 0.5 : 0; }
  double training_error() {
    return method_.decay > 0 ? errors_->mean_square(descent_.weights) : descent_.mean_square;
  }

  // These two return false if the job stopped.
  bool choose_start() {
    current_ = {method_.hidden, std::vector<double>(architecture_.weight_count())};
    if (method_.swarm) {
      const std::unique_ptr<Objective> fitness = make_network_fitness(architecture_, samples_);
      const WeightSearch search{*method_.swarm,
                                *fitness,
                                current_.weights.size(),
                                method_.weight_size,
                                fitness_seconds(architecture_, samples_.rows()),
                                key_.with(start_),
                                job_,
                                progress_at(0),
                                progress_at(swarm_share()) - progress_at(0)};
      if (!search.run(current_, swarm_state_, [&] { return to_bytes(*this); })) return false;
    } else {
      Random(key_.with(start_)).normals(current_.weights);
      for (double& weight : current_.weights) weight *= method_.weight_size;
    }
    descent_ = LevenbergMarquardt(current_.weights, method_.damping, decayed_);
    current_.descent_curve = {{0, training_error()}};
    return true;
  }

  bool descend() {
    std::vector<CurvePoint>& curve = current_.descent_curve;
    const auto done = [&] { return descent_.converged || descent_.epochs == method_.epochs; };
    while (!done()) {
      descent_.step(decayed_);
      const auto epoch = static_cast<double>(descent_.epochs);
      if (done() || epoch >= 1.25 * curve.back().step) curve.push_back({epoch, training_error()});
      const double progress = progress_at(swarm_share() + (1 - swarm_share()) * epoch /
                                                              static_cast<double>(method_.epochs));
      if (!goes_on(job_, progress, [&] { return to_bytes(*this); })) return false;
    }
    return true;
  }

  const Backprop& method_;
  const Samples& samples_;
  Key key_;
  Pausable& job_;
  Architecture architecture_;
  std::unique_ptr<NetworkErrors> errors_;
  DecayedErrors decayed_;

  std::uint64_t start_ = 0;
  Bytes swarm_state_;
  LevenbergMarquardt descent_;  // with no weights until the start is chosen
  Trained current_, best_;
};

}  // namespace

std::optional<Trained> train_network(const Backprop& method, const Samples& samples, Key key,
                                     Pausable& job, std::string_view state) {
  Training training(method, samples, key, job);
  if (!state.empty()) load_with(state, [&](Archive& archive) { archive(training); });
  return training.run();
}

double training_seconds(const Backprop& method, std::size_t inputs, std::size_t rows) {
  const Architecture architecture{inputs, method.hidden};
  const auto weights = static_cast<double>(architecture.weight_count());
  const double epoch = weights * (static_cast<double>(rows) * (5e-10 + 1.2e-11 * weights) +
                                  5e-11 * weights * weights);
  const double swarm = method.swarm ? method.swarm->most_evaluations(architecture.weight_count()) *
                                          fitness_seconds(architecture, rows)
                                    : 0;
  return static_cast<double>(method.starts) * (static_cast<double>(method.epochs) * epoch + swarm);
}

}  // namespace memeplex
