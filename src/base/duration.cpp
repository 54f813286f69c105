#include "base/duration.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/text.h"

namespace memeplex {

std::optional<double> parse_duration(std::string_view text) {
  static const std::map<std::string, double> units = {
      {"", 1}, {"s", 1}, {"sec", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
  constexpr double kMostSeconds = 1e9;
  // With one colon, Slurm would read minutes and seconds, and most people hours and minutes.
  const auto colons = std::ranges::count(text, ':');
  if (colons != 0 && colons != 2) return std::nullopt;
  double seconds = 0;
  for (text = trim(text); !text.empty();) {
    double number = 0;
    const auto [end, error] =
        std::from_chars(text.begin(), text.end(), number, std::chars_format::fixed);
    if (error != std::errc() || number < 0) return std::nullopt;
    const auto* next = std::find_if(end, text.end(), is_digit);
    const std::string unit = lower_case(trim({end, next}));
    if (colons > 0 ? unit != ":" && !unit.empty()
                   : !units.contains(unit) || (unit.empty() && seconds > 0))
      return std::nullopt;
    seconds = colons > 0 ? 60 * seconds + number : seconds + number * units.at(unit);
    text = {next, text.end()};
  }
  return seconds > 0 && seconds <= kMostSeconds ? std::optional(seconds) : std::nullopt;
}

}  // namespace memeplex
