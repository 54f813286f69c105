#include "wells/core_table.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "tabular/units.h"
#include "wells/core_shift.h"
#include "wells/labels.h"
#include "wells/rows.h"

namespace memeplex {
namespace {

// Porosity follows the logs best, and so gives every target the same shifts.
std::vector<double> guide_values(const Well& table, std::vector<double> targets,
                                 const Variable& target) {
  const auto measured = [](const std::vector<double>& values) {
    return std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
  };
  if (target.role == Variable::kPorosity) return targets;
  for (const Curve& column : table.sheet->curves) {
    if (!is_porosity_name(column.name)) continue;
    std::vector<double> porosities = pick_rows(column.values, table.rows);
    if (2 * measured(porosities) > measured(targets)) return porosities;
  }
  if (target.labels.empty()) return targets;
  std::vector<std::size_t> counts(target.labels.size());
  for (const double code : targets) {
    if (!std::isnan(code)) ++counts[static_cast<std::size_t>(code)];
  }
  const auto commonest = static_cast<double>(std::ranges::max_element(counts) - counts.begin());
  for (double& code : targets) {
    if (!std::isnan(code)) code = code == commonest ? 1 : 0;
  }
  return targets;
}

const Curve* core_number_column(const Sheet& sheet) {
  for (const Curve& column : sheet.curves) {
    std::string name = bare_name(column.name);
    std::erase_if(name, [](char c) { return c == '.' || c == '#'; });
    for (const char* usual :
         {"core", "coreno", "corenr", "corenum", "corenumber", "coreid", "corerun", "run"}) {
      if (name == usual) return &column;
    }
  }
  return nullptr;
}

// The rows of each core, in order of depth.
std::map<double, RowList> rows_by_core(const Well& table, const std::vector<double>& depths,
                                       double metre) {
  RowList rows;
  for (std::uint32_t row = 0; row < depths.size(); ++row) {
    if (!std::isnan(depths[row])) rows.push_back(row);
  }
  std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return depths[row]; });
  std::map<double, RowList> cores;
  if (const Curve* column = core_number_column(*table.sheet)) {
    std::vector<std::string> said;
    const std::vector<double> codes =
        LabelCodes(find_labels({{&table, column}}, said)).read({&table, column});
    // A core may be numbered only on its first row.
    double code = -1;
    for (const std::uint32_t row : rows) {
      if (!std::isnan(codes[row])) code = codes[row];
      cores[code].push_back(row);
    }
    // But the column may number the plugs.
    if (3 * cores.size() <= rows.size()) return cores;
    cores.clear();
  }
  const std::vector<std::size_t> numbers = cores_by_gaps(pick_rows(depths, rows), metre);
  for (std::size_t i = 0; i < rows.size(); ++i)
    cores[static_cast<double>(numbers[i])].push_back(rows[i]);
  return cores;
}

std::string describe_match(const CoreMatch& match, const std::string& unit) {
  switch (match.verdict) {
    case CoreMatch::kTooFewPlugs:
      return "is not shifted, since it has too few plugs to match";
    case CoreMatch::kFollowsNoLog:
      return "is not shifted, since it clearly follows no log at any shift up to 4 m";
    case CoreMatch::kAmbiguous:
      return "is not shifted, since it fits better elsewhere, but in two places; give its shift";
    case CoreMatch::kInPlace:
      return fmt::format(
          "is not shifted, since no shift clearly betters its correlation of {:.2f} with {}",
          match.correlation_before, match.log);
    default:
      return fmt::format(
          "is shifted by {:+.4g}{}, which takes its correlation with {} from {:.2f} to {:.2f}",
          match.shift, unit, match.log, match.correlation_before, match.correlation_after);
  }
}

}  // namespace

void shift_to_logs(const Well& table, std::vector<double>& depths,
                   const std::vector<double>& targets, const Variable& target,
                   const JoinedWell& well, std::vector<Variable> logs,
                   const std::string& depth_unit, const CurveReader& reader) {
  // Whatever is wrong with a log is said when it is read as an input.
  std::vector<std::string> said;
  Refusals refused;
  std::vector<GuideLog> guides;
  for (Variable& log : logs) {
    ByWell values = CurveReader{reader.hints, said, refused}.numbers({&well}, log);
    if (!values[0]) continue;
    const LogKind* kind = find_log_kind(log.name);
    if (kind != nullptr && kind->nature == LogKind::kResistivity) take_logarithms(*values[0]);
    guides.push_back({log.name, std::move(*values[0])});
  }
  const double metre = unit_factor("m", depth_unit).value_or(1);
  const std::string unit = depth_unit.empty() ? "" : " " + depth_unit;
  const std::vector<double> values = guide_values(table, targets, target);
  for (const auto& [number, rows] : rows_by_core(table, depths, metre)) {
    std::vector<Plug> plugs;
    for (const std::uint32_t row : rows) {
      if (!std::isnan(values[row])) plugs.push_back({depths[row], values[row]});
    }
    const CoreMatch match = match_core(average_plugs(std::move(plugs)), well.depths, guides, metre);
    reader.notes.push_back(fmt::format("{}: the core from {:.7g} to {:.7g}{} {}", well.name,
                                       depths[rows.front()], depths[rows.back()], unit,
                                       describe_match(match, unit)));
    for (const std::uint32_t row : rows) depths[row] += match.shift;
  }
}

}  // namespace memeplex
