#include "wells/targets.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "wells/core_table.h"
#include "wells/known_names.h"
#include "wells/labels.h"
#include "wells/splicing.h"
#include "wells/well_names.h"

namespace memeplex {
namespace {

WellPointers pointers_to(const std::vector<JoinedWell>& wells) {
  WellPointers pointers;
  pointers.reserve(wells.size());
  for (const JoinedWell& well : wells) pointers.push_back(&well);
  return pointers;
}

class TargetFinder {
 public:
  TargetFinder(const DataSettings& settings, std::vector<JoinedWell>& wells,
               const CurveReader& reader, Dataset& dataset)
      : settings_(settings), wells_(wells), index_(wells), reader_(reader), dataset_(dataset) {}

  std::vector<CoredWell> find() {
    for (JoinedWell& well : wells_) cored_.push_back({&well, well.name});
    read_depth_ranges();
    Variable& target = dataset_.target_variable =
        settings_.variable(settings_.given.text("target"));
    if (target.role == Variable::kZone && settings_.core) target.role = Variable::kLog;
    if (target.role == Variable::kZone && !settings_.classifies)
      settings_.given["target"].refuse(
          "is the zones of the tops, which are classes; use study: classification");
    if (!settings_.classifies && is_porosity_target(settings_.given, target.name))
      target.role = Variable::kPorosity;
    if (settings_.core) {
      match_plugs();
    } else {
      check_names({});
      take_from_logs();
    }
    return std::move(cored_);
  }

 private:
  // Each well's entry in a setting that is one value for all, or a map by well.
  std::vector<const Setting*> by_well(const Options& options, const char* key) const {
    const bool is_map = options.has(key) && options[key].is_map();
    std::vector<const Setting*> entries(wells_.size(),
                                        options.has(key) && !is_map ? &options[key] : nullptr);
    if (!is_map) return entries;
    for (const Setting& item : options[key].items) {
      const std::vector<std::size_t> called = index_.find(item.name);
      if (called.empty())
        item.refuse("there is no such well; {}", suggest(item.name, names_of(wells_)));
      for (const std::size_t w : called) entries[w] = &item;
    }
    return entries;
  }

  // `parts` are those of the core table.
  void check_names(std::vector<Well> parts) const {
    const Options& given = settings_.given;
    const auto list = [&](const char* key) {
      return given.has(key) ? given[key].as_list() : std::vector<Setting>();
    };
    std::vector<std::string> variables = settings_.all_targets;
    for (const Setting& input : list("inputs")) variables.push_back(input.as_text());
    for (const Setting& input : read_categorical(given)) variables.push_back(input.as_text());
    if (!given.has("ignore") && !given.has("aliases") && !given.has("units")) return;
    for (const JoinedWell& well : wells_) {
      for (const WellFile& file : well.files) parts.push_back(file.well);
    }
    check_curve_settings(given.all(), parts, variables);
    KnownNames known;
    for (const auto& sheet : settings_.sheets) known.add_curves(*sheet);
    if (settings_.core_sheet) known.add_curves(*settings_.core_sheet);
    for (const Setting& name : list("ignore")) known.check_ignored(name);
  }

  // A laboratory may write HW-3 on one sheet and HW3 on the next.
  void join_spellings(std::vector<Well>& tables) {
    std::map<std::string, Well*> firsts;
    for (Well& table : tables) {
      const WellName name(table.name);
      Well* first = firsts.emplace(name.country + name.key, &table).first->second;
      if (first == &table) continue;
      first->rows.insert(first->rows.end(), table.rows.begin(), table.rows.end());
      table.rows.clear();
      dataset_.revised = true;
    }
    std::erase_if(tables, [](const Well& table) { return table.rows.empty(); });
  }

  using Intervals = std::vector<std::pair<double, double>>;

