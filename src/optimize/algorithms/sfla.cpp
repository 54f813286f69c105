#include "optimize/algorithms/sfla.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "base/text.h"
#include "optimize/algorithms/picks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optimize/algorithms/sfla.cpp"
#include <hwy/foreach_target.h>

#include "simd/held_row-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Shuffled frog leaping (Eusuff and Lansey 2003), as section 2 of Liu, Yao, Guo and Chen 2022 gives
// it. An iteration is one shuffle and its local steps.
//
// The global best is the one at the last shuffle and each memeplex has its own stream, so
// memeplexes are independent until the next. They advance in lock step, three batches to a step.
//
// A frog is a pointer to the row in which it was proposed, so neither a landing nor a shuffle
// copies a point. The rows are gathered into the members when the pond is full, or someone asks for
// them.
class FrogLeaping final : public Optimizer {
 public:
  FrogLeaping(const Options& options, const Box& box, Key key, std::unique_ptr<Division> division)
      : Optimizer(options.whole("memeplexes") * options.whole("frogs"), box, key),
        count_(members_.size()),
        memeplexes_(options.whole("memeplexes")),
        steps_(options.whole("steps")),
        reach_(options.number("reach")),
        limits_(read_limits(options.text("max_step"), box)),
        replaces_with_fresh_(options.text("replacement") == "fresh"),
        division_(std::move(division)),
        rows_(count_),
        dealt_rows_(count_),
        values_(count_ + kLanes),
        dealt_values_(values_),
        pond_(kPondPopulations * count_, box.dimension),
        gathered_(count_, box.dimension),
        before_shuffle_(0, box.dimension),
        global_best_(pond_.stride()),
        best_(padded(memeplexes_)),
        worst_(best_),
        all_(memeplexes_),
        missed_(memeplexes_) {
    clamps_ = true;
    for (std::size_t m = 0; m < memeplexes_; ++m) streams_.emplace_back(key.with(m));
    std::iota(all_.begin(), all_.end(), 0);
    own_ = all_;
    point_at_members();
  }

  void advance_only(Block groups) override {
    own_ = std::span(all_).subspan(groups.first, groups.count);
  }

  void serialize_groups(Archive& archive, Block groups) override {
    update_members();
    for (std::size_t m = groups.first; m < groups.end(); ++m) {
      archive(streams_[m]);
      for (std::size_t frog = m; frog < count_; frog += memeplexes_) {
        archive.array(members_.x[frog], box_.dimension);
        archive(members_.f[frog]);
      }
    }
  }

 private:
  enum Stage { kTowardLocalBest, kTowardGlobalBest, kReplace };
  enum Limit { kLeastStep, kMostStep, kLow, kHigh, kLimits };
  static constexpr std::size_t kPondPopulations = 3;

  // In one table, which a kernel reaches from one pointer.
  static Points read_limits(const std::string& max_step, const Box& box) {
    const Aligned<double> most =
        max_step.ends_with('%')
            ? box.widths(*parse_number(max_step.substr(0, max_step.size() - 1)) / 100)
            : Box(box.dimension, 0, *parse_number(max_step)).high;
    Points limits(kLimits, box.dimension);
    std::ranges::transform(most, limits[kLeastStep], std::negate());
    std::ranges::copy(most, limits[kMostStep]);
    std::ranges::copy(box.low, limits[kLow]);
    std::ranges::copy(box.high, limits[kHigh]);
    return limits;
  }

  void point_at_members() {
    for (std::size_t frog = 0; frog < count_; ++frog) rows_[frog] = members_.x[frog];
    candidates_ = pond_[0];
  }

  HWY_NOINLINE void update_members() override {
    if (std::exchange(members_are_current_, true)) return;
    double* to = gathered_[0];
    with_stride(gathered_.stride(), [&](auto stride) HWY_ATTR {
      for (const double* row : rows_) copy_row(row, std::exchange(to, to + stride), stride);
    });
    std::swap(members_.x, gathered_);
    std::copy_n(values_.begin(), count_, members_.f.begin());
    point_at_members();
  }

