#include "wells/dataset.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>

#include "base/text.h"
#include "base/unicode.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "wells/duplicates.h"
#include "wells/indicators.h"
#include "wells/inputs.h"
#include "wells/labels.h"
#include "wells/splicing.h"
#include "wells/study_wells.h"
#include "wells/table_columns.h"
#include "wells/target_scale.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostClasses = 100;

// It tells of a name, a unit or a source, and of nothing that is lost or in doubt.
bool is_routine_note(const std::string& note) {
  const auto says = [&](const char* words) { return note.find(words) != std::string::npos; };
  return says(" is joined from ") || says(" is taken from ") || says(" is converted from ") ||
         (says(" is read as ") && !says(" missing") && !says(","));
}

class DatasetBuilder {
 public:
  DatasetBuilder(const DataSettings& settings, Refusals& refusals)
      : settings_(settings),
        reader_{settings.hints, dataset_.notes, refusals},
        joined_(join_wells(settings, reader_, dataset_)),
        cored_(find_targets(settings, joined_, reader_, dataset_)) {
    std::erase_if(cored_, [](const CoredWell& well) { return well.targets.empty(); });
    for (const CoredWell& well : cored_) wells_.push_back(well.well);
  }

  Dataset assemble() {
    if (!cored_.empty()) {
      if (settings_.classifies) check_classes();
      dataset_.variables =
          choose_inputs(settings_, cored_, dataset_.target_variable, dataset_.notes);
      dataset_.input_count = dataset_.variables.size();
      add_density_log();
      for (Variable& variable : dataset_.variables) read_variable(variable);
      reader_.refusals.raise();
      // Rows recur by right in a decision table.
      if (!settings_.classifies || wells_[0]->has_depths())
        drop_duplicate_rows(cored_, logs_, dataset_);
      informative_ = informative_inputs(std::span(dataset_.variables).first(dataset_.input_count));
      collect_rows();
    }
    const std::size_t least_rows = settings_.classifies ? 2 : 10;
    if (dataset_.rows() < least_rows) {
      settings_.given.all().refuse("only {} can be used, and a study needs {}: {}",
                                   counted(dataset_.rows(), "row"), least_rows, describe_losses());
    }
    if (!settings_.classifies) {
      note_gaps();
      set_target_scale(dataset_, settings_.given);
    } else if (settings_.given.has("scale")) {
      settings_.given["scale"].refuse("is for a regression, since classes have none");
    }
    dataset_.synthetic =
        std::ranges::any_of(settings_.sheets, [](const auto& sheet) { return sheet->synthetic(); });
    dataset_.revised = dataset_.revised || dataset_.target_variable.revised ||
                       std::ranges::any_of(dataset_.variables, &Variable::revised);
    dataset_.notes = condense_notes(dataset_.notes);
    note_wells_without_target();
    dataset_.notes.push_back(describe());
    add_up_counts();
    if (!settings_.classifies) encode_text_inputs(dataset_, settings_.given.all());
    return std::move(dataset_);
  }

 private:
  void check_classes() {
    const std::vector<std::string>& classes = dataset_.target_variable.labels;
    if (classes.size() == 1) {
      dataset_.notes.push_back(
          fmt::format("{}: the only class is \"{}\", so there is nothing to tell apart; NA and the "
                      "like count as missing",
                      dataset_.target_variable.name, classes[0]));
    }
    std::size_t rows = 0;
    for (const CoredWell& well : cored_) rows += well.targets.size();
    const bool measured =
        2 * classes.size() > rows && std::ranges::any_of(classes, [](const std::string& label) {
          const double number = parse_number(label).value_or(0);
          return number != std::floor(number);
        });
    if (!measured && classes.size() <= kMostClasses) return;
    settings_.given["target"].refuse(
        "has {} in {}, and a classification takes up to {} that recur; for a measured quantity use "
        "study: regression",
        counted(classes.size(), "value"), counted(rows, "row"), kMostClasses);
  }

