#include "problems/suites/suite.h"

#include "base/text.h"

namespace memeplex {

Option numbers_option(std::string name, std::string fallback, std::string help) {
  return Option::structured(std::move(name), std::move(fallback),
                            "a number, a range such as 1-5, or a list of these", std::move(help));
}

std::vector<std::uint64_t> read_numbers(const Setting& given, std::uint64_t most) {
  std::vector<std::uint64_t> numbers;
  std::vector<bool> seen(most + 1);
  for (const Setting& item : given.as_list()) {
    const std::string_view text = item.as_text();
    const auto number_in = [&](std::string_view part) {
      Setting end = item;
      end.text = trim(part);
      return end.as_whole(1, most);
    };
    const std::size_t dash = text.find('-', 1);
    const std::uint64_t first = number_in(text.substr(0, dash));
    const std::uint64_t last = dash == std::string::npos ? first : number_in(text.substr(dash + 1));
    if (last < first) item.refuse("the range {} runs backward; write {}-{}", text, last, first);
    for (std::uint64_t number = first; number <= last; ++number) {
      if (seen[number]) item.refuse("{} is listed twice", number);
      seen[number] = true;
      numbers.push_back(number);
    }
  }
  return numbers;
}

double suite_seconds(std::size_t dimension, std::size_t rotations) {
  const auto n = static_cast<double>(dimension);
  return 1e-8 + 1.5e-9 * n + 2e-11 * n * n * static_cast<double>(rotations);
}

}  // namespace memeplex
