#include "wells/duplicates.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "base/text.h"
#include "stats/quantiles.h"
#include "tabular/vocabulary.h"
#include "wells/log_shape.h"

namespace memeplex {
namespace {

// So many changing rows in succession never agree by chance; nor do the few of a whole small well.
constexpr std::size_t kTellingRows = 10;
constexpr std::size_t kTellingRowsAtOtherDepths = 30;
constexpr std::size_t kTellingRowsOfWholeWell = 4;
constexpr double kRounding = 0.02;  // of a depth
constexpr std::size_t kShapeRows = 64;
constexpr std::size_t kMostHashed = 4;
constexpr std::size_t kMostTried = 4;

// A first look at two logs, given as the signs of their slopes. Among many wells, most peaks that
// line up do so by chance.
bool go_together(std::span<const std::int8_t> one, std::span<const std::int8_t> other) {
  int opposite = 0;
  for (std::size_t row = 0; row < std::min({one.size(), other.size(), kShapeRows}); ++row)
    opposite += one[row] * other[row] < 0 ? 1 : 0;
  return opposite <= 4;
}

// Rows are hashed coarsely to find a pair that agrees, and the wells are then compared from there.
class DuplicateFinder {
 public:
  DuplicateFinder(std::vector<CoredWell>& cored, const std::vector<ByWell>& logs, Dataset& dataset)
      : cored_(cored), logs_(logs), dataset_(dataset), order_(cored.size()) {
    // The longest is kept, whatever the order of the files.
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t w) {
      return std::pair(-std::ssize(cored[w].targets), std::string_view(cored[w].name));
    });
    for (const CoredWell& well : cored) copied_.emplace_back(well.targets.size());
    for (std::size_t v = 0; v < dataset.input_count; ++v) {
      if (dataset.variables[v].role != Variable::kDepth) columns_.push_back({v});
    }
    columns_.push_back({logs.size()});
    for (Column& column : columns_) measure(column);
  }

  void drop() {
    for (std::size_t w = 0; w < cored_.size(); ++w) mark_repeats(w);
    if (cored_.size() > 1) {
      match_values();
      for (const Column& column : hashed()) match_shapes(column);
      match_shuffled_tables();
      join_stretches();
    }
    for (std::size_t w = 0; w < cored_.size(); ++w) erase_marked(w);
  }

 private:
  struct Column {
    std::size_t variable;  // one past the logs for the target
    double tolerance = 0;
  };
  struct Seed {
    auto operator<=>(const Seed&) const = default;  // NOLINT(modernize-use-nullptr)

    std::uint64_t key;
    std::uint32_t rank, row;
  };
  // A depth in the copy is `sign` times that in the original, plus `shift`.
  struct Alignment {
    std::size_t original, copy;
    double sign, shift;
  };

  double value(const Column& column, std::size_t w, std::size_t row) const {
    if (column.variable == logs_.size()) return cored_[w].targets[row];
    const auto& log = logs_[column.variable][w];
    return log ? cored_[w].positions[row].value_in(*log) : NAN;
  }

  // A hundredth of the spread covers the rounding of a copy in other units.
  void measure(Column& column) const {
    std::vector<double> values;
    for (const std::size_t w : order_) {
      const std::size_t rows = cored_[w].targets.size();
      for (std::size_t row = 0; row < rows; row += 1 + rows / 200)
        values.push_back(value(column, w, row));
    }
    const double spread = lower_quantile(values, 0.9) - lower_quantile(values, 0.1);
    column.tolerance = spread > 0 ? spread / 100 : 1e-9;
  }

  bool agree(std::size_t a, std::size_t i, std::size_t b, std::size_t j, double slack = 1) const {
    std::size_t compared = 0;
    for (const Column& column : columns_) {
      const double gap = std::abs(value(column, a, i) - value(column, b, j));
      if (gap > slack * column.tolerance) return false;
      compared += std::isnan(gap) ? 0 : 1;
    }
    return compared > 1;
  }

