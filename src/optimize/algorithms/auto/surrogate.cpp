#include "optimize/algorithms/auto/surrogate.h"

#include <utility>

#include "optimize/algorithms/cmaes_rules.h"

namespace memeplex::portfolio {
namespace {

// A fit takes up to 7 MB and frees it. glibc would return that to the system each time, which costs
// more than the fit, but it keeps up to twice the largest block that was ever freed: see
// mallopt(3).
void keep_freed_memory() {
  void* volatile block = ::operator new(8 << 20);
  ::operator delete(block);
}

}  // namespace

Surrogate::Surrogate(const Task& task, CmaesSearch& search, std::size_t lambda)
    : task_(task),
      search_(search),
      lambda_(lambda),
      model_(task.dimension()),
      values_(lambda),
      order_(lambda),
      batch_(0, task.dimension()) {
  keep_freed_memory();
}

Vector Surrogate::whitened(const double* point) const {
  Vector z(task_.dimension());
  Vector x(point, point + z.size());
  for (const std::size_t j : task_.integers) x[j] = task_.settled(j, x[j]);
  search_.whiten(x.data(), z.data());
  return z;
}

void Surrogate::begin(Points& samples) {
  const std::size_t capacity = std::max(lambda_, 2 * QuadraticModel::full_terms(task_.dimension()));
  const auto surplus = static_cast<std::ptrdiff_t>(f_.size() - std::min(f_.size(), capacity));
  x_.erase(x_.begin(), x_.begin() + surplus);
  f_.erase(f_.begin(), f_.begin() + surplus);
  z_.clear();
  if (!optimum_.empty()) {
    std::ranges::copy(optimum_, samples[0]);
    search_.inject(0, samples[0]);
    optimum_.clear();
  }
  std::iota(order_.begin(), order_.end(), 0);
  known_ = 0;
  const std::size_t first = std::max<std::size_t>(1 + lambda_ / 16, f_.size() < 4 ? 4 : 1);
  asked_ = rest_ > 0 ? lambda_ : std::min(lambda_, rounded_up(first, task_.width));
  if (asked_ > 1 && asked_ < lambda_) foresee(samples);
}

Batch Surrogate::ask(const Points& samples) {
  batch_.resize(asked_);
  for (std::size_t i = 0; i < asked_; ++i)
    std::ranges::copy(samples.point(order_[known_ + i]), batch_[i]);
  return batch_.batch();
}

// The better count as the newer. Failures are left out.
void Surrogate::remember(const Points& samples, std::span<const double> values) {
  const std::vector<std::uint32_t> order = ranked(values);
  for (auto i = order.rbegin(); i != order.rend(); ++i) {
    const std::size_t k = order_[known_ + *i];
    values_[k] = values[*i];
    if (values[*i] == kWorst) continue;
    x_.emplace_back(samples[k], samples[k] + task_.dimension());
    f_.push_back(values[*i]);
  }
  known_ += std::exchange(asked_, 0);
}

Vector Surrogate::foresee(const Points& samples) {
  while (z_.size() < x_.size()) z_.push_back(whitened(x_[z_.size()].data()));
  model_.fit(z_, f_);
  if (!model_.is_fitted()) return {};
  Vector foreseen(lambda_);
  for (std::size_t k = 0; k < lambda_; ++k) foreseen[k] = model_(whitened(samples[k]));
  if (!std::isfinite(norm(foreseen))) return {};
  std::ranges::stable_sort(std::span(order_).subspan(known_), {},
                           [&](std::size_t k) { return foreseen[k]; });
  return foreseen;
}

bool Surrogate::agrees() const {
  const std::size_t count =
      std::min(f_.size(), std::max<std::size_t>(15, std::min(6 * known_ / 5, 3 * lambda_ / 4)));
  Vector modelled;
  for (const Vector& z : std::span(z_).last(count)) modelled.push_back(model_(z));
  return kendall_tau(modelled, {f_.end() - static_cast<std::ptrdiff_t>(count), f_.end()}) >= 0.85;
}

bool Surrogate::tell(const Points& samples, std::span<const double> values) {
  remember(samples, values);
  if (rest_ > 0) {
    --rest_;
    return true;
  }
  const Vector foreseen = foresee(samples);
  const bool trusted = !foreseen.empty() && agrees();
  if (known_ < lambda_ && !trusted) {
    asked_ = std::min(lambda_ - known_, rounded_up(known_, task_.width));
    return false;
  }
  if (known_ < lambda_) {
    double least = kWorst;
    for (const std::size_t k : std::span(order_).first(known_)) least = std::min(least, values_[k]);
    const double least_foreseen = std::ranges::min(foreseen);
    for (std::size_t k = 0; k < lambda_; ++k) values_[k] = least + (foreseen[k] - least_foreseen);
  }
  failures_ = trusted ? 0 : failures_ + 1;
  rest_ = std::min<std::uint64_t>(failures_ / 2, 10);
  if (!foreseen.empty()) plan_optimum();
  return true;
}

void Surrogate::plan_optimum() {
  const Vector z = model_.optimum(longest_step(task_.dimension()));
  if (!std::isfinite(norm(z))) return;
  optimum_.resize(batch_.stride());
  search_.color(z, optimum_.data());
}

void Surrogate::serialize(Archive& archive) {
  archive(x_, f_, optimum_, failures_, rest_);
  archive.same_length(values_);
  for (std::uint32_t& k : order_) archive.within(k, 0, lambda_ - 1);
  archive.within(known_, 0, lambda_);
  archive.within(asked_, 0, lambda_ - known_);
  archive.require(x_.size() == f_.size() && optimum_.size() <= batch_.stride());
  for (const Vector& x : x_) archive.require(x.size() == task_.dimension());
}

}  // namespace memeplex::portfolio
