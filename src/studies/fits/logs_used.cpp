#include "studies/fits/logs_used.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "wells/inputs.h"

namespace memeplex {

LogsUsed::LogsUsed(const std::vector<Variable>& variables, const std::vector<std::size_t>& inputs,
                   const WellLogs& logs) {
  std::vector<Variable> own;
  own.reserve(inputs.size());
  for (const std::size_t v : inputs) own.push_back(variables.at(v));
  const std::vector<bool> informative = informative_inputs(own);
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (!inputs_.empty() && inputs_.back().name == own[i].source()) continue;
    Input& input = inputs_.emplace_back(Input{own[i].source(), informative[i], {}});
    input.present.reserve(logs.rows);
    for (const double value : logs.means(inputs[i], {}))
      input.present.push_back(!std::isnan(value));
  }
}

void LogsUsed::withhold_guesses(std::vector<Curve>& curves) const {
  for (std::size_t row = 0; !inputs_.empty() && row < curves[0].values.size(); ++row) {
    const auto informs = [&](const Input& one) { return one.is_informative && one.present[row]; };
    if (std::ranges::any_of(inputs_, informs)) continue;
    for (Curve& curve : curves) curve.values[row] = NAN;
  }
}

std::vector<std::string> LogsUsed::names_in(std::size_t row) const {
  std::vector<std::string> names;
  for (const Input& input : inputs_) {
    if (input.present[row]) names.push_back(input.name);
  }
  return names;
}

std::optional<Curve> LogsUsed::describe(const std::vector<double>& predicted, bool as_text,
                                        const std::string& file,
                                        std::vector<std::string>& notes) const {
  constexpr std::size_t kMostCoded = 30;
  constexpr std::size_t kMostSetsTold = 4;
  const bool are_coded = inputs_.size() <= kMostCoded;
  Curve curve{{"_LOGS", "", "",
               are_coded ? "The logs used, as the sum of their codes" : "How many logs were used"},
              std::vector<double>(predicted.size(), NAN)};
  for (std::size_t i = 0; are_coded && i < inputs_.size(); ++i)
    curve.description += fmt::format("; {} = {}", std::uint64_t{1} << i, inputs_[i].name);

  struct Set {
    std::size_t first_row, rows;
  };
  std::map<double, Set> by_value;
  bool lacks_any = false;
  for (std::size_t row = 0; row < predicted.size(); ++row) {
    if (std::isnan(predicted[row])) continue;
    double& value = curve.values[row] = 0;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      lacks_any = lacks_any || !inputs_[i].present[row];
      if (inputs_[i].present[row]) value += are_coded ? std::ldexp(1.0, static_cast<int>(i)) : 1;
    }
    ++by_value.try_emplace(value, Set{row, 0}).first->second.rows;
  }
  if (!lacks_any) return std::nullopt;
  for (std::size_t row = 0; as_text && are_coded && row < predicted.size(); ++row) {
    if (!std::isnan(predicted[row]))
      curve.words.add(row, fmt::format("{}", fmt::join(names_in(row), "+")));
  }

  std::vector<Set> sets;
  sets.reserve(by_value.size());
  for (const auto& one : by_value) sets.push_back(one.second);
  std::ranges::stable_sort(sets, std::greater(), &Set::rows);
  std::vector<std::string> parts;
  std::size_t other_rows = 0;
  for (const Set& set : sets) {
    if (parts.size() == kMostSetsTold) {
      other_rows += set.rows;
      continue;
    }
    const std::vector<std::string> names = names_in(set.first_row);
    parts.push_back(fmt::format("{} in {}",
                                are_coded ? join(names, "and") : counted(names.size(), "input"),
                                counted(set.rows, "row")));
  }
  if (other_rows > 0) parts.push_back("other sets in " + counted(other_rows, "row"));
  notes.push_back(fmt::format("{}: the prediction rests on {}", file, fmt::join(parts, "; on ")));
  return curve;
}

}  // namespace memeplex
