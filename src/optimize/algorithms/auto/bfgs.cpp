#include "optimize/algorithms/auto/bfgs.h"

#include <algorithm>

namespace memeplex::portfolio {

void Bfgs::reset(double scale) {
  for (std::size_t k = 0; k < z_.size(); ++k) {
    std::ranges::fill(z_[k], 0);
    z_[k][k] = 1 / std::sqrt(scale);
  }
}

void Bfgs::update(const Vector& s, Vector y, const Vector& bs) {
  constexpr double kLeastShare = 0.2;
  const double sbs = dot(s, bs);
  double sy = dot(s, y);
  if (!(sbs > 0) || !std::isfinite(sy)) return;
  if (sy < kLeastShare * sbs) {
    const double theta = (1 - kLeastShare) * sbs / (sbs - sy);
    y = times(theta, std::move(y));
    add(y, 1 - theta, bs);
    sy = kLeastShare * sbs;
  }
  Vector q = times(1 / sy, std::move(y));
  add(q, -1 / (std::sqrt(sy) * std::sqrt(sbs)), bs);
  for (Vector& z : z_) add(z, -dot(q, z), s);
}

void Bfgs::serialize(Archive& archive) {
  for (Vector& z : z_) archive.same_length(z);
}

void LimitedBfgs::reset(double scale) {
  scale_ = scale;
  s_.clear();
  y_.clear();
}

std::optional<Step> LimitedBfgs::step(const QuadraticProgram& program) const {
  const auto hold_pressing = [&](Vector& p) {
    for (std::size_t j = 0; j < n_; ++j) {
      if ((program.g[j] > 0 ? program.low[j] : program.high[j]) == 0) p[j] = 0;
    }
  };
  Vector p = times(-1, program.g);
  hold_pressing(p);
  Vector alpha(s_.size());
  for (std::size_t k = s_.size(); k-- > 0;) {
    alpha[k] = dot(s_[k], p) / dot(s_[k], y_[k]);
    add(p, -alpha[k], y_[k]);
  }
  p = times(1 / scale_, std::move(p));
  for (std::size_t k = 0; k < s_.size(); ++k)
    add(p, alpha[k] - dot(y_[k], p) / dot(s_[k], y_[k]), s_[k]);
  hold_pressing(p);
  for (std::size_t j = 0; j < n_; ++j) p[j] = std::clamp(p[j], program.low[j], program.high[j]);
  return Step{std::move(p), times(-1, program.g), Vector(program.c.size())};
}

void LimitedBfgs::update(const Vector& s, Vector y, const Vector& /*bs*/) {
  if (!(dot(s, y) > 1e-10 * norm(s) * norm(y))) return;
  if (s_.size() == kPairs) {
    s_.erase(s_.begin());
    y_.erase(y_.begin());
  }
  scale_ = dot(y, y) / dot(s, y);
  s_.push_back(s);
  y_.push_back(std::move(y));
}

void LimitedBfgs::serialize(Archive& archive) {
  archive(scale_, s_, y_);
  archive.require(s_.size() == y_.size() && s_.size() <= kPairs);
  for (std::size_t k = 0; k < s_.size(); ++k)
    archive.require(s_[k].size() == n_ && y_[k].size() == n_);
}

}  // namespace memeplex::portfolio