  Batch propose(double /*progress*/) override {
    if (stage_ == kTowardLocalBest) begin_step();
    if (stage_ == kReplace) {
      replace();
    } else {
      leap();
    }
    return {candidates_, leaping_.size(), box_.dimension};
  }

  HWY_INLINE void begin_step() {
    if (step_ == 0) shuffle();
    if (candidates_ > pond_[kPondPopulations * count_ - 3 * memeplexes_]) update_members();
    find_best_and_worst();
    leaping_ = own_;
  }

  HWY_NOINLINE void shuffle() {
    if (!replaces_with_fresh_) before_shuffle_ = members();
    if (std::exchange(members_are_current_, false)) std::ranges::copy(members_.f, values_.begin());
    const double* const* rows = rows_.data();
    const std::span<const double> values(values_.data(), count_);
    const Frogs frogs{rows, pond_.stride(), values, ranking_.order(values)};
    copy_row(rows[frogs.by_rank[0]], global_best_.data(), frogs.stride);
    const std::uint32_t* dealt = division_->deal(frogs, random_).data();
    const double** dealt_rows = dealt_rows_.data();
    double* dealt_values = dealt_values_.data();
    each_index(values.size(), [&](std::size_t frog) {
      dealt_rows[frog] = rows[dealt[frog]];
      dealt_values[frog] = values[dealt[frog]];
    });
    rows_.swap(dealt_rows_);
    values_.swap(dealt_values_);
  }

  // Lanes are memeplexes here. Of equal frogs the first is the best and the last the worst.
  HWY_INLINE void find_best_and_worst() {
    const std::size_t memeplexes = memeplexes_;
    const Part apart = static_cast<double>(static_cast<std::int64_t>(memeplexes));
    const double* last_round = &values_[count_ - memeplexes];
    Part first = lane_numbers<Part>();
    for (std::size_t m = 0; m < memeplexes; m += kWidth, first = first + kWidth) {
      Part frog = first;
      Part best = frog;
      Part worst = frog;
      Part least = Part::load(&values_[m]);
      Part greatest = least;
      for (const double* next = &values_[m]; next < last_round;) {
        const Part value = Part::load(next += memeplexes);
        frog = frog + apart;
        best = select(value < least, frog, best);
        worst = select(greatest <= value, frog, worst);
        least = min(least, value);
        greatest = max(greatest, value);
      }
      store_indices(best, &best_[m]);
      store_indices(worst, &worst_[m]);
    }
  }

  // Eq. 1 and 2: the worst frog moves by reach * r * (leader - worst), at most max_step.
  HWY_INLINE void leap() {
    const Part reach = reach_;
    const Part lowering = -kRaise * reach_;
    const double* const* rows = rows_.data();
    const std::uint32_t* bests = best_.data();
    const std::uint32_t* worsts = worst_.data();
    Random* streams = streams_.data();
    const double* limits = limits_[0];
    const double* global_best = stage_ == kTowardGlobalBest ? global_best_.data() : nullptr;
    double* candidate = candidates_;
    with_stride(pond_.stride(), [&](auto stride) MEMEPLEX_INLINED {
      using Row = HeldRow<decltype(stride)>;
      const Row held[] = {Row(limits), Row(limits + stride), Row(limits + 2 * stride),
                          Row(limits + 3 * stride)};
      for (const std::size_t m : std::span(leaping_)) {
        const double* leader = global_best != nullptr ? global_best : rows[bests[m]];
        const double* worst = rows[worsts[m]];
        for (std::size_t lane = 0; lane < kLanes; lane += kWidth) {
          const auto move = [&](std::size_t pack, const Part& raised) MEMEPLEX_INLINED {
            const std::size_t j = pack + lane;
            const auto limit = [&](Limit which)
                                   MEMEPLEX_INLINED { return held[which].template at<Part>(j); };
            const Part x = Part::load(worst + j);
            const Part step = fma(raised, reach, lowering) * (Part::load(leader + j) - x);
            clamp(x + clamp(step, limit(kLeastStep), limit(kMostStep)), limit(kLow), limit(kHigh))
                .store(candidate + j);
          };
          PartDraws(streams[m], lane).along_raised(stride, move);
        }
        candidate += stride;
      }
    });
  }

