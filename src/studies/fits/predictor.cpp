#include "studies/fits/predictor.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/yaml.h"
#include "studies/fits/logs_used.h"
#include "studies/fits/predicted_file.h"
#include "studies/fits/predicted_logs.h"
#include "studies/fits/record.h"
#include "studies/fits/several_targets.h"
#include "studies/study_kind.h"
#include "tabular/las_index.h"
#include "tabular/writers.h"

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

// The measurement where there is one and the prediction elsewhere, if it has some of each.
std::optional<Curve> filled_curve(const Curve& predicted, std::vector<double> measured) {
  std::size_t kept = 0, filled = 0;
  for (std::size_t row = 0; row < measured.size(); ++row) {
    if (!std::isnan(measured[row])) {
      // A change of unit leaves noise in the last digits.
      measured[row] = parse_number(fmt::format("{:.13g}", measured[row])).value_or(measured[row]);
      ++kept;
    } else if (!std::isnan(predicted.values[row])) {
      measured[row] = predicted.values[row];
      ++filled;
    }
  }
  if (kept == 0 || filled == 0) return std::nullopt;
  return Curve{{"_FILLED", predicted.unit, "", "As measured, and predicted where it was not"},
               std::move(measured)};
}

}  // namespace

Predictor::Predictor(const Results& results, const std::string& label,
                     const std::vector<std::string>& overrides)
    : label_(final_series(results.manifest(), label).labels[kModelLabel]) {
  const std::vector<TargetResults> parts = results_by_target(results);
  if (parts.empty()) warning_ = add_target(results, overrides).model->warning;
  for (const TargetResults& part : parts) {
    const auto is_wanted = [&](const Series& one) { return one.labels[kModelLabel] == label_; };
    if (std::ranges::none_of(part.results.manifest().series, is_wanted)) continue;
    const std::string& own = add_target(part.results, overrides).model->warning;
    if (!own.empty())
      warning_ += fmt::format("{}for {}, {}", warning_.empty() ? "" : "; ", part.target, own);
  }
  for (const std::string& assignment : overrides) apply_override(overrides_, assignment);
}

const Predictor::Target& Predictor::add_target(const Results& of_one_target,
                                               const std::vector<std::string>& overrides) {
  const Manifest& manifest = of_one_target.manifest();
  const Series& series = final_series(manifest, label_);
  synthetic_ = synthetic_ || is_synthetic(manifest);
  if (of_one_target.finished_runs(series) == 0)
    fail("the final fit of {} is not finished; repeat the run, or merge its shards", label_);
  std::unique_ptr<FinalModel> model = study_kind_of(manifest).final_model(of_one_target, series);

  Setting settings = parse_yaml(manifest.settings, "the stored settings");
  for (const std::string& assignment : overrides) {
    if (!lower_case(assignment).starts_with("data."))
      fail("--set {}: only data settings apply here, such as data.aliases.RHOB=ZDEN", assignment);
    apply_override(settings, assignment);
  }

  NewWellReader reader(manifest, Options(settings.at("data"), DataSettings::options(), "data"),
                       *model, label_);
  return targets_.emplace_back(Target{std::move(model), std::move(reader)});
}

std::vector<Curve> Predictor::new_curves(const Target& of, const Sheet& sheet, const WellLogs& logs,
                                         std::vector<std::string>& notes) const {
  const std::vector<Variable>& variables = of.reader.variables();
  const Variable& target = variables.back();
  const std::string stem(
      trim(std::string_view(target.name).substr(0, target.name.find_first_of("([:"))));
  std::vector<std::string> said;
  std::vector<Curve> curves = of.model->predict(logs, said);
  for (const std::string& note : said)
    notes.push_back(fmt::format("{}: for {}, {}", sheet.file, target.name, note));
  const LogsUsed used(variables, of.model->variables(), logs);
  if (of.model->takes_gaps()) used.withhold_guesses(curves);
  for (std::optional<Curve> curve :
       {filled_curve(curves[0], logs.means(variables.size() - 1, {})),
        used.describe(curves[0].values, sheet.table.has_value(), sheet.file, notes)}) {
    if (curve) curves.push_back(std::move(*curve));
  }
  for (Curve& curve : curves) curve.name = unused_name(stem + curve.name, sheet.curves);
  curves[0].description =
      fmt::format("Predicted by {}{}", label_, synthetic_ ? ", trained on synthetic data" : "");
  return curves;
}

