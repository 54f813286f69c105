#include "models/mixture/log_table.h"

#include <numeric>

#include "stats/quantiles.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

// Each log gives a dozen columns, so in a wider table none is read with its neighbours.
constexpr std::size_t kMostLogs = 40;
constexpr std::size_t kRowsForQuantiles = 5000;
constexpr double kShortSteps = 5, kLongSteps = 25, kLevelSteps = 250;
constexpr double kSpikeRanges = 1.5;  // interquartile
constexpr double kFarApart = 100;     // steps

bool is_level(std::size_t statistic) { return statistic >= kLevel && statistic < kFirstMean; }

bool is_depth(const Variable& variable) {
  return variable.role == Variable::kDepth || measures_depth(variable.name);
}

bool is_continuous(const Dataset& dataset, std::size_t v) {
  const Variable& variable = dataset.variables[v];
  return variable.labels.empty() && !is_depth(variable) && !dataset.well_logs.classes.contains(v);
}

// Whether most of these columns wander as logs do.
bool plainly_a_log(const Columns& columns, const std::vector<std::size_t>& logs) {
  std::size_t present = 0, wandering = 0;
  for (const std::size_t v : logs) {
    present += Range::of(columns[v]).high > Range::of(columns[v]).low ? 1 : 0;
    wandering += wanders_like_a_log(columns[v]) ? 1 : 0;
  }
  return 2 * wandering > present;
}

// The share of its variance that lies between the wells.
double share_between_wells(const Dataset& dataset, const RowList& rows, std::size_t variable) {
  std::vector<double> sums(dataset.wells.size()), counts(sums.size());
  const Quantiles quantiles(pick_rows(dataset.columns[variable], rows));
  if (quantiles.sorted().empty()) return 0;
  const Range usual{quantiles.at(0.02), quantiles.at(0.98)};
  double sum = 0, squares = 0, count = 0;
  for (const std::uint32_t row : rows) {
    if (std::isnan(dataset.columns[variable][row])) continue;
    const double value = usual.scale(usual.hold(dataset.columns[variable][row]));
    sums[dataset.well[row]] += value;
    counts[dataset.well[row]] += 1;
    sum += value;
    squares += value * value;
    count += 1;
  }
  double between = 0;
  for (std::size_t w = 0; w < sums.size(); ++w)
    between += sums[w] * sums[w] / std::max(1.0, counts[w]);
  return (between - sum * sum / count) / (squares - sum * sum / count + 1e-9);
}

}  // namespace

std::vector<std::size_t> lasting_inputs(const Dataset& dataset, const RowList& rows,
                                        const std::vector<std::size_t>& variables) {
  const RowList sample = thinned(rows, kRowsForQuantiles);
  std::vector<std::size_t> lasting = variables;
  std::erase_if(lasting, [&](std::size_t v) {
    const LogKind* kind = find_log_kind(dataset.variables[v].name);
    if (kind == nullptr)
      return is_continuous(dataset, v) && share_between_wells(dataset, sample, v) > 0.5;
    // These follow the hole and the mud as much as the rock.
    return std::ranges::any_of(std::array{"CALI", "DRHO", "PEF", "SP"},
                               [&](const char* name) { return kind == find_log_kind(name); });
  });
  return lasting.empty() ? variables : lasting;
}

LogTable LogTable::pick(const RowList& picked) const {
  LogTable part{picked.size(),
                {},
                pick_rows(places, picked),
                pick_rows(shifts, picked),
                pick_rows(alone, picked)};
  for (const auto& statistics : inputs) {
    auto& own = part.inputs.emplace_back();
    for (const std::vector<float>& values : statistics) own.push_back(pick_rows(values, picked));
  }
  return part;
}

void LogTable::blank(std::size_t input, std::size_t row) {
  for (std::vector<float>& values : inputs[input]) values[row] = NAN;
}

