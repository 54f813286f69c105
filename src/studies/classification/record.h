#pragma once

#include "models/classifier.h"
#include "models/rough/reduct.h"
#include "studies/fits/record.h"

namespace memeplex {

// What a classification study stores. A series that selects is a search for reducts of the whole
// table. A new kind of model needs no new field: it has `model_arrays`.

struct ClassificationRun : FitRun {
  struct ReductMember {
    double reduct, attribute;
  };
  struct Cut {
    double attribute, value;
  };
  struct StoredFeature {
    double variable, above, below, contrast, label;
  };
  struct Knot {
    double feature, value, scaled;
  };

  std::vector<ReductMember> reducts = stored(
      &reducts, "reducts",
      "number and attribute (a row of /texts/variables), for each member of each reduct, from 1");
  std::uint64_t reduct_count = stored(&reduct_count, "reduct_count", "the reducts that were found");
  double dependency = stored(&dependency, "dependency", "of the class on each of them");
  double full_dependency =
      stored(&full_dependency, "full_dependency", "of the class on all attributes");
  double lower_bound = stored(&lower_bound, "lower_bound", "no reduct is smaller; NaN for a swarm");
  bool complete =
      stored(&complete, "complete", "0 if all least reducts were wanted and some may be lacking");
  std::uint64_t found_iteration =
      stored(&found_iteration, "found_iteration",
             "in which a swarm found its best; its first population is 0");
  std::uint64_t found_evaluation = stored(&found_evaluation, "found_evaluation", "at which it did");
  double found_seconds = stored(&found_seconds, "found_seconds", "wall time until then");
  std::vector<SearchStep> progress =
      stored(&progress, "progress",
             "for each iteration: the dependency and size of the best, and the population's means",
             {.bulky = true});
  std::vector<std::uint64_t> core =
      stored(&core, "core", "the attributes that every reduct has; kept with a search's first run");
  std::vector<Cut> cuts =
      stored(&cuts, "cuts", "attribute and value at which an interval starts; kept likewise");
  std::vector<SvmTrial> svm_trials =
      stored(&svm_trials, "svm_trials",
             "cost, gamma and inner accuracy of each trial, the chosen one first");
  std::vector<StoredFeature> features =
      stored(&features, "features",
             "for each of a final model's features: variable, window above and below, 1 for a "
             "contrast, and label (from 1; 0 for missing; NaN for a number)");
  std::vector<Knot> knots = stored(
      &knots, "knots", "feature, value and scaled value, between which numbers are interpolated");
  std::vector<std::uint64_t> svm_classes =
      stored(&svm_classes, "svm_classes", "an SVM's classes in LIBSVM's order, from 1");
  std::vector<double> svm_counts = stored(&svm_counts, "svm_counts", "the support vectors of each");
  LongList svm_vectors = stored(&svm_vectors, "svm_vectors", "their features, vector after vector");
  LongList svm_coefficients =
      stored(&svm_coefficients, "svm_coefficients", "for each vector, against each other class");
  LongList svm_offsets =
      stored(&svm_offsets, "svm_offsets", "LIBSVM's rho, for each pair of classes");
  LongList model_arrays =
      stored(&model_arrays, "model_arrays",
             "a final model's own arrays, if it is no SVM: each its length, then its numbers",
             {.older_files = 0});
  std::vector<double> importance =
      stored(&importance, "importance",
             "of a final mixture: how much its inner error grows with each input shuffled in turn",
             {.older_files = 0});
  LongList probabilities =
      stored(&probabilities, "probabilities",
             "in ten-thousandths: of the first class for each row of predictions, then of the next",
             {.older_files = 0});
};

StoredLayout classification_layout();

// What a search for reducts found; empty if a run made none.
struct ReductSearch {
  void serialize(Archive& archive) { archive(reducts, dependency, full_dependency); }

  Reducts reducts;
  double dependency = NAN;
  double full_dependency = NAN;
};

void set_search(ClassificationRun& run, const ReductSearch& search);
void set_classifier(ClassificationRun& run, const ClassifierState& fit);

std::vector<std::vector<std::size_t>> stored_reducts(const Record& record);
ReductSearch stored_search(const Record& record);
// It refuses a state whose parts do not fit one another, or the `classifier` if one is given.
ClassifierState stored_classifier(const Record& record, const Classifier* classifier);

}  // namespace memeplex
