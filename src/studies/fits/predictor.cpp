#include "studies/fits/predictor.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/yaml.h"
#include "studies/fits/logs_used.h"
#include "studies/fits/predicted_logs.h"
#include "studies/fits/record.h"
#include "studies/fits/several_targets.h"
#include "studies/study_kind.h"
#include "tabular/las_index.h"
#include "tabular/log_kinds.h"
#include "tabular/table_records.h"
#include "tabular/units.h"
#include "tabular/writers.h"
#include "wells/indicators.h"
#include "wells/splicing.h"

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

std::string other_name_hint(const Variable& input) {
  return fmt::format("if it has another name here, add --set data.{}=NAME",
                     input.role == Variable::kDepth ? "depth" : "aliases." + input.source());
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

struct Predictor::NewField {
  FieldFiles files;
  std::vector<std::size_t> well_of_part;
  std::multimap<const Sheet*, std::size_t> parts_of_sheet;
  std::optional<Tops> tops;
  PredictedLogs* logs = nullptr;
};

struct Predictor::Inputs {
  WellLogs logs;
  RowList with_new_labels;  // of the file
};

Predictor::Predictor(const Results& results, const std::string& label,
                     const std::vector<std::string>& overrides) {
  const std::string wanted = final_series(results.manifest(), label).labels[kModelLabel];
  const std::vector<TargetResults> parts = results_by_target(results);
  if (parts.empty()) {
    open(results, wanted, overrides);
    warning_ = model_->warning;
  }
  for (const TargetResults& part : parts) {
    const auto is_wanted = [&](const Series& one) { return one.labels[kModelLabel] == wanted; };
    if (std::ranges::none_of(part.results.manifest().series, is_wanted)) continue;
    Predictor& own = model_ == nullptr ? *this : further_.emplace_back(Predictor());
    own.open(part.results, wanted, overrides);
    if (!own.model_->warning.empty())
      warning_ += fmt::format("{}for {}, {}", warning_.empty() ? "" : "; ", part.target,
                              own.model_->warning);
  }
}

std::vector<const Predictor*> Predictor::by_target() const {
  std::vector<const Predictor*> all = {this};
  all.reserve(1 + further_.size());
  for (const Predictor& one : further_) all.push_back(&one);
  return all;
}

void Predictor::open(const Results& of_one_target, const std::string& label,
                     const std::vector<std::string>& overrides) {
  const Manifest& manifest = of_one_target.manifest();
  const Series& series = final_series(manifest, label);
  label_ = series.labels[kModelLabel];
  synthetic_ = is_synthetic(manifest);
  if (of_one_target.finished_runs(series) == 0)
    fail("the final fit of {} is not finished; repeat the run, or merge its shards", label_);
  model_ = study_kind_of(manifest).final_model(of_one_target, series);

  Setting settings = parse_yaml(manifest.settings, "the stored settings");
  for (const std::string& assignment : overrides) {
    if (!lower_case(assignment).starts_with("data."))
      fail("--set {}: only data settings apply here, such as data.aliases.RHOB=ZDEN", assignment);
    apply_override(settings, assignment);
  }

  data_ = Options(settings.at("data"), DataSettings::options(), "data");
  variables_ = stored_variables(manifest);
  for (Variable& variable : variables_) {
    variable.aliases = read_aliases(data_, variable.source());
    variable.is_one_run = has_rival(data_, variable.name);
    if (says_no_unit(variable.unit)) variable.unit.clear();
  }
  if (Variable& target = variables_.back(); is_porosity_target(data_, target.name))
    target.role = Variable::kPorosity;
  depth_ = {"depth", {}, Variable::kDepth, manifest.text("depth_unit").at(0)};
  if (says_no_unit(depth_.unit)) depth_.unit.clear();
  for (const Window window : model_->windows()) {
    if (!window.is_point()) reach_ = std::min(reach_, std::max(window.above, window.below));
  }
  for (const std::string& assignment : overrides) apply_override(overrides_, assignment);
}

FileHints Predictor::hints_for(const Sheet& sheet) const {
  FileHints hints = read_hints(data_);
  // The training files' columns need not be this file's.
  for (std::string* column : {&hints.well_column, &hints.depth_column}) {
    if (!column->empty() && CurveIndex(sheet).find(*column) == nullptr) column->clear();
  }
  return hints;
}

// A file that has most of the inputs leads, so that its prediction follows from its own logs.
JoinedWell Predictor::join_for(const NewField& field, std::size_t part,
                               const CurveReader& reader) const {
  std::vector<Well> parts = {field.files.parts[part]};
  for (const std::size_t other : field.files.wells[field.well_of_part[part]]) {
    if (other != part) parts.push_back(field.files.parts[other]);
  }
  if (parts.size() == 1 && reach_ == HUGE_VAL && !field.tops)
    return JoinedWell(std::move(parts[0]));
  const std::vector<std::size_t> needed = model_->variables();
  const auto own = std::ranges::count_if(needed, [&](std::size_t v) {
    Variable input = variables_.at(v);
    input.name = input.source();
    return !parts[0].find_all(input).empty();
  });
  Variable depth = depth_;
  CurveReader of_depths = reader;
  of_depths.keeps_unit = !depth.unit.empty();
  JoinedWell well(of_depths.with_depths(std::move(parts), depth), 2 * own >= std::ssize(needed));
  reader.refusals.raise();
  note_joining(well, reader.notes);
  if (!field.tops) return well;
  well.zones = field.tops->zones_of(well, depth.unit, field.files.wells.size() == 1);
  if (well.zones.zones().empty())
    fail("{}: has no tops of well {}, whose zones {} needs", field.tops->tables[0]->file, well.name,
         label_);
  return well;
}

std::vector<double> Predictor::read_input(const JoinedWell& well, Variable input,
                                          const CurveReader& reader) const {
  ByWell values =
      input.labels.empty() ? reader.numbers({&well}, input) : reader.labels({&well}, input);
  reader.refusals.raise();
  if (!values[0]) {
    fail("{}: has no {}, which {} needs; {}", well.lead().sheet->file, input.name, label_,
         other_name_hint(input));
  }
  if (input.logarithmic) take_logarithms(*values[0]);
  return std::move(*values[0]);
}

void Predictor::read_indicators(const JoinedWell& well, const std::string& source,
                                const CurveReader& reader, Inputs& inputs) const {
  Variable text{source};
  std::vector<std::size_t> indicators;
  for (std::size_t v = 0; v < variables_.size(); ++v) {
    if (!variables_[v].is_indicator || variables_[v].source() != source) continue;
    indicators.push_back(v);
    text.aliases = variables_[v].aliases;
    text.role = variables_[v].role;
    text.labels.push_back(variables_[v].labels[0]);
  }
  const std::vector<double> codes = read_input(well, text, reader);
  WellLogs::Interval& stretch = inputs.logs.wells.back();
  for (std::size_t k = 0; k < indicators.size(); ++k) {
    stretch.logs[indicators[k]] = indicator_of(codes, static_cast<double>(k));
    inputs.logs.classes.insert(indicators[k]);
  }
  const std::size_t before = inputs.with_new_labels.size();
  for (std::size_t i = 0; i < stretch.rows.size(); ++i) {
    if (stretch.positions[i].nearest().value_in(codes) == static_cast<double>(indicators.size()))
      inputs.with_new_labels.push_back(stretch.rows[i]);
  }
  if (const std::size_t rows = inputs.with_new_labels.size() - before; rows > 0)
    reader.notes.push_back(fmt::format("{}: {} has a label that training had not in {}, flagged",
                                       well.name, source, counted(rows, "row")));
}

// The prediction does not depend on it, so a target that cannot be read refuses nothing.
void Predictor::read_measured(const JoinedWell& well, const CurveReader& reader,
                              Inputs& inputs) const {
  Variable target = variables_.back();
  Refusals refusals;
  ByWell values = CurveReader{reader.hints, reader.notes, refusals, true}.numbers({&well}, target);
  for (const std::string& message : refusals.messages())
    reader.notes.push_back(fmt::format("{}; until then its gaps are not filled", message));
  if (values[0]) inputs.logs.wells.back().logs.back() = std::move(*values[0]);
}

void Predictor::read_well(const NewField& field, std::size_t part, const CurveReader& reader,
                          Inputs& inputs) const {
  const Well& own = field.files.parts[part];
  JoinedWell well = join_for(field, part, reader);
  WellLogs::Interval& stretch = inputs.logs.wells.emplace_back();
  if (well.files.size() == 1) {
    stretch.rows = own.rows;
    for (std::size_t k = 0; k < own.rows.size(); ++k) stretch.positions.push_back({k, 0});
  } else {
    const auto file = std::ranges::find_if(well.files, [&](const WellFile& one) {
      return one.well.sheet == own.sheet && one.well.rows[0] == own.rows[0];
    });
    const auto positions = positions_in(well.grid(), file->depths);
    for (std::size_t k = 0; k < positions.size(); ++k) {
      if (!positions[k]) continue;
      stretch.rows.push_back(own.rows[k]);
      stretch.positions.push_back(variables_.back().labels.empty() ? *positions[k]
                                                                   : positions[k]->nearest());
    }
  }

  stretch.logs.resize(variables_.size());
  if (variables_.back().labels.empty() && !own.find_all(variables_.back()).empty())
    read_measured(well, reader, inputs);
  std::string absent;
  for (const std::size_t v : model_->variables()) {
    const Variable& input = variables_.at(v);
    if (!stretch.logs[v].empty() || input.source() == absent) continue;
    Variable source = input;
    source.name = input.source();
    if ((model_->takes_gaps() || model_->may_lack(v)) && input.role != Variable::kZone &&
        well.find(source) == nullptr) {
      absent = source.name;
      reader.notes.push_back(fmt::format("{}: has no {}, which counts as missing throughout; {}",
                                         well.name, absent, other_name_hint(source)));
    } else if (input.is_indicator) {
      read_indicators(well, source.name, reader, inputs);
    } else {
      stretch.logs[v] = read_input(well, input, reader);
      if (well.files.size() > 1 && nature_of(input, stretch.logs[v]) == CurveNature::kClass)
        inputs.logs.classes.insert(v);
    }
  }
  if (reach_ == HUGE_VAL) return;
  if (!well.has_depths()) read_input(well, depth_, reader);
  stretch.depths = std::move(well.depths);
  stretch.step = usual_step_of(stretch.depths);
  stretch.widest_step = well.widest_step;
  if (stretch.step > reach_) {
    reader.notes.push_back(
        fmt::format("{}: its samples lie too far apart for {} to read neighbouring depths as in "
                    "training, so expect larger errors; a model with context: 0 needs none",
                    well.name, label_));
  }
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

std::vector<Curve> Predictor::new_curves(const Sheet& sheet, const WellLogs& logs,
                                         std::vector<std::string>& notes) const {
  const Variable& target = variables_.back();
  const std::string stem(
      trim(std::string_view(target.name).substr(0, target.name.find_first_of("([:"))));
  std::vector<std::string> said;
  std::vector<Curve> curves = model_->predict(logs, said);
  for (const std::string& note : said)
    notes.push_back(fmt::format("{}: for {}, {}", sheet.file, target.name, note));
  const LogsUsed used(variables_, model_->variables(), logs);
  if (model_->takes_gaps()) used.withhold_guesses(curves);
  for (std::optional<Curve> curve :
       {filled_curve(curves[0], logs.means(variables_.size() - 1, {})),
        used.describe(curves[0].values, sheet.table.has_value(), sheet.file, notes)}) {
    if (curve) curves.push_back(std::move(*curve));
  }
  for (Curve& curve : curves) curve.name = unused_name(stem + curve.name, sheet.curves);
  curves[0].description =
      fmt::format("Predicted by {}{}", label_, synthetic_ ? ", trained on synthetic data" : "");
  return curves;
}

std::vector<Curve> Predictor::predict_target(const NewField& field, const Sheet& sheet,
                                             std::vector<std::string>& notes) const {
  const FileHints hints = hints_for(sheet);
  Refusals refusals;
  Inputs inputs{{sheet.rows()}};
  const auto [first, end] = field.parts_of_sheet.equal_range(&sheet);
  for (auto part = first; part != end; ++part)
    read_well(field, part->second, {hints, notes, refusals, true}, inputs);
  std::vector<Curve> added = new_curves(sheet, inputs.logs, notes);
  inputs.logs = {};
  for (const std::uint32_t row : inputs.with_new_labels) {
    if (added[1].values[row] == 0) added[1].values[row] = 1;
  }
  for (auto part = first; field.logs != nullptr && part != end; ++part) {
    field.logs->add({label_, variables_, model_->variables(), field.files, hints},
                    field.well_of_part[part->second], part->second, added);
  }
  if (!variables_.back().labels.empty()) name_classes(added[0], sheet.table.has_value());
  if (std::ranges::all_of(added[1].values, [](double flag) { return std::isnan(flag); })) {
    std::vector<std::string> needed;
    for (const std::size_t v : model_->variables()) {
      if (needed.empty() || needed.back() != variables_.at(v).source())
        needed.push_back(variables_.at(v).source());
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

Prediction Predictor::predict(const NewField& field, const Sheet& sheet) const {
  Prediction prediction{.notes = sheet.notes, .rows = sheet.rows()};
  std::vector<Curve> added;
  std::vector<double> flags(sheet.rows(), NAN);  // of any target
  for (const Predictor* one : by_target()) {
    std::vector<Curve> curves = one->predict_target(field, sheet, prediction.notes);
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
    // It has no descriptions in which to say so.
    if (synthetic_) added.push_back({{"SYNTHETIC_MODEL"}, std::vector<double>(sheet.rows(), 1)});
    if (!gives_units(sheet)) {
      for (Curve& curve : added) curve.unit.clear();
    }
    prediction.file = with_columns(sheet, added);
    return prediction;
  }
  Sheet written = sheet;
  // A unit that the settings give the depths stands in for one that the file lacks.
  if (index_unit(sheet).empty()) {
    std::vector<std::string> said;
    written.curves[0].unit = field.files.parts[field.parts_of_sheet.find(&sheet)->second]
                                 .read(depth_, hints_for(sheet), said)
                                 ->unit;
  }
  std::ranges::move(added, std::back_inserter(written.curves));
  prediction.file = to_las(std::move(written), prediction.notes);
  return prediction;
}

void Predictor::apply(const std::vector<fs::path>& files, Refusals& refusals,
                      const std::function<void(const fs::path&, const Prediction&)>& take,
                      PredictedLogs* logs) const {
  Sheets sheets = read_files(files, read_options(data_), refusals);
  const Sheets intervals = take_interval_tables(sheets);
  std::vector<std::string> notes;
  NewField field{{sheets, [&](const Sheet& sheet) { return hints_for(sheet); }, notes, refusals}};
  if (field.files.wells.empty()) return;
  const Setting* overridden = overrides_.find("data");
  std::vector<std::string> sources;
  bool reads_zones = false;
  for (const Predictor* one : by_target()) {
    for (const Variable& variable : one->variables_) sources.push_back(variable.source());
    for (const std::size_t v : one->model_->variables())
      reads_zones = reads_zones || one->variables_.at(v).role == Variable::kZone;
  }
  if (overridden != nullptr) check_curve_settings(*overridden, field.files.parts, sources);
  field.well_of_part.resize(field.files.parts.size());
  for (std::size_t w = 0; w < field.files.wells.size(); ++w) {
    for (const std::size_t part : field.files.wells[w]) {
      field.well_of_part[part] = w;
      field.parts_of_sheet.emplace(field.files.parts[part].sheet.get(), part);
    }
  }
  // The study's own table may name no well, and would then pass for that of any.
  const Setting* tops = overridden == nullptr ? nullptr : overridden->find("tops");
  const bool is_named = tops != nullptr && tops->find("file") != nullptr;
  if (is_named || !intervals.empty()) {
    const auto given = [&] {
      return is_named ? read_tops(data_, {}, {}) : tops_in(intervals, data_);
    };
    if (reads_zones) field.tops = given();
    if (logs != nullptr) logs->tops = given();
  } else if (reads_zones) {
    fail("{} reads the zones, so give the tops of these wells with --set data.tops.file=FILE",
         label_);
  }
  field.logs = logs;

  for (const auto& sheet : sheets) {
    if (!field.parts_of_sheet.contains(sheet.get())) continue;
    refusals.attempt([&] {
      Prediction prediction = predict(field, *sheet);
      prediction.notes.insert(prediction.notes.begin(), notes.begin(), notes.end());
      notes.clear();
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