LogReader LogReader::learn(const Dataset& dataset, const RowList& rows,
                           const std::vector<std::size_t>& variables, const DepthContext& context) {
  LogReader reader;
  std::vector<std::size_t> logs, numbers;
  for (const std::size_t v : variables) {
    if (is_continuous(dataset, v)) logs.push_back(v);
  }
  numbers = logs;
  if (context.is_wanted && !logs.empty() && logs.size() <= kMostLogs) {
    reader.by_order_ = !dataset.has_depths() && plainly_a_log(dataset.columns, logs);
    reader.step_ = reader.by_order_ ? 1 : dataset.well_logs.usual_step();
    reader.windows_ = context.windows;
  }
  const RowList sample = thinned(rows, kRowsForQuantiles);
  for (const std::size_t v : variables) {
    const Variable& variable = dataset.variables[v];
    Input& input = reader.inputs_.emplace_back(Input{v});
    input.has_labels = variable.is_categorical();
    // A flag such as "marine" is read with its neighbours too, which tell how near its end lies.
    input.is_log = reader.step_ > 0 && variable.labels.empty() && !is_depth(variable);
    input.usual_levels.resize(kFirstMean - kLevel);
    if (!input.has_labels && !is_continuous(dataset, v)) numbers.push_back(v);
    const Quantiles values(pick_rows(dataset.columns[v], sample));
    if (input.has_labels || values.sorted().empty()) continue;
    input.offset = values.at(0.5);
    input.spike = kSpikeRanges * (values.at(0.75) - values.at(0.25));
    input.usual_levels = {input.offset, values.at(kCleanShare), values.at(1 - kCleanShare)};
  }
  reader.missing_ = MissingLogs(dataset, rows, numbers);
  if (reader.step_ > 0 && !reader.by_order_) {
    reader.gamma_ray_ =
        GammaRayLevel::learn(dataset, rows, lasting_inputs(dataset, rows, logs), reader.missing_);
  }
  return reader;
}

LogTable LogReader::read(const WellLogs& logs, const RowList& rows) const {
  LogTable table{rows.size(),
                 {},
                 std::vector<double>(rows.size(), NAN),
                 std::vector<float>(rows.size()),
                 std::vector<bool>(rows.size())};
  std::vector<std::size_t> context_logs;
  for (const Input& input : inputs_) {
    table.inputs.emplace_back(input.is_log ? statistics() : 1,
                              std::vector<float>(rows.size(), NAN));
    if (input.is_log) context_logs.push_back(input.variable);
  }
  double top = 0;
  for (const WellLogs::Interval& given : logs.wells) {
    std::vector<std::pair<std::size_t, LogPosition>> wanted;
    for (std::size_t i = 0; i < given.rows.size(); ++i) {
      const auto place = std::ranges::lower_bound(rows, given.rows[i]);
      if (place != rows.end() && *place == given.rows[i])
        wanted.emplace_back(place - rows.begin(), given.positions[i]);
    }
    if (wanted.empty()) continue;
    WellLogs::Interval numbered;
    if (by_order_ && given.depths.empty() && plainly_a_log(given.logs, context_logs)) {
      numbered = {std::vector<double>(given.rows.size()), 1, given.logs};
      for (const std::vector<double>& log : given.logs)
        numbered.depths.resize(std::max(numbered.depths.size(), log.size()));
      std::iota(numbered.depths.begin(), numbered.depths.end(), 0);
    }
    const WellLogs::Interval& well = numbered.depths.empty() ? given : numbered;
    read_well(well, logs, wanted, table);
    if (step_ == 0) continue;
    for (const auto& one : wanted)
      table.alone[one.first] = well.depths.empty() || (!by_order_ && well.step > reach());
    if (well.depths.empty()) continue;
    const double first = top + kFarApart;
    for (const auto& [row, position] : wanted) {
      table.places[row] = first + (position.value_in(well.depths) - well.depths[0]) / step_;
      top = std::max(top, table.places[row]);
    }
  }
  return table;
}

void LogReader::read_well(const WellLogs::Interval& well, const WellLogs& logs,
                          const std::vector<std::pair<std::size_t, LogPosition>>& wanted,
                          LogTable& table) const {
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    const Input& input = inputs_[i];
    std::vector<double> log = well.logs[input.variable];
    if (log.empty()) continue;
    if (gamma_ray_.corrects(input.variable) && !well.depths.empty()) {
      const std::vector<double> shifts = gamma_ray_.shifts(well, missing_);
      for (std::size_t at = 0; at < log.size(); ++at) log[at] -= shifts[at];
      for (const auto& [row, position] : wanted) {
        const double shift = shifts[position.above];
        table.shifts[row] = gamma_ray_.is_large(shift) ? static_cast<float>(shift) : 0;
      }
    }
    const bool is_class = input.has_labels || logs.classes.contains(input.variable);
    for (std::size_t statistic = 0; statistic < table.inputs[i].size(); ++statistic) {
      const std::vector<double> along = statistic_along(input, statistic, log, well);
      for (const auto& [row, position] : wanted) {
        const double value = (is_class ? position.nearest() : position).value_in(along);
        table.inputs[i][statistic][row] =
            static_cast<float>(std::clamp(value - input.offset, -1e37, 1e37));
      }
    }
  }
}