std::vector<Curve> Predictor::predict_target(const Target& target, const NewField& field,
                                             const Sheet& sheet, PredictedLogs* logs,
                                             std::vector<std::string>& notes) const {
  const std::vector<Variable>& variables = target.reader.variables();
  NewInputs inputs = target.reader.read(field, sheet, notes);
  std::vector<Curve> added = new_curves(target, sheet, inputs.logs, notes);
  inputs.logs = {};
  for (const std::uint32_t row : inputs.with_new_labels) {
    if (added[1].values[row] == 0) added[1].values[row] = 1;
  }
  if (logs != nullptr) {
    const FileHints hints = target.reader.hints_for(sheet);
    for (const std::size_t part : field.parts_of(sheet))
      logs->add({label_, variables, target.model->variables(), field.files, hints},
                field.well_of_part[part], part, added);
  }
  if (!variables.back().labels.empty()) name_classes(added[0], variables.back().labels);
  if (std::ranges::all_of(added[1].values, [](double flag) { return std::isnan(flag); })) {
    std::vector<std::string> needed;
    for (const std::size_t v : target.model->variables()) {
      if (needed.empty() || needed.back() != variables.at(v).source())
        needed.push_back(variables.at(v).source());
    }
    fail(
        "{}: {} can predict none of its {}, for want of values of {}; check them with `memeplex "
        "inspect`, give other names with --set data.aliases.CURVE=NAME, or choose another model "
        "with --model",
        sheet.file, label_, counted(sheet.rows(), "row"),
        needed.empty() ? "any curve" : join(needed, "or"));
  }
  return added;
}

Prediction Predictor::predict(const NewField& field, const Sheet& sheet,
                              PredictedLogs* logs) const {
  Prediction prediction{.notes = sheet.notes, .rows = sheet.rows()};
  std::vector<Curve> added;
  std::vector<double> flags(sheet.rows(), NAN);  // of any target
  for (const Target& target : targets_) {
    std::vector<Curve> curves = predict_target(target, field, sheet, logs, prediction.notes);
    for (std::size_t row = 0; row < flags.size(); ++row)
      flags[row] = std::fmax(flags[row], curves[1].values[row]);
    for (Curve& curve : curves) {
      curve.name = unused_name(curve.name, added);
      added.push_back(std::move(curve));
    }
  }
  prediction.flagged = std::ranges::count(flags, 1);
  prediction.predicted = prediction.flagged + std::ranges::count(flags, 0);
  if (sheet.table) {
    prediction.file = predicted_table(sheet, std::move(added), synthetic_);
    return prediction;
  }
  Sheet written = sheet;
  // A unit that the settings give the depths stands in for one that the file lacks.
  if (index_unit(sheet).empty()) {
    const NewWellReader& reader = targets_[0].reader;
    std::vector<std::string> said;
    written.curves[0].unit = field.files.parts[field.parts_of(sheet)[0]]
                                 .read(reader.depth(), reader.hints_for(sheet), said)
                                 ->unit;
  }
  prediction.file = predicted_las(std::move(written), std::move(added), prediction.notes);
  return prediction;
}

void Predictor::apply(const std::vector<fs::path>& files, Refusals& refusals,
                      const std::function<void(const fs::path&, const Prediction&)>& take,
                      PredictedLogs* logs) const {
  NewField field(files, targets_[0].reader, refusals);
  if (field.files.wells.empty()) return;
  const Setting* overridden = overrides_.find("data");
  std::vector<std::string> sources;
  bool reads_zones = false;
  for (const auto& [model, reader] : targets_) {
    for (const Variable& variable : reader.variables()) sources.push_back(variable.source());
    for (const std::size_t v : model->variables())
      reads_zones = reads_zones || reader.variables().at(v).role == Variable::kZone;
  }
  if (overridden != nullptr) check_curve_settings(*overridden, field.files.parts, sources);
  // The study's own table may name no well, and would then pass for that of any.
  const Setting* tops = overridden == nullptr ? nullptr : overridden->find("tops");
  const bool is_named = tops != nullptr && tops->find("file") != nullptr;
  if (is_named || !field.intervals.empty()) {
    const Options& data = targets_[0].reader.data();
    const auto given = [&] {
      return is_named ? read_tops(data, {}, {}) : tops_in(field.intervals, data);
    };
    if (reads_zones) field.tops = given();
    if (logs != nullptr) logs->tops = given();
  } else if (reads_zones) {
    fail("{} reads the zones, so give the tops of these wells with --set data.tops.file=FILE",
         label_);
  }

  for (const auto& sheet : field.sheets) {
    if (field.parts_of(*sheet).empty()) continue;
    refusals.attempt([&] {
      Prediction prediction = predict(field, *sheet, logs);
      prediction.notes.insert(prediction.notes.begin(), field.notes.begin(), field.notes.end());
      field.notes.clear();
      take(sheet->file, prediction);
    });
  }
}

Prediction Predictor::apply(const fs::path& file) const {
  Refusals refusals;
  Prediction only;
  apply({file}, refusals,
        [&](const fs::path&, const Prediction& prediction) { only = prediction; });
  refusals.raise();
  return only;
}

}  // namespace memeplex
