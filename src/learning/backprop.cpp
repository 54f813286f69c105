#include "learning/backprop.h"

#include <algorithm>

#include "core/processor.h"
#include "learning/least_squares.h"

namespace memeplex {
namespace {

double fitness_seconds(const Architecture& architecture, std::size_t rows) {
  return 3e-11 * static_cast<double>(rows * architecture.weight_count());
}

class Training {
 public:
  Training(const Backprop& method, const Samples& samples, Key key, Pausable& job)
      : method_(method),
        samples_(samples),
        key_(key),
        job_(job),
        architecture_{samples.x.size(), method.hidden},
        errors_(make_network_errors(architecture_, samples)) {}

  void serialize(Archive& archive) { archive(start_, swarm_state_, descent_, curve_, best_); }

  std::optional<Trained> run() {
    const SubnormalMode flush(SubnormalMode::kFlush);
    for (; start_ < method_.starts; ++start_) {
      if (descent_.weights.empty() && !choose_start()) return std::nullopt;
      if (!descend()) return std::nullopt;
      if (best_.weights.empty() || descent_.mean_square < best_.curve.back())
        best_ = {descent_.weights, curve_};
      descent_ = {};
    }
    return best_;
  }

 private:
  bool pause_wanted(double stage_progress) {
    const double stages = method_.swarm ? 2 : 1;
    const double within =
        (stage_progress + (method_.swarm && !descent_.weights.empty() ? 1 : 0)) / stages;
    return job_.pause_wanted((static_cast<double>(start_) + within) /
                             static_cast<double>(method_.starts));
  }

  // These two return false if the job stopped.
  bool choose_start() {
    std::vector<double> weights(architecture_.weight_count());
    if (method_.swarm) {
      const Box box(weights.size(), -method_.weight_limit, method_.weight_limit);
      const std::unique_ptr<Objective> fitness = make_network_fitness(architecture_, samples_);
      const auto spacing =
          static_cast<std::uint64_t>(1 + 1e-3 / fitness_seconds(architecture_, samples_.rows()));
      Run swarm({*method_.swarm, box, method_.swarm_budget, key_.with(start_), false, spacing},
                *fitness, job_.team);
      if (!swarm_state_.empty()) swarm.load(swarm_state_);
      while (!swarm.advance([&] { return pause_wanted(swarm.progress()); })) {
        if (!job_.checkpoint([&] { return swarm_state_ = swarm.save(), to_bytes(*this); }))
          return false;
      }
      swarm_state_.clear();
      weights = swarm.trace().point;
    } else {
      Random(key_.with(start_)).normals(weights);
    }
    descent_ = LevenbergMarquardt(std::move(weights), method_.damping, *errors_);
    curve_ = {0, descent_.mean_square};
    return true;
  }

  bool descend() {
    const auto done = [&] { return descent_.converged || descent_.epochs == method_.epochs; };
    while (!done()) {
      descent_.step(*errors_);
      const auto epoch = static_cast<double>(descent_.epochs);
      if (done() || epoch >= 1.25 * curve_[curve_.size() - 2])
        curve_.insert(curve_.end(), {epoch, descent_.mean_square});
      if (job_.team.any(pause_wanted(epoch / static_cast<double>(method_.epochs))) &&
          !job_.checkpoint([&] { return to_bytes(*this); })) {
        return false;
      }
    }
    return true;
  }

  const Backprop& method_;
  const Samples& samples_;
  Key key_;
  Pausable& job_;
  Architecture architecture_;
  std::unique_ptr<NetworkErrors> errors_;

  std::uint64_t start_ = 0;
  Bytes swarm_state_;
  LevenbergMarquardt descent_;  // with no weights until the start is chosen
  std::vector<double> curve_;
  Trained best_;
};

}  // namespace

std::optional<Trained> train_network(const Backprop& method, const Samples& scaled, Key key,
                                     Pausable& job, std::string_view state) {
  Training training(method, scaled, key, job);
  if (!state.empty()) load_with(state, [&](Archive& archive) { archive(training); });
  return training.run();
}

double training_seconds(const Backprop& method, std::size_t inputs, std::size_t rows) {
  const Architecture architecture{inputs, method.hidden};
  const auto weights = static_cast<double>(architecture.weight_count());
  const double epoch = weights * (static_cast<double>(rows) * (5e-10 + 1.2e-11 * weights) +
                                  5e-11 * weights * weights);
  const double swarm = method.swarm ? method.swarm->most_evaluations(method.swarm_budget) *
                                          fitness_seconds(architecture, rows)
                                    : 0;
  return static_cast<double>(method.starts) * (static_cast<double>(method.epochs) * epoch + swarm);
}

}  // namespace memeplex
