#include "studies/fits/check.h"
#include "studies/classification/probabilities.h"
#include "studies/classification/study.h"
#include "studies/fits/model_entry.h"

namespace memeplex {

void check_classification(const ResultsCheck& check) {
  check_fit_data(check);
  const std::size_t classes = stored_variables(check.manifest()).back().labels.size();
  check.require_count("labels", classes > 0);
  const StoredKinds kinds(check.manifest().settings, classifier_kinds());
  check.each_run([&](const Series& series, const RecordCheck& run) {
    check_fit(check, run);
    for (const std::size_t column : {2, 3})
      run.require_within(&FitRun::predictions, column, 1, classes);
    const std::size_t probabilities = run.size(&ClassificationRun::probabilities);
    run.require_length(
        &ClassificationRun::probabilities,
        probabilities == 0 || probabilities == classes * run.size(&FitRun::predictions));
    run.require_within(&ClassificationRun::probabilities, 0, 0, kProbabilityParts);
    run.require_within(&ClassificationRun::reducts, 1, 1, check.count("variables") - 1);
    run.require_counts(&ClassificationRun::progress, {1});
    for (const FieldPlace field :
         FieldPlaces{&ClassificationRun::cuts, &ClassificationRun::svm_counts})
      run.require_counts(field, {0});
    run.require_counts(&ClassificationRun::features, {0, 1, 2});
    run.require_within(&FitRun::training, 0, 0, UINT32_MAX);
    if (run.has(&ClassificationRun::lower_bound) &&
        !std::isnan(run.record()[&ClassificationRun::lower_bound])) {
      run.require_counts(&ClassificationRun::lower_bound, {0});
      // A search that gives a bound always ends with a reduct.
      const double full = run.record()[&ClassificationRun::full_dependency];
      run.require_within(&ClassificationRun::dependency, 0, full, full);
    }
    if (run.has(&ClassificationRun::reduct_count) && run.has(&ClassificationRun::reducts)) {
      run.require_within(&ClassificationRun::reduct_count, 0, is_selection(series) ? 1 : 0,
                         std::max<std::size_t>(1, run.size(&ClassificationRun::reducts)));
      run.require_within(&ClassificationRun::reducts, 0, 1,
                         run.record()[&ClassificationRun::reduct_count]);
    }
    if (is_selection(series)) return;
    run.require_length(&FitRun::training, run.size(&FitRun::training) == classes * classes);
    if (!is_final(series)) return;
    run.require_within(&ClassificationRun::svm_classes, 0, 1, classes);
    run.require_within(&ClassificationRun::knots, 0, 1, run.size(&ClassificationRun::features));
    const ClassifierKind* kind = kinds.find(series.labels[kModelLabel]);
    stored_classifier(run.record(), kind != nullptr ? kind->make().get() : nullptr);
  });
}

}  // namespace memeplex
