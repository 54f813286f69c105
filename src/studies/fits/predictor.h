#pragma once

#include "studies/fits/final_model.h"
#include "wells/across_wells.h"
#include "wells/data_settings.h"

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
  struct NewField;
  struct Inputs;

  Predictor() = default;
  void open(const Results& of_one_target, const std::string& label,
            const std::vector<std::string>& overrides);
  // Itself, and then those of the further targets.
  std::vector<const Predictor*> by_target() const;
  FileHints hints_for(const Sheet& sheet) const;
  JoinedWell join_for(const NewField& field, std::size_t part, const CurveReader& reader) const;
  std::vector<double> read_input(const JoinedWell& well, Variable input,
                                 const CurveReader& reader) const;
  void read_indicators(const JoinedWell& well, const std::string& source, const CurveReader& reader,
                       Inputs& inputs) const;
  void read_measured(const JoinedWell& well, const CurveReader& reader, Inputs& inputs) const;
  void read_well(const NewField& field, std::size_t part, const CurveReader& reader,
                 Inputs& inputs) const;
  // Those of its own target, of which the second is the flag.
  std::vector<Curve> predict_target(const NewField& field, const Sheet& sheet,
                                    std::vector<std::string>& notes) const;
  Prediction predict(const NewField& field, const Sheet& sheet) const;
  std::vector<Curve> new_curves(const Sheet& sheet, const WellLogs& logs,
                                std::vector<std::string>& notes) const;
  void name_classes(Curve& predicted, bool as_text) const;

  std::string label_;
  std::string warning_;
  bool synthetic_ = false;
  std::unique_ptr<FinalModel> model_;
  std::vector<Variable> variables_;  // the target last
  Variable depth_;
  double reach_ = HUGE_VAL;  // of the model's narrowest depth window
  Options data_;
  Setting overrides_ = Setting::map();
  std::vector<Predictor> further_;
};

}  // namespace memeplex
