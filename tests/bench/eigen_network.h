#pragma once

#include <Eigen/Core>

#include "models/networks/network.h"

namespace memeplex {

// One hidden layer in plain Eigen, with tanh through its vector exp. Weights are laid out as ours.
struct EigenNetwork {
  EigenNetwork(const Samples& samples, int units)
      : x(Eigen::MatrixXd::Ones(std::ssize(samples.y), std::ssize(samples.x) + 1)),
        y(Eigen::Map<const Eigen::VectorXd>(samples.y.data(), x.rows())),
        hidden(x.rows(), units) {
    for (Eigen::Index i = 1; i < x.cols(); ++i)
      x.col(i) = Eigen::Map<const Eigen::VectorXd>(samples.x[i - 1].data(), x.rows());
  }

  const Eigen::VectorXd& errors(const double* weights) {
    hidden.noalias() = x * Eigen::Map<const Eigen::MatrixXd>(weights, x.cols(), hidden.cols());
    hidden = 1 - 2 / ((2 * hidden.array()).exp() + 1);
    const double* output = weights + x.cols() * hidden.cols();
    gaps = output[0] - y.array();
    gaps.noalias() += hidden * Eigen::Map<const Eigen::VectorXd>(output + 1, hidden.cols());
    return gaps;
  }

  Eigen::MatrixXd x;  // after a column of ones
  Eigen::VectorXd y;
  Eigen::MatrixXd hidden;
  Eigen::VectorXd gaps;
};

}  // namespace memeplex
