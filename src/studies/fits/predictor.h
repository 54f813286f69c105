#pragma once

#include "studies/fits/final_model.h"
#include "wells/data_settings.h"

namespace memeplex {

struct Prediction {
  std::string file;  // its whole text
  std::vector<std::string> notes;
  std::size_t rows = 0;
  std::size_t predicted = 0;
  std::size_t flagged = 0;
};

// Applies the final model of a study to other wells.
class Predictor {
 public:
  // With no `label`, the study's first model. `overrides` change its `data` settings.
  Predictor(const Results& results, const std::string& label,
            const std::vector<std::string>& overrides);

  const std::string& label() const { return label_; }
  const std::string& warning() const { return model_->warning; }
  bool synthetic() const { return synthetic_; }
  // Refuses an override that names a curve or well which none of these files has.
  void check_overrides(const std::vector<fs::path>& files) const;
  // The file in its own format, with <TARGET>_PRED and <TARGET>_FLAG added. It refuses a file in
  // which
  // no row can be predicted.
  Prediction apply(const fs::path& file) const;

 private:
  FileHints hints_for(const Sheet& sheet) const;
  WellLogs read_inputs(const std::shared_ptr<const Sheet>& sheet,
                       std::vector<std::string>& notes) const;
  std::vector<double> read_input(const Well& well, const Variable& input, const FileHints& hints,
                                 std::vector<std::string>& notes) const;
  std::vector<Curve> new_curves(const Sheet& sheet, const WellLogs& logs) const;
  void name_classes(Curve& predicted, bool as_text) const;

  std::string label_;
  bool synthetic_;
  std::unique_ptr<FinalModel> model_;
  std::vector<Variable> variables_;  // the target last
  Variable depth_;
  Options data_;
  Setting overrides_ = Setting::map();
};

}  // namespace memeplex
