#include <algorithm>

#include "optimize/algorithms/picks.h"
#include "optimize/optimizer.h"
#include "simd/elementary.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/clpso.cpp"
#include <hwy/foreach_target.h>

#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Comprehensive learning PSO (Liang, Qin, Suganthan and Baskar 2006), with the settings of its
// authors' program. Each coordinate of a particle follows the personal best of its own exemplar.
// The personal bests are the members. A particle outside the box is not evaluated.
class Clpso final : public Optimizer {
 public:
  Clpso(const Options& options, const Shape& shape, const Box& box, Key key)
      : Optimizer(shape.population, box, key),
        refreshing_gap_(options.whole("refreshing_gap")),
        max_speed_(box.widths(0.2)),
        x_(shape.population, box.dimension),
        v_(x_),
        loans_(shape.population),
        failures_(shape.population, refreshing_gap_),
        e_(x_),
        inside_(x_),
        particles_(shape.population) {
    // Particle i borrows each coordinate with a chance that rises from 0 to a half.
    for (std::size_t i = 0; i < shape.population; ++i) {
      const double s = static_cast<double>(i) / static_cast<double>(shape.population - 1);
      const double chance = 0.5 * (portable_exp(5 * s) - 1) / (portable_exp(5) - 1);
      mean_gaps_.push_back(i == 0 ? kWorst : -1 / portable_log(1 - chance));
    }
  }

 private:
  // A coordinate that follows another particle.
  struct Loan {
    std::uint32_t coordinate, exemplar;

    void serialize(Archive& archive) { archive(coordinate, exemplar); }
  };

  void start() override {
    x_ = members_.x;
    Draws draws(random_);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      draws.along(v_.stride(), [&](std::size_t j, const Pack& r) HWY_ATTR {
        (fma(2.0, r, -1.0) * load(&max_speed_[j])).store(v_[i] + j);
      });
    }
  }

  Batch propose(double progress) override {
    // The inertia falls by iterations, though some spend less than their share of the evaluations.
    if (iterations_++ == 0) share_of_iteration_ = progress;
    const double u =
        std::clamp(static_cast<double>(iterations_) * share_of_iteration_, progress, 1.0);
    choose_exemplars();
    gather_exemplars();
    const std::size_t count = fly(0.9 - 0.7 * u);
    if (count > 0) return inside_.batch().slice(0, count);
    // So that a budget of evaluations is always spent, one particle is then evaluated at the walls.
    particles_[0] = iterations_ % members_.size();
    copy_row(x_[particles_[0]], inside_[0], x_.stride());
    return inside_.batch().slice(0, 1);
  }

  // Geometric gaps from one borrowed coordinate to the next are the same as a coin for each.
  void choose_exemplars() {
    Uniforms lots(random_);
    RandomBuffer<&Random::exponentials> gaps(random_);
    const auto tournament = [&] {
      const std::uint32_t pair[] = {lots.below(members_.size()), lots.below(members_.size())};
      return pair[members_.f[pair[0]] < members_.f[pair[1]] ? 0 : 1];
    };
    const auto is_stale = [&](std::size_t i) { return failures_[i] >= refreshing_gap_; };
    for (const std::size_t i : shortlist_.where(0, members_.size(), is_stale)) {
      failures_[i] = 0;
      loans_[i].clear();
      for (std::uint32_t j = 0;; ++j) {
        const double next = j + gaps.next() * mean_gaps_[i];
        if (!(next < static_cast<double>(box_.dimension))) break;
        j = static_cast<std::uint32_t>(next);
        loans_[i].push_back({j, tournament()});
      }
      if (loans_[i].empty()) loans_[i].push_back({lots.below(box_.dimension), tournament()});
    }
  }

  void gather_exemplars() {
    const Batch bests = members_.x.batch();
    for (std::size_t i = 0; i < bests.count; ++i) {
      double* e = e_[i];
      copy_row(bests[i], e, bests.stride());
      for (const Loan& loan : loans_[i]) e[loan.coordinate] = bests[loan.exemplar][loan.coordinate];
    }
  }

  // v = w v + c r (e - x). Returns how many particles land in the box, and lists them.
  std::size_t fly(double inertia) {
    const double* max_speed = max_speed_.data();
    const double* low = box_.low.data();
    const double* high = box_.high.data();
    const std::size_t stride = x_.stride();
    std::size_t count = 0;
    Draws draws(random_);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const double* e = e_[i];
      double* position = x_[i];
      double* velocity = v_[i];
      double* asked = inside_[count];
      std::size_t within = 0;
      draws.along(stride, [&](std::size_t j, const Pack& r) HWY_ATTR {
        Pack v = fma(1.49445 * r, load(e + j) - load(position + j), inertia * load(velocity + j));
        v = clamp(v, -load(max_speed + j), load(max_speed + j));
        const Pack x = load(position + j) + v;
        v.store(velocity + j);
        x.store(position + j);
        x.store(asked + j);
        within += count_true(clamp(x, load(low + j), load(high + j)) == x);
      });
      particles_[count] = static_cast<std::uint32_t>(i);
      count += within == stride ? 1 : 0;
    }
    return count;
  }

  // A success does not clear the count of failures.
  bool accept(std::span<const double> values) override {
    const auto improved = [&](std::size_t k) { return values[k] < members_.f[particles_[k]]; };
    for (std::size_t k = 0; k < values.size(); ++k) failures_[particles_[k]] += improved(k) ? 0 : 1;
    for (const std::size_t k : shortlist_.where(0, values.size(), improved)) {
      copy_row(inside_[k], members_.x[particles_[k]], x_.stride());
      members_.f[particles_[k]] = values[k];
    }
    return true;
  }

  void serialize_more(Archive& archive) override {
    archive(x_, v_, iterations_);
    archive.within(share_of_iteration_, 0, 1);
    archive.same_length(failures_);
    archive.same_length(loans_);
    for (const std::vector<Loan>& loans : loans_) {
      for (const Loan& loan : loans)
        archive.require(loan.coordinate < box_.dimension && loan.exemplar < members_.size());
    }
  }

  std::uint32_t refreshing_gap_;
  Aligned<double> max_speed_;
  std::vector<double> mean_gaps_;
  Points x_, v_;
  std::vector<std::vector<Loan>> loans_;
  std::vector<std::uint32_t> failures_;
  std::uint64_t iterations_ = 0;
  double share_of_iteration_ = 0;  // of a budget of evaluations, if all are evaluated

  // Valid within an iteration.
  Points e_, inside_;
  std::vector<std::uint32_t> particles_;  // those of `inside_`
  Shortlist shortlist_;
};

std::unique_ptr<Optimizer> make_clpso(const Options& options, const Shape& shape, const Box& box,
                                      Key key) {
  return std::make_unique<Clpso>(options, shape, box, key);
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(make_clpso);

OptimizerKind clpso_kind() {
  return {"clpso",
          "comprehensive learning particle swarm optimisation",
          {Option::whole("population", "40", 2, kMostIndividuals, "particles on each island"),
           Option::whole("refreshing_gap", "5", 1, 1'000'000,
                         "failures after which a particle picks new exemplars")},
          [](const Options& options, const Extent& extent) {
            Shape shape = generational_shape(options, extent);
            shape.matrix_rows = 3 * shape.population;
            return shape;
          },
          [](const Options& options, const Shape& shape, const Box& box, Key key) {
            return HWY_DYNAMIC_DISPATCH(make_clpso)(options, shape, box, key);
          }};
}

}  // namespace memeplex
#endif
