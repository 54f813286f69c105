#pragma once

#include "studies/fits/final_model.h"
#include "wells/across_wells.h"
#include "wells/data_settings.h"
#include "wells/rows.h"

namespace memeplex {

class NewWellReader;

// The files that a model is applied to, by well.
struct NewField {
  // Those that can be read, as the study's own were.
  NewField(const std::vector<fs::path>& paths, const NewWellReader& reader, Refusals& refusals);

  // Among `files.parts`; none if the sheet was refused.
  std::vector<std::size_t> parts_of(const Sheet& sheet) const;

  Sheets sheets;
  Sheets intervals;  // tables of tops that came among them
  std::vector<std::string> notes;
  FieldFiles files;
  std::vector<std::size_t> well_of_part;
  std::optional<Tops> tops;  // if a model reads the zones

 private:
  std::multimap<const Sheet*, std::size_t> parts_;
};

struct NewInputs {
  WellLogs logs;
  RowList with_new_labels;  // of the file
};

// Finds what a final model reads in other wells, in the units and forms of its training.
class NewWellReader {
 public:
  // `data` is the study's, with any changes for these wells.
  NewWellReader(const Manifest& of_one_target, Options data, const FinalModel& model,
                std::string label);

  const Options& data() const { return data_; }
  // The target last.
  const std::vector<Variable>& variables() const { return variables_; }
  const Variable& depth() const { return depth_; }
  FileHints hints_for(const Sheet& sheet) const;
  // What the file lacks comes from the other files of its well.
  NewInputs read(const NewField& field, const Sheet& sheet, std::vector<std::string>& notes) const;

 private:
  JoinedWell join_for(const NewField& field, std::size_t part, const CurveReader& reader) const;
  std::vector<double> read_input(const JoinedWell& well, Variable input,
                                 const CurveReader& reader) const;
  void read_indicators(const JoinedWell& well, const std::string& source, const CurveReader& reader,
                       NewInputs& inputs) const;
  void read_measured(const JoinedWell& well, const CurveReader& reader, NewInputs& inputs) const;
  void read_well(const NewField& field, std::size_t part, const CurveReader& reader,
                 NewInputs& inputs) const;

  const FinalModel& model_;
  std::string label_;
  Options data_;
  std::vector<Variable> variables_;
  Variable depth_;
  double reach_ = HUGE_VAL;  // of the model's narrowest depth window
};

}  // namespace memeplex
