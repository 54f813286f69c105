// What our departures from the published SFLA, PSO and CMA-ES do, beside plain versions without
// them.

#include <Eigen/Dense>
#include <algorithm>
#include <random>

#include "bench/benchmarks.h"
#include "optimize/algorithm_entry.h"
#include "stats/significance.h"
#include "stats/summary.h"
#include "support/suite_problems.h"

namespace memeplex {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kPlainRuns = 25;

struct Scored {
  ArrayXd x;
  double error;
};

// One run of a plain optimiser, in a cube.
class PlainRun {
 public:
  PlainRun(const Problem& problem, std::uint64_t budget, double target, int seed)
      : dimension(static_cast<int>(problem.space.dimension())),
        wall(problem.space.box().high[0]),
        least_(problem.least()),
        budget_(budget),
        target_(target),
        objective_(problem.make(Stop::never())),
        point_(1, dimension),
        engine_(seed) {}

  bool goes_on() const { return evaluations < budget_ && best > target_; }
  ArrayXd uniforms() { return drawn(std::uniform_real_distribution<double>()); }
  ArrayXd normals() { return drawn(std::normal_distribution<double>()); }
  ArrayXd anywhere() { return wall * (2 * uniforms() - 1); }
  ArrayXd confined(const ArrayXd& x) const { return x.max(-wall).min(wall); }

  Scored evaluate(const ArrayXd& x) {
    std::copy_n(x.data(), dimension, point_[0]);
    double value = 0;
    objective_->evaluate(point_.batch(), {&value, 1});
    if (goes_on()) {
      ++evaluations;
      best = std::min(best, value - least_);
    }
    return {x, value - least_};
  }

  std::vector<Scored> population(int size) {
    std::vector<Scored> members(size);
    for (Scored& member : members) member = evaluate(anywhere());
    return members;
  }

  int dimension;
  double wall;
  std::uint64_t evaluations = 0;
  double best = kWorst;

 private:
  template <class Distribution>
  ArrayXd drawn(Distribution distribution) {
    return ArrayXd::NullaryExpr(dimension, [&] { return distribution(engine_); });
  }

