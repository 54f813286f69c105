#include "models/mixture/inner_validation.h"

#include <numeric>

#include "wells/folds.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostRegressionFolds = 8, kMostClassificationFolds = 6;
constexpr std::size_t kMostWellGroups = 64;

// Rows are kept in short runs, so that smoothing can be tried on them.
RowList in_runs(const RowList& rows, std::size_t most) {
  constexpr std::size_t kRun = 24;
  if (rows.size() <= most) return rows;
  RowList runs((rows.size() + kRun - 1) / kRun);
  std::iota(runs.begin(), runs.end(), 0);
  RowList kept;
  for (const std::size_t run : thinned(runs, most / kRun))
    kept.insert(kept.end(), &rows[run * kRun],
                rows.data() + std::min(rows.size(), (run + 1) * kRun));
  return kept;
}

std::size_t most_rows(const TrainingSet& set, std::size_t classes) {
  // With a selection, each fold has its own columns.
  if (set.inner_selection != nullptr) return 8000;
  return std::clamp<std::size_t>(400'000 / std::max(classes, set.inputs.size()), 4000, 30'000);
}

}  // namespace

MixtureRows::MixtureRows(const TrainingSet& set)
    : classes(set.dataset.target_variable.labels.size()),
      rows(in_runs(set.rows, most_rows(set, classes))),
      all(rows.size()),
      y(pick_rows(set.dataset.target, rows)),
      weights(classes == 0 ? trust_in_rows(set.dataset, rows, set.inputs)
                           : std::vector<double>(rows.size(), 1)),
      folds(inner_folds(set.dataset, rows,
                        classes == 0 ? kMostRegressionFolds : kMostClassificationFolds)),
      groups(inner_folds(set.dataset, rows, kMostWellGroups)) {
  std::iota(all.begin(), all.end(), 0);
  if (classes > 0) return;
  const Range possible = plausible_limits(pick_rows(set.dataset.target, set.rows));
  const Range range = Range::of(y);
  const Standard standard(y, range);
  origin = range.unscale(standard.mean);
  unit = standard.deviation * (range.high - range.low);
  if (unit > 0) limits = {(possible.low - origin) / unit, (possible.high - origin) / unit};
}

std::vector<double> MixtureRows::constant(const RowList& places) const {
  std::vector<double> means(std::max<std::size_t>(1, classes));
  for (std::size_t output = 0; output < means.size(); ++output) {
    for (const std::uint32_t place : places)
      means[output] += wanted(output, place) / static_cast<double>(places.size());
  }
  return means;
}

std::vector<double> MixtureRows::squared_errors(const Columns& outputs,
                                                const RowList& places) const {
  std::vector<double> squares(places.size());
  for (std::size_t output = 0; output < outputs.size(); ++output) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      const double error = outputs[output][i] - wanted(output, places[i]);
      squares[i] += error * error;
    }
  }
  return squares;
}

InputView::InputView(const TrainingSet& set, const std::vector<std::size_t>& inputs,
                     const MixtureRows& inner, const DepthContext& context)
    : reader(LogReader::learn(set.dataset, set.rows, inputs, context)),
      table(reader.read(WholeLogs(set.dataset).get(), inner.rows)),
      list(set.dataset, inner.rows, reader) {}

Columns FoldModels::predict(const RowList& places, const Change& change) const {
  Columns outputs(blends[0].constant.size(), std::vector<double>(places.size()));
  const std::vector<std::uint32_t> folds = pick_rows(inner.folds, places);
  for (std::uint32_t fold = 0; fold < blends.size(); ++fold) {
    const RowList own = split_by_fold(folds, fold).second;
    if (own.empty()) continue;
    const InputView& view = *views[fold];
    LogTable table = view.table.pick(pick_rows(places, own));
    if (change) change(table, view.reader, own);
    const Columns part = blends[fold].predict(view.terms_of(table), own.size());
    for (std::size_t c = 0; c < outputs.size(); ++c) {
      for (std::size_t i = 0; i < own.size(); ++i) outputs[c][own[i]] = part[c][i];
    }
  }
  return outputs;
}

}  // namespace memeplex
