#include "models/mixture/mixture.h"

#include <numeric>

#include "base/text.h"
#include "simd/elementary.h"
#include "simd/processor.h"
#include "simd/ranking.h"
#include "stats/quantiles.h"

namespace memeplex {
namespace {

// Of the arrays. A model that was stored in another must still be read.
constexpr std::size_t kMixtureLayout = 1;
constexpr std::size_t kMostTableCells = 60'000'000;
constexpr std::size_t kRowsAtOnce = 2048;

}  // namespace

Columns Blend::predict(const Columns& x, std::size_t rows) const {
  Columns sums;
  for (const double value : constant) sums.emplace_back(rows, constant_share * value);
  for (std::size_t l = 0; l < learners.size(); ++l) {
    const Columns outputs = learners[l].predict(x, rows, classes);
    for (std::size_t c = 0; c < sums.size(); ++c) {
      for (std::size_t row = 0; row < rows; ++row)
        sums[c][row] += shares[l] * limits.hold(outputs[c][row]);
    }
  }
  return sums;
}

// A mean above and then a mean below make a triangle.
void smooth(Columns& outputs, const std::vector<double>& places, std::size_t steps) {
  if (steps == 0) return;
  std::vector<double> depths = places;
  std::ranges::replace_if(
      depths, [](double place) { return std::isnan(place); }, HUGE_VAL);
  const RowList order = ranked(depths);
  depths = pick_rows(places, order);
  const Sampling sampling{depths, 2.5};
  const double reach = static_cast<double>(steps) + 0.5;
  for (std::vector<double>& output : outputs) {
    const std::vector<double> above = running_means(pick_rows(output, order), sampling, {reach, 0});
    const std::vector<double> both = running_means(above, sampling, {0, reach});
    for (std::size_t i = 0; i < order.size(); ++i) output[order[i]] = both[i];
  }
}

void ProbabilityCalibration::apply(Columns& probabilities, const std::vector<double>& widths,
                                   const std::vector<double>& class_shares) const {
  // No class is ever ruled out.
  constexpr double kLeast = 1e-4;
  for (std::size_t row = 0; row < widths.size(); ++row) {
    double sum = 0;
    for (std::vector<double>& column : probabilities)
      sum += column[row] = portable_pow(column[row] + kLeast, power);
    const double kept = portable_pow(widths[row], -fading);
    for (std::size_t c = 0; c < probabilities.size(); ++c)
      probabilities[c][row] = kept * probabilities[c][row] / sum + (1 - kept) * class_shares[c];
  }
}

Columns presence_in(const LogTable& table, std::size_t first, std::size_t count) {
  Columns presence;
  for (const auto& statistics : table.inputs) {
    std::ranges::transform(std::span(statistics[kValue]).subspan(first, count),
                           presence.emplace_back(count).begin(),
                           [](float value) { return std::isnan(value) ? 0.0 : 1.0; });
  }
  return presence;
}

std::vector<double> Mixture::widths(const LogTable& table) const {
  const double with_all = error_sizes.predict(Columns(table.inputs.size(), {1.0}), 1)[0][0];
  std::vector<double> sizes(table.rows);
  for (std::size_t first = 0; first < table.rows; first += kRowsAtOnce) {
    const std::size_t count = std::min(kRowsAtOnce, table.rows - first);
    std::ranges::copy(error_sizes.predict(presence_in(table, first, count), count)[0],
                      &sizes[first]);
  }
  for (std::size_t row = 0; row < table.rows; ++row) {
    sizes[row] = std::max(1.0, sizes[row] / std::max(with_all, 1e-3));
    if (table.alone[row])
      sizes[row] = std::sqrt(sizes[row] * sizes[row] + width_alone * width_alone - 1);
  }
  return sizes;
}

Estimates Mixture::apply(const WellLogs& logs) const {
  const SubnormalMode flush(SubnormalMode::kFlush);
  Estimates estimates{Columns(blend.constant.size())};
  std::vector<double> places, shifts, beyond(logs.rows);
  std::size_t alone = 0;
  const std::size_t most =
      std::max(kRowsAtOnce, kMostTableCells / (reader.inputs().size() * (2 + reader.statistics())));
  for (std::size_t start = 0; start < logs.rows; start += most) {
    RowList rows(std::min(most, logs.rows - start));
    std::iota(rows.begin(), rows.end(), start);
    LogTable table = reader.read(logs, rows);
    for (std::vector<double>& column : estimates.values) column.reserve(logs.rows);
    for (std::size_t first = 0; first < table.rows; first += kRowsAtOnce) {
      const std::size_t count = std::min(kRowsAtOnce, table.rows - first);
      const Columns outputs = blend.predict(
          make_terms(terms, reader, table, first, count, &beyond[start + first]), count);
      for (std::size_t c = 0; c < outputs.size(); ++c)
        estimates.values[c].insert(estimates.values[c].end(), outputs[c].begin(), outputs[c].end());
    }
    // Most of its memory is freed before more is taken.
    for (auto& statistics : table.inputs) statistics.resize(kValue + 1);
    // Each table lays its own wells out from the top.
    const double top = places.empty() ? 0 : std::max(0.0, Range::of(places).high);
    for (const double place : table.places) places.push_back(top + place);
    std::ranges::copy(widths(table), std::back_inserter(estimates.widths));
    std::ranges::copy_if(table.shifts, std::back_inserter(shifts),
                         [](float one) { return one != 0; });
    alone += std::ranges::count(table.alone, true);
  }
  if (!shifts.empty()) {
    const double shift = higher_median(shifts);
    estimates.notes.push_back(fmt::format(
        "gamma ray is corrected in {}, where it reads about {:.3g} {} than in the training wells",
        counted(shifts.size(), "row"), std::abs(shift), shift > 0 ? "higher" : "lower"));
  }
  if (alone > 0 && reader.reach() == 0) {
    estimates.notes.push_back(fmt::format(
        "no neighbours are read in {}, which are not plainly in the order of a log as those in "
        "training were, so expect larger errors",
        counted(alone, "row")));
  }
  smooth(estimates.values, places, smoothing);
  if (blend.classes > 0) {
    calibration.apply(estimates.values, estimates.widths, blend.constant);
    return estimates;
  }
  for (std::size_t row = 0; row < logs.rows; ++row) {
    double& value = estimates.values[0][row];
    value = origin + unit * blend.limits.hold(value + beyond[row]);
  }
  return estimates;
}

void Mixture::drop_unread_terms() {
  std::vector<Term> kept;
  std::map<std::size_t, std::size_t> places;
  const auto keep = [&](std::size_t term) {
    if (places.try_emplace(term, kept.size()).second) kept.push_back(terms[term]);
    return places[term];
  };
  for (Learner& learner : blend.learners) {
    for (std::size_t& term : learner.terms) term = keep(term);
    for (std::size_t& term : learner.level_terms) term = keep(term);
  }
  for (std::size_t term = 0; term < terms.size(); ++term) {
    if (terms[term].trend != 0) keep(term);
  }
  terms = std::move(kept);
}

void MixtureHead::transfer(ArrayArchive& archive) {
  std::size_t layout = kMixtureLayout;
  archive(layout);
  archive.require(layout == kMixtureLayout);
  archive(reader);
}

void Mixture::transfer(ArrayArchive& archive) {
  MixtureHead::transfer(archive);
  archive(terms, blend.classes, blend.learners, blend.shares, blend.constant, blend.constant_share,
          blend.limits, smoothing, error_sizes, width_alone, calibration.power, calibration.fading,
          origin, unit);
  const auto is_share = [](double share) { return share >= 0 && share <= 1.001; };
  archive.require(blend.shares.size() == blend.learners.size() &&
                  blend.constant.size() == std::max<std::size_t>(1, blend.classes) &&
                  std::ranges::all_of(blend.shares, is_share) && is_share(blend.constant_share) &&
                  (blend.classes == 0 || std::ranges::all_of(blend.constant, is_share)) &&
                  error_sizes.reads_only(reader.inputs().size()) && error_sizes.outputs == 1 &&
                  is_share(1 / width_alone) && is_share(calibration.power / 10) &&
                  is_share(calibration.fading / 10));
  for (const Term& term : terms) archive.require(can_make(term, reader));
  for (const Learner& learner : blend.learners)
    archive.require(learner.fits(terms.size(), blend.classes));
}

}  // namespace memeplex
