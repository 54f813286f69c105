#include "studies/classification/record.h"

namespace memeplex {

StoredLayout classification_layout() {
  return fit_layout(schema_of<ClassificationRun>(), schema_of<FitData>());
}

void set_search(ClassificationRun& run, const ReductSearch& search) {
  const Reducts& found = search.reducts;
  for (double number = 1; const Attributes& set : found.sets) {
    for (const double attribute : set) run.reducts.push_back({number, attribute + 1});
    ++number;
  }
  run.reduct_count = found.sets.size();
  run.dependency = search.dependency;
  run.full_dependency = search.full_dependency;
  if (found.progress.empty() && !found.sets.empty())
    run.lower_bound = static_cast<double>(found.lower_bound);
  run.complete = found.complete;
  run.found_iteration = found.iteration;
  run.found_evaluation = found.evaluations;
  run.found_seconds = found.seconds;
  run.progress = found.progress;
}

void set_classifier(ClassificationRun& run, const ClassifierState& fit) {
  run.inputs = counted_from_1(fit.inputs);
  run.svm_trials = fit.trials;
  run.recipes = fit.log.recipes;
  for (const double error : fit.log.permuted_errors)
    run.importance.push_back(error - fit.log.inner_error);
  for (const Feature& f : fit.features) {
    run.features.push_back({static_cast<double>(f.variable + 1), f.window.above, f.window.below,
                            f.window.contrast ? 1.0 : 0.0, f.label + 1});
    for (std::size_t k = 0; k < f.knots.size(); ++k)
      run.knots.push_back({static_cast<double>(run.features.size()), f.knots[k], f.scaled[k]});
  }
  for (const double place : fit.svm.classes) run.svm_classes.push_back(count_in(place) + 1);
  run.svm_counts = fit.svm.counts;
  run.svm_vectors = fit.svm.vectors;
  run.svm_coefficients = fit.svm.coefficients;
  run.svm_offsets = fit.svm.offsets;
  run.model_arrays = joined(fit.arrays);
  run.missing_logs = joined(fit.missing_logs.arrays());
}

std::vector<std::vector<std::size_t>> stored_reducts(const Record& record) {
  std::vector<std::vector<std::size_t>> reducts(record[&ClassificationRun::reduct_count]);
  for (const auto& [reduct, attribute] : record[&ClassificationRun::reducts])
    reducts.at(count_in(reduct) - 1).push_back(count_in(attribute) - 1);
  return reducts;
}

ReductSearch stored_search(const Record& record) {
  auto run = record.as<ClassificationRun>();
  ReductSearch search{{.lower_bound = std::isnan(run.lower_bound) ? 0 : count_in(run.lower_bound),
                       .complete = run.complete,
                       .iteration = run.found_iteration,
                       .evaluations = run.found_evaluation,
                       .seconds = run.found_seconds,
                       .progress = std::move(run.progress)},
                      run.dependency,
                      run.full_dependency};
  for (const std::vector<std::size_t>& reduct : stored_reducts(record))
    search.reducts.sets.emplace_back(reduct.begin(), reduct.end());
  return search;
}

ClassifierState stored_classifier(const Record& record, const Classifier* classifier) {
  auto run = record.as<ClassificationRun>();
  ClassifierState fit{.inputs = stored_inputs(record), .trials = run.svm_trials};
  for (const auto& f : run.features)
    fit.features.push_back(
        {count_in(f.variable) - 1, {f.above, f.below, f.contrast != 0}, f.label - 1});
  for (const auto& knot : run.knots) {
    Feature& feature = fit.features.at(count_in(knot.feature) - 1);
    feature.knots.push_back(knot.value);
    feature.scaled.push_back(knot.scaled);
  }
  fit.svm = {.cost = fit.trials.empty() ? NAN : fit.trials[0].cost,
             .gamma = fit.trials.empty() ? NAN : fit.trials[0].gamma,
             .counts = std::move(run.svm_counts),
             .vectors = std::move(run.svm_vectors),
             .coefficients = std::move(run.svm_coefficients),
             .offsets = std::move(run.svm_offsets)};
  for (const std::uint64_t number : run.svm_classes)
    fit.svm.classes.push_back(static_cast<double>(number) - 1);
  fit.arrays = split_arrays(run.model_arrays);
  fit.missing_logs = stored_missing_logs(record);

  const auto is_whole = [&](const Feature& feature) {
    return std::ranges::count(fit.inputs, feature.variable) > 0 &&
           feature.is_number() != feature.knots.empty();
  };
  if (!std::ranges::all_of(fit.features, is_whole) ||
      (classifier != nullptr && !classifier->can_restore(fit)))
    refuse_stored_model();
  return fit;
}

}  // namespace memeplex
