#include "optimize/space.h"

#include <algorithm>

#include "base/text.h"
#include "base/yaml.h"

namespace memeplex {

Space::Space(std::span<const std::pair<double, double>> bounds) : box_(bounds.size(), 0, 0) {
  for (std::size_t j = 0; j < bounds.size(); ++j) std::tie(box_.low[j], box_.high[j]) = bounds[j];
}

Space::Space(const Setting& bounds, std::size_t dimension) : box_(dimension, 0, 0) {
  const bool each_own = !bounds.items.empty() && bounds.items.front().is_list();
  if (!each_own) {
    const auto [low, high] = read_interval(bounds);
    box_ = {dimension, low, high};
  } else if (bounds.items.size() != dimension) {
    bounds.refuse("has {}, but the dimension is {}; give one pair for each coordinate",
                  counted(bounds.items.size(), "pair"), dimension);
  }
  for (std::size_t j = 0; each_own && j < dimension; ++j)
    std::tie(box_.low[j], box_.high[j]) = read_interval(bounds.items[j]);
}

Space::Space(const Setting& variables)
    : box_(variables.items.size(), 0, 0), description_(to_flow_yaml(variables)) {
  if (!variables.is_map() || variables.items.empty())
    variables.refuse(
        "must be a map of names, as in {{rate: [0, 1], tanks: {{bounds: [1, 9], type: integer}}}}");
  for (std::size_t j = 0; j < dimension(); ++j) {
    const DesignVariable& variable = variables_.emplace_back(variables.items[j]);
    std::tie(box_.low[j], box_.high[j]) = variable.coordinate_range();
    if (!variable.start) continue;
    start_.resize(dimension(), NAN);
    start_[j] = variable.coordinate_of(*variable.start);
  }
}

void Space::set_start(const Setting& start) {
  if (!variables_.empty())
    start.refuse("goes with bounds; give each of the variables its own start");
  const std::vector<Setting> values = start.as_list();
  if (values.size() != dimension())
    start.refuse("has {}, but the dimension is {}", counted(values.size(), "number"), dimension());
  for (std::size_t j = 0; j < dimension(); ++j) {
    const double value = start_.emplace_back(values[j].as_number());
    if (value < box_.low[j] || value > box_.high[j])
      values[j].refuse("{} is outside its bounds, [{}, {}]", value, box_.low[j], box_.high[j]);
  }
}

Domain Space::domain() const {
  Domain domain{.start = start_};
  if (std::ranges::none_of(variables_, &DesignVariable::is_counted)) return domain;
  for (const DesignVariable& variable : variables_)
    domain.integers.push_back(variable.is_counted());
  return domain;
}

void Space::decode(std::span<const double> point, std::span<double> values) const {
  for (std::size_t j = 0; j < dimension(); ++j)
    values[j] = variables_.empty() ? point[j] : variables_[j].value_at(point[j]);
}

void Space::encode(std::span<const double> values, std::span<double> point) const {
  for (std::size_t j = 0; j < dimension(); ++j)
    point[j] = variables_.empty() ? values[j] : variables_[j].coordinate_of(values[j]);
}

std::string Space::name_of(std::size_t variable) const {
  return variables_.empty() ? fmt::format("x{}", variable + 1) : variables_[variable].name;
}

std::optional<std::size_t> Space::find(std::string_view name) const {
  const auto named = std::ranges::find(variables_, name, &DesignVariable::name);
  if (named != variables_.end()) return named - variables_.begin();
  if (!variables_.empty() || !name.starts_with('x')) return std::nullopt;
  const double number = parse_number(name.substr(1)).value_or(0);
  if (!(number >= 1 && number <= static_cast<double>(dimension()))) return std::nullopt;
  return static_cast<std::size_t>(number) - 1;
}

std::string Space::text_of(std::size_t variable, double value) const {
  return variables_.empty() ? fmt::format("{}", value) : variables_[variable].text_of(value);
}

std::string Space::line_of(std::span<const double> values) const {
  std::string line;
  for (std::size_t j = 0; j < dimension(); ++j) {
    const std::string text = text_of(j, values[j]);
    if (j > 0) line += ' ';
    line += text.find(' ') == std::string::npos ? text : quote_cell(text, ' ');
  }
  return line;
}

}  // namespace memeplex
