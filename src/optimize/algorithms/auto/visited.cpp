#include "optimize/algorithms/auto/visited.h"

#include "simd/box_moves.h"

namespace memeplex::portfolio {
namespace {

// An objective that is called so often is cheap, and the memory goes into every checkpoint.
constexpr std::size_t kMostRemembered = 1 << 19;

}  // namespace

double Visited::points_in_space() const {
  double points = 1;
  for (const std::size_t j : task_.integers) points *= std::round(10 * task_.unit(j));
  return points;
}

bool Visited::is_useful() const {
  return task_.reals.empty() && records_.size() < kMostRemembered &&
         static_cast<double>(names_.size()) < points_in_space();
}

std::uint64_t Visited::name_of(std::span<const double> x) const {
  Key key(0);
  for (const std::size_t j : task_.integers)
    key = key.with(static_cast<std::uint64_t>(task_.settled(j, x[j]) - task_.box.low[j]));
  return key.value();
}

std::size_t Visited::request(std::span<const double> x) {
  const auto [entry, is_new] = places_.try_emplace(name_of(x), names_.size());
  if (is_new) {
    names_.push_back(entry->first);
    fresh_.resize(fresh_.size() + 1);
    std::ranges::copy(x, fresh_[fresh_.size() - 1]);
  }
  return entry->second;
}

Batch Visited::sift(const Batch& wanted) {
  confine(wanted, task_.box);
  fresh_.resize(0);
  first_fresh_ = names_.size();
  sifted_.clear();
  for (std::size_t i = 0; i < wanted.count; ++i) sifted_.push_back(request(wanted.point(i)));
  return fresh_.batch();
}

// A random walk, which draws one coordinate anew at each step.
Batch Visited::fill(std::size_t count, const Vector& centre, Random& random) {
  while (fresh_.size() < count && static_cast<double>(names_.size()) < points_in_space()) {
    Vector x = centre;
    for (const std::size_t before = fresh_.size(); fresh_.size() == before; request(x)) {
      std::uint32_t pick = 0;
      random.indices({&pick, 1}, task_.integers.size());
      const std::size_t j = task_.integers[pick];
      random.uniforms({&x[j], 1});
      x[j] = task_.box.low[j] + 10 * x[j] * task_.unit(j);
    }
  }
  return fresh_.batch();
}

void Visited::learn(std::span<const double> merits, std::span<const double> responses) {
  const auto response = [&](std::size_t i) {
    return responses.subspan(i * (stride() - 1), stride() - 1);
  };
  for (std::size_t i = 0; i < merits.size(); ++i) {
    records_.push_back(merits[i]);
    records_.insert(records_.end(), response(i).begin(), response(i).end());
  }
  for (std::size_t i = 0; task_.constraints() > 0 && i < merits.size(); ++i)
    remember(fresh_.point(i), merits[i], response(i));
}

void Visited::remember(std::span<const double> x, double merit, std::span<const double> response) {
  if (!places_.try_emplace(name_of(x), names_.size()).second) return;
  names_.push_back(name_of(x));
  records_.push_back(merit);
  records_.insert(records_.end(), response.begin(), response.end());
}

void Visited::recall(const Batch& wanted, Vector& merits, Vector& responses) const {
  merits.clear();
  responses.clear();
  for (std::size_t i = 0; i < wanted.count; ++i) {
    const std::span<const double> record =
        std::span(records_).subspan(sifted_[i] * stride(), stride());
    merits.push_back(record.front());
    responses.insert(responses.end(), record.begin() + 1, record.end());
    if (task_.constraints() == 0 || sifted_[i] < first_fresh_) continue;
    const std::span<const double> evaluated = fresh_.point(sifted_[i] - first_fresh_);
    if (name_of(evaluated) != names_[sifted_[i]]) std::ranges::copy(evaluated, wanted[i]);
  }
}

void Visited::serialize(Archive& archive) {
  archive(names_, records_);
  archive.require(records_.size() == names_.size() * stride());
  places_.clear();
  for (std::size_t i = 0; i < names_.size(); ++i) {
    archive.require(!std::isnan(records_[i * stride()]));
    places_.emplace(names_[i], i);
  }
}

}  // namespace memeplex::portfolio