  void add_density_log() {
    if (dataset_.target_variable.role != Variable::kPorosity) return;
    const LogKind* density = find_log_kind("RHOB");
    std::vector<Variable>& variables = dataset_.variables;
    const auto among_inputs = std::ranges::find(
        variables, density, [](const Variable& variable) { return find_log_kind(variable.name); });
    const std::size_t place = among_inputs - variables.begin();
    if (among_inputs == variables.end()) {
      if (!is_common(settings_.variable("RHOB"), cored_)) return;
      variables.push_back(settings_.variable("RHOB"));
    }
    dataset_.density = place;
  }

  void read_variable(Variable& variable) {
    // In a regression, a few words among numbers are slips to be mended.
    const auto has_text = [&](const JoinedWell* well) {
      const Curve* curve = well->find(variable);
      return curve != nullptr &&
             (settings_.classifies ? holds_labels(*curve) : is_mostly_text(*curve));
    };
    if (variable.role == Variable::kZone || std::ranges::any_of(wells_, has_text) ||
        is_listed_as_categorical(settings_.given, variable.name)) {
      dataset_.well_logs.classes.insert(logs_.size());
      return logs_.push_back(reader_.labels(wells_, variable));
    }
    const LogKind* kind = find_log_kind(variable.name);
    variable.logarithmic = kind != nullptr && kind->nature == LogKind::kResistivity;
    logs_.push_back(reader_.numbers(wells_, variable));
    const Unit* unit = find_unit(variable.unit);
    if (unit != nullptr && unit->measure == Unit::kResistivity) variable.logarithmic = true;
    for (auto& log : logs_.back()) {
      if (log && variable.logarithmic) take_logarithms(*log);
    }
    if (std::ranges::all_of(logs_.back(), [&](const auto& log) {
          return !log || nature_of(variable, *log) == CurveNature::kClass;
        })) {
      dataset_.well_logs.classes.insert(logs_.size() - 1);
      variable.revised = variable.revised || (settings_.core && !settings_.classifies);
      if (is_facies_name(variable.name)) {
        dataset_.notes.push_back(variable.name +
                                 ": its codes are read as amounts; if they are labels, list it "
                                 "under categorical");
      }
    }
  }

