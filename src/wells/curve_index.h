#pragma once

#include <array>
#include <map>

#include "tabular/sheet.h"
#include "tabular/vocabulary.h"

namespace memeplex {

// A curve's bare name, alone and with its unit in brackets.
std::array<std::string, 3> names_for(const Curve& curve);
bool is_name_for(std::string_view name, const Curve& curve);

// Finds the curves of a sheet by name, however many it has.
class CurveIndex {
 public:
  explicit CurveIndex(const Sheet& sheet);

  // By its name, with or without its unit in brackets. "GR:2" is the second curve called GR. Null
  // if there is none; a name that fits two is refused.
  const Curve* find(const std::string& name) const;
  std::vector<const Curve*> find_all(const std::string& name) const;

  struct RawLog {
    const Curve* curve;
    std::size_t rank;  // of its name among those of its kind
  };
  // The curves that are runs of a raw log, by rank.
  const std::vector<RawLog>& of_kind(const LogKind* kind) const;
  // Null if it is no raw log.
  const LogKind* kind_of(const Curve& curve) const { return kinds_[&curve - sheet_.curves.data()]; }

 private:
  const Sheet& sheet_;
  std::map<std::string, std::vector<const Curve*>> by_name_;
  std::vector<const LogKind*> kinds_;
  std::map<const LogKind*, std::vector<RawLog>> by_kind_;
};

}  // namespace memeplex
