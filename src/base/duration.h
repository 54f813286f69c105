#pragma once

#include <optional>
#include <string_view>

namespace memeplex {

// The seconds of "90", "90s", "1.5h", "1h30m", "2d" or "1:30:00". Nothing unless they are above 0.
std::optional<double> parse_duration(std::string_view text);

}  // namespace memeplex
