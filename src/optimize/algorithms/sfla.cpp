#include "optimize/algorithms/sfla.h"

#include <algorithm>

#include "base/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/sfla.cpp"
#include <hwy/foreach_target.h>

#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Shuffled frog leaping (Eusuff and Lansey 2003), as section 2 of Liu, Yao, Guo and Chen 2022 gives
// it. An iteration is one shuffle and its local steps.
//
// The global best is the one at the last shuffle and each memeplex has its own stream, so
// memeplexes are independent until the next. They advance in lock step, three batches to a step.
class FrogLeaping final : public Optimizer {
 public:
  FrogLeaping(const Options& options, const Box& box, Key key, std::unique_ptr<Division> division)
      : Optimizer(options.whole("memeplexes") * options.whole("frogs"), box, key),
        memeplexes_(options.whole("memeplexes")),
        steps_(options.whole("steps")),
        reach_(options.number("reach")),
        max_step_(step_limits(options.text("max_step"), box)),
        replaces_with_fresh_(options.text("replacement") == "fresh"),
        division_(std::move(division)),
        own_(memeplexes_, 1, 0),
        before_shuffle_(members_.size(), box.dimension),
        candidates_(memeplexes_, box.dimension),
        best_(padded(memeplexes_)),
        worst_(padded(memeplexes_)),
        values_(members_.size() + kLanes),
        leaping_(padded(memeplexes_)),
        missed_(leaping_) {
    clamps_ = true;
    for (std::size_t m = 0; m < memeplexes_; ++m) streams_.emplace_back(key.with(m));
  }

  void advance_only(Block groups) override { own_ = groups; }

  void serialize_groups(Archive& archive, Block groups) override {
    for (std::size_t m = groups.first; m < groups.end(); ++m) {
      archive(streams_[m]);
      for (std::size_t frog = m; frog < members_.size(); frog += memeplexes_) {
        archive.array(members_.x[frog], box_.dimension);
        archive(members_.f[frog]);
      }
    }
  }

 private:
  enum Stage { kTowardLocalBest, kTowardGlobalBest, kReplace };

  static Aligned<double> step_limits(const std::string& limit, const Box& box) {
    if (!limit.ends_with('%')) return Box(box.dimension, 0, *parse_number(limit)).high;
    return box.widths(*parse_number(limit.substr(0, limit.size() - 1)) / 100);
  }

  Batch propose(double /*progress*/) override {
    if (stage_ == kTowardLocalBest) {
      if (step_ == 0) shuffle();
      find_best_and_worst();
      leaping_count_ = own_.count;
    }
    if (stage_ == kReplace) {
      replace();
    } else {
      leap();
    }
    return candidates_.batch().slice(0, leaping_count_);
  }

  HWY_NOINLINE void shuffle() {
    const std::span<const std::uint32_t> dealt = division_->deal(members_, random_);
    std::swap(members_, before_shuffle_);
    const Batch from = before_shuffle_.x.batch();
    const Batch to = members_.x.batch();
    const double* values = before_shuffle_.f.data();
    double* dealt_values = members_.f.data();
    double* padded_values = values_.data();
    with_stride(to.stride(), [&](auto stride) HWY_ATTR {
      for (std::size_t frog = 0; frog < dealt.size(); ++frog) {
        const std::size_t source = dealt[frog];
        copy_row(from.data + source * stride, to.data + frog * stride, stride);
        padded_values[frog] = dealt_values[frog] = values[source];
      }
    });
    global_best_ = before_shuffle_.x[before_shuffle_.best()];
  }

