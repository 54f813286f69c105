#pragma once

#include <map>
#include <memory>

#include "wells/curve_index.h"

namespace memeplex {

// A quantity that a model reads or predicts: how to find it in a file, and in what form.
struct Variable {
  enum Role { kLog, kDepth, kPorosity };

  std::string name;
  std::vector<std::string> aliases;  // the user's; the usual ones are built in
  Role role = kLog;
  std::string unit;
  bool logarithmic = false;
  // Of a class or a column of text, whose values are places in this list. Empty for numbers.
  std::vector<std::string> labels;
  bool revised = false;  // see Dataset::revised
};

// What the user says of the files, where they do not say it themselves.
struct FileHints {
  std::string well_column, depth_column;
  // The true unit of a curve, by its name and then by well; "" stands for every well.
  std::map<std::string, std::map<std::string, std::string>> units;
  bool of_plugs = false;  // which come in any order, so that their depths do not part wells
};

// A curve's values at a well's rows, in the unit that they really have.
struct Readings {
  const Curve* curve;
  std::string unit;
  std::vector<double> values;
  bool revised = false, unit_revised = false;  // see Dataset::revised
};

// The rows of one file that belong to one well.
class Well {
 public:
  // Gives each well of a file, its rows in order of depth. What is unusual goes into `notes`.
  static std::vector<Well> split(const std::shared_ptr<const Sheet>& sheet, const FileHints& hints,
                                 std::vector<std::string>& notes);

  // Its UWI or API number, as typed and in a form to compare; empty if it has none.
  std::string typed_identifier() const;
  std::string identifier() const;
  // By its name or its UWI.
  bool is_called(std::string_view text) const;

  // Null if the well lacks it. Refuses a name that fits two curves.
  const Curve* find(const Variable& variable) const;
  // Nothing if the well lacks it. Refuses a curve that holds words. Values that it cannot
  // physically have are missing.
  std::optional<Readings> read(const Variable& variable, const FileHints& hints,
                               std::vector<std::string>& notes) const;
  // In the variable's unit, or refused. Values with no unit are taken to be in it.
  std::vector<double> convert(Readings readings, const Variable& variable,
                              std::vector<std::string>& notes) const;

  std::string name;
  std::shared_ptr<const Sheet> sheet;
  std::vector<std::uint32_t> rows;
  const Curve* depth = nullptr;
  const Curve* well_column = nullptr;
  std::shared_ptr<const CurveIndex> curves;
  bool revised = false;  // see Dataset::revised
};

// Logarithms to base 10, or NaN for a value that has none.
void take_logarithms(std::vector<double>& values);

}  // namespace memeplex
