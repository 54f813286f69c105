#include "wells/joined_sheet.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/unicode.h"
#include "tabular/las_key.h"
#include "tabular/log_kinds.h"
#include "wells/indicators.h"
#include "wells/neutron_matrix.h"
#include "wells/rows.h"
#include "wells/splicing.h"

namespace memeplex {
namespace {

// To 12 digits, which is more than any log has and drops the round-off of a conversion.
double without_round_off(double value) {
  if (value == 0 || !(std::abs(value) < 1e11)) return value;
  double scale = 1;
  while (std::abs(value) * scale < 1e11 && scale < 1e22) scale *= 10;
  return std::round(value * scale) / scale;
}

class SheetJoiner {
 public:
  SheetJoiner(const JoinedWell& well, FieldScales& scales, const Options& data,
              std::vector<std::string>& notes)
      : well_(well),
        scales_(scales),
        data_(data),
        hints_(read_hints(data)),
        reader_{hints_, notes, refusals_} {}

  Sheet join(double step) {
    copy_header();
    step_ = step;
    const Curve& index = *well_.lead().depth;
    sheet_.curves.push_back(
        {{index.name, scales_.depth_unit, index.value, index.description}, new_depths()});
    sheet_.lines.resize(sheet_.curves[0].values.size());
    for (const LogKind& kind : log_kinds()) add_log(kind);
    for (const WellFile& file : well_.files) add_other_curves(file.well);
    if (!well_.zones.zones().empty())
      add({.name = "ZONE", .role = Variable::kZone}, {"ZONE"}, true);
    refusals_.raise();
    for (Curve& curve : sheet_.curves)
      std::ranges::transform(curve.values, curve.values.begin(), without_round_off);
    return std::move(sheet_);
  }

 private:
  void copy_header() {
    const Sheet& lead = *well_.lead().sheet;
    sheet_.file = well_.name;
    sheet_.parameters = lead.parameters;
    sheet_.other = lead.other;
    // Namesakes go by their UWI, which has a line of its own.
    if (lead.table || !well_.lead().name_in_file.empty())
      sheet_.well_items.push_back({"WELL", "", well_.name, "Well"});
    for (const WellFile& file : well_.files) {
      for (const HeaderItem& item : file.well.sheet->well_items) {
        HeaderItem* known = find_named(sheet_.well_items, item.name);
        if (known == nullptr)
          sheet_.well_items.push_back(item);
        else if (known->value.empty())
          *known = item;
      }
    }
  }

  std::vector<double> new_depths() const {
    constexpr double kMostRows = 1e7;
    std::vector<double> depths = well_.depths;
    std::erase_if(depths, [](double depth) { return std::isnan(depth); });
    if (depths.empty())
      fail("{}: has no depths; name their column with --set data.depth=NAME",
           well_.lead().sheet->file);
    if (step_ == 0) return depths;
    const double first = std::ceil(depths.front() / step_ - 1e-6);
    const double rows = std::floor(depths.back() / step_ + 1e-6) - first + 1;
    if (!(rows >= 1 && rows <= kMostRows))
      fail("--step: gives {} {} rows, and it must be from 1 to 10,000,000", well_.name, rows);
    depths.resize(static_cast<std::size_t>(rows));
    for (std::size_t row = 0; row < depths.size(); ++row)
      depths[row] = (first + static_cast<double>(row)) * step_;
    return depths;
  }

  void add_log(const LogKind& kind) {
    Variable log{kind.names[0], read_aliases(data_, kind.names[0])};
    const std::vector<LogRun> runs = well_.runs(log);
    if (runs.empty()) return;
    // Two curves of one name are both written, for the user to choose between.
    const Well& holder = well_.files[runs[0].file].well;
    if (log.aliases.empty() && holder.curves->find_all(runs[0].curve->name).size() > 1) return;
    const bool states_matrix = !common_matrix(log, {runs}).empty();
    if (states_matrix) log.matrix = scales_.matrix;
    log = add(log, {log.name, "", runs[0].curve->value, runs[0].curve->description}, false);
    if (states_matrix) state_matrix(log.matrix, sheet_.curves.back());
    // Nor is another tool's curve lost where the log has no need of it.
    const std::vector<double>& spliced = sheet_.curves.back().values;
    const auto values_in = [](const std::vector<double>& values) {
      return std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
    };
    std::ptrdiff_t given = 0;
    for (const LogRun& run : runs)
      given += values_in(pick_rows(run.curve->values, well_.files[run.file].well.rows));
    const bool has_spare = given > values_in(spliced);
    for (const LogRun& run : runs) {
      if (!has_spare || same_curve_name(run.curve->name, runs[0].curve->name))
        written_.insert(bare_name(run.curve->name));
    }
    written_.insert(bare_name(log.name));
  }

  // NPSS is written as NPHI, whose name no longer shows its scale.
  void state_matrix(const std::string& matrix, Curve& log) {
    std::erase_if(sheet_.parameters, [&](const HeaderItem& item) {
      return same_name(item.name, "MATR") &&
             neutron_matrix_of({log.name, "", "", item.value}) != matrix;
    });
    if (neutron_matrix_of(log) != matrix)
      log.description = fmt::format("Neutron porosity ({})", matrix);
  }