  // Lanes are memeplexes here. Of equal frogs the first is the best and the last the worst. Also
  // lists all our memeplexes as leaping.
  HWY_INLINE void find_best_and_worst() {
    for (std::size_t m = 0; m < memeplexes_; m += kLanes) {
      Pack frog = lane_numbers() + static_cast<double>(m);
      Pack best = frog;
      Pack worst = frog;
      Pack least = load(&values_[m]);
      Pack greatest = least;
      for (std::size_t i = m + memeplexes_; i < members_.size(); i += memeplexes_) {
        const Pack value = load(&values_[i]);
        frog = frog + static_cast<double>(memeplexes_);
        best = select(value < least, frog, best);
        worst = select(greatest <= value, frog, worst);
        least = min(least, value);
        greatest = max(greatest, value);
      }
      store_indices(best, &best_[m]);
      store_indices(worst, &worst_[m]);
      store_indices(lane_numbers() + static_cast<double>(own_.first + m), &leaping_[m]);
    }
  }

  // Eq. 1 and 2: the worst frog moves by reach * r * (leader - worst), at most max_step.
  HWY_FLATTEN void leap() {
    const Pack reach = reach_;
    const double* max_step = max_step_.data();
    const double* low = box_.low.data();
    const double* high = box_.high.data();
    const double* frogs = members_.x[0];
    const double* global_best = stage_ == kTowardGlobalBest ? global_best_ : nullptr;
    double* candidate = candidates_[0];
    with_stride(candidates_.stride(), [&](auto stride) HWY_ATTR {
      for (const std::size_t m : std::span(leaping_).first(leaping_count_)) {
        const double* leader = global_best != nullptr ? global_best : frogs + best_[m] * stride;
        const double* worst = frogs + worst_[m] * stride;
        Draws(streams_[m]).along(stride, [&](std::size_t j, const Pack& r) HWY_ATTR {
          const Pack x = load(worst + j);
          const Pack most = load(max_step + j);
          const Pack step = clamp(reach * r * (load(leader + j) - x), -most, most);
          clamp(x + step, load(low + j), load(high + j)).store(candidate + j);
        });
        candidate += stride;
      }
    });
  }

  HWY_NOINLINE void replace() {
    for (std::size_t k = 0; k < leaping_count_; ++k) {
      const std::size_t m = leaping_[k];
      if (replaces_with_fresh_) {
        Draws(streams_[m]).point_in(box_, candidates_[k]);
      } else {
        std::uint32_t frog = 0;
        streams_[m].indices({&frog, 1}, members_.size());
        members_.set(worst_[m], before_shuffle_.x.point(frog), before_shuffle_.f[frog]);
        values_[worst_[m]] = before_shuffle_.f[frog];
      }
    }
    // A copy's value is known already.
    if (!replaces_with_fresh_) leaping_count_ = 0;
  }

  HWY_FLATTEN bool accept(std::span<const double> values) override {
    const bool always_lands = stage_ == kReplace;
    const double* candidate = candidates_[0];
    double* frogs = members_.x[0];
    double* own_values = members_.f.data();
    double* padded_values = values_.data();
    const std::uint32_t* leaping = leaping_.data();
    const std::uint32_t* worst = worst_.data();
    std::uint32_t* missed = missed_.data();
    // A frog that misses is copied onto itself, since a branch would be mispredicted.
    with_stride(candidates_.stride(), [&](auto stride) HWY_ATTR {
      for (const double& value : values) {
        const std::uint32_t m = *leaping++;
        const std::size_t frog = worst[m];
        const std::size_t lands = (value < own_values[frog] ? 1 : 0) | (always_lands ? 1 : 0);
        double* row = frogs + frog * stride;
        const double* from[] = {row, candidate};
        const double kept[] = {own_values[frog], value};
        padded_values[frog] = own_values[frog] = kept[lands];
        copy_row(from[lands], row, stride);
        candidate += stride;
        *missed = m;
        missed += 1 - lands;
      }
    });
    leaping_count_ = missed - missed_.data();
    leaping_.swap(missed_);

    // Empty batches are needed only to keep step with other ranks.
    const bool is_over = always_lands || (leaping_count_ == 0 && own_.count == memeplexes_);
    stage_ = is_over ? kTowardLocalBest : static_cast<Stage>(stage_ + 1);
    if (!is_over || ++step_ < steps_) return false;
    step_ = 0;
    return true;
  }