  // A stretch pasted twice into one well. The odd repeated depth is only noted.
  void mark_repeats(std::size_t w) {
    const std::vector<double>& depths = cored_[w].depths;
    std::vector<std::size_t> repeats;
    for (std::size_t row = 1; row < depths.size(); ++row) {
      if (depths[row] == depths[row - 1] && agree(w, row - 1, w, row, 0)) repeats.push_back(row);
    }
    if (repeats.size() < kTellingRows || 20 * repeats.size() < depths.size()) return;
    for (const std::size_t row : repeats) copied_[w][row] = true;
    dataset_.notes.push_back(fmt::format("{}: {} are given twice, and are used once",
                                         cored_[w].name, counted(repeats.size(), "row")));
  }

  std::span<const Column> hashed() const {
    return std::span(columns_).last(std::min(kMostHashed, columns_.size()));
  }

  std::vector<Seed> sorted_seeds() const {
    std::vector<Seed> seeds;
    for (std::uint32_t rank = 0; rank < order_.size(); ++rank) {
      const std::size_t w = order_[rank];
      for (std::uint32_t row = 0; row < cored_[w].targets.size(); ++row) {
        Key key(0);
        for (const Column& column : hashed()) {
          const double cell = std::floor(value(column, w, row) / column.tolerance + 0.37);
          key = key.with(std::isnan(cell) ? 1 : std::bit_cast<std::uint64_t>(cell));
        }
        seeds.push_back({key.value(), rank, row});
      }
    }
    std::ranges::sort(seeds);
    return seeds;
  }

  // Offers each seed the few before it that have its key, until its row is marked.
  template <class Match>
  void pair_seeds(const std::vector<Seed>& seeds, std::initializer_list<double> signs,
                  Match match) {
    for (std::size_t s = 0; s < seeds.size(); ++s) {
      const std::size_t b = order_[seeds[s].rank];
      for (std::size_t t = s - std::min(s, kMostTried); t < s; ++t) {
        const std::size_t a = order_[seeds[t].rank];
        if (seeds[t].key != seeds[s].key || a == b) continue;
        for (const double sign : signs) {
          if (copied_[b][seeds[s].row]) break;
          const double shift =
              cored_[b].depths[seeds[s].row] - sign * cored_[a].depths[seeds[t].row];
          match(Alignment{a, b, sign, shift}, seeds[s].row, seeds[t].row);
        }
      }
    }
  }

  void match_values() {
    pair_seeds(sorted_seeds(), {1, -1},
               [&](const Alignment& alignment, std::size_t row, std::size_t) {
                 if (is_copy(alignment, row)) mark(alignment);
               });
  }

  // A well that was exported again has other values, rounded or normalised, but the same shapes.
  void match_shapes(const Column& column) {
    std::vector<Seed> seeds;
    std::vector<std::vector<std::int8_t>> slopes(cored_.size());
    for (std::uint32_t rank = 0; rank < order_.size(); ++rank) {
      const std::size_t w = order_[rank];
      std::vector<double> log(cored_[w].targets.size());
      for (std::size_t row = 0; row < log.size(); ++row) log[row] = value(column, w, row);
      for (std::size_t row = 1; row < log.size(); ++row)
        slopes[w].push_back(
            static_cast<std::int8_t>((log[row] > log[row - 1]) - (log[row] < log[row - 1])));
      // Few peaks tell at one depth, and it takes more from another datum.
      for (const Peak& peak : find_peaks(log, 2)) {
        const double depth = std::round(10 * cored_[w].depths[peak.row]);
        seeds.push_back(
            {Key(peak.key).with(std::bit_cast<std::uint64_t>(depth)).value(), rank, peak.row});
      }
      for (const Peak& peak : find_peaks(log, 8)) seeds.push_back({peak.key, rank, peak.row});
    }
    std::ranges::sort(seeds);
    pair_seeds(
        seeds, {1}, [&](const Alignment& alignment, std::size_t row, std::size_t original_row) {
          if (go_together(std::span(slopes[alignment.copy]).subspan(row),
                          std::span(slopes[alignment.original]).subspan(original_row)) &&
              !rows_of_same_shape(alignment, row).empty() &&
              scanned_.emplace(alignment.original, alignment.copy, std::lround(alignment.shift))
                  .second)
            mark_same_shapes(alignment);
        });
  }