  void add_other_curves(const Well& file) {
    std::map<std::string, int> copies;
    for (const Curve& curve : file.sheet->curves) {
      if (&curve == file.depth || &curve == file.well_column || curve.name.empty()) continue;
      std::string name = curve.name;
      if (file.curves->find_all(name).size() > 1)
        name += fmt::format(":{}", ++copies[bare_name(name)]);
      if (written_.contains(bare_name(curve.name)) || !written_.insert(bare_name(name)).second)
        continue;
      add({.name = name, .is_one_run = true}, curve,
          holds_labels(curve) || is_listed_as_categorical(data_, curve.name));
    }
  }

  // A curve that cannot be brought to the field's unit or scale keeps its own.
  ByWell read_numbers(Variable& variable) {
    std::string& unit = scales_.units[bare_name(variable.name)];
    Variable shared = variable;
    shared.unit = unit;
    std::vector<std::string> said;
    Refusals unlike;
    ByWell values = CurveReader{hints_, said, unlike}.numbers({&well_}, shared);
    if (unlike.messages().empty()) {
      reader_.notes.insert(reader_.notes.end(), said.begin(), said.end());
      variable = std::move(shared);
      unit = variable.unit;
      return values;
    }
    variable.matrix.clear();
    values = reader_.numbers({&well_}, variable);
    if (refusals_.messages().empty())
      reader_.notes.push_back(fmt::format(
          "{}: {} cannot be brought to the unit or scale of the other wells, and keeps its own",
          well_.name, variable.name));
    return values;
  }

  // Returns the variable with the unit and scale that it is written in.
  Variable add(Variable variable, const HeaderItem& header, bool is_text) {
    ByWell read = is_text ? reader_.labels({&well_}, variable) : read_numbers(variable);
    Curve curve{header, std::move(read[0]).value_or(std::vector<double>())};
    curve.values.resize(well_.rows(), NAN);
    curve.unit = variable.unit;
    if (step_ > 0)
      curve.values = resample(curve.values, well_.grid(), {sheet_.curves[0].values, step_},
                              nature_of(variable, curve.values));
    curve.values.resize(sheet_.rows());
    if (is_text) spell_out(curve, variable);
    sheet_.curves.push_back(std::move(curve));
    return variable;
  }

  // Turns the places of labels into the labels, which get the same codes in every well.
  void spell_out(Curve& curve, Variable variable) {
    const std::map<std::string, std::string>& shared = scales_.labels[bare_name(variable.name)];
    if (shared.size() <= kMostIndicators) {
      for (const auto& [folded, label] : shared) curve.words.number(label);
      for (std::string& label : variable.labels) {
        if (const auto same = shared.find(folded_name(label)); same != shared.end())
          label = same->second;
      }
    }
    for (std::size_t row = 0; row < curve.values.size(); ++row) {
      if (std::isnan(curve.values[row])) continue;
      const std::string& label = variable.labels[static_cast<std::size_t>(curve.values[row])];
      curve.values[row] = parse_number(label).value_or(NAN);
      if (std::isnan(curve.values[row])) curve.words.add(row, label);
    }
    if (!curve.words.empty()) renew_described_key(curve);
  }

  const JoinedWell& well_;
  FieldScales& scales_;
  const Options& data_;
  FileHints hints_;
  Refusals refusals_;
  CurveReader reader_;
  double step_ = 0;
  Sheet sheet_;
  std::set<std::string> written_;  // bare names
};

}  // namespace

FieldScales::FieldScales(const std::vector<JoinedWell>& wells, std::string unit_of_depths,
                         const Options& data)
    : depth_unit(std::move(unit_of_depths)) {
  const Variable neutron{"NPHI", read_aliases(data, "NPHI")};
  RunsByWell runs;
  for (const JoinedWell& well : wells) runs.push_back(well.runs(neutron));
  matrix = common_matrix(neutron, runs);

  const auto add_label = [&](const std::string& curve, const std::string& label) {
    std::map<std::string, std::string>& known = labels[bare_name(curve)];
    if (known.size() <= kMostIndicators && !parse_number(label))
      known.try_emplace(folded_name(label), label);
  };
  std::set<const Sheet*> sheets;
  for (const JoinedWell& well : wells) {
    for (const Zone& zone : well.zones.zones()) add_label("ZONE", zone.name);
    for (const WellFile& file : well.files) {
      if (!sheets.insert(file.well.sheet.get()).second) continue;
      for (const Curve& curve : file.well.sheet->curves) {
        for (const std::string& label : curve.words.texts()) add_label(curve.name, label);
      }
    }
  }
}

Sheet joined_sheet(const JoinedWell& well, FieldScales& scales, double step, const Options& data,
                   std::vector<std::string>& notes) {
  return SheetJoiner(well, scales, data, notes).join(step);
}

}  // namespace memeplex