  static Intervals read_intervals(const Setting* given, const JoinedWell& well) {
    if (given == nullptr) return {{-HUGE_VAL, HUGE_VAL}};
    if (!well.has_depths())
      given->refuse("{} has no depths; name their column with depth", well.lead().sheet->file);
    Intervals intervals;
    for (const Setting& pair :
         !given->items.empty() && given->items[0].is_list() ? given->items : std::vector{*given}) {
      if (!pair.is_list() || pair.items.size() != 2) pair.refuse("must be [TOP, BASE]");
      intervals.emplace_back(std::minmax({pair.items[0].as_number(), pair.items[1].as_number()}));
    }
    return intervals;
  }

  void read_depth_ranges() {
    const Options& given = settings_.given;
    const std::vector<const Setting*> entries = by_well(given, "intervals");
    for (std::size_t w = 0; w < wells_.size(); ++w)
      intervals_.push_back(read_intervals(entries[w], wells_[w]));
    if (!given.has("zones")) return;
    const std::set<std::string> keys = settings_.tops->keys_of(given["zones"]);
    for (const JoinedWell& well : wells_) {
      std::vector<Zone> zones = well.zones.zones();
      std::erase_if(zones, [&](const Zone& zone) { return !keys.contains(zone_key(zone.name)); });
      chosen_zones_.emplace_back(std::move(zones));
    }
  }

  void add(std::size_t w, Plug measured, std::optional<LogPosition> position) {
    CoredWell& well = cored_[w];
    if (std::isnan(measured.depth)) return count_rows(dataset_, well.name, "no depth");
    if (std::ranges::none_of(intervals_[w], [&](const auto& pair) {
          return measured.depth >= pair.first && measured.depth <= pair.second;
        }))
      return count_rows(dataset_, well.name, "outside the intervals");
    if (!chosen_zones_.empty() && chosen_zones_[w].at(measured.depth) == nullptr)
      return count_rows(dataset_, well.name, "outside the zones");
    if (!position) return count_rows(dataset_, well.name, "no log sample within the tolerance");
    well.depths.push_back(measured.depth);
    well.targets.push_back(measured.value);
    // A label, or a whole number, cannot be interpolated.
    well.positions.push_back(settings_.classifies ? position->nearest() : *position);
  }

  void take_from_logs() {
    Variable& target = dataset_.target_variable;
    const WellPointers wells = pointers_to(wells_);
    if (target.role == Variable::kZone) {
      const ByWell zones = reader_.labels(wells, target);
      for (std::size_t w = 0; w < wells.size(); ++w)
        take_rows(w, zones[w].value_or(std::vector<double>()));
      return;
    }
    const auto has_only_words = [&](const JoinedWell* well) {
      const Curve* curve = well->find(target);
      return curve == nullptr || is_mostly_text(*curve);
    };
    const auto has_it = [&](const JoinedWell* well) { return well->find(target) != nullptr; };
    if (!settings_.classifies && std::ranges::all_of(wells, has_only_words) &&
        std::ranges::any_of(wells, has_it))
      settings_.given["target"].refuse("{} holds words; for classes, use study: classification",
                                       target.name);
    RunsByWell runs =
        settings_.classifies ? reader_.label_runs(wells, target) : reader_.runs(wells, target);
    if (std::ranges::all_of(runs, [](const auto& found) { return found.empty(); })) {
      refuse_absent(settings_.given["target"], wells,
                    settings_.tops ? std::vector<std::string>{"zone", settings_.tops->heading}
                                   : std::vector<std::string>());
    }
    for (std::size_t w = 0; w < wells.size(); ++w) {
      const std::vector<double> values = runs[w].empty()
                                             ? std::vector<double>()
                                             : splice(wells_[w], runs[w], target, dataset_.notes);
      if (wells_[w].files.size() == 1 || values.empty()) {
        take_rows(w, values);
      } else {
        count_unmeasured(w, values);
        take_samples(w, runs[w]);
      }
      runs[w].clear();
    }
  }

