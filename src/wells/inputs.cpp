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
#include "wells/table_columns.h"
#include "wells/unused_curves.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostRegressionInputs = 1000;
constexpr const char* kCompanion = "logged with the target, so missing where that is";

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
    for (const std::string& name : settings.all_targets)
      targets_.push_back(name == target.name ? target : settings.variable(name));
    const auto is_usual_log = [](const Curve& curve) {
      return find_log_kind(curve.name) != nullptr && !is_newly_known(curve);
    };
    is_decision_table_ = settings.classifies && !wells_[0]->has_depths() &&
                         std::ranges::count_if(wells_[0]->lead().sheet->curves, is_usual_log) < 2;
  }

  std::vector<Variable> choose(std::vector<std::string>& notes) {
    if (settings_.given.has("inputs")) {
      for (const Setting& name : settings_.given["inputs"].as_list()) add_named(name);
    } else {
      // A decision table is no well, whatever its columns are called.
      if (!settings_.classifies || wells_[0]->has_depths()) add_raw_logs();
      if (!wells_[0]->has_depths() && has_only_rare_logs()) inputs_.clear();
      add_table_columns();
    }
    for (const Setting& name : read_categorical(settings_.given)) add_categorical(name);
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
      return !own.empty() && for_any_target([&](const Variable& target) {
        return std::ranges::any_of(well->runs(target), [&](const LogRun& run) {
          return std::ranges::count(own, run.curve, &LogRun::curve) > 0;
        });
      });
    });
  }

  // One `predict` gives all targets, so no input may depend on any of them.
  bool for_any_target(const std::function<bool(const Variable&)>& holds) const {
    return std::ranges::any_of(targets_, holds);
  }

  bool is_log_of_target(const LogKind* kind) const {
    return !settings_.core &&
           for_any_target([&](const Variable& one) { return kind == find_log_kind(one.name); });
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

  bool is_companion(const LogKind* kind) const {
    return !settings_.core && for_any_target([&](const Variable& one) {
      return is_logged_with(kind, find_log_kind(one.name));
    });
  }

  // Why a column would give the target away, or null.
  const char* leak_in(const Curve& curve) const {
    if (is_confidence_name(curve.name)) return "a confidence";
    if (is_decision_table_) return nullptr;
    if (is_companion(find_log_kind(curve.name))) return kCompanion;
    const Unit* unit = find_unit(curve.unit);
    const auto is_interpreted = [&](const Variable& target) {
      return (same_curve_name(curve.name, "K") && is_permeability_name(target.name)) ||
             (is_interpreted_name(curve.name) && !is_harmless_porosity(curve.name, target));
    };
    if ((unit != nullptr && unit->measure == Unit::kPermeability) || for_any_target(is_interpreted))
      return "interpreted or from core";
    if (for_any_target([&](const Variable& one) { return is_named_after(curve.name, one.name); }))
      return "named after the target";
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

  void add_categorical(const Setting& name) {
    if (settings_.variable(name.as_text()).role == Variable::kDepth ||
        find_log_kind(name.text) != nullptr)
      name.refuse("is a measurement, and has no labels; name it under inputs");
    const auto is_it = [&](const Variable& input) {
      return same_curve_name(input.name, name.text);
    };
    if (std::ranges::none_of(inputs_, is_it)) add_named(name);
  }

  void add_raw_logs() {
    for (const LogKind& kind : log_kinds()) {
      const Variable log = settings_.variable(kind.names[0]);
      // Another run or edit of the target's own log is the target.
      if (is_log_of_target(&kind)) continue;
      if (is_companion(&kind) || is_ignored(kind.names) || !is_common(log, cored_) ||
          is_target(log))
        continue;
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

  // Each column of the wells' tables that is not spoken for, in the first table that has it.
  void add_table_columns() {
    const bool beside_logs = !inputs_.empty();
    takes_other_columns_ = !beside_logs;
    std::set<const Sheet*> sheets;
    std::set<std::string> in_earlier_files;
    for (const JoinedWell* well : wells_) {
      for (const WellFile& file : well->files) {
        const Well& table = file.well;
        if (!table.sheet->table || !sheets.insert(table.sheet.get()).second) continue;
        for (const Curve& curve : table.sheet->curves) {
          if (curve.name.empty() || &curve == table.depth || &curve == table.well_column ||
              is_ignored(curve) || in_earlier_files.contains(bare_name(curve.name)) ||
              (beside_logs && table.curves->kind_of(curve) != nullptr))
            continue;
          consider_column(table, curve, well == wells_[0]);
        }
        for (const Curve& curve : table.sheet->curves)
          in_earlier_files.insert(bare_name(curve.name));
      }
    }
    if (!beside_logs) tell_runs_apart();
  }

  void consider_column(const Well& table, const Curve& curve, bool is_of_first_well) {
    Variable column = settings_.variable(curve.name);
    column.role = Variable::kLog;
    if (is_target(column)) return;
    const char* reason = leak_in(curve);
    leaves_leak_ = leaves_leak_ || (reason != nullptr && !is_mostly_text(curve));
    // In a classification a missing cell may be a value.
    const bool may_be_rare = settings_.classifies && takes_other_columns_ && is_of_first_well;
    if (reason == nullptr && !may_be_rare && !is_common(column, cored_))
      reason = "missing in too many rows or wells";
    if (reason == nullptr && !takes_other_columns_) {
      reason = table.curves->find_all(curve.name).size() > 1 ? "has the name of another column"
               : gives_a_log(curve)                          ? "another name of a log"
               : identifies_rows(curve)
                   ? "only identifies the rows"
                   : why_not_beside_logs(curve, column, cored_, settings_.classifies);
    } else if (reason == nullptr && !settings_.classifies && is_mostly_text(curve)) {
      reason = why_not_beside_logs(curve, column, cored_, false);
    }
    if (reason == nullptr) return inputs_.push_back(column);
    left_out_.emplace(bare_name(curve.name), reason);
  }

  // By one of the user's aliases.
  bool gives_a_log(const Curve& curve) const {
    return std::ranges::any_of(log_kinds(), [&](const LogKind& kind) {
      return std::ranges::any_of(
          read_aliases(settings_.given, kind.names[0]),
          [&](const std::string& alias) { return is_name_for(alias, curve); });
    });
  }

  void tell_runs_apart() {
    std::map<const LogKind*, int> of_kind = {{find_log_kind(target_.name), 1}};
    for (const Variable& input : inputs_) ++of_kind[find_log_kind(input.name)];
    for (Variable& input : inputs_) {
      input.revised = leaves_leak_;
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
      if (is_log_of_target(kind)) return "the target's own log" + if_named;
      if (is_ignored(kind->names)) return "under ignore";
      if (std::ranges::count(inputs_, kind->names[0], &Variable::name) > 0)
        return "another curve gives the same log";
      if (is_companion(kind)) return kCompanion + if_named;
      return "most wells lack it at the target's depths" + if_named;
    }
    if (const auto reason = left_out_.find(bare_name(curve.name)); reason != left_out_.end())
      return reason->second + if_named;
    if (const char* leak = leak_in(curve)) return leak + if_named;
    if (is_mostly_text(curve)) return "text" + if_named;
    return "not known as a raw log; an input only if named under inputs or aliases";
  }

  void note_unused(std::vector<std::string>& notes) const {
    UnusedCurves unused;
    for (const JoinedWell* well : wells_) {
      const auto use = [&](const Variable& variable) {
        for (const LogRun& run : well->runs(variable)) unused.mark_used(*run.curve);
      };
      std::ranges::for_each(inputs_, use);
      if (!settings_.core) std::ranges::for_each(targets_, use);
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
  std::vector<Variable> targets_;  // it among them
  WellPointers wells_;
  std::vector<Variable> inputs_;
  std::map<const Curve*, std::string> named_;
  std::set<std::string> identifiers_;
  std::map<std::string, const char*> left_out_;  // the reason, by a column's bare name
  bool is_decision_table_ = false;
  bool takes_other_columns_ = false;  // since there are no raw logs
  bool leaves_leak_ = false;
};

}  // namespace

std::vector<Variable> choose_inputs(const DataSettings& settings,
                                    const std::vector<CoredWell>& cored, const Variable& target,
                                    std::vector<std::string>& notes) {
  return InputChooser(settings, cored, target).choose(notes);
}

bool is_common(const Variable& variable, const std::vector<CoredWell>& cored) {
  const auto has_it = [&](const CoredWell& well) {
    std::vector<double> values = values_at_targets(variable, well);
    drop_missing(values);
    return 20 * values.size() >= well.targets.size();
  };
  return 2 * std::ranges::count_if(cored, has_it) > std::ssize(cored);
}

std::vector<bool> informative_inputs(std::span<const Variable> inputs) {
  const auto kind_of = [](const Variable& input) {
    return input.labels.empty() ? find_log_kind(input.name) : nullptr;
  };
  const bool has_logs = std::ranges::any_of(inputs, kind_of);
  std::vector<bool> informative;
  informative.reserve(inputs.size());
  for (const Variable& input : inputs) {
    informative.push_back(input.role != Variable::kDepth && !measures_depth(input.name) &&
                          kind_of(input) != find_log_kind("CALI") &&
                          kind_of(input) != find_log_kind("DRHO") &&
                          (input.labels.empty() || !has_logs));
  }
  if (std::ranges::count(informative, true) == 0) informative.flip();
  return informative;
}

}  // namespace memeplex