  // The rows from `first` on, or else the copy's last, if most curves have the original's shape.
  std::vector<std::size_t> rows_of_same_shape(const Alignment& alignment, std::size_t first) const {
    const std::size_t end = std::min(first + kShapeRows, copied_[alignment.copy].size());
    std::vector<ShapeMatch> matches(columns_.size());
    std::vector<std::size_t> rows;
    for (std::size_t row = end - std::min(end, kShapeRows); row < end; ++row) {
      const std::optional<std::size_t> other = counterpart(alignment, row);
      if (!other) continue;
      rows.push_back(row);
      for (std::size_t c = 0; c < columns_.size(); ++c)
        matches[c].add(value(columns_[c], alignment.original, *other),
                       value(columns_[c], alignment.copy, row));
    }
    const auto same = std::ranges::count_if(matches, &ShapeMatch::is_same);
    if (rows.size() < kTellingRowsAtOtherDepths || same < 2 ||
        same <= std::ranges::count_if(matches, &ShapeMatch::differs))
      return {};
    return rows;
  }

  void mark_same_shapes(const Alignment& alignment) {
    std::vector<bool>& copied = copied_[alignment.copy];
    std::size_t rows = 0;
    for (std::size_t first = 0; first < copied.size(); first += kShapeRows / 8) {
      for (const std::size_t row : rows_of_same_shape(alignment, first)) {
        rows += copied[row] ? 0 : 1;
        copied[row] = true;
      }
    }
    if (rows == 0) return;
    join(alignment.original, alignment.copy,
         fmt::format("has, rounded or rescaled, {} of", counted(rows, "row")),
         ", and those rows are used once");
  }

  // The original's row at the depth of a row of the copy.
  std::optional<std::size_t> counterpart(const Alignment& alignment, std::size_t row) const {
    const std::vector<double>& depths = cored_[alignment.original].depths;
    const double depth = alignment.sign * (cored_[alignment.copy].depths[row] - alignment.shift);
    std::optional<std::size_t> found;
    for (auto at = std::ranges::lower_bound(depths, depth - kRounding);
         at != depths.end() && *at <= depth + kRounding; ++at) {
      found = at - depths.begin();
      if (agree(alignment.original, *found, alignment.copy, row)) break;
    }
    return found;
  }

  bool is_copy(const Alignment& alignment, std::size_t first) const {
    constexpr std::size_t kFarthest = 200;
    const std::size_t b = alignment.copy;
    const std::size_t rows = cored_[b].targets.size();
    const std::size_t telling =
        std::abs(alignment.shift) <= kRounding ? kTellingRows : kTellingRowsAtOtherDepths;
    std::vector<std::size_t> distinct;
    std::size_t agreeing = 0;
    for (std::size_t row = first; row < std::min(rows, first + kFarthest); ++row) {
      const std::optional<std::size_t> other = counterpart(alignment, row);
      if (!other) continue;
      if (!agree(alignment.original, *other, b, row)) return false;
      ++agreeing;
      if (std::ranges::none_of(distinct, [&](std::size_t one) { return agree(b, one, b, row, 2); }))
        distinct.push_back(row);
      if (distinct.size() == telling) return true;
    }
    return agreeing == rows && distinct.size() >= kTellingRowsOfWholeWell;
  }

  void mark(const Alignment& alignment) {
    const auto [a, b, sign, shift] = alignment;
    std::size_t rows = 0;
    for (std::size_t row = 0; row < copied_[b].size(); ++row) {
      const std::optional<std::size_t> other = counterpart(alignment, row);
      if (copied_[b][row] || !other || !agree(a, *other, b, row)) continue;
      copied_[b][row] = true;
      ++rows;
    }
    join_copies(a, b, rows);
  }

