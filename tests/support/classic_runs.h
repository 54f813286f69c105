#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "base/files.h"
#include "support/sandbox.h"

namespace memeplex {

// Rows of reference/rivals/classic.csv, which has runs of programs written apart from ours.
inline Rows classic_reference() {
  Rows rows = parse_csv(read_file(outside_data() / "reference/rivals/classic.csv"));
  std::erase_if(rows, [](const auto& row) { return row.at("shift").starts_with("alternating"); });
  return rows;
}

// Whether the median of such a row lies among our runs, but for its five digits and round-off.
inline bool brackets_median(const Rows::value_type& row, int runs) {
  const std::string& name = row.at("algorithm");
  const bool by_iterations = name == "woa" || name == "sca" || name == "hho";
  const Sandbox sandbox;
  sandbox.write(
      "s.yaml",
      fmt::format("{{runs: {}, budget: {{{}}}, algorithms: {}, problems: {{name: {}, shift: {}}}}}",
                  runs, by_iterations ? "iterations: 499" : "evaluations: " + row.at("evaluations"),
                  name, row.at("function"), row.at("shift") == "0" ? "false" : row.at("shift")));
  sandbox.succeed({"run", "s.yaml"});
  std::vector<double> ours;
  for (const auto& run : sandbox.rows("s.h5", "runs")) ours.push_back(std::stod(run.at("best")));
  const double median = std::stod(row.at("median"));
  const double slack = 1e-4 * std::abs(median) + (row.at("function") == "ackley" ? 1e-15 : 0);
  return std::ranges::min(ours) <= median + slack && median - slack <= std::ranges::max(ours);
}

}  // namespace memeplex
