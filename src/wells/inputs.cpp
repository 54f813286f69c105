#include "wells/inputs.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "stats/quantiles.h"
#include "tabular/log_kinds.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "wells/labels.h"
#include "wells/physical_range.h"
#include "wells/rows.h"
#include "wells/unused_curves.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostRegressionInputs = 1000;

// Names that nearly all differ, or whole numbers that do and that count the rows. Other numbers are
// measurements, however many differ; and in a handful of rows any column may differ throughout.
bool identifies_rows(const Curve& curve) {
  constexpr std::size_t kHandful = 5;
  constexpr std::size_t kTooManyToRiseByChance = 20;
  const bool is_called_so = is_row_number_name(curve.name);
  const std::size_t rows = curve.values.size();
  if (find_log_kind(curve.name) != nullptr) return false;
  if (holds_labels(curve))
    return 10 * curve.words.texts().size() >= 9 * rows && (is_called_so || rows >= kHandful);
  std::vector<double> values;
  for (const double value : curve.values) {
    if (std::isnan(value)) continue;
    if (value != std::floor(value)) return false;
    values.push_back(value);
  }
  if (values.empty()) return false;
  const auto [least, most] = std::ranges::minmax(values);
  if (10 * (most - least + 1) < static_cast<double>(9 * rows)) return false;
  const bool rises = std::ranges::is_sorted(values);
  sort_numbers(values);
  const auto distinct =
      static_cast<std::size_t>(std::unique(values.begin(), values.end()) - values.begin());
  if (10 * distinct < 9 * rows) return false;
  const bool fills_range = most - least < 1.25 * static_cast<double>(rows);
  return is_called_so || (fills_range && (rows > kHandful || (rises && rows > 3))) ||
         (rises && distinct == rows && rows >= kTooManyToRiseByChance);
}

class InputChooser {
 public:
  InputChooser(const DataSettings& settings, const std::vector<CoredWell>& cored,
               const Variable& target)
      : settings_(settings), cored_(cored), target_(target) {
    for (const CoredWell& well : cored) wells_.push_back(well.well);
  }

  std::vector<Variable> choose(std::vector<std::string>& notes) {
    if (settings_.given.has("inputs")) {
      for (const Setting& name : settings_.given["inputs"].as_list()) add_named(name);
    } else {
      // A decision table is no well, whatever its columns are called.
      if (!settings_.classifies || wells_[0]->has_depths()) add_raw_logs();
      if (!wells_[0]->has_depths() && has_only_rare_logs()) inputs_.clear();
      if (inputs_.empty()) add_other_columns();
    }
    if (settings_.classifies) drop_identifiers();
    if (inputs_.empty()) {
      settings_.given.all().refuse("{}; name the inputs",
                                   settings_.classifies
                                       ? "no column or raw log can serve as an input"
                                       : "no raw log is common to the wells, and interpreted or "
                                         "core curves might leak the target");
    }
    if (!settings_.classifies && inputs_.size() > kMostRegressionInputs)
      settings_.given.all().refuse("has more than the limit of {}; name fewer",
                                   counted(kMostRegressionInputs, "input"));
    note_unused(notes);
    return std::move(inputs_);
  }

 private:
  bool is_target(const Variable& variable) const {
    if (variable.role == Variable::kZone) return target_.role == Variable::kZone;
    return !settings_.core && std::ranges::any_of(wells_, [&](const JoinedWell* well) {
      const std::vector<LogRun> own = well->runs(variable);
      return !own.empty() && std::ranges::any_of(well->runs(target_), [&](const LogRun& run) {
        return std::ranges::count(own, run.curve, &LogRun::curve) > 0;
      });
    });
  }

  bool is_ignored(const std::vector<std::string>& names) const {
    if (!settings_.given.has("ignore")) return false;
    return std::ranges::any_of(settings_.given["ignore"].as_list(), [&](const Setting& ignored) {
      return std::ranges::any_of(
          names, [&](const std::string& name) { return same_curve_name(name, ignored.as_text()); });
    });
  }