  double least_;
  std::uint64_t budget_;
  double target_;
  std::unique_ptr<Objective> objective_;
  Points point_;
  std::mt19937_64 engine_;
};

// Each undoes one choice of ours.
enum class Undone { kNothing, kLateBest, kOwnR, kRest, kRebound };

void plain_sfla(PlainRun& run, Undone undone) {
  std::vector<Scored> frogs = run.population(250);
  while (run.goes_on()) {
    std::ranges::sort(frogs, {}, &Scored::error);
    Scored global = frogs[0];
    for (int step = 0; step < 25 * 5; ++step) {
      Scored* best = &frogs[step / 5];
      Scored* worst = best;
      for (int i = step / 5; i < 250; i += 25) {
        if (frogs[i].error < best->error) best = &frogs[i];
        if (frogs[i].error >= worst->error) worst = &frogs[i];
      }
      const auto leap = [&](const Scored& leader) {
        ArrayXd r = run.uniforms();
        if (undone == Undone::kOwnR) r.setConstant(double{r[0]});
        return run.evaluate(run.confined(worst->x + run.confined(2 * r * (leader.x - worst->x))));
      };
      Scored frog = leap(*best);
      if (frog.error >= worst->error) frog = leap(global);
      *worst = frog.error < worst->error ? frog : run.evaluate(run.anywhere());
      if (undone == Undone::kLateBest && worst->error < global.error) global = *worst;
    }
  }
}

void plain_pso(PlainRun& run, Undone undone) {
  std::vector<Scored> bests = run.population(50);
  std::vector<Scored> particles = bests;
  std::vector<ArrayXd> speeds(50);
  for (ArrayXd& v : speeds) v = (undone == Undone::kRest ? 0.4 : 0) * run.anywhere();
  while (run.goes_on()) {
    Scored global = std::ranges::min(bests, {}, &Scored::error);
    for (int i = 0; i < 50; ++i) {
      const ArrayXd x = particles[i].x;
      ArrayXd& v = speeds[i];
      v = 0.7298 * v +
          1.49618 * (run.uniforms() * (bests[i].x - x) + run.uniforms() * (global.x - x));
      v = v.max(-0.4 * run.wall).min(0.4 * run.wall);
      particles[i] = run.evaluate(run.confined(x + v));
      if (undone != Undone::kRebound) v = ((x + v).abs() > run.wall).select(-0.5 * v, v);
      if (particles[i].error < bests[i].error) bests[i] = particles[i];
      if (undone == Undone::kLateBest && bests[i].error < global.error) global = bests[i];
    }
  }
}

// One search of Hansen's tutorial (arXiv 1604.00772): from a random point, with the symmetric root
// of C, and without bounds.
void plain_cmaes(PlainRun& run) {
  const double n = run.dimension;
  const int lambda = 4 + static_cast<int>(3 * std::log(n));
  const int mu = lambda / 2;
  ArrayXd w = std::log((lambda + 1) / 2.0) - ArrayXd::LinSpaced(lambda, 1, lambda).log();
  const auto effective = [](const ArrayXd& part) {
    return part.sum() * part.sum() / part.square().sum();
  };
  const double mu_eff = effective(w.head(mu));
  const double c_s = (mu_eff + 2) / (n + mu_eff + 5);
  const double d_s = 1 + 2 * std::max(0.0, std::sqrt((mu_eff - 1) / (n + 1)) - 1) + c_s;
  const double c_c = (4 + mu_eff / n) / (n + 4 + 2 * mu_eff / n);
  const double c_1 = 2 / ((n + 1.3) * (n + 1.3) + mu_eff);
  const double c_mu =
      std::min(1 - c_1, 2 * (0.25 + mu_eff + 1 / mu_eff - 2) / ((n + 2) * (n + 2) + mu_eff));
  const double chi = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
  auto negative = w.tail(lambda - mu);
  negative *= std::min({1 + c_1 / c_mu, 1 + 2 * effective(negative) / (mu_eff + 2),
                        (1 - c_1 - c_mu) / (n * c_mu)}) /
              -negative.sum();
  w.head(mu) /= w.head(mu).sum();

  ArrayXd mean = run.anywhere();
  double sigma = 0.4 * run.wall;
  VectorXd p_s = VectorXd::Zero(run.dimension);
  VectorXd p_c = p_s;
  MatrixXd c = MatrixXd::Identity(run.dimension, run.dimension);
  for (int generation = 1; run.goes_on(); ++generation) {
    const MatrixXd root = Eigen::SelfAdjointEigenSolver<MatrixXd>(c).operatorSqrt();
    std::vector<Scored> z(lambda);
    for (Scored& one : z) {
      one.x = run.normals();
      one.error = run.evaluate(mean + sigma * (root * one.x.matrix()).array()).error;
    }
    std::ranges::sort(z, {}, &Scored::error);
    VectorXd z_w = VectorXd::Zero(run.dimension);
    for (int i = 0; i < mu; ++i) z_w += w[i] * z[i].x.matrix();
    const VectorXd y_w = root * z_w;
    mean += sigma * y_w.array();
    p_s = (1 - c_s) * p_s + std::sqrt(c_s * (2 - c_s) * mu_eff) * z_w;
    sigma *= std::exp(c_s / d_s * (p_s.norm() / chi - 1));
    const double h =
        p_s.norm() < (1.4 + 2 / (n + 1)) * chi * std::sqrt(1 - std::pow(1 - c_s, 2 * generation))
            ? 1
            : 0;
    p_c = (1 - c_c) * p_c + h * std::sqrt(c_c * (2 - c_c) * mu_eff) * y_w;
    c *= 1 + c_1 * (1 - h) * c_c * (2 - c_c) - c_1 - c_mu * w.sum();
    c += c_1 * p_c * p_c.transpose();
    for (int i = 0; i < lambda; ++i) {
      const VectorXd y = root * z[i].x.matrix();
      c += c_mu * w[i] * (i < mu ? 1 : n / z[i].x.square().sum()) * y * y.transpose();
    }
  }
}

Trace our_run(const std::string& entry, const Problem& problem, std::uint64_t budget, double target,
              std::uint64_t seed) {
  const Algorithm algorithm = read_algorithms(parse_yaml(entry, "")).front().algorithm;
  const std::unique_ptr<Objective> objective = problem.make(Stop::never());
  RunPlan plan{algorithm, problem.space.box(), {Budget::kEvaluations, budget}, Key(seed)};
  plan.target = {problem.least(), target};
  Run run(plan, *objective);
  run.finish();
  return run.trace();
}

// Its median, and a star if it can be told from ours.
void print_beside(const std::vector<double>& plain, const std::vector<double>& ours) {
  fmt::print(" {:.4g}{} |", summarize(plain).median,
             rank_sum_test(plain, ours).p < kSignificance ? "*" : "");
}

void compare_swarm(const std::string& name, void (*plain)(PlainRun&, Undone),
                   const std::vector<Undone>& variants) {
  constexpr std::uint64_t kBudget = 100'000;
  for (const char* function : {"sphere", "rosenbrock", "rastrigin", "ackley"}) {
    const Problem problem = resolved_problem(function, "{shift: true}", {30, Key(7), "/"});
    std::vector<double> ours(kPlainRuns);
    for (int seed = 0; seed < kPlainRuns; ++seed)
      ours[seed] = our_run(name, problem, kBudget, NAN, seed).best;
    fmt::print("| {} | {:.4g} |", function, summarize(ours).median);
    for (const Undone undone : variants) {
      std::vector<double> errors;
      for (int seed = 0; seed < kPlainRuns; ++seed) {
        PlainRun run(problem, kBudget, 0, seed);
        plain(run, undone);
        errors.push_back(run.best);
      }
      print_beside(errors, ours);
    }
    fmt::print("\n");
  }
}

void compare_cmaes() {
  constexpr std::uint64_t kBudget = 30'000;
  for (const std::uint64_t function : {1, 2, 6, 8, 10, 11, 12, 14}) {
    std::vector<double> ours, plain;
    for (int instance = 1; instance <= kPlainRuns; ++instance) {
      const Problem problem = bbob_problem(function, instance, 10);
      ours.push_back(
          static_cast<double>(our_run("cmaes", problem, kBudget, kSolved, instance).evaluations));
      PlainRun run(problem, kBudget, kSolved, instance);
      plain_cmaes(run);
      plain.push_back(static_cast<double>(run.evaluations));
    }
    fmt::print("| bbob f{} | {} |", function, summarize(ours).median);
    print_beside(plain, ours);
    fmt::print("\n");
  }
}

}  // namespace

void bench_departures() {
  fmt::print("Median error\n| | sfla | plain | best updated at once | one r for a leap |\n");
  compare_swarm("sfla", plain_sfla, {Undone::kNothing, Undone::kLateBest, Undone::kOwnR});
  fmt::print("| | pso | plain | best updated at once | random first speeds | no rebound |\n");
  compare_swarm("pso", plain_pso,
                {Undone::kNothing, Undone::kLateBest, Undone::kRest, Undone::kRebound});
  fmt::print("Median evaluations to 1e-8\n| | cmaes | the tutorial's |\n");
  compare_cmaes();
}

}  // namespace memeplex
