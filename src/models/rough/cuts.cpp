#include "models/rough/cuts.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "simd/elementary.h"
#include "stats/quantiles.h"

namespace memeplex {
namespace {

// The distinct values in order, if they are all whole and at most `most`.
std::optional<std::vector<double>> whole_levels(std::span<const double> column, std::size_t most) {
  std::vector<double> levels;
  for (const double value : column) {
    if (std::isnan(value) || std::count(levels.begin(), levels.end(), value) > 0) continue;
    if (value != std::floor(value) || levels.size() == most) return std::nullopt;
    levels.push_back(value);
  }
  std::ranges::sort(levels);
  return levels;
}

// Above `low` and at most `high`, even if they are neighbouring numbers.
double between(double low, double high) {
  const double middle = std::midpoint(low, high);
  return middle > low ? middle : high;
}

std::vector<double> sorted_numbers(std::span<const double> column) {
  std::vector<double> sorted(column.begin(), column.end());
  drop_missing(sorted);
  sort_numbers(sorted);
  return sorted;
}

std::vector<double> equal_widths(const std::vector<double>& sorted, std::size_t bins) {
  std::vector<double> cuts;
  for (std::size_t bin = 1; bin < bins && sorted.front() < sorted.back(); ++bin)
    cuts.push_back(std::lerp(sorted.front(), sorted.back(),
                             static_cast<double>(bin) / static_cast<double>(bins)));
  return cuts;
}

// A cut that falls among equal values moves to the nearer end of them.
std::vector<double> equal_frequencies(const std::vector<double>& sorted, std::size_t bins) {
  std::vector<double> cuts;
  for (std::size_t bin = 1; bin < bins && sorted.front() < sorted.back(); ++bin) {
    const auto wanted = sorted.begin() + static_cast<std::ptrdiff_t>(sorted.size() * bin / bins);
    const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), *wanted);
    const bool at_first =
        end == sorted.end() || (first != sorted.begin() && wanted - first <= end - wanted);
    const auto place = at_first ? first : end;
    const double cut = between(place[-1], place[0]);
    if (cuts.empty() || cut > cuts.back()) cuts.push_back(cut);
  }
  return cuts;
}

// Fayyad and Irani 1993: cut where the classes' entropy falls most, and again on both sides, for as
// long as a cut pays for its own description. All information here is in nats.
class EntropyCuts {
 public:
  EntropyCuts(std::span<const double> column, const Codes& classes)
      : class_count_(std::ranges::max(classes) + 1) {
    for (std::size_t row = 0; row < column.size(); ++row) {
      if (!std::isnan(column[row])) rows_.push_back({column[row], classes[row]});
    }
    boost::sort::pdqsort_branchless(rows_.begin(), rows_.end(),
                                    [](const Row& a, const Row& b) { return a.value < b.value; });
    logs_.resize(rows_.size() + 1);
    std::iota(logs_.begin(), logs_.end(), 0.0);
    logs_[0] = 1;
    log_in_place(logs_);
  }

  std::vector<double> find() const {
    std::vector<double> cuts;
    for (std::vector<std::pair<std::size_t, std::size_t>> pending = {{0, rows_.size()}};
         !pending.empty();) {
      const auto [first, end] = pending.back();
      pending.pop_back();
      const std::size_t place = best_place(first, end);
      if (place == first || !pays(first, place, end)) continue;
      cuts.push_back(between(rows_[place - 1].value, rows_[place].value));
      pending.insert(pending.end(), {{first, place}, {place, end}});
    }
    std::ranges::sort(cuts);
    return cuts;
  }

 private:
  struct Row {
    double value;
    std::uint32_t label;
  };
  struct Part {
    double entropy, classes;
  };

  double n_log_n(std::size_t n) const { return static_cast<double>(n) * logs_[n]; }

  std::vector<std::size_t> count_classes(std::size_t first, std::size_t end) const {
    std::vector<std::size_t> counts(class_count_);
    for (std::size_t i = first; i < end; ++i) ++counts[rows_[i].label];
    return counts;
  }

