#pragma once

#include "models/features.h"
#include "models/missing_logs.h"
#include "models/mixture/mixture_log.h"
#include "models/svm/svm_tuning.h"

namespace memeplex {

// A fitted classifier. Each sets `inputs` and `features`, and of the rest what it needs.
struct ClassifierState {
  std::vector<std::size_t> inputs;
  std::vector<Feature> features;  // the columns that it reads, which come from those inputs
  std::vector<SvmTrial> trials;
  Svm svm;
  ModelArrays arrays;
  MissingLogs missing_logs;  // set by the study, unless the model `takes_missing`
  MixtureLog log;
};

// A class is the place of its label among the target's, from 0.
class Classifier : public Model {
 public:
  // Nothing if the job stopped it. `checkpoint` is what it last gave the job, or empty.
  virtual std::optional<ClassifierState> train(const TrainingSet& set, Pausable& job,
                                               std::string_view checkpoint) const = 0;
  // The class of each row. `x` has a column for each of the fit's features.
  virtual std::vector<double> predict(const ClassifierState& /*fit*/, const Columns& /*x*/,
                                      std::size_t /*rows*/) const {
    return {};
  }
  // A column for each of the target's classes, with its probability in each row; or no columns.
  virtual Columns probabilities(const ClassifierState& /*fit*/, const Columns& /*x*/,
                                std::size_t /*rows*/) const {
    return {};
  }
  // Whether `predict` can use a state that was read from a file.
  virtual bool can_restore(const ClassifierState& fit) const = 0;
};

// The class with the greatest probability in each row.
std::vector<double> likeliest_classes(const Columns& probabilities);

using ClassifierKind = ModelKind<Classifier>;

Registry<ClassifierKind>& classifier_kinds();

}  // namespace memeplex