  bool is_ignored(const Curve& curve) const {
    return settings_.given.has("ignore") &&
           std::ranges::any_of(settings_.given["ignore"].as_list(), [&](const Setting& ignored) {
             const std::string& name = ignored.as_text();
             return is_name_for(name, curve) ||
                    is_name_for(name.substr(0, name.rfind(':')), curve) ||
                    (find_log_kind(name) != nullptr &&
                     find_log_kind(name) == find_log_kind(curve.name));
           });
  }

  // Why a column would give the target away, or null.
  const char* leak_in(const Curve& curve) const {
    if (settings_.classifies && !wells_[0]->has_depths()) return nullptr;
    const Unit* unit = find_unit(curve.unit);
    const bool is_permeability =
        (unit != nullptr && unit->measure == Unit::kPermeability) ||
        (same_curve_name(curve.name, "K") && is_permeability_name(target_.name));
    if (is_permeability || is_interpreted_name(curve.name)) return "interpreted or from core";
    if (is_named_after(curve.name, target_.name)) return "named after the target";
    if (!settings_.classifies && is_row_number_name(curve.name) && identifies_rows(curve))
      return "only identifies the rows";
    return nullptr;
  }

  const JoinedWell* holder_of(const Variable& input) const {
    const auto holder = std::ranges::find_if(
        wells_, [&](const JoinedWell* well) { return well->find(input) != nullptr; });
    return holder == wells_.end() ? nullptr : *holder;
  }

  void add_named(const Setting& name) {
    const Variable input = settings_.variable(name.as_text());
    const JoinedWell* holder = holder_of(input);
    if (holder == nullptr && input.role != Variable::kZone) refuse_absent(name, wells_);
    if (is_target(input)) name.refuse("is the target, so it cannot be an input");
    if (is_ignored(std::vector{input.name}))
      name.refuse("is also under ignore; remove it from one of them");
    const auto [earlier, is_new] =
        named_.emplace(holder == nullptr ? nullptr : holder->find(input), input.name);
    if (!is_new) name.refuse("is the same curve as {}; list it once", earlier->second);
    inputs_.push_back(input);
  }

  void add_raw_logs() {
    for (const LogKind& kind : log_kinds()) {
      const Variable log = settings_.variable(kind.names[0]);
      // Another run or edit of the target's own log is the target.
      if (!settings_.core && &kind == find_log_kind(target_.name)) continue;
      if (is_ignored(kind.names) || !is_common(log, cored_) || is_target(log)) continue;
      const auto ignores_it = [&](const JoinedWell* well) {
        const Curve* curve = well->find(log);
        return curve != nullptr && is_ignored(*curve);
      };
      if (!settings_.given.has("ignore") || std::ranges::none_of(wells_, ignores_it))
        inputs_.push_back(log);
    }
  }

  // In a table with no depths, a column called RM or RHO may be anything.
  bool has_only_rare_logs() const {
    return std::ranges::all_of(inputs_, [&](const Variable& input) {
      const Curve& curve = *holder_of(input)->find(input);
      return input.aliases.empty() && is_newly_known(curve);
    });
  }

  void add_other_columns() {
    takes_other_columns_ = true;
    bool revised = false;
    std::set<std::string> in_earlier_files;
    for (const WellFile& file : wells_[0]->files) {
      const Well& first = file.well;
      if (!first.sheet->table) continue;
      for (const Curve& curve : first.sheet->curves) {
        if (curve.name.empty() || &curve == first.depth || &curve == first.well_column ||
            is_ignored(curve) || in_earlier_files.contains(bare_name(curve.name)))
          continue;
        const bool mostly_words = 2 * curve.words.size() > curve.values.size();
        Variable column = settings_.variable(curve.name);
        column.role = Variable::kLog;
        if (!settings_.classifies && (mostly_words || !is_common(column, cored_))) continue;
        if (is_target(column)) continue;
        if (leak_in(curve) != nullptr) {
          revised = true;
        } else {
          inputs_.push_back(column);
        }
      }
      for (const Curve& curve : first.sheet->curves) in_earlier_files.insert(bare_name(curve.name));
    }
    std::map<const LogKind*, int> of_kind = {{find_log_kind(target_.name), 1}};
    for (const Variable& input : inputs_) ++of_kind[find_log_kind(input.name)];
    for (Variable& input : inputs_) {
      input.revised = revised;
      input.is_one_run =
          find_log_kind(input.name) != nullptr && of_kind[find_log_kind(input.name)] > 1;
    }
  }