  Part describe(std::size_t first, std::size_t end) const {
    Part part{n_log_n(end - first), 0};
    for (const std::size_t count : count_classes(first, end)) {
      part.entropy -= n_log_n(count);
      part.classes += count > 0 ? 1 : 0;
    }
    part.entropy /= static_cast<double>(end - first);
    return part;
  }

  // `first` if the values are all equal.
  std::size_t best_place(std::size_t first, std::size_t end) const {
    std::vector<std::size_t> left(class_count_);
    std::vector<std::size_t> right = count_classes(first, end);
    std::size_t best = first;
    double least = HUGE_VAL;
    for (std::size_t place = first + 1; place < end; ++place) {
      ++left[rows_[place - 1].label];
      --right[rows_[place - 1].label];
      if (rows_[place - 1].value == rows_[place].value) continue;
      double information = n_log_n(place - first) + n_log_n(end - place);
      for (std::size_t c = 0; c < class_count_; ++c)
        information -= n_log_n(left[c]) + n_log_n(right[c]);
      if (information < least) std::tie(least, best) = std::pair(information, place);
    }
    return best;
  }

  bool pays(std::size_t first, std::size_t place, std::size_t end) const {
    const Part whole = describe(first, end);
    const Part left = describe(first, place);
    const Part right = describe(place, end);
    const double gain = static_cast<double>(end - first) * whole.entropy -
                        static_cast<double>(place - first) * left.entropy -
                        static_cast<double>(end - place) * right.entropy;
    double labellings = 1;
    for (double k = 0; k < whole.classes; ++k) labellings *= 3;
    return gain > logs_[end - first - 1] + portable_log(labellings - 2) -
                      whole.classes * whole.entropy + left.classes * left.entropy +
                      right.classes * right.entropy;
  }

  std::size_t class_count_;
  std::vector<Row> rows_;
  std::vector<double> logs_;  // of each count
};

}  // namespace

const std::vector<Option>& Discretizer::options() {
  static const std::vector<Option> declared = {
      Option::choice("method", {"auto", "entropy", "frequency", "width"},
                     "cut where the classes change, or into equal counts or widths; auto is "
                     "entropy, made finer while few rows' classes follow"),
      Option::whole("bins", "4", 2, 10'000, "frequency and width: the intervals of each column"),
      Option::whole("levels", "16", 0, 1000,
                    "whole numbers are used as they are if they take at most this many values")};
  return declared;
}

Discretizer::Discretizer(const Options& options)
    : method_(options.text("method")),
      bins_(options.whole("bins")),
      levels_(options.whole("levels")) {}

std::vector<std::size_t> Discretizer::refinements() const {
  return method_ == "auto" ? std::vector<std::size_t>{4, 8, 16} : std::vector<std::size_t>();
}

std::vector<double> Discretizer::cuts(std::span<const double> column, const Codes& classes) const {
  if (const std::optional<std::vector<double>> levels = whole_levels(column, levels_))
    return {levels->begin() + (levels->empty() ? 0 : 1), levels->end()};
  if (method_ == "auto" || method_ == "entropy") return EntropyCuts(column, classes).find();
  return (method_ == "width" ? equal_widths : equal_frequencies)(sorted_numbers(column), bins_);
}

bool Discretizer::refine(std::span<const double> column, std::size_t bins,
                         std::vector<double>& cuts) const {
  if (whole_levels(column, levels_)) return false;
  const std::size_t before = cuts.size();
  for (const double cut : equal_frequencies(sorted_numbers(column), bins)) cuts.push_back(cut);
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  return cuts.size() > before;
}

Codes intervals_of(std::span<const double> column, std::span<const double> cuts) {
  Codes codes(column.size());
  std::ranges::transform(column, codes.begin(), [&](double value) -> std::size_t {
    if (std::isnan(value)) return cuts.size() + 1;
    // Counting has no branch to mispredict.
    if (cuts.size() <= 16)
      return std::count_if(cuts.begin(), cuts.end(), [&](double cut) { return cut <= value; });
    return std::ranges::upper_bound(cuts, value) - cuts.begin();
  });
  return codes;
}

}  // namespace memeplex
