#pragma once

#include "support/testing.h"
#include "wells/dataset.h"

namespace memeplex {

using Values = std::vector<double>;

// A LAS 2.0 file whose data begin on line 9 plus the number of its curves.
inline std::string las_text_of(const Words& curves, const std::string& data,
                               const std::string& well = "W", const std::string& null = "-999.25",
                               const std::string& wrap = "NO") {
  std::string text = fmt::format("~V\nVERS. 2.0 :\nWRAP. {} :\n~W\nNULL. {} :\nWELL. {} :\n~C\n",
                                 wrap, null, well);
  for (const std::string& curve : curves) text += curve + " :\n";
  return text + "~A\n" + data;
}

// A row for each of 0 to count - 1.
inline std::string rows_of(int count, const std::function<std::string(double)>& row) {
  std::string text;
  for (int i = 0; i < count; ++i) text += row(i) + "\n";
  return text;
}

// Curve after curve, with - for a missing value.
inline std::string numbers_of(const Sheet& sheet) {
  std::string text;
  for (const Curve& curve : sheet.curves) {
    for (const double value : curve.values)
      text += std::isnan(value) ? "- " : fmt::format("{} ", value);
    text += "| ";
  }
  return text;
}

inline Dataset dataset_in(const Sandbox& sandbox, const std::string& data) {
  return assemble(DataSettings(yaml(data), sandbox.path()));
}

inline std::string all_of(const Words& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

// The folder of public data, or nothing; tests/CMakeLists.txt reports such a test as skipped.
inline std::optional<fs::path> public_data() {
  const fs::path folder = outside_data() / "data";
  if (fs::exists(folder)) return folder;
  WARN("skipped: no public data");
  return std::nullopt;
}

}  // namespace memeplex