std::vector<double> LogReader::statistic_along(const Input& input, std::size_t statistic,
                                               const std::vector<double>& log,
                                               const WellLogs::Interval& well) const {
  // Half a step more, so that rounded depths do not move a sample in or out.
  const auto reach = [&](double steps) { return (steps + 0.5) * step_; };
  if (is_level(statistic)) {
    const double usual = input.usual_levels[statistic - kLevel];
    std::vector<double> levels(log.size(), usual);
    if (well.depths.empty()) return levels;
    levels = statistic == kLevel
                 ? running_levels(log, well.sampling(), reach(kLevelSteps), 0.5)
                 : running_levels(log, well.sampling(), reach(kCleanLineSteps),
                                  statistic == kCleanLine ? kCleanShare : 1 - kCleanShare);
    const double trust = trust_in_levels(log, well, step_);
    for (double& level : levels) level = usual + trust * (level - usual);
    return levels;
  }
  if (statistic == kValue || well.depths.empty()) return log;
  if (statistic < kLevel) {
    return running_medians(log, well.sampling(),
                           reach(statistic == kShortMedian ? kShortSteps : kLongSteps));
  }
  const std::size_t side = statistic - kFirstMean;
  const double size = reach(static_cast<double>(windows_[side / 2]));
  return running_means(log, well.sampling(), side % 2 == 0 ? Window{size, 0} : Window{0, size});
}

// Means and medians of logs go together much as the logs do, so one estimate serves them all.
Columns LogReader::complete(const LogTable& table, std::size_t statistic, std::size_t first,
                            std::size_t count) const {
  Columns by_variable(std::ranges::max(variables()) + 1);
  bool has_gaps = false;
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    const Input& input = inputs_[i];
    const float* stored = &table.inputs[i][input.is_log ? statistic : 0][first];
    std::vector<double>& values = by_variable[input.variable];
    values.resize(count);
    for (std::size_t row = 0; row < count; ++row) {
      values[row] = stored[row] + input.offset;
      if (!std::isnan(values[row]) || input.has_labels) continue;
      if (is_level(statistic)) values[row] = input.usual_levels[statistic - kLevel];
      has_gaps = !is_level(statistic);
    }
  }
  if (has_gaps) missing_.fill(by_variable, count);
  Columns columns(inputs_.size());
  for (std::size_t i = 0; i < inputs_.size(); ++i)
    columns[i].swap(by_variable[inputs_[i].variable]);
  return columns;
}

void LogReader::isolate(LogTable& table) const {
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    std::vector<std::vector<float>>& statistics = table.inputs[i];
    for (std::size_t statistic = kValue + 1; statistic < statistics.size(); ++statistic) {
      // Coarse samples still show their levels, but rows in no order do not.
      if (!is_level(statistic)) statistics[statistic] = statistics[kValue];
      if (is_level(statistic) && by_order_) std::ranges::fill(statistics[statistic], NAN);
    }
  }
}

std::vector<std::size_t> LogReader::variables() const {
  std::vector<std::size_t> all(inputs_.size());
  std::ranges::transform(inputs_, all.begin(), &Input::variable);
  return all;
}

double LogReader::reach() const {
  double steps = kShortSteps;
  for (const std::size_t size : windows_) steps = std::min(steps, static_cast<double>(size));
  return by_order_ ? 0 : (steps + 0.5) * step_;
}

void LogReader::transfer(ArrayArchive& archive) {
  ModelArrays estimates = missing_.arrays();
  archive(inputs_, step_, by_order_, windows_, estimates, gamma_ray_);
  std::vector<std::size_t> read = variables();
  std::optional<MissingLogs> restored = MissingLogs::restore(estimates, read);
  std::ranges::sort(read);
  archive.require(!read.empty() && std::ranges::adjacent_find(read) == read.end() &&
                  restored.has_value() && step_ >= 0 && gamma_ray_.reads_only(read));
  if (restored) missing_ = std::move(*restored);
}

}  // namespace memeplex
