#include "wells/splicing.h"

#include <algorithm>
#include <cmath>

#include "base/files.h"
#include "base/text.h"
#include "stats/quantiles.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

struct Overlap {
  std::size_t shared = 0, added = 0;
  std::string disagreement;  // empty unless it is gross
};

// Two passes of a tool differ by much less than its beds do, and two resistivity tools by less than
// a factor of 2.
Overlap compare_runs(const std::vector<double>& kept, const std::vector<double>& other,
                     const Variable& variable, CurveNature nature) {
  constexpr std::size_t kLeastShared = 3;
  const LogKind* kind = find_log_kind(variable.name);
  const bool by_ratio = (kind != nullptr && kind->nature == LogKind::kResistivity) ||
                        is_permeability_name(variable.name);
  Overlap overlap;
  std::vector<double> gaps;
  for (std::size_t row = 0; row < kept.size(); ++row) {
    if (std::isnan(other[row])) continue;
    if (std::isnan(kept[row])) {
      ++overlap.added;
      continue;
    }
    const auto [low, high] = std::minmax(kept[row], other[row]);
    gaps.push_back(by_ratio && nature != CurveNature::kClass ? high / low : high - low);
  }
  overlap.shared = gaps.size();
  if (gaps.size() < kLeastShared) return overlap;
  const double gap = lower_quantile(std::move(gaps), 0.5);
  if (nature == CurveNature::kClass) {
    if (gap > 0) overlap.disagreement = "on most of";
  } else if (by_ratio) {
    if (gap > 2) overlap.disagreement = fmt::format("by a median factor of {:.3g} over", gap);
  } else if (gap > 0 && gap > 0.25 * (lower_quantile(kept, 0.9) - lower_quantile(kept, 0.1)) &&
             gap > 0.03 * std::abs(lower_quantile(kept, 0.5))) {
    overlap.disagreement = fmt::format("by a median of {:.3g}{}{} over", gap,
                                       variable.unit.empty() ? "" : " ", variable.unit);
  }
  return overlap;
}

std::string run_label(const JoinedWell& well, const LogRun& run) {
  if (well.files.size() == 1) return run.curve->name;
  const fs::path file = well.files[run.file].well.sheet->file;
  const bool has_namesake = std::ranges::any_of(well.files, [&](const WellFile& other) {
    const fs::path name = other.well.sheet->file;
    return name != file && name.filename() == file.filename();
  });
  return fmt::format("{} of {}", run.curve->name, (has_namesake ? file : file.filename()).string());
}

}  // namespace

CurveNature nature_of(const Variable& variable, std::span<const double> values) {
  if (!variable.labels.empty()) return CurveNature::kClass;
  if (variable.role == Variable::kDepth || find_log_kind(variable.name) != nullptr)
    return CurveNature::kRawLog;
  const auto has_fraction = [](double value) { return value > std::floor(value); };
  return std::ranges::any_of(values, has_fraction) ? CurveNature::kOther : CurveNature::kClass;
}

std::vector<double> splice(const JoinedWell& well, std::vector<LogRun>& runs, Variable& variable,
                           std::vector<std::string>& notes) {
  const CurveNature nature = nature_of(variable, runs[0].values);
  std::vector<double> spliced = well.files.size() == 1
                                    ? std::move(runs[0].values)
                                    : well.at_rows(runs[0].file, runs[0].values, nature);
  if (runs.size() == 1) return spliced;
  std::vector<std::string> fillers, spares;
  for (auto run = runs.begin() + 1; run != runs.end();) {
    const std::vector<double> other = well.at_rows(run->file, run->values, nature);
    const Overlap overlap = compare_runs(spliced, other, variable, nature);
    // A further run often begins in casing, but a curve that is mostly at odds is something else.
    const bool rejected = !overlap.disagreement.empty() && overlap.shared > overlap.added;
    if (!overlap.disagreement.empty()) {
      notes.push_back(fmt::format(
          "{}: {} disagrees grossly with {}, {} {}{}", well.name, run_label(well, *run),
          run_label(well, runs[0]), overlap.disagreement, counted(overlap.shared, "shared row"),
          run->file == runs[0].file ? "" : "; check their units, and that they are of one well"));
    }
    if (rejected || overlap.added == 0) {
      spares.push_back(run_label(well, *run));
    } else {
      fillers.push_back(run_label(well, *run));
      notes.insert(notes.end(), run->notes.begin(), run->notes.end());
      variable.revised = true;
      for (std::size_t row = 0; row < spliced.size(); ++row) {
        if (std::isnan(spliced[row])) spliced[row] = other[row];
      }
    }
    run = rejected ? runs.erase(run) : run + 1;
  }
  notes.push_back(fmt::format(
      "{}: {} is taken from {}{}{}", well.name, variable.name, run_label(well, runs[0]),
      fillers.empty() ? "" : ", and where that has no value from " + join(fillers, "and then"),
      spares.empty() ? "" : ", and not from " + join(spares, "or")));
  return spliced;
}

std::vector<Plug> own_samples(const JoinedWell& well, const std::vector<LogRun>& runs,
                              const Variable& variable, std::size_t& repeated) {
  const CurveNature nature = nature_of(variable, runs[0].values);
  std::vector<Plug> samples;
  for (std::size_t r = 0; r < runs.size(); ++r) {
    const DepthGrid grid = well.grid_of(runs[r].file);
    std::vector<double> values = runs[r].values;
    for (std::size_t e = 0; e < r; ++e) {
      const std::vector<double> earlier =
          resample(runs[e].values, well.grid_of(runs[e].file), grid, nature);
      for (std::size_t row = 0; row < values.size(); ++row) {
        if (std::isnan(earlier[row] + values[row])) continue;
        values[row] = NAN;
        ++repeated;
      }
    }
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (!std::isnan(values[row])) samples.push_back({grid.depths[row], values[row]});
    }
  }
  std::ranges::stable_sort(samples, {}, [](const Plug& sample) {
    return std::isnan(sample.depth) ? HUGE_VAL : sample.depth;
  });
  return samples;
}

}  // namespace memeplex
