#include "data/dataset.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.h"
#include "data/targets.h"
#include "data/units.h"
#include "data/vocabulary.h"

namespace memeplex {
namespace {

constexpr std::size_t kLeastRows = 10;
constexpr std::size_t kMostInputs = 1000;

class Assembler {
 public:
  explicit Assembler(const DataSettings& settings)
      : settings_(settings), cored_(find_targets(settings, dataset_)) {
    std::erase_if(cored_, [](const CoredWell& well) { return well.targets.empty(); });
    for (const CoredWell& well : cored_) wells_.push_back(&well.well);
  }

  Dataset assemble() {
    if (!cored_.empty()) {
      choose_inputs();
      add_density_log();
      for (Variable& variable : dataset_.variables) read_variable(variable);
      collect_rows();
    }
    if (dataset_.rows() < kLeastRows) {
      settings_.given.all().refuse("only {} can be used, and a study needs {}: {}",
                                   counted(dataset_.rows(), "row"), kLeastRows, describe_losses());
    }
    dataset_.synthetic =
        std::ranges::any_of(settings_.sheets, [](const auto& sheet) { return sheet->synthetic(); });
    dataset_.notes = condense_notes(dataset_.notes);
    dataset_.notes.push_back(describe());
    return std::move(dataset_);
  }

 private:
  bool is_target(const Variable& variable) const {
    return !settings_.core && std::ranges::any_of(wells_, [&](const Well* well) {
      const Curve* curve = well->find(variable);
      return curve != nullptr && curve == well->find(dataset_.target_variable);
    });
  }

  bool is_ignored(const std::vector<std::string>& names) const {
    if (!settings_.given.has("ignore")) return false;
    return std::ranges::any_of(settings_.given["ignore"].as_list(), [&](const Setting& ignored) {
      return std::ranges::any_of(
          names, [&](const std::string& name) { return same_curve_name(name, ignored.as_text()); });
    });
  }

  // Whether four wells in five have it at most of their measured depths.
  bool is_common(const Variable& variable) const {
    const auto has_it = [&](const CoredWell& cored) {
      const Curve* curve = cored.well.find(variable);
      return curve != nullptr &&
             2 * std::ranges::count_if(cored.positions, [&](LogPosition position) {
               return !std::isnan(curve->values[cored.well.rows[position.above]]);
             }) > std::ssize(cored.positions);
    };
    return 5 * std::ranges::count_if(cored_, has_it) >= 4 * std::ssize(cored_);
  }

  void choose_inputs() {
    std::vector<Variable>& inputs = dataset_.variables;
    if (settings_.given.has("inputs")) {
      for (const Setting& name : settings_.given["inputs"].as_list()) add_named_input(name);
    } else {
      for (const LogKind& kind : log_kinds()) {
        const Variable log = settings_.variable(kind.names[0]);
        if (!is_ignored(kind.names) && is_common(log) && !is_target(log)) inputs.push_back(log);
      }
      if (inputs.empty()) add_other_columns();
    }
    if (inputs.empty())
      settings_.given.all().refuse("no raw log is common to the wells; name the inputs");
    if (inputs.size() > kMostInputs)
      settings_.given.all().refuse("has more than the limit of {}; name fewer",
                                   counted(kMostInputs, "input"));
    dataset_.input_count = inputs.size();
  }

  void add_named_input(const Setting& name) {
    const Variable input = settings_.variable(name.as_text());
    const auto holder = std::ranges::find_if(
        wells_, [&](const Well* well) { return well->find(input) != nullptr; });
    if (holder == wells_.end()) refuse_absent(name, wells_);
    if (is_target(input)) name.refuse("is the target, so it cannot be an input");
    for (const Variable& earlier : dataset_.variables) {
      if ((*holder)->find(earlier) == (*holder)->find(input))
        name.refuse("is the same curve as {}; list it once", earlier.name);
    }
    dataset_.variables.push_back(input);
  }

  void add_other_columns() {
    const Well& first = *wells_[0];
    if (!first.sheet->table) return;
    for (const Curve& curve : first.sheet->curves) {
      const bool mostly_words = 2 * curve.words.size() > curve.values.size();
      if (curve.name.empty() || mostly_words || &curve == first.depth ||
          &curve == first.well_column || is_ignored({curve.name}))
        continue;
      const Variable column = settings_.variable(curve.name);
      if (!is_target(column) && is_common(column)) dataset_.variables.push_back(column);
    }
  }

