// The peer of the Levenberg-Marquardt benchmark: Ceres with an analytic Jacobian, as one dense
// residual block with Eigen's vector exp, which is its fastest form for this problem.

#include <ceres/ceres.h>

#include "bench/eigen_network.h"
#include "bench/peers.h"

namespace memeplex {
namespace {

class NetworkResiduals final : public ceres::CostFunction {
 public:
  NetworkResiduals(const Samples& samples, int units) : network_(samples, units) {
    set_num_residuals(static_cast<int>(samples.rows()));
    mutable_parameter_block_sizes()->push_back(units * static_cast<int>(samples.x.size() + 2) + 1);
  }

  bool Evaluate(const double* const* parameters, double* residuals,
                double** jacobians) const override {
    Eigen::Map<Eigen::VectorXd>(residuals, num_residuals()) = network_.errors(parameters[0]);
    if (jacobians == nullptr) return true;
    const Eigen::Index units = network_.hidden.cols();
    const Eigen::Index width = network_.x.cols();
    const double* output = parameters[0] + units * width;
    double* next = jacobians[0];
    for (Eigen::Index row = 0; row < network_.x.rows(); ++row) {
      for (Eigen::Index unit = 0; unit < units; ++unit) {
        const double slope =
            output[1 + unit] * (1 - network_.hidden(row, unit) * network_.hidden(row, unit));
        for (Eigen::Index i = 0; i < width; ++i) *next++ = slope * network_.x(row, i);
      }
      *next++ = 1;
      for (Eigen::Index unit = 0; unit < units; ++unit) *next++ = network_.hidden(row, unit);
    }
    return true;
  }

 private:
  mutable EigenNetwork network_;
};

}  // namespace

PeerTiming ceres_steps(const Samples& samples, int units, std::vector<double> weights, int steps) {
  ceres::Problem problem;
  problem.AddResidualBlock(new NetworkResiduals(samples, units), nullptr, weights.data());
  ceres::Solver::Options options;
  options.linear_solver_type = ceres::DENSE_NORMAL_CHOLESKY;
  options.max_num_iterations = steps;
  options.function_tolerance = options.gradient_tolerance = options.parameter_tolerance = 0;
  options.logging_type = ceres::SILENT;
  ceres::Solver::Summary summary;
  ceres::Solve(options, &problem, &summary);
  return {summary.minimizer_time_in_seconds / static_cast<double>(summary.iterations.size() - 1),
          2 * summary.final_cost / static_cast<double>(samples.rows())};
}

}  // namespace memeplex
