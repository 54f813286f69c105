#include "studies/classification/record.h"

namespace memeplex {
namespace {

constexpr std::size_t kFeatureColumns = 5;

// Each list as rows of its number and a member.
template <class Lists>
std::vector<double> numbered_rows(const Lists& lists, double added) {
  std::vector<double> table;
  for (std::size_t list = 0; list < lists.size(); ++list) {
    for (const double member : lists[list])
      table.insert(table.end(), {static_cast<double>(list + 1), member + added});
  }
  return table;
}

void add_search(const ClassificationRun& run, Record& record) {
  const Reducts& found = run.reducts;
  record.add(numbered_rows(found.sets, 1));
  record.add(static_cast<double>(found.sets.size()));
  record.add(run.dependency);
  record.add(run.full_dependency);
  record.add(found.progress.empty() && !found.sets.empty() ? static_cast<double>(found.lower_bound)
                                                           : NAN);
  record.add(found.complete ? 1 : 0);
  record.add(static_cast<double>(found.iteration));
  record.add(static_cast<double>(found.evaluations));
  record.add(found.seconds);
  record.add(found.progress);
  record.add(as_numbers(run.core, 1));
  record.add(numbered_rows(run.cuts, 0));
}

void add_classifier(const Classifier& classifier, Record& record) {
  std::vector<double> table;
  for (const SvmTrial& trial : classifier.trials)
    table.insert(table.end(), {trial.cost, trial.gamma, trial.accuracy});
  record.add(table);
  table.clear();
  std::vector<double> knots;
  for (std::size_t number = 1; const Feature& f : classifier.features) {
    table.insert(table.end(), {static_cast<double>(f.variable + 1), f.window.above, f.window.below,
                               f.window.contrast ? 1.0 : 0.0, f.label + 1});
    for (std::size_t k = 0; k < f.knots.size(); ++k)
      knots.insert(knots.end(), {static_cast<double>(number), f.knots[k], f.scaled[k]});
    ++number;
  }
  record.add(table);
  record.add(knots);
  const Svm& svm = classifier.svm;
  record.add(as_numbers(svm.classes, 1));
  for (const auto* part : {&svm.counts, &svm.vectors, &svm.coefficients, &svm.offsets})
    record.add(*part);
}

}  // namespace

void describe_classification(const Dataset& dataset, Manifest& manifest) {
  describe_fits(dataset,
                "the confusion matrix of the training rows, measured class after measured class",
                manifest);
  manifest.run_fields.insert(
      manifest.run_fields.end(),
      {{"reducts",
        "number and attribute (a row of /texts/variables), for each member of each reduct, from 1",
        Field::kTable, false, 2},
       {"reduct_count", "the reducts that were found", Field::kScalar, true},
       {"dependency", "of the class on each of them"},
       {"full_dependency", "of the class on all attributes"},
       {"lower_bound", "no reduct is smaller; NaN for a swarm"},
       {"complete", "0 if all least reducts were wanted and some may be lacking", Field::kScalar,
        true},
       {"found_iteration", "in which a swarm found its best; its first population is 0",
        Field::kScalar, true},
       {"found_evaluation", "at which it did", Field::kScalar, true},
       {"found_seconds", "wall time until then"},
       {"progress",
        "for each iteration: the dependency and size of the best, and the population's means",
        Field::kTable, false, 4},
       {"core", "the attributes that every reduct has; kept with a search's first run", Field::kRow,
        true},
       {"cuts", "attribute and value at which an interval starts; kept likewise", Field::kTable,
        false, 2},
       {"svm_trials", "cost, gamma and inner accuracy of each trial, the chosen one first",
        Field::kTable, false, 3},
       {"features",
        "for each of a final SVM's features: variable, window above and below, 1 for a contrast, "
        "and label (from 1; 0 for missing; NaN for a number)",
        Field::kTable, false, kFeatureColumns},
       {"knots", "feature, value and scaled value, between which numbers are interpolated",
        Field::kTable, false, 3},
       {"svm_classes", "its classes in LIBSVM's order, from 1", Field::kRow, true},
       {"svm_counts", "the support vectors of each", Field::kRow},
       {"svm_vectors", "their features, vector after vector", Field::kTable},
       {"svm_coefficients", "for each vector, against each other class", Field::kTable},
       {"svm_offsets", "LIBSVM's rho, for each pair of classes", Field::kTable}});
}

Record classification_record(const ClassificationRun& run, double seconds) {
  Record record;
  record.add(seconds);
  record.add(run.training);
  record.add(run.predictions);
  record.add(as_numbers(run.classifier.inputs, 1));
  add_search(run, record);
  add_classifier(run.classifier, record);
  record.shrink();
  return record;
}

std::vector<std::vector<std::size_t>> stored_reducts(const Record& record) {
  std::vector<std::vector<std::size_t>> reducts(count_in(record[kReductCount][0]));
  const std::span<const double> members = record[kReducts];
  for (std::size_t i = 0; i + 1 < members.size(); i += 2)
    reducts.at(count_in(members[i]) - 1).push_back(count_in(members[i + 1]) - 1);
  return reducts;
}

ClassificationRun stored_search(const Record& record) {
  ClassificationRun run{.dependency = record[kDependency][0],
                        .full_dependency = record[kFullDependency][0]};
  const double bound = record[kLowerBound][0];
  run.reducts = {.lower_bound = std::isnan(bound) ? 0 : count_in(bound),
                 .complete = record[kComplete][0] != 0,
                 .iteration = count_in(record[kFoundIteration][0]),
                 .evaluations = count_in(record[kFoundEvaluation][0]),
                 .seconds = record[kFoundSeconds][0],
                 .progress = {record[kProgress].begin(), record[kProgress].end()}};
  for (const std::vector<std::size_t>& reduct : stored_reducts(record))
    run.reducts.sets.emplace_back(reduct.begin(), reduct.end());
  return run;
}

Classifier stored_classifier(const Record& record) {
  const auto numbers = [&](ClassificationField field) {
    return std::vector(record[field].begin(), record[field].end());
  };
  Classifier classifier{stored_inputs(record)};
  const std::span<const double> table = record[kFeatures];
  for (std::size_t i = 0; i + kFeatureColumns <= table.size(); i += kFeatureColumns) {
    const std::span<const double> f = table.subspan(i);
    classifier.features.push_back({count_in(f[0]) - 1, {f[1], f[2], f[3] != 0}, f[4] - 1});
  }
  const std::span<const double> knots = record[kKnots];
  for (std::size_t i = 0; i + 2 < knots.size(); i += 3) {
    Feature& feature = classifier.features.at(count_in(knots[i]) - 1);
    feature.knots.push_back(knots[i + 1]);
    feature.scaled.push_back(knots[i + 2]);
  }
  const auto is_whole = [&](const Feature& feature) {
    return std::ranges::count(classifier.inputs, feature.variable) > 0 &&
           feature.is_number() != feature.knots.empty();
  };
  const bool tuned = record[kSvmTrials].size() >= 2;
  classifier.svm = {tuned ? record[kSvmTrials][0] : NAN,
                    tuned ? record[kSvmTrials][1] : NAN,
                    as_numbers(numbers(kSvmClasses), -1),
                    numbers(kSvmCounts),
                    numbers(kSvmVectors),
                    numbers(kSvmCoefficients),
                    numbers(kSvmOffsets)};
  if (!classifier.svm.is_whole(classifier.features.size()) ||
      !std::ranges::all_of(classifier.features, is_whole))
    fail("the stored model is damaged");
  return classifier;
}

void check_classification(const ResultsCheck& check) {
  check_fit_data(check);
  const std::size_t classes = stored_variables(check.manifest()).back().labels.size();
  check.require_count("labels", classes > 0);
  check.each_run([&](const Series& series, const RecordCheck& run) {
    check_fit(check, run);
    for (const std::size_t column : {2, 3}) run.require_within(kPredictions, column, 1, classes);
    run.require_within(kReducts, 1, 1, check.count("variables") - 1);
    run.require_counts(kProgress, {1});
    for (const std::size_t field : {kCuts, kSvmCounts}) run.require_counts(field, {0});
    run.require_counts(kFeatures, {0, 1, 2});
    run.require_within(kTraining, 0, 0, UINT32_MAX);
    if (run.has(kLowerBound) && !std::isnan(run.record()[kLowerBound][0])) {
      run.require_counts(kLowerBound, {0});
      // A search that gives a bound always ends with a reduct.
      for (const double full : run.record()[kFullDependency])
        run.require_within(kDependency, 0, full, full);
    }
    if (run.has(kReductCount) && run.has(kReducts)) {
      run.require_within(kReductCount, 0, is_selection(series) ? 1 : 0,
                         std::max<std::size_t>(1, run.size(kReducts)));
      run.require_within(kReducts, 0, 1, run.record()[kReductCount][0]);
    }
    if (is_selection(series)) return;
    run.require_length(kTraining, run.size(kTraining) == classes * classes);
    if (!is_final(series)) return;
    run.require_within(kSvmClasses, 0, 1, classes);
    run.require_within(kKnots, 0, 1, run.size(kFeatures));
    stored_classifier(run.record());
  });
}

StoredLayout classification_layout() {
  Manifest m;
  describe_classification({}, m);
  return layout_from(m);
}

}  // namespace memeplex