  void count_unmeasured(std::size_t w, const std::vector<double>& values) {
    count_rows(dataset_, wells_[w].name, "no " + dataset_.target_variable.name,
               wells_[w].rows() -
                   std::ranges::count_if(values, [](double value) { return !std::isnan(value); }));
  }

  void take_rows(std::size_t w, const std::vector<double>& values) {
    const JoinedWell& well = wells_[w];
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::isnan(values[i])) continue;
      add(w,
          {well.has_depths() ? well.depths[i] : static_cast<double>(well.lead().rows[i] + 1),
           values[i]},
          LogPosition{i, 0});
    }
    count_unmeasured(w, values);
  }

  void take_samples(std::size_t w, const std::vector<LogRun>& runs) {
    std::size_t repeated = 0;
    const std::vector<Plug> samples =
        own_samples(wells_[w], runs, dataset_.target_variable, repeated);
    count_rows(dataset_, wells_[w].name, "given twice", repeated);
    std::vector<double> depths(samples.size());
    std::ranges::transform(samples, depths.begin(), &Plug::depth);
    const auto positions = positions_in(wells_[w].grid(), depths);
    for (std::size_t i = 0; i < samples.size(); ++i) add(w, samples[i], positions[i]);
  }

  void match_plugs() {
    const Options& core = *settings_.core;
    FileHints hints{optional_text(core, "well"), optional_text(core, "depth"),
                    settings_.hints.units, true};
    // A unit declared for the logs' depths says nothing of the plugs'.
    std::erase_if(hints.units, [&](const auto& unit) {
      return measures_depth(unit.first) || same_curve_name(unit.first, hints.depth_column);
    });
    if (core.has("depth_unit")) hints.units["depth"][""] = core.text("depth_unit");
    dataset_.notes.insert(dataset_.notes.end(), settings_.core_sheet->notes.begin(),
                          settings_.core_sheet->notes.end());
    if (settings_.core_sheet->rows() == 0) core["file"].refuse("has no rows of data");
    std::vector<std::string> order_notes;  // plugs come in any order, and often in pairs
    std::vector<Well> tables = Well::split(settings_.core_sheet, hints, order_notes);
    if (tables[0].depth == nullptr)
      core.all().refuse("needs \"depth\": {}; a table of intervals goes under tops",
                        suggest("depth", names_of(settings_.core_sheet->curves)));
    join_spellings(tables);
    const bool is_one_well = wells_.size() == 1;
    if (tables[0].well_column == nullptr && (settings_.core_sheet->table || is_one_well)) {
      if (!is_one_well)
        core.all().refuse("needs \"well\", the column that says which well each plug is from");
      tables[0].name = wells_[0].name;
    } else if (tables[0].revised && tables.size() == 1 && is_one_well) {
      // A column such as "Well No." need not hold the name that the logs have.
      tables[0].name = wells_[0].name;
    } else if (tables[0].revised) {
      dataset_.revised = true;
    }
    check_names(tables);

    std::vector<JoinedWell> cores;
    cores.reserve(tables.size());
    for (Well& table : tables) cores.emplace_back(std::move(table));
    const CurveReader reader{hints, dataset_.notes, reader_.refusals};
    Variable& target = dataset_.target_variable;
    if (cores[0].find(target) == nullptr)
      refuse_absent(settings_.given["target"], pointers_to(cores));
    const ByWell targets = settings_.classifies ? reader.labels(pointers_to(cores), target)
                                                : reader.numbers(pointers_to(cores), target);
    const std::vector<const Setting*> shifts = by_well(core, "shift");
    for (std::size_t t = 0; t < cores.size(); ++t) {
      if (targets[t]) match_well_plugs(cores[t].lead(), hints, *targets[t], shifts);
    }
  }

