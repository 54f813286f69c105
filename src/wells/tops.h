#pragma once

#include "base/options.h"
#include "wells/field_files.h"
#include "wells/joined_well.h"

namespace memeplex {

// Formation tops, or a table of intervals such as facies.
class Tops {
 public:
  static const std::vector<Option>& options();

  // `given` may name the columns. That of the zones is otherwise the `target`, if there is one.
  Tops(Sheets sheets, const Options& given, const std::string& target);

  // With depths in `unit`. A table that names no well is of this one if it `is_only_well`.
  Zonation zones_of(const JoinedWell& well, const std::string& unit, bool is_only_well) const;
  // The zone_key of each of these names, or refused.
  std::set<std::string> keys_of(const Setting& names) const;
  // Whether a study that names this means the zones.
  bool is_called(const std::string& name) const;

  Sheets tables;
  std::string heading;  // of the zones' names
  std::vector<std::string> notes;

 private:
  struct OfWell {
    std::string country, unit;
    bool is_unnamed;
    std::vector<Zone> zones;
  };

  void read(const Sheet& sheet, const Options& given, const std::string& target);

  std::vector<OfWell> wells_;
  std::multimap<std::string, std::size_t> by_key_;  // of each of a well's names
  std::map<std::string, std::string> spellings_;    // by zone_key
};

// Takes out of `sheets` those that hold only intervals, if they come with LAS files.
Sheets take_interval_tables(Sheets& sheets);

}  // namespace memeplex
