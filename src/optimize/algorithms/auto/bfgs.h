#pragma once

#include "base/archive.h"
#include "optimize/algorithms/auto/quadratic_program.h"

namespace memeplex::portfolio {

// A quasi-Newton estimate B of the Hessian.
class Curvature {
 public:
  virtual ~Curvature() = default;

  // B = `scale` I.
  virtual void reset(double scale) = 0;
  virtual std::optional<Step> step(const QuadraticProgram& program) const = 0;
  // The step s changed the gradient by y, where B foretold `bs`.
  virtual void update(const Vector& s, Vector y, const Vector& bs) = 0;
  // Rows whose z z' add up to the inverse of B; none if B is not held.
  virtual Matrix inverse_factor() const { return {}; }
  virtual void serialize(Archive& archive) = 0;
};

// BFGS with Powell's damping (1978). It keeps a factor of the inverse, in the product form of
// Brodlie, Gourlay and Greenstadt (1973), which stays positive and never needs factoring.
class Bfgs final : public Curvature {
 public:
  explicit Bfgs(std::size_t n) : z_(n, Vector(n)) {}

  void reset(double scale) override;
  std::optional<Step> step(const QuadraticProgram& program) const override {
    return solve(program, z_);
  }
  void update(const Vector& s, Vector y, const Vector& bs) override;
  Matrix inverse_factor() const override { return z_; }
  void serialize(Archive& archive) override;

 private:
  Matrix z_;
};

// BFGS from the last few steps alone (Nocedal 1980). It heeds only the bounds: coordinates that
// press on one stay, and the step of the others is cut off at theirs.
class LimitedBfgs final : public Curvature {
 public:
  explicit LimitedBfgs(std::size_t n) : n_(n) {}

  static constexpr std::size_t kPairs = 20;

  void reset(double scale) override;
  std::optional<Step> step(const QuadraticProgram& program) const override;
  void update(const Vector& s, Vector y, const Vector& bs) override;
  void serialize(Archive& archive) override;

 private:
  std::size_t n_;
  double scale_ = 1;
  Matrix s_, y_;  // oldest first
};

}  // namespace memeplex::portfolio
