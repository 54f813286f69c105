#include "optimize/algorithms/auto/quadratic_program.h"

#include <algorithm>

namespace memeplex::portfolio {
namespace {

// The plane rotation that takes (a, b) to (length, 0).
struct Givens {
  Givens(double a, double b) {
    const double length = std::sqrt(a * a + b * b);
    if (length == 0) return;
    cosine = a / length;
    sine = b / length;
  }
  void turn(double& a, double& b) const {
    const double first = cosine * a + sine * b;
    b = cosine * b - sine * a;
    a = first;
  }
  void turn(Vector& a, Vector& b) const {
    for (std::size_t j = 0; j < a.size(); ++j) turn(a[j], b[j]);
  }

  double cosine = 1;
  double sine = 0;
};

// Starts at the unconstrained minimum, and takes in one violated constraint after another. They
// are numbered: the rows of a, the upper bounds, the lower bounds. z is kept turned so that the
// active normals N give z N = [R; 0], with R upper triangular.
class DualActiveSet {
 public:
  DualActiveSet(const QuadraticProgram& program, const Matrix& z)
      : program_(program), n_(z.size()), m_(program.c.size()), first_z_(z), p_(n_) {
    for (const Vector& row : z) add(p_, -dot(row, program.g), row);
    for (const Vector& row : program.a) lengths_.push_back(norm(row));
  }

  std::optional<Step> solve() {
    for (std::size_t round = 0; round < 5 * (n_ + m_) + 10; ++round) {
      const std::optional<std::size_t> violated = most_violated();
      if (!violated) return step();
      if (z_.empty()) z_ = first_z_;
      if (!take_in(*violated)) break;
    }
    return std::nullopt;
  }

 private:
  Vector normal(std::size_t i) const {
    if (i < m_) return program_.a[i];
    Vector axis(n_);
    axis[(i - m_) % n_] = i - m_ < n_ ? 1 : -1;
    return axis;
  }

  double violation(std::size_t i) const {
    if (i < m_) return dot(program_.a[i], p_) + program_.c[i];
    const std::size_t j = i - m_;
    return j < n_ ? p_[j] - program_.high[j] : program_.low[j - n_] - p_[j - n_];
  }

  std::optional<std::size_t> most_violated() const {
    std::optional<std::size_t> worst;
    double farthest = 1e-13 + 1e-11 * norm(p_);
    for (std::size_t i = 0; i < m_ + 2 * n_; ++i) {
      const double distance = violation(i) / (i < m_ ? lengths_[i] : 1);
      if (!(distance > farthest) || std::ranges::count(active_, i) > 0) continue;
      farthest = distance;
      worst = i;
    }
    return worst;
  }

  bool take_in(std::size_t i) {
    const Vector a = normal(i);
    double multiplier = 0;
    for (;;) {
      const std::size_t q = active_.size();
      Vector d(n_);
      for (std::size_t k = 0; k < n_; ++k)
        d[k] = i < m_ ? dot(z_[k], a) : z_[k][(i - m_) % n_] * a[(i - m_) % n_];
      const Vector r = dual_direction(d);

      // A partial step ends where a multiplier reaches 0, and a full one on the constraint.
      double partial = HUGE_VAL;
      std::size_t blocking = 0;
      for (std::size_t k = 0; k < q; ++k) {
        if (!(r[k] > 0 && u_[k] / r[k] < partial)) continue;
        partial = u_[k] / r[k];
        blocking = k;
      }
      const std::span<const double> free = std::span(d).subspan(q);
      const bool independent = dot(free, free) > 1e-24 * dot(d, d);
      const double full = independent ? violation(i) / dot(free, free) : HUGE_VAL;
      const double t = std::min(partial, full);
      if (!std::isfinite(t)) return false;

      for (std::size_t k = q; independent && k < n_; ++k) add(p_, -t * d[k], z_[k]);
      add(u_, -t, r);
      multiplier += t;
      if (full <= partial) {
        activate(i, multiplier, std::move(d));
        return true;
      }
      drop(blocking);
    }
  }

  // Solves R r = the head of d.
  Vector dual_direction(Vector d) const {
    d.resize(active_.size());
    for (std::size_t k = d.size(); k-- > 0;) {
      d[k] /= r_[k][k];
      for (std::size_t row = 0; row < k; ++row) d[row] -= d[k] * r_[k][row];
    }
    return d;
  }

  void activate(std::size_t i, double multiplier, Vector d) {
    for (std::size_t k = n_ - 1; k > active_.size(); --k) {
      if (d[k] == 0) continue;
      const Givens givens(d[k - 1], d[k]);
      givens.turn(d[k - 1], d[k]);
      givens.turn(z_[k - 1], z_[k]);
    }
    r_.push_back(std::move(d));
    active_.push_back(i);
    u_.push_back(multiplier);
  }

  void drop(std::size_t place) {
    const auto offset = static_cast<std::ptrdiff_t>(place);
    r_.erase(r_.begin() + offset);
    active_.erase(active_.begin() + offset);
    u_.erase(u_.begin() + offset);
    for (std::size_t k = place; k < r_.size(); ++k) {
      const Givens givens(r_[k][k], r_[k][k + 1]);
      for (std::size_t column = k; column < r_.size(); ++column)
        givens.turn(r_[column][k], r_[column][k + 1]);
      givens.turn(z_[k], z_[k + 1]);
    }
  }

  // At the solution, B p + g + N u = 0.
  Step step() const {
    Step result{p_, times(-1, program_.g), Vector(m_)};
    for (std::size_t k = 0; k < active_.size(); ++k) {
      add(result.bp, -u_[k], normal(active_[k]));
      if (active_[k] < m_) result.multipliers[active_[k]] = u_[k];
    }
    return result;
  }

  const QuadraticProgram& program_;
  std::size_t n_, m_;
  const Matrix& first_z_;
  Vector p_, lengths_;
  Matrix z_;
  Matrix r_;  // by columns
  std::vector<std::size_t> active_;
  Vector u_;  // their multipliers
};

}  // namespace

std::optional<Step> solve(const QuadraticProgram& program, const Matrix& z) {
  return DualActiveSet(program, z).solve();
}

}  // namespace memeplex::portfolio
