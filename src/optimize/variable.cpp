#include "optimize/variable.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "simd/elementary.h"

namespace memeplex {
namespace {

// Beyond it, a double no longer tells one step from the next with room to round.
constexpr double kMostSteps = 1e15;

bool is_whole_number(double value) { return value == std::floor(value); }

// Computed in whole numbers, a grid gives 0.3 and not 0.30000000000000004.
double decimal_scale(double low, double high, double step) {
  for (double scale = 1;
       scale * std::max(std::abs(low), std::abs(high)) < kMostSteps && scale < 1e22; scale *= 10) {
    if (std::round(low * scale) / scale == low && std::round(step * scale) / scale == step)
      return scale;
  }
  return 0;
}

}  // namespace

std::pair<double, double> read_interval(const Setting& pair) {
  if (!pair.is_list() || pair.items.size() != 2) {
    pair.refuse("must be [low, high]{}",
                pair.path.find("variables") == std::string::npos
                    ? ", or a list of such pairs with one for each coordinate"
                    : "");
  }
  const double low = pair.items[0].as_number();
  const double high = pair.items[1].as_number();
  if (low > high) pair.refuse("the low bound {} is above the high bound {}; swap them", low, high);
  // Moves multiply coordinates together, and the product must stay finite.
  constexpr double kWidest = 1e100;
  if (low < -kWidest || high > kWidest) pair.refuse("must lie within +-{}", kWidest);
  return {low, high};
}

void require_plain_name(const std::string& name, const Setting& place) {
  const auto is_letter = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
  };
  if (name.empty() || is_digit(name[0]) || name[0] == '_' || !std::ranges::all_of(name, is_letter))
    place.refuse(
        "\"{}\" cannot stand in a formula; begin with a letter, and use only letters, digits and _",
        name);
  for (const char* column :
       {"algorithm", "problem", "run", "evaluation", "status", "reason", "violation"}) {
    if (name == column)
      place.refuse("\"{}\" is a column of the table evaluations; choose another name", name);
  }
}

const std::vector<Option>& DesignVariable::options() {
  static const std::vector<Option> declared = {
      Option::structured("bounds", Option::kAbsent, "[low, high]", "its range"),
      Option::choice("scale", {"linear", "log"}, "log searches each decade alike"),
      Option::choice("type", {"real", "integer"}, "integer takes only whole numbers"),
      Option::number("step", Option::kAbsent, 1e-100, 1e100,
                     "takes only the low bound plus multiples of this"),
      Option::structured("choices", Option::kAbsent, "a list",
                         "in place of bounds: the words or numbers that it may be"),
      Option::text("start", Option::kAbsent, "its value in each run's first evaluation")};
  return declared;
}

DesignVariable::DesignVariable(const Setting& entry) : name(entry.name) {
  require_plain_name(name, entry);
  if (entry.is_list()) {
    std::tie(low_, high_) = read_interval(entry);
    return;
  }
  if (!entry.is_map())
    entry.refuse("must be [low, high], or a map with bounds or choices; [5, 5] fixes it at 5");
  const Options given(entry, options(), "a variable");
  if (given.has("bounds") == given.has("choices")) entry.refuse("needs either bounds or choices");
  if (given.has("choices")) {
    for (const char* key : {"scale", "type", "step"}) {
      if (entry.find(key) != nullptr) given[key].refuse("does not go with choices");
    }
    read_choices(given);
  } else {
    read_range(given);
  }
  if (given.has("start")) read_start(given["start"]);
}

void DesignVariable::read_choices(const Options& given) {
  constexpr std::size_t kMostChoices = 10'000;
  if (given["choices"].items.size() > kMostChoices)
    given["choices"].refuse("has more than the limit of {}; number them with an integer",
                            counted(kMostChoices, "choice"));
  for (const Setting& choice : given["choices"].as_list()) {
    if (choice.as_text().empty() || printable(choice.text) != choice.text)
      choice.refuse("must be one line of text");
    if (std::ranges::count(choices, choice.text) > 0)
      choice.refuse("\"{}\" is listed twice", choice.text);
    choices.push_back(choice.text);
    const double number = parse_number(choice.text).value_or(NAN);
    if (std::ranges::count(numbers_, number) > 0) choice.refuse("{} is listed twice", number);
    if (std::isfinite(number)) numbers_.push_back(number);
  }
  if (numbers_.size() < choices.size()) numbers_.clear();
  high_ = static_cast<double>(choices.size() - 1);
  step_ = 1;
}