  std::vector<std::uint64_t> exact_keys(std::size_t w) const {
    std::vector<std::uint64_t> keys;
    for (std::size_t row = 0; row < cored_[w].targets.size(); ++row) {
      Key key(0);
      for (const Column& column : columns_)
        key = key.with(std::bit_cast<std::uint64_t>(value(column, w, row)));
      keys.push_back(key.value());
    }
    return keys;
  }

  // Rows with no depths may come in any order. Equal ones are copies if they are most of a well,
  // and if rows seldom recur within it, as coarse values would by chance.
  void match_shuffled_tables() {
    std::unordered_map<std::uint64_t, std::size_t> first_wells;
    for (const std::size_t b : order_) {
      if (cored_[b].well->has_depths()) continue;
      const std::vector<std::uint64_t> keys = exact_keys(b);
      std::map<std::size_t, std::vector<std::size_t>> rows_by_well;
      for (std::size_t row = 0; row < keys.size(); ++row) {
        const std::size_t a = first_wells.emplace(keys[row], b).first->second;
        if (a != b && !copied_[b][row]) rows_by_well[a].push_back(row);
      }
      if (100 * std::unordered_set(keys.begin(), keys.end()).size() < 98 * keys.size()) continue;
      for (const auto& [a, rows] : rows_by_well) {
        if (rows.size() < kTellingRowsAtOtherDepths || 2 * rows.size() < keys.size()) continue;
        for (const std::size_t row : rows) copied_[b][row] = true;
        join_copies(a, b, rows.size());
      }
    }
  }

  void join_copies(std::size_t a, std::size_t b, std::size_t rows) {
    join(a, b, fmt::format("has {} of", counted(rows, "row")), ", and those rows are used once");
  }

  void join_stretches() {
    std::map<std::string, std::size_t> firsts;
    for (const std::size_t b : order_) {
      const CoredWell& well = cored_[b];
      for (const std::string& key : {bare_name(well.name), well.well->lead().identifier()}) {
        if (key.empty() || !well.well->has_depths()) continue;
        const std::size_t a = firsts.emplace(key, b).first->second;
        // A sidetrack may bear its parent's number.
        if (cored_[a].name != well.name && (cored_[a].depths.back() <= cored_[b].depths.front() ||
                                            cored_[b].depths.back() <= cored_[a].depths.front()))
          join(a, b, "has the name or UWI of", "");
      }
    }
  }

  void join(std::size_t a, std::size_t b, const std::string& why, const char* more) {
    const std::string kept = cored_[a].name;
    const std::string other = cored_[b].name;
    dataset_.notes.push_back(
        fmt::format("{}: {} {}, so they count as one well{}", other, why, kept, more));
    for (CoredWell& one : cored_) {
      if (one.name == other) one.name = kept;
    }
    dataset_.revised = true;
  }

  void erase_marked(std::size_t w) {
    CoredWell& well = cored_[w];
    const std::size_t rows = std::ranges::count(copied_[w], true);
    if (rows == 0) return;
    const auto erase_from = [&](auto& column) {
      std::size_t kept = 0;
      for (std::size_t row = 0; row < column.size(); ++row) {
        if (!copied_[w][row]) column[kept++] = column[row];
      }
      column.resize(kept);
    };
    erase_from(well.depths);
    erase_from(well.targets);
    erase_from(well.positions);
    count_rows(dataset_, well.name, "given twice", rows);
    dataset_.revised = true;
  }

  std::vector<CoredWell>& cored_;
  const std::vector<ByWell>& logs_;
  Dataset& dataset_;
  std::vector<std::size_t> order_;
  std::vector<Column> columns_;  // the target last
  std::vector<std::vector<bool>> copied_;
  std::set<std::tuple<std::size_t, std::size_t, long>> scanned_;  // for shapes, with the shift
};

}  // namespace

void drop_duplicate_rows(std::vector<CoredWell>& cored, const std::vector<ByWell>& logs,
                         Dataset& dataset) {
  DuplicateFinder(cored, logs, dataset).drop();
}

}  // namespace memeplex
