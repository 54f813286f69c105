#pragma once

#include <optional>

#include "models/networks/network.h"

namespace memeplex {

// Solves (A'A + damping I) x = A'b, given the lower triangle of [A b]'[A b]. Nothing if rounding
// has made it indefinite.
std::optional<std::vector<double>> solve_normal_equations(const std::vector<double>& products,
                                                          std::size_t unknowns, double damping);

// Levenberg-Marquardt as Hagan and Menhaj 1994 give it for networks: the step solves
// (J'J + damping I) step = J'r, and the damping falls or rises tenfold as the step helps or not.
class LevenbergMarquardt {
 public:
  LevenbergMarquardt() = default;
  LevenbergMarquardt(std::vector<double> start, double first_damping, NetworkErrors& errors);

  // One epoch: one Jacobian, and as many trial steps as it takes to lower the error.
  void step(NetworkErrors& errors);

  void serialize(Archive& archive) { archive(weights, mean_square, damping, epochs, converged); }

  std::vector<double> weights;
  double mean_square = 0;
  double damping = 0;
  std::uint64_t epochs = 0;
  bool converged = false;  // no step lowers the error by more than rounding does

 private:
  std::vector<double> products_;
};

// The weights of a linear model, its intercept first, that minimise the sum of squared errors plus
// `penalty` times the squared slopes of the standardised inputs.
std::vector<double> ridge_weights(const Samples& samples, double penalty);

}  // namespace memeplex
