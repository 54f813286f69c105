#include "optimize/newton_repair.h"

#include <Eigen/Cholesky>
#include <algorithm>

namespace memeplex {
namespace {

// As shares of the box.
constexpr double kDifference = 1e-5;  // a program may print no more than seven digits
constexpr double kInsideMargin = 1e-10;

std::vector<std::size_t> movable_coordinates(const Box& box, const Domain& domain) {
  std::vector<std::size_t> movable;
  for (std::size_t j = 0; j < box.dimension; ++j) {
    if (box.high[j] > box.low[j] && !domain.is_integer(j)) movable.push_back(j);
  }
  return movable;
}

Eigen::VectorXd solve_damped(Eigen::MatrixXd normal, const Eigen::VectorXd& right) {
  normal.diagonal().array() += 1e-12;
  return normal.ldlt().solve(right);
}

// Both forms give the same move. The time of one is cubic in the constraints, and of the other in
// the variables.
Eigen::VectorXd shortest_move(const Eigen::MatrixXd& jacobian, const Eigen::VectorXd& c) {
  constexpr Eigen::Index kFewConstraints = 64;
  if (jacobian.rows() > std::max(kFewConstraints, jacobian.cols())) {
    return -solve_damped(jacobian.transpose().lazyProduct(jacobian),
                         jacobian.transpose().lazyProduct(c));
  }
  const Eigen::VectorXd multipliers = solve_damped(jacobian.lazyProduct(jacobian.transpose()), c);
  return -jacobian.transpose().lazyProduct(multipliers);
}

}  // namespace

NewtonRepair::NewtonRepair(const Box& box, const Domain& domain)
    : box_(box),
      constraints_(domain.constraints),
      movable_(movable_coordinates(box, domain)),
      neighbours_(0, box.dimension) {}

Batch NewtonRepair::neighbours(std::span<const double> point) {
  neighbours_.resize(movable_.size());
  for (std::size_t m = 0; m < movable_.size(); ++m) {
    const std::size_t j = movable_[m];
    const double step = kDifference * (box_.high[j] - box_.low[j]);
    std::ranges::copy(point, neighbours_[m]);
    neighbours_[m][j] += point[j] + step <= box_.high[j] ? step : -step;
  }
  return neighbours_.batch();
}

bool NewtonRepair::step(std::span<double> point, std::span<const double> row,
                        std::span<const double> rows) const {
  if (movable_.empty()) return false;
  std::vector<std::size_t> active;
  for (std::size_t k = 0; k < row.size(); ++k) {
    if (k >= constraints_.inequalities || row[k] > 0) active.push_back(k);
  }
  const auto width = [&](Eigen::Index m) { return box_.high[movable_[m]] - box_.low[movable_[m]]; };
  // A neighbour's constraints follow any further objectives.
  const std::size_t stride = rows.size() / movable_.size();
  Eigen::MatrixXd jacobian(active.size(), movable_.size());
  Eigen::VectorXd c(active.size());
  for (Eigen::Index a = 0; a < jacobian.rows(); ++a) {
    const std::size_t k = active[a];
    for (Eigen::Index m = 0; m < jacobian.cols(); ++m) {
      const double moved = neighbours_[m][movable_[m]] - point[movable_[m]];
      jacobian(a, m) = (rows[(m + 1) * stride - row.size() + k] - row[k]) * width(m) / moved;
    }
    const double length = jacobian.row(a).norm();
    if (length > 0) jacobian.row(a) /= length;
    c[a] = length > 0 ? row[k] / length + (k < constraints_.inequalities ? kInsideMargin : 0) : 0;
  }

  Eigen::VectorXd move;
  for (bool held_more = true; std::exchange(held_more, false);) {
    move = shortest_move(jacobian, c);
    if (!move.allFinite()) return false;
    for (Eigen::Index m = 0; m < move.size(); ++m) {
      const std::size_t j = movable_[m];
      if ((move[m] < 0 && point[j] == box_.low[j]) || (move[m] > 0 && point[j] == box_.high[j])) {
        jacobian.col(m).setZero();
        held_more = true;
      }
    }
  }
  for (Eigen::Index m = 0; m < move.size(); ++m) {
    const std::size_t j = movable_[m];
    point[j] = std::clamp(point[j] + move[m] * width(m), box_.low[j], box_.high[j]);
  }
  return !move.isZero(0);
}

}  // namespace memeplex
