#include "wells/inputs.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "stats/quantiles.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "wells/labels.h"
#include "wells/physical_range.h"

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
    for (const CoredWell& well : cored) wells_.push_back(&well.well);
  }

  std::vector<Variable> choose(std::vector<std::string>& notes) {
    if (settings_.given.has("inputs")) {
      for (const Setting& name : settings_.given["inputs"].as_list()) add_named(name);
    } else {
      // A decision table is no well, whatever its columns are called.
      if (!settings_.classifies || wells_[0]->depth != nullptr) add_raw_logs();
      if (inputs_.empty()) {
        add_other_columns(notes);
      } else {
        note_unused_columns(notes);
      }
    }
    if (settings_.classifies) drop_identifiers(notes);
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
    return std::move(inputs_);
  }

 private:
  bool is_target(const Variable& variable) const {
    return !settings_.core && std::ranges::any_of(wells_, [&](const Well* well) {
      const Curve* curve = well->find(variable);
      return curve != nullptr && curve == well->find(target_);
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
    if (settings_.classifies && wells_[0]->depth == nullptr) return nullptr;
    const Unit* unit = find_unit(curve.unit);
    const bool is_permeability =
        (unit != nullptr && unit->measure == Unit::kPermeability) ||
        (same_curve_name(curve.name, "K") && is_permeability_name(target_.name));
    if (is_permeability || is_interpreted_name(curve.name)) return "is interpreted or from core";
    if (is_named_after(curve.name, target_.name)) return "is named after the target";
    if (!settings_.classifies && is_row_number_name(curve.name) && identifies_rows(curve))
      return "only identifies the rows";
    return nullptr;
  }

  const Well* holder_of(const Variable& input) const {
    const auto holder = std::ranges::find_if(
        wells_, [&](const Well* well) { return well->find(input) != nullptr; });
    return holder == wells_.end() ? nullptr : *holder;
  }

  void add_named(const Setting& name) {
    const Variable input = settings_.variable(name.as_text());
    const Well* holder = holder_of(input);
    if (holder == nullptr) refuse_absent(name, wells_);
    if (is_target(input)) name.refuse("is the target, so it cannot be an input");
    if (is_ignored(std::vector{input.name}))
      name.refuse("is also under ignore; remove it from one of them");
    const auto [earlier, is_new] = named_.emplace(holder->find(input), input.name);
    if (!is_new) name.refuse("is the same curve as {}; list it once", earlier->second);
    inputs_.push_back(input);
  }

  void add_raw_logs() {
    for (const LogKind& kind : log_kinds()) {
      const Variable log = settings_.variable(kind.names[0]);
      // Another run or edit of the target's own log is the target.
      if (!settings_.core && &kind == find_log_kind(target_.name)) continue;
      if (is_ignored(kind.names) || !is_common(log, cored_) || is_target(log)) continue;
      const auto ignores_it = [&](const Well* well) {
        const Curve* curve = well->find(log);
        return curve != nullptr && is_ignored(*curve);
      };
      if (!settings_.given.has("ignore") || std::ranges::none_of(wells_, ignores_it))
        inputs_.push_back(log);
    }
  }

  void add_other_columns(std::vector<std::string>& notes) {
    const Well& first = *wells_[0];
    if (!first.sheet->table) return;
    bool revised = false;
    for (const Curve& curve : first.sheet->curves) {
      if (curve.name.empty() || &curve == first.depth || &curve == first.well_column ||
          is_ignored(curve))
        continue;
      const bool mostly_words = 2 * curve.words.size() > curve.values.size();
      Variable column = settings_.variable(curve.name);
      column.role = Variable::kLog;
      if (!settings_.classifies && (mostly_words || !is_common(column, cored_))) continue;
      if (is_target(column)) continue;
      if (const char* leak = leak_in(curve)) {
        notes.push_back(fmt::format("{}: {} {}, so it is an input only if named under inputs",
                                    first.sheet->file, curve.name, leak));
        revised = true;
      } else {
        inputs_.push_back(column);
      }
    }
    for (Variable& input : inputs_) input.revised = revised;
  }

  // A LAS file always has curves that are no inputs, but a table's columns were chosen by someone.
  void note_unused_columns(std::vector<std::string>& notes) const {
    const Well& first = *wells_[0];
    if (!first.sheet->table) return;
    std::set<const Curve*> used = {first.depth, first.well_column, first.find(target_)};
    for (const Variable& input : inputs_) used.insert(first.find(input));
    std::vector<std::string> unused;
    for (const Curve& curve : first.sheet->curves) {
      if (!used.contains(&curve) && !curve.name.empty() && !is_ignored(curve))
        unused.push_back(curve.name);
    }
    if (unused.empty()) return;
    notes.push_back(
        fmt::format("{}: only raw logs that most wells have are inputs by default; to use {:.300}, "
                    "name the inputs",
                    first.sheet->file, join(unused, "or")));
  }

  void drop_identifiers(std::vector<std::string>& notes) {
    std::erase_if(inputs_, [&](const Variable& input) {
      const Well* holder = holder_of(input);
      if (input.role == Variable::kDepth || !identifies_rows(*holder->find(input))) return false;
      notes.push_back(fmt::format("{}: {} only identifies the rows, so it is not an input",
                                  holder->sheet->file, input.name));
      return true;
    });
  }

  const DataSettings& settings_;
  const std::vector<CoredWell>& cored_;
  const Variable& target_;
  WellPointers wells_;
  std::vector<Variable> inputs_;
  std::map<const Curve*, std::string> named_;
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
    const Curve* curve = one.well.find(variable);
    if (curve == nullptr) return false;
    const auto value = [&](LogPosition position) {
      return curve->values[one.well.rows[position.above]];
    };
    // A log that is filler throughout was never run.
    return 2 * std::ranges::count_if(
                   one.positions, [](double v) { return !std::isnan(v); }, value) >
               std::ssize(one.positions) &&
           (one.well.sheet->table ||
            std::ranges::any_of(
                one.positions, [&](double v) { return !std::isnan(v) && !range.excludes(v); },
                value));
  };
  return 5 * std::ranges::count_if(cored, has_it) >= 4 * std::ssize(cored);
}

}  // namespace memeplex
