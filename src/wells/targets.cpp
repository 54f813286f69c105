#include "wells/targets.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/unicode.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "wells/known_names.h"

namespace memeplex {
namespace {

WellPointers pointers_to(const std::vector<Well>& wells) {
  WellPointers pointers;
  pointers.reserve(wells.size());
  for (const Well& well : wells) pointers.push_back(&well);
  return pointers;
}

// The entry for a well in a setting that is one value for all, or a map by well.
const Setting* for_well(const Setting& setting, const Well& well, const std::vector<Well>& wells) {
  if (!setting.is_map()) return &setting;
  const Setting* found = nullptr;
  for (const Setting& item : setting.items) {
    if (std::ranges::none_of(wells, [&](const Well& one) { return one.is_called(item.name); })) {
      item.refuse("there is no such well; {}", suggest(item.name, names_of(wells)));
    }
    if (well.is_called(item.name)) found = &item;
  }
  return found;
}

class TargetFinder {
 public:
  TargetFinder(const DataSettings& settings, Dataset& dataset)
      : settings_(settings), dataset_(dataset) {}

  std::vector<CoredWell> find() {
    split_wells();
    Variable depth{"depth", {}, Variable::kDepth};
    log_depths_ = read_in_one_unit(pointers_to(wells_), depth, settings_.hints, dataset_.notes);
    dataset_.depth_unit = depth.unit;
    dataset_.revised = dataset_.revised || depth.revised;
    refuse_overlaps();
    for (std::size_t w = 0; w < wells_.size(); ++w)
      cored_.push_back({wells_[w], log_depths_[w].value_or(std::vector<double>())});

    Variable& target = dataset_.target_variable =
        settings_.variable(settings_.given.text("target"));
    const std::string& quantity = settings_.given.text("quantity");
    if (!settings_.classifies &&
        (quantity == "porosity" || (quantity == "auto" && is_porosity_name(target.name))))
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
  void split_wells() {
    for (const auto& sheet : settings_.sheets) {
      dataset_.notes.insert(dataset_.notes.end(), sheet->notes.begin(), sheet->notes.end());
      if (sheet->rows() == 0) fail("{}: there are no rows of data", sheet->file);
      std::ranges::move(Well::split(sheet, settings_.hints, dataset_.notes),
                        std::back_inserter(wells_));
    }
    part_namesakes();
    std::map<std::string, const Well*> firsts;
    for (Well& well : wells_) {
      dataset_.revised = dataset_.revised || well.revised;
      const Well* twin = firsts.emplace(folded_name(well.name), &well).first->second;
      if (twin == &well) continue;
      well.name = twin->name;
      dataset_.notes.push_back(
          fmt::format("{}: also holds well {}, as {} does, and they count as one well",
                      well.sheet->file, well.name, twin->sheet->file));
    }
  }

  // WELL often holds only the operator or the lease.
  void part_namesakes() {
    std::map<std::string, std::map<std::string, std::string>> by_name;
    for (const Well& well : wells_) {
      if (!well.identifier().empty())
        by_name[folded_name(well.name)].emplace(well.identifier(), well.typed_identifier());
    }
    for (Well& well : wells_) {
      const auto& identifiers = by_name[folded_name(well.name)];
      if (identifiers.size() < 2 || well.identifier().empty()) continue;
      dataset_.notes.push_back(fmt::format(
          "{}: several wells are called {}, so each goes by its UWI", well.sheet->file, well.name));
      well.name = identifiers.at(well.identifier());
      well.revised = true;
    }
  }

  void check_names(const std::vector<Well>& plug_tables) const {
    const Options& given = settings_.given;
    const auto list = [&](const char* key) {
      return given.has(key) ? given[key].as_list() : std::vector<Setting>();
    };
    KnownNames known;
    known.add_variable(given.text("target"));
    for (const Setting& input : list("inputs")) known.add_variable(input.as_text());
    for (const auto& sheet : settings_.sheets) known.add_curves(*sheet);
    if (settings_.core_sheet) known.add_curves(*settings_.core_sheet);
    for (const Well& well : wells_) known.add_well(well);
    for (const Well& well : plug_tables) known.add_well(well);
    for (const Setting& name : list("ignore")) known.check_ignored(name);
    if (given.has("aliases")) {
      for (const Setting& curve : given["aliases"].items) known.check_aliases(curve);
    }
    if (given.has("units")) {
      for (const Setting& curve : given["units"].items) known.check_units(curve);
    }
  }

  // A laboratory may write HW-3 on one sheet and HW3 on the next.
  void join_spellings(std::vector<Well>& tables) {
    std::map<std::string, Well*> firsts;
    for (Well& table : tables) {
      Well* first = firsts.emplace(bare_name(table.name), &table).first->second;
      if (first == &table) continue;
      first->rows.insert(first->rows.end(), table.rows.begin(), table.rows.end());
      table.rows.clear();
      dataset_.revised = true;
    }
    std::erase_if(tables, [](const Well& table) { return table.rows.empty(); });
  }

  // The same depths twice would be trained on while they are held out.
  void refuse_overlaps() const {
    for (std::size_t b = 1; b < wells_.size(); ++b) {
      for (std::size_t a = 0; a < b; ++a) {
        const Sheet& first = *wells_[a].sheet;
        const Sheet& second = *wells_[b].sheet;
        if (&first != &second && first.hash == second.hash)
          fail("{}: is a copy of {}; list only one", second.file, first.file);
        if (wells_[a].name != wells_[b].name || !log_depths_[a] || !log_depths_[b]) continue;
        if (log_depths_[a]->front() >= log_depths_[b]->back() ||
            log_depths_[b]->front() >= log_depths_[a]->back())
          continue;
        fail(
            "{}: holds well {} at depths that {} holds too; splice them into one file, or if they "
            "are two wells, correct the name",
            second.file, wells_[b].name, first.file);
      }
    }
  }

  using Intervals = std::vector<std::pair<double, double>>;

  Intervals intervals_of(std::size_t index) const {
    const Setting* given = settings_.given.has("intervals")
                               ? for_well(settings_.given["intervals"], wells_[index], wells_)
                               : nullptr;
    if (given == nullptr) return {{-HUGE_VAL, HUGE_VAL}};
    if (wells_[index].depth == nullptr)
      given->refuse("{} has no depths; name their column with depth", wells_[index].sheet->file);
    Intervals intervals;
    for (const Setting& pair :
         !given->items.empty() && given->items[0].is_list() ? given->items : std::vector{*given}) {
      if (!pair.is_list() || pair.items.size() != 2) pair.refuse("must be [TOP, BASE]");
      intervals.emplace_back(std::minmax({pair.items[0].as_number(), pair.items[1].as_number()}));
    }
    return intervals;
  }

  void add(std::size_t index, const Intervals& intervals, Plug measured, LogPosition position) {
    CoredWell& well = cored_[index];
    if (std::ranges::none_of(intervals, [&](const auto& pair) {
          return measured.depth >= pair.first && measured.depth <= pair.second;
        })) {
      return count_rows(dataset_, well.well.name,
                        std::isnan(measured.depth) ? "no depth" : "outside the intervals");
    }
    well.depths.push_back(measured.depth);
    well.targets.push_back(measured.value);
    // A label, or a whole number, cannot be interpolated.
    well.positions.push_back(settings_.classifies ? position.nearest() : position);
  }

  ByWell read_targets(const std::vector<Well>& wells, const FileHints& hints) {
    Variable& target = dataset_.target_variable;
    return settings_.classifies
               ? read_as_labels(pointers_to(wells), target, dataset_.notes)
               : read_in_one_unit(pointers_to(wells), target, hints, dataset_.notes);
  }

  void take_from_logs() {
    const auto targets = read_targets(wells_, settings_.hints);
    if (std::ranges::none_of(targets, [](const auto& values) { return values.has_value(); }))
      refuse_absent(settings_.given["target"], pointers_to(wells_));
    for (std::size_t w = 0; w < wells_.size(); ++w) {
      const Intervals intervals = intervals_of(w);
      std::uint64_t unmeasured = 0;
      for (std::size_t i = 0; i < wells_[w].rows.size(); ++i) {
        if (!targets[w] || std::isnan((*targets[w])[i])) {
          ++unmeasured;
        } else {
          add(w, intervals,
              {log_depths_[w] ? (*log_depths_[w])[i] : static_cast<double>(wells_[w].rows[i] + 1),
               (*targets[w])[i]},
              {i, 0});
        }
      }
      count_rows(dataset_, wells_[w].name, "no " + dataset_.target_variable.name, unmeasured);
    }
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
      core.all().refuse("needs \"depth\": {}",
                        suggest("depth", names_of(settings_.core_sheet->curves)));
    join_spellings(tables);
    const bool is_one_well =
        std::ranges::count(wells_, wells_[0].name, &Well::name) == std::ssize(wells_);
    if (tables[0].well_column == nullptr && (settings_.core_sheet->table || wells_.size() == 1)) {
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
    const auto targets = read_targets(tables, hints);
    if (!targets[0]) refuse_absent(settings_.given["target"], pointers_to(tables));
    for (std::size_t t = 0; t < tables.size(); ++t) match_well_plugs(tables[t], hints, *targets[t]);
  }

  void match_well_plugs(const Well& table, const FileHints& hints,
                        const std::vector<double>& targets) {
    const Options& core = *settings_.core;
    const Variable depth{"depth", {}, Variable::kDepth, dataset_.depth_unit};
    const Readings own_depths = *table.read(depth, hints, dataset_.notes);
    const double factor = unit_factor(own_depths.unit, depth.unit).value_or(1);
    const std::vector<double> depths = table.convert(own_depths, depth, dataset_.notes);
    const auto logs =
        std::ranges::find_if(wells_, [&](const Well& well) { return well.is_called(table.name); });
    const Setting* shift =
        core.has("shift") ? for_well(core["shift"], logs == wells_.end() ? table : *logs, wells_)
                          : nullptr;
    if (own_depths.revised || (logs != wells_.end() && !same_curve_name(logs->name, table.name)))
      dataset_.revised = true;

    std::vector<Plug> plugs;
    for (std::size_t i = 0; i < depths.size(); ++i) {
      if (std::isnan(depths[i] + targets[i])) {
        count_rows(dataset_, table.name,
                   std::isnan(depths[i]) ? "no depth" : "no " + dataset_.target_variable.name);
      } else {
        plugs.push_back(
            {depths[i] + (shift == nullptr ? 0 : factor * shift->as_number()), targets[i]});
      }
    }
    const std::size_t measured = plugs.size();
    if (settings_.classifies) {
      std::ranges::stable_sort(plugs, {}, &Plug::depth);
    } else {
      plugs = average_plugs(std::move(plugs));
    }
    count_rows(dataset_, table.name, "averaged with a plug at the same depth",
               measured - plugs.size());

    bool has_logs = false;
    for (std::size_t w = 0; w < wells_.size(); ++w) {
      if (!wells_[w].is_called(table.name)) continue;
      if (!log_depths_[w])
        core.all().refuse("{} has no depths to match plugs to; name their column with data.depth",
                          wells_[w].sheet->file);
      has_logs = true;
      const DepthMatcher matcher(
          *log_depths_[w],
          core.has("tolerance") ? std::optional(factor * core.number("tolerance")) : std::nullopt);
      const Intervals intervals = intervals_of(w);
      std::erase_if(plugs, [&](const Plug& plug) {
        const std::optional<LogPosition> position = matcher.locate(plug.depth);
        if (position) add(w, intervals, plug, *position);
        return position.has_value();
      });
    }
    count_rows(dataset_, table.name,
               has_logs ? "no log sample within the tolerance" : "no logs of this well",
               plugs.size());
  }

  const DataSettings& settings_;
  Dataset& dataset_;
  std::vector<Well> wells_;
  ByWell log_depths_;
  std::vector<CoredWell> cored_;
};

}  // namespace

std::vector<CoredWell> find_targets(const DataSettings& settings, Dataset& dataset) {
  return TargetFinder(settings, dataset).find();
}

void count_rows(Dataset& dataset, const std::string& well, const std::string& fate,
                std::uint64_t rows) {
  if (rows == 0) return;
  const auto same =
      std::find_if(dataset.counts.rbegin(), dataset.counts.rend(),
                   [&](const RowCount& count) { return count.well == well && count.fate == fate; });
  (same == dataset.counts.rend() ? dataset.counts.emplace_back(RowCount{well, fate, 0}) : *same)
      .rows += rows;
}

}  // namespace memeplex
