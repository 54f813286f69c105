#include "models/selection/inner_selection.h"

#include "models/missing_logs.h"
#include "models/selection/feature_selection.h"
#include "models/stage.h"
#include "wells/folds.h"

namespace memeplex {

void select_in_folds(const TrainingSet& set, const RowList& rows,
                     const std::vector<std::uint32_t>& folds, Pausable& job,
                     std::string_view checkpoint, const TrainOnFolds& train) {
  if (set.inner_selection == nullptr) return train({}, job, checkpoint);
  const FeatureSelection& select = *set.inner_selection;
  const Dataset& dataset = set.dataset;
  const std::size_t count = std::ranges::max(folds) + 1;
  FoldInputs by_fold;
  Stage stage(job, checkpoint, [&](Archive& archive) {
    archive(by_fold);
    archive.require(by_fold.size() <= count);
    for (const std::vector<std::size_t>& inputs : by_fold)
      archive.require(!inputs.empty() && std::ranges::max(inputs) < dataset.input_count);
  });
  for (; by_fold.size() < count; stage.state.clear()) {
    stage.begin(by_fold.size(), 2 * count);
    const RowList used =
        select.rows_used(pick_rows(rows, split_by_fold(folds, by_fold.size()).first));
    const std::optional<SelectedFeatures> chosen =
        select.choose(completed_samples(dataset, used), set.key.with("select").with(by_fold.size()),
                      stage, stage.state);
    if (!chosen) return;
    by_fold.push_back(chosen->inputs);
  }
  const std::size_t parts = select.is_costly() ? 2 : 1;
  stage.begin(parts - 1, parts);
  train(by_fold, stage, stage.state);
}

Samples completed_samples(const Dataset& dataset, const RowList& rows) {
  Samples samples = samples_of(dataset, rows, all_inputs(dataset));
  if (dataset.has_gaps())
    MissingLogs(dataset, rows, all_inputs(dataset)).fill(samples.x, samples.rows());
  return samples;
}

}  // namespace memeplex