  // The logs that follow porosity and lithology, or failing those the inputs.
  std::vector<Variable> logs_to_match(const JoinedWell& well) const {
    std::vector<Variable> logs;
    const auto add_log = [&](const std::string& name) {
      const Variable log = settings_.variable(name);
      if (log.role == Variable::kLog && well.find(log) != nullptr) logs.push_back(log);
    };
    for (const char* name : {"RHOB", "NPHI", "DT", "GR"}) add_log(name);
    if (!logs.empty()) return logs;
    if (!settings_.given.has("inputs")) {
      for (const LogKind& kind : log_kinds()) add_log(kind.names[0]);
      return logs;
    }
    for (const Setting& input : settings_.given["inputs"].as_list()) add_log(input.as_text());
    return logs;
  }

  void match_well_plugs(const Well& table, const FileHints& hints,
                        const std::vector<double>& targets,
                        const std::vector<const Setting*>& shifts) {
    const Options& core = *settings_.core;
    const Variable depth{"depth", {}, Variable::kDepth, dataset_.depth_unit};
    const Readings own_depths = *table.read(depth, hints, dataset_.notes);
    const double factor = unit_factor(own_depths.unit, depth.unit).value_or(1);
    std::vector<double> depths = table.convert(own_depths, depth, dataset_.notes);
    const std::vector<std::size_t> called = index_.find(table.name);
    if (called.empty())
      return count_rows(dataset_, table.name, "no logs of this well", depths.size());
    const std::size_t w = called[0];
    const JoinedWell& well = wells_[w];
    if (called.size() > 1 || !well.has_depths())
      core.all().refuse("{} has no depths to match plugs to; name their column with data.depth",
                        well.lead().sheet->file);
    if (own_depths.revised || !same_curve_name(well.name, table.name)) dataset_.revised = true;
    if (shifts[w] != nullptr && same_name(shifts[w]->as_text(), "auto")) {
      shift_to_logs(table, depths, targets, dataset_.target_variable, well, logs_to_match(well),
                    dataset_.depth_unit, reader_);
      dataset_.revised = true;
    } else if (shifts[w] != nullptr) {
      const double shift = factor * shifts[w]->as_number();
      for (double& one : depths) one += shift;
    }

    std::vector<Plug> plugs;
    for (std::size_t i = 0; i < depths.size(); ++i) {
      if (std::isnan(depths[i] + targets[i])) {
        count_rows(dataset_, well.name,
                   std::isnan(depths[i]) ? "no depth" : "no " + dataset_.target_variable.name);
      } else {
        plugs.push_back({depths[i], targets[i]});
      }
    }
    const std::size_t measured = plugs.size();
    if (settings_.classifies) {
      std::ranges::stable_sort(plugs, {}, &Plug::depth);
    } else {
      plugs = average_plugs(std::move(plugs));
    }
    count_rows(dataset_, well.name, "averaged with a plug at the same depth",
               measured - plugs.size());
    const DepthMatcher matcher(
        well.depths, core.has("tolerance") ? factor * core.number("tolerance") : well.widest_step);
    for (const Plug& plug : plugs) add(w, plug, matcher.locate(plug.depth));
  }

  const DataSettings& settings_;
  std::vector<JoinedWell>& wells_;
  WellIndex index_;
  const CurveReader& reader_;
  Dataset& dataset_;
  std::vector<CoredWell> cored_;
  std::vector<Intervals> intervals_;    // by well
  std::vector<Zonation> chosen_zones_;  // likewise, if any are
};

}  // namespace

std::vector<CoredWell> find_targets(const DataSettings& settings, std::vector<JoinedWell>& wells,
                                    const CurveReader& reader, Dataset& dataset) {
  return TargetFinder(settings, wells, reader, dataset).find();
}

void count_rows(Dataset& dataset, const std::string& well, const std::string& fate,
                std::uint64_t rows) {
  if (rows == 0) return;
  std::vector<RowCount>& counts = dataset.counts;
  if (counts.empty() || counts.back().well != well || counts.back().fate != fate)
    counts.push_back({well, fate, 0});
  counts.back().rows += rows;
}

}  // namespace memeplex
