#pragma once

#include "stats/confusion.h"
#include "studies/classification/fit.h"
#include "studies/fits/record.h"

namespace memeplex {

// What a classification study stores. A series that selects is a search for reducts of the whole
// table.

enum ClassificationField {
  kReducts = kFirstOwnField,
  kReductCount,
  kDependency,
  kFullDependency,
  kLowerBound,
  kComplete,
  kFoundIteration,
  kFoundEvaluation,
  kFoundSeconds,
  kProgress,
  kCore,
  kCuts,
  kSvmTrials,
  kFeatures,
  kKnots,
  kSvmClasses,
  kSvmCounts,
  kSvmVectors,
  kSvmCoefficients,
  kSvmOffsets
};

void describe_classification(const Dataset& dataset, Manifest& manifest);

// What one run found; the parts that it did not look for are empty.
struct ClassificationRun {
  void serialize(Archive& archive) { archive(reducts, dependency, full_dependency); }

  Reducts reducts;
  double dependency = NAN;
  double full_dependency = NAN;
  Attributes core;
  std::vector<std::vector<double>> cuts;
  Classifier classifier;
  std::vector<double> training, predictions;
};

Record classification_record(const ClassificationRun& run, double seconds);

std::vector<std::vector<std::size_t>> stored_reducts(const Record& record);
// The reducts, their dependencies and how they were found.
ClassificationRun stored_search(const Record& record);
Classifier stored_classifier(const Record& record);

StoredLayout classification_layout();
void check_classification(const ResultsCheck& check);

}  // namespace memeplex