  void serialize_more(Archive& archive) override {
    for (Random& stream : streams_) archive(stream);
  }

  std::size_t memeplexes_, steps_;
  double reach_;
  Aligned<double> max_step_;
  bool replaces_with_fresh_;
  std::unique_ptr<Division> division_;
  std::vector<Random> streams_;
  Block own_;

  // Valid within an iteration.
  std::size_t step_ = 0;
  Stage stage_ = kTowardLocalBest;
  Population before_shuffle_;
  const double* global_best_ = nullptr;
  Points candidates_;
  std::vector<std::uint32_t> best_, worst_;
  Aligned<double> values_;              // of the members, with room to load whole packs
  std::vector<std::uint32_t> leaping_;  // memeplexes whose worst frog has yet to move
  std::vector<std::uint32_t> missed_;   // the next such list, while it is made
  std::size_t leaping_count_ = 0;
};

std::unique_ptr<Optimizer> make_frogs(const Options& options, const Box& box, Key key,
                                      Division* division) {
  return std::make_unique<FrogLeaping>(options, box, key, std::unique_ptr<Division>(division));
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {
namespace {

class SortedDivision final : public Division {
  std::span<const std::uint32_t> deal(const Population& frogs, Random& /*random*/) override {
    return ranking_.order(frogs.f);
  }

  Ranking ranking_;
};

std::string spell_max_step(const Setting& value) {
  const std::string_view text = value.as_text();
  const bool percent = text.ends_with('%');
  const std::optional<double> number = parse_number(trim(text.substr(0, text.size() - percent)));
  if (!number || !(*number > 0 && *number <= 1e300)) {
    value.refuse("must be a positive length such as 1, or a share of the range such as 50%, not {}",
                 text);
  }
  return fmt::format("{}{}", *number, percent ? "%" : "");
}

}  // namespace

HWY_EXPORT(make_frogs);

std::vector<Option> frog_leaping_options() {
  return {Option::whole("memeplexes", "25", 1, kMostIndividuals, "groups that search on their own"),
          Option::whole("frogs", "10", 2, kMostIndividuals, "frogs in each memeplex"),
          Option::whole("steps", "5", 1, 100'000, "local steps between two shuffles"),
          Option::number("reach", "2", 0, 100, "longest leap, in distances to the leader"),
          {"max_step", "50%", "a length, or a percentage of the range",
           "longest leap along each coordinate", spell_max_step},
          Option::choice("replacement", {"fresh", "population"},
                         "a stuck frog becomes a new random one, or a copy of another")};
}

Shape frog_leaping_shape(const Options& options, const Extent& /*extent*/) {
  const std::uint64_t memeplexes = options.whole("memeplexes");
  const std::uint64_t population = memeplexes * options.whole("frogs");
  if (population > kMostIndividuals) {
    options.all().refuse("memeplexes times frogs is {}; the limit is {}", population,
                         kMostIndividuals);
  }
  return {population, memeplexes, 3 * memeplexes * options.whole("steps")};
}

std::unique_ptr<Optimizer> make_frog_leaping(const Options& options, const Box& box, Key key,
                                             std::unique_ptr<Division> division) {
  // Highway's dispatch copies its arguments, so ownership crosses it as a plain pointer.
  return HWY_DYNAMIC_DISPATCH(make_frogs)(options, box, key, division.release());
}

OptimizerKind sfla_kind() {
  return {"sfla", "shuffled frog leaping", frog_leaping_options(), frog_leaping_shape,
          [](const Options& options, const Shape&, const Box& box, Key key) {
            return make_frog_leaping(options, box, key, std::make_unique<SortedDivision>());
          }};
}

}  // namespace memeplex
#endif
