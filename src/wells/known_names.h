#pragma once

#include <set>

#include "base/setting.h"
#include "wells/wells.h"

namespace memeplex {

// The curves and wells that settings may name. A misspelt one would silently have no effect.
class KnownNames {
 public:
  // A curve that is looked for, such as the target or an input.
  void add_variable(const std::string& name);
  void add_curves(const Sheet& sheet);
  void add_well(const Well& well);

  // Each refuses the first name that is not known.
  void check_ignored(const Setting& name) const;
  void check_aliases(const Setting& curve) const;
  void check_units(const Setting& curve) const;

 private:
  struct Names {
    void add(const std::string& name);
    bool has(const std::string& name) const;

    std::set<std::string> spelt, bare;
  };

  void check_curve(const Setting& where, const std::string& name) const;

  Names variables_, curves_, wells_;
};

}  // namespace memeplex
