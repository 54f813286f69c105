#pragma once

#include <map>
#include <memory>

#include "wells/curve_index.h"

namespace memeplex {

// A quantity that a model reads or predicts: how to find it in a file, and in what form.
struct Variable {
  enum Role { kLog, kDepth, kPorosity, kZone };

  // The curve that it is read from.
  std::string source() const {
    return is_indicator ? name.substr(0, name.size() - labels[0].size() - 1) : name;
  }
  // Its values are places among its labels, and so have no order or size.
  bool is_categorical() const { return !labels.empty() && !is_indicator; }

  std::string name;
  std::vector<std::string> aliases;  // the user's; the usual ones are built in
  Role role = kLog;
  std::string unit;
  bool logarithmic = false;
  // Of a class or a column of text, whose values are places in this list. Empty for numbers.
  std::vector<std::string> labels;
  // Called CURVE=LABEL, it is 1 where that curve has its only label, and 0 where it has another.
  bool is_indicator = false;
  // The study names another run of the same log, so no other curve fills this one's gaps.
  bool is_one_run = false;
  bool revised = false;  // see Dataset::revised
  std::string matrix;    // of a neutron log, such as limestone; empty if none is stated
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

  // Its UWI and its API number as typed, those that it has, and the first of them or nothing.
  std::vector<std::string> typed_identifiers() const;
  std::string typed_identifier() const;
  // In a form to compare.
  std::string identifier() const;
  std::vector<std::string> all_names() const;
  bool is_called(std::string_view text) const;

  struct Match {
    const Curve* curve;
    std::size_t rank;  // of its name; the best is the least
    bool is_empty;
  };
  // The curves that give a variable, the best first.
  std::vector<Match> find_all(const Variable& variable) const;
  // Refuses a curve that shares its name with another, unless the variable picks one.
  void require_one(const Curve& curve, const Variable& variable) const;
  // The best curve that has values, or nothing if the well lacks it.
  std::optional<Readings> read(const Variable& variable, const FileHints& hints,
                               std::vector<std::string>& notes) const;
  // Refuses a curve that holds words. Values that it cannot physically have are missing.
  Readings read(const Curve& chosen, const Variable& variable, const FileHints& hints,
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
  std::string name_in_file;  // if it is not also that of other wells
  bool revised = false;      // see Dataset::revised
};

// Logarithms to base 10, or NaN for a value that has none.
void take_logarithms(std::vector<double>& values);

}  // namespace memeplex
