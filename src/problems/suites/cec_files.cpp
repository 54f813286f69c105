#include "problems/suites/cec_files.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/files.h"
#include "base/lines.h"
#include "base/text.h"

namespace memeplex {

CecFiles::CecFiles(const CecSuite& suite, const Setting& place, const ProblemContext& context,
                   std::size_t components, Problem& problem)
    : place_(place),
      folder_(place.as_path(context.folder)),
      function_(context.member.function),
      dimension_(context.dimension),
      components_(components),
      problem_(problem) {
  std::error_code unreadable;
  if (!fs::is_directory(folder_, unreadable)) {
    place.refuse(
        "{} is not a folder; name the input_data folder of {}. Paths are relative to the "
        "experiment file",
        folder_.string(), suite.source);
  }
  // The suites' files have the same names, so a mixed-up folder would give wrong values in silence.
  const fs::path first_file = folder_ / "shift_data_1.txt";
  const Lines first = fs::exists(first_file, unreadable) ? numbers_in(first_file) : Lines();
  for (const CecSuite* other : {&cec2017_suite(), &cec2022_suite()}) {
    if (other != &suite && !first.empty() && first[0][0] == other->first_shift) {
      place.refuse("{} holds the data of {}; {} needs the input_data folder of {}",
                   folder_.string(), other->name, suite.name, suite.source);
    }
  }
}

CecFiles::Lines CecFiles::read_lines(const std::string& name) {
  Lines lines = numbers_in(folder_ / name);
  problem_.inputs.emplace_back(name, folder_ / name);
  return lines;
}

CecFiles::Lines CecFiles::numbers_in(const fs::path& path) const {
  constexpr std::size_t kMostBytes = 16 << 20;  // the organisers' largest has 2.5 MB
  constexpr std::string_view kBlanks = " \t";
  std::string bytes;
  std::string_view text;
  try {
    bytes = read_file(path, kMostBytes);
    text = plain_text_of(bytes, path.string());
  } catch (const Error& error) {
    place_.refuse("{}; f{} needs this file at D={}", error.what(), function_, dimension_);
  }
  Lines lines;
  for (std::size_t line = 1; !text.empty(); ++line) {
    std::string_view rest = trim(take_line(text));
    if (!rest.empty()) lines.emplace_back();
    while (!rest.empty()) {
      const std::string_view word = rest.substr(0, rest.find_first_of(kBlanks));
      rest = trim(rest.substr(word.size()));
      const std::optional<double> number = parse_number(word);
      if (!number || !std::isfinite(*number)) {
        place_.refuse("{}:{}: \"{}\" is not a number", path.string(), line,
                      printable(word.substr(0, 40)));
      }
      lines.back().push_back(*number);
    }
  }
  return lines;
}

std::vector<double> CecFiles::read_all(const std::string& name, std::size_t needed) {
  std::vector<double> numbers;
  for (const std::vector<double>& line : read_lines(name))
    numbers.insert(numbers.end(), line.begin(), line.end());
  if (numbers.size() < needed) {
    place_.refuse("{} has {}, but f{} needs {} at D={}; the file is cut short",
                  (folder_ / name).string(), counted(numbers.size(), "number"), function_, needed,
                  dimension_);
  }
  return numbers;
}

// Each line serves every dimension.
std::vector<std::vector<double>> CecFiles::shifts() {
  const std::string name = fmt::format("shift_data_{}.txt", function_);
  Lines lines = read_lines(name);
  lines.resize(components_);
  for (std::vector<double>& line : lines) {
    if (line.size() < dimension_) {
      place_.refuse("{} needs {} of at least {} for f{}; the file is cut short",
                    (folder_ / name).string(), counted(components_, "line"),
                    counted(dimension_, "number"), function_);
    }
    line.resize(dimension_);
  }
  return lines;
}

std::vector<Matrix> CecFiles::rotations() {
  const std::vector<double> numbers = read_all(fmt::format("M_{}_D{}.txt", function_, dimension_),
                                               components_ * dimension_ * dimension_);
  std::vector<Matrix> matrices(components_, Matrix(dimension_, dimension_));
  auto next = numbers.begin();
  for (Matrix& matrix : matrices) {
    for (std::size_t i = 0; i < dimension_; ++i) {
      for (std::size_t j = 0; j < dimension_; ++j) matrix(i, j) = *next++;
    }
  }
  return matrices;
}

std::vector<std::vector<std::size_t>> CecFiles::shuffles() {
  const std::string name = fmt::format("shuffle_data_{}_D{}.txt", function_, dimension_);
  const std::vector<double> numbers = read_all(name, components_ * dimension_);
  std::vector<double> in_order(dimension_);
  std::iota(in_order.begin(), in_order.end(), 1);
  std::vector<std::vector<std::size_t>> orders(components_);
  for (std::size_t c = 0; c < components_; ++c) {
    const std::span<const double> own = std::span(numbers).subspan(c * dimension_, dimension_);
    if (!std::ranges::is_permutation(own, in_order)) {
      place_.refuse("{}: shuffle {} does not hold each of 1 to {} once", (folder_ / name).string(),
                    c + 1, dimension_);
    }
    for (const double number : own) orders[c].push_back(static_cast<std::size_t>(number) - 1);
  }
  return orders;
}

}  // namespace memeplex