void DesignVariable::read_range(const Options& given) {
  const Setting& bounds = given["bounds"];
  std::tie(low_, high_) = read_interval(bounds);
  logarithmic_ = given.text("scale") == "log";
  whole_ = given.text("type") == "integer";
  step_ = given.has("step") ? given.number("step") : whole_ ? 1 : 0;
  if (logarithmic_ && low_ < 1e-300)
    bounds.refuse("a log scale cannot reach {}; give a low bound above 0, or a linear scale", low_);
  if (logarithmic_ && given.has("step"))
    given["step"].refuse("does not go with a log scale; list the values as choices");
  if (whole_ && !(is_whole_number(low_) && is_whole_number(high_) && is_whole_number(step_)))
    bounds.refuse("an integer's bounds and step must be whole numbers");
  if (step_ == 0) return;
  if (std::max({high_ - low_, std::abs(low_), std::abs(high_)}) / step_ > kMostSteps)
    bounds.refuse("reach further than {} steps; make it a real variable", kMostSteps);
  decimal_ = decimal_scale(low_, high_, step_);
  high_ = std::min(high_, on_grid(std::floor((high_ - low_) / step_ + 1e-9)));
}

void DesignVariable::read_start(const Setting& given) {
  if (!choices.empty()) {
    const auto found =
        has_words()
            ? std::ranges::find(choices, given.text)
            : choices.begin() + (std::ranges::find(numbers_, given.as_number()) - numbers_.begin());
    if (found == choices.end())
      given.refuse("\"{}\" is not among its choices; {}", given.text, suggest(given.text, choices));
    start = value_at(static_cast<double>(found - choices.begin()));
  } else {
    start = given.as_number();
    if (*start < low_ || *start > high_)
      given.refuse("{} is outside its bounds, [{}, {}]", *start, low_, high_);
    const double nearest = value_at(coordinate_of(*start));
    if (step_ > 0 && std::abs(nearest - *start) > 1e-9 * step_)
      given.refuse("{} is none of its values; the nearest is {}", *start, nearest);
  }
  start_coordinate_ = coordinate_of(*start);
}

double DesignVariable::on_grid(double steps) const {
  if (decimal_ == 0) return low_ + steps * step_;
  return (std::round(low_ * decimal_) + steps * std::round(step_ * decimal_)) / decimal_;
}

// A range of steps is widened by a half, so that its ends get a fair share.
std::pair<double, double> DesignVariable::coordinate_range() const {
  if (!choices.empty()) return {-0.5, high_ + 0.5};
  if (is_counted()) return {-0.5, coordinate_of(high_) + 0.5};
  return {coordinate_of(low_ - step_ / 2), coordinate_of(high_ + step_ / 2)};
}

double DesignVariable::coordinate_of(double value) const {
  if (!numbers_.empty())
    return static_cast<double>(std::ranges::find(numbers_, value) - numbers_.begin());
  if (is_counted()) return std::round((value - low_) / step_);
  return logarithmic_ ? portable_log(value) : value;
}

double DesignVariable::value_at(double coordinate) const {
  if (is_counted()) {
    const double value = std::clamp(on_grid(std::round(coordinate)), low_, high_) + 0.0;
    return numbers_.empty() ? value : numbers_.at(static_cast<std::size_t>(value));
  }
  if (!logarithmic_) return coordinate;
  if (whole_) return std::clamp(std::round(portable_exp(coordinate)), low_, high_);
  // The way back from a logarithm may miss the number that the user wrote.
  if (coordinate == start_coordinate_) return *start;
  const auto [first, last] = coordinate_range();
  return coordinate <= first  ? low_
         : coordinate >= last ? high_
                              : std::clamp(portable_exp(coordinate), low_, high_);
}

const std::string& DesignVariable::choice_of(double value) const {
  const double position = coordinate_of(value);
  if (!(position >= 0 && position <= high_)) fail("{} is none of the choices of {}", value, name);
  return choices[static_cast<std::size_t>(position)];
}

std::string DesignVariable::text_of(double value) const {
  if (!choices.empty()) return choice_of(value);
  return whole_ ? fmt::format("{:.0f}", value) : fmt::format("{}", value);
}

}  // namespace memeplex
