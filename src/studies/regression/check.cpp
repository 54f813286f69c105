#include "studies/fits/check.h"
#include "studies/fits/model_entry.h"
#include "studies/regression/record.h"
#include "studies/regression/study.h"

namespace memeplex {

void check_regression(const ResultsCheck& check) {
  const RecordCheck data = check_fit_data(check);
  data.require_within(&RegressionData::well_check, 0, 0, check.count("wells") - 1);
  data.require_within(&RegressionData::well_check, 1, 1, check.count("variables"));
  const StoredKinds kinds(check.manifest().settings, regressor_kinds());
  check.each_run([&](const Series& series, const RecordCheck& run) {
    check_fit(check, run);
    run.require_within(&RegressionRun::subsets, 1, 1, check.count("variables") - 1);
    run.require_within(&RegressionRun::shapes, 0, 1, UINT32_MAX);
    for (const FieldPlace field : FieldPlaces{
             &RegressionRun::swarm_curve, &RegressionRun::descent_curve, &RegressionRun::subsets})
      run.require_counts(field, {0});
    for (const FieldPlace field : FieldPlaces{&RegressionRun::shapes, &RegressionRun::candidates})
      run.require_counts(field, {1});
    run.require_counts(&RegressionRun::windows, {0, 1});
    for (const FieldPlace field : FieldPlaces{&RegressionRun::target_range, &RegressionRun::limits})
      run.require_range(field);
    const std::size_t widths = run.size(&RegressionRun::widths);
    run.require_length(&RegressionRun::widths,
                       widths == 0 || widths == run.size(&FitRun::predictions));
    if (is_selection(series)) return;
    if (run.has(&FitRun::inputs)) {
      for (const FieldPlace field :
           FieldPlaces{&RegressionRun::trends, &RegressionRun::permuted_rmse})
        run.require_length(field, run.size(field) <= run.size(&FitRun::inputs));
    }
    if (run.has(&FitRun::training)) {
      const Errors sums = stored_training_errors(run.record());
      if (!(sums.zeros >= 0 && sums.zeros <= sums.count && sums.count <= UINT32_MAX))
        fail("/runs/training holds an impossible count of rows");
    }
    if (!is_final(series)) return;
    // It refuses a model whose parts do not fit.
    const RegressorKind* kind = kinds.find(series.labels[kModelLabel]);

    stored_regressor(run.record(), kind != nullptr ? kind->make().get() : nullptr);
  });
}

}  // namespace memeplex