  void add_density_log() {
    if (dataset_.target_variable.role != Variable::kPorosity) return;
    const LogKind* density = find_log_kind("RHOB");
    std::vector<Variable>& variables = dataset_.variables;
    const auto among_inputs = std::ranges::find(
        variables, density, [](const Variable& variable) { return find_log_kind(variable.name); });
    const std::size_t place = among_inputs - variables.begin();
    if (among_inputs == variables.end()) {
      if (!is_common(settings_.variable("RHOB"))) return;
      variables.push_back(settings_.variable("RHOB"));
    }
    dataset_.density = place;
  }

  void read_variable(Variable& variable) {
    logs_.push_back(read_in_one_unit(wells_, variable, settings_.hints, dataset_.notes));
    const LogKind* kind = find_log_kind(variable.name);
    const Unit* unit = find_unit(variable.unit);
    variable.logarithmic = (kind != nullptr && kind->nature == LogKind::kResistivity) ||
                           (unit != nullptr && unit->measure == Unit::kResistivity);
    for (auto& log : logs_.back()) {
      if (log && variable.logarithmic) take_logarithms(*log);
    }
  }

  // By name, so that neither the order of the files nor their names change a result.
  void collect_rows() {
    std::vector<std::size_t> order(cored_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t w) {
      return std::pair(lower_case(cored_[w].well.name), cored_[w].depths[0]);
    });
    dataset_.columns.resize(logs_.size());
    for (const std::size_t w : order) collect_well(w);
  }

  void collect_well(std::size_t w) {
    const CoredWell& cored = cored_[w];
    std::vector<double> row(logs_.size());
    std::vector<std::uint64_t> lacking(dataset_.input_count + 1);
    for (std::size_t i = 0; i < cored.targets.size(); ++i) {
      for (std::size_t v = 0; v < row.size(); ++v)
        row[v] = logs_[v][w] ? cored.positions[i].value_in(*logs_[v][w]) : NAN;
      std::size_t present = 0;
      while (present < dataset_.input_count && !std::isnan(row[present])) ++present;
      ++lacking[present];
      if (present < dataset_.input_count) continue;
      if (dataset_.wells.empty() || dataset_.wells.back() != cored.well.name)
        dataset_.wells.push_back(cored.well.name);
      dataset_.well.push_back(dataset_.wells.size() - 1);
      dataset_.depth.push_back(cored.depths[i]);
      dataset_.target.push_back(cored.targets[i]);
      for (std::size_t v = 0; v < row.size(); ++v) dataset_.columns[v].push_back(row[v]);
    }
    for (std::size_t v = 0; v < dataset_.input_count; ++v) {
      const Variable& input = dataset_.variables[v];
      count_rows(dataset_, cored.well.name,
                 (input.logarithmic ? "no positive " : "no ") + input.name, lacking[v]);
    }
    count_rows(dataset_, cored.well.name, "used", lacking.back());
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
    const Variable& target = dataset_.target_variable;
    return fmt::format(
        "{}{} from {}, on {} of {}; {}", target.name,
        target.unit.empty() ? "" : " in " + target.unit, join(inputs, "and"),
        counted(dataset_.rows(), "row"),
        counted(dataset_.wells.size(), dataset_.synthetic ? "synthetic well" : "well"),
        describe_losses());
  }

  const DataSettings& settings_;
  Dataset dataset_;
  std::vector<CoredWell> cored_;
  std::vector<const Well*> wells_;
  std::vector<std::vector<std::optional<std::vector<double>>>> logs_;  // by variable, then by well
};

}  // namespace

Dataset assemble(const DataSettings& settings) { return Assembler(settings).assemble(); }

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
  for (std::string& text : texts) {
    const std::vector<std::string>& where = places[text];
    text.insert(0, where.size() <= 3
                       ? join(where, "and")
                       : fmt::format("{} and {}", where[0], counted(where.size() - 1, "other")));
  }
  return texts;
}

}  // namespace memeplex
