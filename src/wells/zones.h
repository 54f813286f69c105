#pragma once

#include <string>
#include <vector>

namespace memeplex {

// It holds its top, but not its base.
struct Zone {
  std::string name;
  double top, base;
};

// The zones of one well. They may lie within one another, as formations do in a group.
class Zonation {
 public:
  Zonation() = default;
  explicit Zonation(std::vector<Zone> zones);

  const std::vector<Zone>& zones() const { return zones_; }
  // The innermost one; null if there is none.
  const Zone* at(double depth) const;

 private:
  std::vector<Zone> zones_;
  std::vector<double> boundaries_;
  std::vector<std::size_t> below_;  // the zone under each boundary, or one past the last
};

// The same for "Hugin", "HUGIN FM" and "Hugin Formation".
std::string zone_key(std::string_view name);

}  // namespace memeplex