  void drop_identifiers() {
    std::erase_if(inputs_, [&](const Variable& input) {
      if (input.role != Variable::kLog) return false;
      const Curve& curve = *holder_of(input)->find(input);
      if (!identifies_rows(curve)) return false;
      identifiers_.insert(bare_name(curve.name));
      return true;
    });
  }

  std::string why_unused(const Well& file, const Curve& curve) const {
    if (identifiers_.contains(bare_name(curve.name))) return "only identifies the rows";
    if (is_ignored(curve)) return "under ignore";
    if (settings_.given.has("inputs")) return "not under inputs";
    const std::string if_named = "; an input only if named under inputs";
    if (const LogKind* kind = file.curves->kind_of(curve);
        kind != nullptr && !takes_other_columns_) {
      if (!settings_.core && kind == find_log_kind(target_.name))
        return "the target's own log" + if_named;
      if (is_ignored(kind->names)) return "under ignore";
      if (std::ranges::count(inputs_, kind->names[0], &Variable::name) > 0)
        return "another curve gives the same log";
      return "fewer than 80% of the wells have it at most of the target's depths" + if_named;
    }
    if (const char* leak = leak_in(curve)) return leak + if_named;
    if (is_mostly_text(curve)) return "text" + if_named;
    if (takes_other_columns_ && file.sheet->table)
      return "missing in too many rows or wells" + if_named;
    return "not known as a raw log; an input only if named under inputs or aliases";
  }

  void note_unused(std::vector<std::string>& notes) const {
    UnusedCurves unused;
    for (const JoinedWell* well : wells_) {
      const auto use = [&](const Variable& variable) {
        for (const LogRun& run : well->runs(variable)) unused.mark_used(*run.curve);
      };
      std::ranges::for_each(inputs_, use);
      if (!settings_.core) use(target_);
    }
    for (const JoinedWell* well : wells_) {
      for (const WellFile& file : well->files)
        unused.add(file.well, [&](const Curve& curve) { return why_unused(file.well, curve); });
    }
    unused.note(notes);
  }

  const DataSettings& settings_;
  const std::vector<CoredWell>& cored_;
  const Variable& target_;
  WellPointers wells_;
  std::vector<Variable> inputs_;
  std::map<const Curve*, std::string> named_;
  std::set<std::string> identifiers_;
  bool takes_other_columns_ = false;
};

}  // namespace

std::vector<Variable> choose_inputs(const DataSettings& settings,
                                    const std::vector<CoredWell>& cored, const Variable& target,
                                    std::vector<std::string>& notes) {
  return InputChooser(settings, cored, target).choose(notes);
}

bool is_common(const Variable& variable, const std::vector<CoredWell>& cored) {
  const PhysicalRange range = readable_range(variable.name, "");
  const auto has_it = [&](const CoredWell& one) {
    const JoinedWell& well = *one.well;
    std::vector<bool> has_value(one.positions.size());
    bool was_run = false;
    for (const LogRun& run : well.runs(variable)) {
      const Well& file = well.files[run.file].well;
      const std::vector<double> values =
          well.at_rows(run.file, pick_rows(run.curve->values, file.rows), CurveNature::kClass);
      for (std::size_t i = 0; i < has_value.size(); ++i) {
        const double value = values[one.positions[i].above];
        if (std::isnan(value)) continue;
        has_value[i] = true;
        // A log that is filler throughout was never run.
        was_run = was_run || file.sheet->table || !range.excludes(value);
      }
    }
    return was_run && 2 * std::ranges::count(has_value, true) > std::ssize(has_value);
  };
  return 5 * std::ranges::count_if(cored, has_it) >= 4 * std::ssize(cored);
}

}  // namespace memeplex