  HWY_NOINLINE void replace() {
    double* candidate = candidates_;
    for (const std::size_t m : leaping_) {
      if (replaces_with_fresh_) {
        Draws(streams_[m]).point_in(box_, std::exchange(candidate, candidate + pond_.stride()));
      } else {
        std::uint32_t frog = 0;
        streams_[m].indices({&frog, 1}, count_);
        rows_[worst_[m]] = before_shuffle_.x[frog];
        values_[worst_[m]] = before_shuffle_.f[frog];
      }
    }
    // A copy's value is known already.
    if (!replaces_with_fresh_) leaping_ = {};
  }

  bool accept(std::span<const double> values) override {
    const bool always_lands = stage_ == kReplace;
    const std::size_t stride = pond_.stride();
    double* candidate = candidates_;
    const double** rows = rows_.data();
    double* own_values = values_.data();
    const std::uint32_t* leaping = leaping_.data();
    const std::uint32_t* worst = worst_.data();
    std::uint32_t* missed = missed_.data();
    if (always_lands) {
      for (const double value : values) {
        const std::size_t frog = worst[*leaping++];
        own_values[frog] = value;
        rows[frog] = std::exchange(candidate, candidate + stride);
      }
    } else {
      // A branch on the landing would be mispredicted.
      for (const double value : values) {
        const std::uint32_t m = *leaping++;
        const std::size_t frog = worst[m];
        const std::size_t misses = own_values[frog] <= value ? 1 : 0;
        const double* outcomes[] = {std::exchange(candidate, candidate + stride), rows[frog]};
        rows[frog] = outcomes[misses];
        own_values[frog] = std::min(own_values[frog], value);
        *missed = m;
        missed += misses;
      }
    }
    candidates_ = candidate;
    members_are_current_ = false;
    leaping_ = {missed_.data(), missed};

    // Empty batches are needed only to keep step with other ranks.
    const bool is_over = always_lands || (leaping_.empty() && own_.size() == memeplexes_);
    stage_ = is_over ? kTowardLocalBest : static_cast<Stage>(stage_ + 1);
    if (!is_over || ++step_ < steps_) return false;
    step_ = 0;
    return true;
  }

  void serialize_more(Archive& archive) override {
    for (Random& stream : streams_) archive(stream);
  }

  std::size_t count_, memeplexes_, steps_;
  double reach_;
  Points limits_;
  bool replaces_with_fresh_;
  std::unique_ptr<Division> division_;
  std::vector<Random> streams_;

  bool members_are_current_ = true;
  std::vector<const double*> rows_, dealt_rows_;
  Aligned<double> values_, dealt_values_;  // with room to load whole packs
  Points pond_, gathered_;
  double* candidates_ = nullptr;  // where the pond's unused rows begin

  // Valid within an iteration.
  std::size_t step_ = 0;
  Stage stage_ = kTowardLocalBest;
  Ranking ranking_;
  Population before_shuffle_;  // only for replacement by copies
  Aligned<double> global_best_;
  std::vector<std::uint32_t> best_, worst_;
  // Memeplexes: all, those that missed, those of this rank, and those yet to move in this step.
  std::vector<std::uint32_t> all_, missed_;
  std::span<const std::uint32_t> own_, leaping_;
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
  std::span<const std::uint32_t> deal(const Frogs& frogs, Random& /*random*/) override {
    return frogs.by_rank;
  }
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