  // By name, so that neither the order of the files nor their names change a result.
  void collect_rows() {
    std::vector<std::size_t> order(cored_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t w) {
      return std::pair(folded_name(cored_[w].name),
                       cored_[w].depths.empty() ? 0 : cored_[w].depths[0]);
    });
    dataset_.columns.resize(logs_.size());
    const bool has_depths = std::ranges::none_of(
        cored_, [](const CoredWell& well) { return !well.well->has_depths(); });
    std::vector<WellLogs::Interval> intervals(cored_.size());
    for (const std::size_t w : order) intervals[w] = collect_well(w);
    // A log at a time, so that none is held twice for long.
    for (std::size_t v = 0; v < logs_.size(); ++v) {
      dataset_.columns[v].reserve(dataset_.rows());
      for (const std::size_t w : order) {
        for (const LogPosition position : intervals[w].positions)
          dataset_.columns[v].push_back(value_at(v, w, position));
        std::vector<double> log = std::move(logs_[v][w]).value_or(std::vector<double>());
        if (has_depths) intervals[w].logs.push_back(std::move(log));
      }
    }
    dataset_.well_logs.rows = dataset_.rows();
    for (const std::size_t w : order) {
      if (!has_depths || intervals[w].rows.empty()) continue;
      intervals[w].depths = std::move(cored_[w].well->depths);
      intervals[w].widest_step = cored_[w].well->widest_step;
      intervals[w].step = usual_step_of(intervals[w].depths);
      dataset_.well_logs.wells.push_back(std::move(intervals[w]));
    }
  }

  double value_at(std::size_t variable, std::size_t w, LogPosition position) const {
    if (position.share != 0 && dataset_.well_logs.classes.contains(variable))
      position = position.nearest();
    return logs_[variable][w] ? position.value_in(*logs_[variable][w]) : NAN;
  }

  // The input whose absence rules a row out, or one past the last if it has none that informs.
  std::optional<std::size_t> first_lack(std::size_t w, LogPosition position) {
    bool has_any = false, is_informed = false;
    for (std::size_t v = 0; v < dataset_.input_count; ++v) {
      if (!std::isnan(value_at(v, w, position))) {
        has_any = true;
        is_informed = is_informed || informative_[v];
      } else if (needs_all_inputs_) {
        dataset_.revised = dataset_.revised || settings_.classifies;
        return v;
      }
    }
    // In a decision table a missing cell is a value like any other.
    if (is_informed || (settings_.classifies && !wells_[w]->has_depths())) return std::nullopt;
    dataset_.revised = dataset_.revised || (settings_.classifies && has_any);
    return dataset_.input_count;
  }

  void note_gaps() {
    dataset_.revised = dataset_.revised || dataset_.has_gaps();
    std::vector<std::string> parts;
    for (std::size_t v = 0; v < dataset_.input_count; ++v) {
      const std::string& name = dataset_.variables[v].name;
      const std::size_t gaps = std::ranges::count_if(
          dataset_.columns[v], [](double value) { return std::isnan(value); });
      if (gaps == dataset_.rows() && settings_.given.has("inputs")) {
        settings_.given["inputs"].refuse("{} has no {}value in any row that has {}; leave it out",
                                         name, dataset_.variables[v].logarithmic ? "positive " : "",
                                         dataset_.target_variable.name);
      }
      if (gaps > 0) parts.push_back(fmt::format("{} in {}", name, counted(gaps, "row")));
    }
    if (parts.empty()) return;
    dataset_.notes.push_back(
        fmt::format("missing, in rows that are used unless complete_rows is set: {:.1000}",
                    join(parts, "and")));
  }

  WellLogs::Interval collect_well(std::size_t w) {
    const CoredWell& cored = cored_[w];
    const std::size_t inputs = dataset_.input_count;
    WellLogs::Interval kept;
    std::vector<std::uint64_t> lacking(inputs + 1);
    const Zone* last_zone = nullptr;
    for (std::size_t i = 0; i < cored.targets.size(); ++i) {
      if (const std::optional<std::size_t> lack = first_lack(w, cored.positions[i])) {
        ++lacking[*lack];
        continue;
      }
      if (kept.rows.empty() && (dataset_.wells.empty() || dataset_.wells.back() != cored.name))
        dataset_.wells.push_back(cored.name);
      if (dataset_.zones.size() < dataset_.wells.size())
        dataset_.zones.push_back(cored.well->zones.zones());
      kept.positions.push_back(cored.positions[i]);
      kept.rows.push_back(dataset_.rows());
      dataset_.well.push_back(dataset_.wells.size() - 1);
      dataset_.depth.push_back(cored.depths[i]);
      dataset_.target.push_back(cored.targets[i]);
      const Zone* zone = cored.well->zones.at(cored.depths[i]);
      if (zone != nullptr && zone != last_zone)
        dataset_.zone_spans.push_back({dataset_.well.back(), cored.depths[i], 0, zone->name});
      if (zone != nullptr) dataset_.zone_spans.back().last_depth = cored.depths[i];
      last_zone = zone;
    }
    for (std::size_t v = 0; v < inputs; ++v) {
      const Variable& input = dataset_.variables[v];
      count_rows(dataset_, cored.name, (input.logarithmic ? "no positive " : "no ") + input.name,
                 lacking[v]);
    }
    count_rows(dataset_, cored.name, "no input at all", lacking[inputs]);
    count_rows(dataset_, cored.name, "used", kept.rows.size());
    return kept;
  }

  void add_up_counts() {
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    for (const RowCount& count : std::exchange(dataset_.counts, {})) {
      const auto [place, is_new] = places.try_emplace({count.well, count.fate}, places.size());
      if (is_new) dataset_.counts.push_back({count.well, count.fate, 0});
      dataset_.counts[place->second].rows += count.rows;
    }
  }

  // Such a well may only call it something else.
  void note_wells_without_target() {
    if (settings_.core) return;
    const std::string& target = dataset_.target_variable.name;
    std::set<std::string> seen(dataset_.wells.begin(), dataset_.wells.end());
    std::vector<std::string> lost;
    for (const RowCount& count : dataset_.counts) {
      if (count.fate == "no " + target && seen.insert(count.well).second)
        lost.push_back(count.well);
    }
    if (lost.empty()) return;
    dataset_.notes.push_back(
        fmt::format("no row with {0} is used from {1:.300}; if {0} has another name there, give "
                    "that under aliases",
                    target, join(lost, "or")));
  }

  std::string describe_losses() const {
    std::map<std::string, std::uint64_t> by_fate;
    for (const RowCount& count : dataset_.counts) by_fate[count.fate] += count.rows;
    by_fate.erase("used");
    std::vector<std::string> parts;
    parts.reserve(by_fate.size());
    for (const auto& [fate, rows] : by_fate)
      parts.push_back(fmt::format("{} ({})", counted(rows, "row"), fate));
    return parts.empty() ? "none is left out" : "left out: " + join(parts, "and");
  }

  std::string describe() const {
    std::vector<std::string> inputs;
    for (std::size_t v = 0; v < dataset_.input_count; ++v) {
      inputs.push_back((dataset_.variables[v].logarithmic ? "log " : "") +
                       dataset_.variables[v].name);
    }
    constexpr std::size_t kMostNamed = 40;
    if (inputs.size() > kMostNamed) {
      inputs[kMostNamed / 2] = counted(inputs.size() - kMostNamed / 2, "other");
      inputs.resize(kMostNamed / 2 + 1);
    }
    const Variable& target = dataset_.target_variable;
    return fmt::format(
        "{}{} from {}, on {} of {}; {}", target.name,
        target.unit.empty() ? "" : " in " + target.unit, join(inputs, "and"),
        counted(dataset_.rows(), "row"),
        counted(dataset_.wells.size(), dataset_.synthetic ? "synthetic well" : "well"),
        describe_losses());
  }

  const DataSettings& settings_;
  bool needs_all_inputs_ = settings_.given.flag("complete_rows");
  Dataset dataset_;
  CurveReader reader_;
  std::vector<JoinedWell> joined_;
  std::vector<CoredWell> cored_;
  WellPointers wells_;
  std::vector<ByWell> logs_;       // by variable, then by well
  std::vector<bool> informative_;  // by input
};

}  // namespace

