#include "studies/fits/predictor.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/yaml.h"
#include "studies/fits/record.h"
#include "studies/study_kind.h"
#include "tabular/las_index.h"
#include "tabular/table_records.h"
#include "tabular/units.h"
#include "tabular/writers.h"
#include "wells/known_names.h"
#include "wells/labels.h"

namespace memeplex {
namespace {

const Series& final_series(const Manifest& manifest, const std::string& label) {
  if (study_kind_of(manifest).final_model == nullptr)
    fail("these are the results of a {} study, which has no model to predict with", manifest.study);
  std::vector<std::string> labels;
  for (const Series& series : manifest.series) {
    if (!is_final(series) || is_selection(series)) continue;
    if (label.empty() || same_name(series.labels[kModelLabel], label)) return series;
    labels.push_back(series.labels[kModelLabel]);
  }
  if (labels.empty()) fail("this study only found reducts; run it with models: [svm] to predict");
  fail("--model: there is no model \"{}\"; {}", label, suggest(label, labels));
}

// In a row of units, or in brackets in its headings.
bool gives_units(const Sheet& sheet) {
  const TableLayout& table = *sheet.table;
  const std::string header =
      narrowed(table.text.substr(table.header.start, table.header.end - table.header.start));
  return table.units ||
         (header.find_first_of("([") != std::string::npos &&
          std::ranges::any_of(sheet.curves, [&](const Curve& curve) {
            return !curve.unit.empty() && header.find(curve.unit) != std::string::npos;
          }));
}

}  // namespace

Predictor::Predictor(const Results& results, const std::string& label,
                     const std::vector<std::string>& overrides) {
  const Manifest& manifest = results.manifest();
  const Series& series = final_series(manifest, label);
  label_ = series.labels[kModelLabel];
  synthetic_ = is_synthetic(manifest);
  if (results.finished_runs(series) == 0)
    fail("the final fit of {} is not finished; repeat the run, or merge its shards", label_);
  model_ = study_kind_of(manifest).final_model(results, series);

  Setting settings = parse_yaml(manifest.settings, "the stored settings");
  for (const std::string& assignment : overrides) {
    if (!lower_case(assignment).starts_with("data."))
      fail("--set {}: only data settings apply here, such as data.aliases.RHOB=ZDEN", assignment);
    apply_override(settings, assignment);
  }

  data_ = Options(settings.at("data"), DataSettings::options(), "data");
  variables_ = stored_variables(manifest);
  for (Variable& variable : variables_) {
    variable.aliases = read_aliases(data_, variable.name);
    if (says_no_unit(variable.unit)) variable.unit.clear();
  }
  depth_ = {"depth", {}, Variable::kDepth, manifest.text("depth_unit").at(0)};
  if (says_no_unit(depth_.unit)) depth_.unit.clear();
  for (const std::string& assignment : overrides) apply_override(overrides_, assignment);
}

void Predictor::check_overrides(const std::vector<fs::path>& files) const {
  const Setting* data = overrides_.find("data");
  const Setting* aliases = data == nullptr ? nullptr : data->find("aliases");
  const Setting* units = data == nullptr ? nullptr : data->find("units");
  if (aliases == nullptr && units == nullptr) return;
  KnownNames known;
  for (const Variable& variable : variables_) known.add_variable(variable.name);
  for (const fs::path& file : files) {
    const auto sheet = std::make_shared<const Sheet>(read_sheet(file, read_options(data_)));
    known.add_curves(*sheet);
    std::vector<std::string> notes;
    for (const Well& well : Well::split(sheet, hints_for(*sheet), notes)) known.add_well(well);
  }
  if (aliases != nullptr) {
    for (const Setting& curve : aliases->items) known.check_aliases(curve);
  }
  if (units != nullptr) {
    for (const Setting& curve : units->items) known.check_units(curve);
  }
}

FileHints Predictor::hints_for(const Sheet& sheet) const {
  FileHints hints = read_hints(data_);
  // The training files' columns need not be this file's.
  for (std::string* column : {&hints.well_column, &hints.depth_column}) {
    if (!column->empty() && CurveIndex(sheet).find(*column) == nullptr) column->clear();
  }
  return hints;
}

std::vector<double> Predictor::read_input(const Well& well, const Variable& input,
                                          const FileHints& hints,
                                          std::vector<std::string>& notes) const {
  if (well.find(input) == nullptr) {
    fail("{0}: has no {1}, which {2} needs; if it has another name here, add --set data.{3}=NAME",
         well.sheet->file, input.name, label_,
         input.role == Variable::kDepth ? "depth" : "aliases." + input.name);
  }
  if (!input.labels.empty()) return *read_labels(well, input);
  std::vector<double> values = well.convert(*well.read(input, hints, notes), input, notes);
  if (input.logarithmic) take_logarithms(values);
  return values;
}

WellLogs Predictor::read_inputs(const std::shared_ptr<const Sheet>& sheet,
                                std::vector<std::string>& notes) const {
  const FileHints hints = hints_for(*sheet);
  double reach = HUGE_VAL;
  for (const Window window : model_->windows()) {
    if (!window.is_point()) reach = std::min(reach, std::max(window.above, window.below));
  }
  WellLogs logs{sheet->rows()};
  for (const Well& well : Well::split(sheet, hints, notes)) {
    WellLogs::Interval& stretch = logs.wells.emplace_back();
    stretch.logs.resize(variables_.size());
    for (const std::size_t v : model_->variables()) {
      if (model_->may_lack(v) && well.find(variables_.at(v)) == nullptr) {
        notes.push_back(fmt::format("{}: has no {}, which counts as missing throughout", well.name,
                                    variables_[v].name));
      } else {
        stretch.logs.at(v) = read_input(well, variables_.at(v), hints, notes);
      }
    }
    if (reach < HUGE_VAL) stretch.depths = read_input(well, depth_, hints, notes);
    stretch.step = usual_step_of(stretch.depths);
    if (stretch.step > reach) {
      notes.push_back(
          fmt::format("{}: its samples lie too far apart for {} to read neighbouring depths as in "
                      "training, so expect larger errors; "
                      "a model with context: 0 needs none",
                      well.name, label_));
    }
    stretch.rows = well.rows;
    for (std::size_t k = 0; k < well.rows.size(); ++k) stretch.positions.push_back({k, 0});
  }
  return logs;
}

// LAS holds only numbers, so there classes that are words are numbered, with a key.
void Predictor::name_classes(Curve& predicted, bool as_text) const {
  const std::vector<std::string>& classes = variables_.back().labels;
  const bool are_numbers = std::ranges::all_of(
      classes, [](const std::string& label) { return parse_number(label).has_value(); });
  std::vector<double> numbers;
  for (const std::string& label : classes) {
    numbers.push_back(are_numbers ? *parse_number(label) : static_cast<double>(numbers.size() + 1));
    if (!are_numbers) predicted.description += fmt::format("; {} = {}", numbers.size(), label);
  }
  for (std::size_t row = 0; row < predicted.values.size(); ++row) {
    double& value = predicted.values[row];
    if (std::isnan(value)) continue;
    if (as_text && !are_numbers) predicted.words.add(row, classes.at(count_in(value)));
    value = numbers.at(count_in(value));
  }
}

std::vector<Curve> Predictor::new_curves(const Sheet& sheet, const WellLogs& logs) const {
  const Variable& target = variables_.back();
  const std::string stem(
      trim(std::string_view(target.name).substr(0, target.name.find_first_of("([:"))));
  std::vector<Curve> curves = model_->predict(logs);
  for (Curve& curve : curves) curve.name = unused_name(stem + curve.name, sheet.curves);
  curves[0].description =
      fmt::format("Predicted by {}{}", label_, synthetic_ ? ", trained on synthetic data" : "");
  if (!target.labels.empty()) name_classes(curves[0], sheet.table.has_value());
  // A table has no descriptions in which to say so.
  if (synthetic_ && sheet.table)
    curves.push_back({{"SYNTHETIC_MODEL"}, std::vector<double>(sheet.rows(), 1)});
  return curves;
}

Prediction Predictor::apply(const fs::path& file) const {
  const auto sheet = std::make_shared<Sheet>(read_sheet(file, read_options(data_)));
  Prediction prediction{.notes = sheet->notes, .rows = sheet->rows()};
  std::vector<Curve> added = new_curves(*sheet, read_inputs(sheet, prediction.notes));
  prediction.flagged = std::ranges::count(added[1].values, 1);
  prediction.predicted = prediction.flagged + std::ranges::count(added[1].values, 0);
  if (prediction.predicted == 0) {
    std::vector<std::string> needed;
    for (const std::size_t v : model_->variables()) needed.push_back(variables_.at(v).name);
    fail(
        "{}: {} can predict none of its {}, for want of values of {}; check them with `memeplex "
        "inspect`, or choose another model with --model",
        sheet->file, label_, counted(prediction.rows, "row"),
        needed.empty() ? "any curve" : join(needed, "or"));
  }
  if (sheet->table) {
    if (!gives_units(*sheet)) {
      for (Curve& curve : added) curve.unit.clear();
    }
    prediction.file = with_columns(*sheet, added);
  } else {
    // A unit that the settings give the depths stands in for one that the file lacks.
    if (index_unit(*sheet).empty()) {
      std::vector<std::string> said;
      const FileHints hints = read_hints(data_);
      sheet->curves[0].unit = Well::split(sheet, hints, said)[0].read(depth_, hints, said)->unit;
    }
    std::ranges::move(added, std::back_inserter(sheet->curves));
    prediction.file = to_las(std::move(*sheet), prediction.notes);
  }
  return prediction;
}

}  // namespace memeplex
