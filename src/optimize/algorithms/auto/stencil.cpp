#include "optimize/algorithms/auto/stencil.h"

#include <utility>

namespace memeplex::portfolio {

void Stencil::clear() {
  bases_.clear();
  moves_.clear();
  responses_.clear();
}

void Stencil::add_point(Vector point) {
  add_base(std::move(point));
  add_move(0, bases_.back().front());
}

Batch Stencil::ask() {
  const std::size_t known = responses_.size() / outputs();
  batch_.resize(std::min(size() - known, most_stencil_batch(task_.width)));
  for (std::size_t i = 0; i < batch_.size(); ++i) {
    std::ranges::copy(base(known + i), batch_[i]);
    batch_[i][move(known + i).coordinate] = move(known + i).x;
  }
  return batch_.batch();
}

bool Stencil::tell(const Outcomes& outcomes) {
  const std::size_t known = responses_.size() / outputs();
  responses_.insert(responses_.end(), outcomes.responses.begin(), outcomes.responses.end());
  for (std::size_t i = 0; task_.constraints() > 0 && i < batch_.size(); ++i)
    heed_repair(known + i, batch_.point(i));
  return responses_.size() == size() * outputs();
}

// The caller moves a point onto the constraints that it can test without an evaluation. A whole
// point is then where it was moved to, and a difference is lost.
void Stencil::heed_repair(std::size_t i, std::span<const double> evaluated) {
  Move& one = moves_[i];
  Vector planned = bases_[one.base];
  const bool is_whole = std::exchange(planned[one.coordinate], one.x) == one.x;
  if (std::ranges::equal(planned, evaluated)) return;
  if (is_whole) {
    bases_[one.base].assign(evaluated.begin(), evaluated.end());
    one.x = evaluated[one.coordinate];
  } else {
    responses_[i * outputs()] = kWorst;
  }
}

bool Stencil::failed(std::size_t i) const {
  return !std::ranges::all_of(response(i), [](double one) { return std::isfinite(one); });
}

void Stencil::serialize(Archive& archive) {
  archive(bases_, moves_, responses_);
  for (const Vector& point : bases_) archive.require(point.size() == task_.dimension());
  for (const Move& one : moves_)
    archive.require(one.base < bases_.size() && one.coordinate < task_.dimension());
  archive.require(responses_.size() % outputs() == 0 && responses_.size() < size() * outputs());
}

}  // namespace memeplex::portfolio