bool Dataset::has_gaps() const {
  return std::ranges::any_of(columns, [](const std::vector<double>& column) {
    return std::ranges::any_of(column, [](double value) { return std::isnan(value); });
  });
}

Dataset assemble(const DataSettings& settings) {
  Refusals refusals = settings.refusals;
  try {
    return DatasetBuilder(settings, refusals).assemble();
  } catch (const Error&) {
    // What else went wrong may only follow from the files that are lacking.
    refusals.raise();
    throw;
  }
}

std::uint64_t digest_of(const Dataset& dataset) {
  Key key(0);
  const auto add = [&](const auto& values) {
    for (const double value : values)
      key = key.with(std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value));
  };
  for (const std::string& well : dataset.wells) key = key.with(well);
  for (const Variable& variable : dataset.variables) key = key.with(variable.unit);
  key = key.with(dataset.target_variable.unit);
  add(dataset.well);
  add(dataset.depth);
  add(dataset.target);
  std::ranges::for_each(dataset.columns, add);
  for (const WellLogs::Interval& interval : dataset.well_logs.wells)
    std::ranges::for_each(interval.logs, add);
  return key.value();
}

std::vector<std::string> condense_notes(const std::vector<std::string>& notes) {
  std::vector<std::string> texts;
  std::map<std::string, std::vector<std::string>> places;
  for (const std::string& note : notes) {
    const std::size_t colon = note.find(": ");
    std::vector<std::string>& so_far = places[note.substr(colon)];
    if (so_far.empty()) texts.push_back(note.substr(colon));
    if (so_far.empty() || so_far.back() != note.substr(0, colon))
      so_far.push_back(note.substr(0, colon));
  }
  // What needs a look comes last, where it does not scroll away.
  std::stable_partition(texts.begin(), texts.end(), is_routine_note);
  for (std::string& text : texts) {
    const std::vector<std::string>& where = places[text];
    text.insert(0, where.size() <= 3
                       ? join(where, "and")
                       : fmt::format("{} and {}", where[0], counted(where.size() - 1, "other")));
  }
  return texts;
}

}  // namespace memeplex
