#pragma once

#include "studies/fits/new_wells.h"

namespace memeplex {

class PredictedLogs;

struct Prediction {
  std::string file;  // its whole text
  std::vector<std::string> notes;
  std::size_t rows = 0;
  std::size_t predicted = 0;
  std::size_t flagged = 0;
};

// Applies the final model of a study to other wells, for each target that has that model.
class Predictor {
 public:
  // With no `label`, the study's first model. `overrides` change its `data` settings.
  Predictor(const Results& results, const std::string& label,
            const std::vector<std::string>& overrides);

  const std::string& label() const { return label_; }
  const std::string& warning() const { return warning_; }
  bool synthetic() const { return synthetic_; }
  // Gives `take` each file in its own format, with <TARGET>_PRED and <TARGET>_FLAG added. What a
  // file lacks comes from the other files of its well. A file in which no row can be predicted is
  // refused, and does not hold up the others. `logs` gathers the wells for drawing.
  void apply(const std::vector<fs::path>& files, Refusals& refusals,
             const std::function<void(const fs::path&, const Prediction&)>& take,
             PredictedLogs* logs = nullptr) const;
  Prediction apply(const fs::path& file) const;

 private:
  struct Target {
    std::unique_ptr<FinalModel> model;
    NewWellReader reader;
  };

  const Target& add_target(const Results& of_one_target, const std::vector<std::string>& overrides);
  std::vector<Curve> new_curves(const Target& of, const Sheet& sheet, const WellLogs& logs,
                                std::vector<std::string>& notes) const;
  // Its curves, of which the second is the flag.
  std::vector<Curve> predict_target(const Target& target, const NewField& field, const Sheet& sheet,
                                    PredictedLogs* logs, std::vector<std::string>& notes) const;
  Prediction predict(const NewField& field, const Sheet& sheet, PredictedLogs* logs) const;

  std::string label_;
  std::string warning_;
  bool synthetic_ = false;
  Setting overrides_ = Setting::map();
  std::vector<Target> targets_;
};

}  // namespace memeplex
