#include "studies/fits/new_wells.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "studies/fits/record.h"
#include "tabular/log_kinds.h"
#include "tabular/units.h"
#include "wells/indicators.h"
#include "wells/splicing.h"

namespace memeplex {
namespace {

std::string other_name_hint(const Variable& input) {
  return fmt::format("if it has another name here, add --set data.{}=NAME",
                     input.role == Variable::kDepth ? "depth" : "aliases." + input.source());
}

}  // namespace

NewField::NewField(const std::vector<fs::path>& paths, const NewWellReader& reader,
                   Refusals& refusals)
    : sheets(read_files(paths, read_options(reader.data()), refusals)),
      intervals(take_interval_tables(sheets)),
      files(
          sheets, [&](const Sheet& sheet) { return reader.hints_for(sheet); }, notes, refusals),
      well_of_part(files.parts.size()) {
  for (std::size_t w = 0; w < files.wells.size(); ++w) {
    for (const std::size_t part : files.wells[w]) {
      well_of_part[part] = w;
      parts_.emplace(files.parts[part].sheet.get(), part);
    }
  }
}

std::vector<std::size_t> NewField::parts_of(const Sheet& sheet) const {
  std::vector<std::size_t> own;
  for (auto [part, end] = parts_.equal_range(&sheet); part != end; ++part)
    own.push_back(part->second);
  return own;
}

NewWellReader::NewWellReader(const Manifest& of_one_target, Options data, const FinalModel& model,
                             std::string label)
    : model_(model),
      label_(std::move(label)),
      data_(std::move(data)),
      variables_(stored_variables(of_one_target)) {
  for (Variable& variable : variables_) {
    variable.aliases = read_aliases(data_, variable.source());
    variable.is_one_run = has_rival(data_, variable.name);
    if (says_no_unit(variable.unit)) variable.unit.clear();
  }
  if (Variable& target = variables_.back(); is_porosity_target(data_, target.name))
    target.role = Variable::kPorosity;
  depth_ = {"depth", {}, Variable::kDepth, of_one_target.text("depth_unit").at(0)};
  if (says_no_unit(depth_.unit)) depth_.unit.clear();
  for (const Window window : model_.windows()) {
    if (!window.is_point()) reach_ = std::min(reach_, std::max(window.above, window.below));
  }
}

FileHints NewWellReader::hints_for(const Sheet& sheet) const {
  FileHints hints = read_hints(data_);
  // The training files' columns need not be this file's.
  for (std::string* column : {&hints.well_column, &hints.depth_column}) {
    if (!column->empty() && CurveIndex(sheet).find(*column) == nullptr) column->clear();
  }
  return hints;
}

// A file that has most of the inputs leads, so that its prediction follows from its own logs.
JoinedWell NewWellReader::join_for(const NewField& field, std::size_t part,
                                   const CurveReader& reader) const {
  std::vector<Well> parts = {field.files.parts[part]};
  for (const std::size_t other : field.files.wells[field.well_of_part[part]]) {
    if (other != part) parts.push_back(field.files.parts[other]);
  }
  if (parts.size() == 1 && reach_ == HUGE_VAL && !field.tops)
    return JoinedWell(std::move(parts[0]));
  const std::vector<std::size_t> needed = model_.variables();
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

std::vector<double> NewWellReader::read_input(const JoinedWell& well, Variable input,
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

void NewWellReader::read_indicators(const JoinedWell& well, const std::string& source,
                                    const CurveReader& reader, NewInputs& inputs) const {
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
  // No training row had all its indicators at 0, so the fit would be too sure of such a row.
  std::vector<double> known = codes;
  if (model_.takes_gaps())
    std::ranges::replace(known, static_cast<double>(indicators.size()), double{NAN});
  for (std::size_t k = 0; k < indicators.size(); ++k) {
    stretch.logs[indicators[k]] = indicator_of(known, static_cast<double>(k));
    inputs.logs.classes.insert(indicators[k]);
  }
  const std::size_t before = inputs.with_new_labels.size();
  for (std::size_t i = 0; i < stretch.rows.size(); ++i) {
    if (stretch.positions[i].nearest().value_in(codes) == static_cast<double>(indicators.size()))
      inputs.with_new_labels.push_back(stretch.rows[i]);
  }
  const std::size_t rows = inputs.with_new_labels.size() - before;
  if (rows == 0) return;
  Variable own{source, text.aliases, text.role};
  std::vector<std::string> said;
  CurveReader{reader.hints, said, reader.refusals}.labels({&well}, own);
  std::erase_if(own.labels, [&](const std::string& label) {
    return std::ranges::any_of(text.labels, [&](const auto& one) { return same_name(one, label); });
  });
  reader.notes.push_back(fmt::format(
      "{}: {} is {:.200} in {}, and is flagged there, since training had only {:.200}", well.name,
      source, join(own.labels, "or"), counted(rows, "row"), join(text.labels, "and")));
}

// The prediction does not depend on it, so a target that cannot be read refuses nothing.
void NewWellReader::read_measured(const JoinedWell& well, const CurveReader& reader,
                                  NewInputs& inputs) const {
  Variable target = variables_.back();
  Refusals refusals;
  ByWell values = CurveReader{reader.hints, reader.notes, refusals, true}.numbers({&well}, target);
  for (const std::string& message : refusals.messages())
    reader.notes.push_back(fmt::format("{}; until then its gaps are not filled", message));
  if (values[0]) inputs.logs.wells.back().logs.back() = std::move(*values[0]);
}

void NewWellReader::read_well(const NewField& field, std::size_t part, const CurveReader& reader,
                              NewInputs& inputs) const {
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
  for (const std::size_t v : model_.variables()) {
    const Variable& input = variables_.at(v);
    if (!stretch.logs[v].empty() || input.source() == absent) continue;
    Variable source = input;
    source.name = input.source();
    if ((model_.takes_gaps() || model_.may_lack(v)) && input.role != Variable::kZone &&
        well.find(source) == nullptr) {
      absent = source.name;
      reader.notes.push_back(fmt::format("{}: has no {}, which counts as missing throughout; {}",
                                         well.name, absent, other_name_hint(input)));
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

NewInputs NewWellReader::read(const NewField& field, const Sheet& sheet,
                              std::vector<std::string>& notes) const {
  const FileHints hints = hints_for(sheet);
  Refusals refusals;
  NewInputs inputs{{sheet.rows()}};
  for (const std::size_t part : field.parts_of(sheet))
    read_well(field, part, {hints, notes, refusals, true}, inputs);
  return inputs;
}

}  // namespace memeplex
