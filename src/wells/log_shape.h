#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Where a log rises and falls, which survives rounding, a change of unit and a normalisation.

namespace memeplex {

struct Peak {
  std::uint32_t row;
  std::uint64_t key;  // of the distances in rows to the peaks that follow
};

// Each peak that has `followers` more after it.
std::vector<Peak> find_peaks(std::span<const double> log, std::size_t followers);

// Compares two logs, sample by sample.
class ShapeMatch {
 public:
  // A pair with a missing value is passed over.
  void add(double one, double other);

  // Whether they ever go opposite ways, but for the odd step.
  bool differs() const { return 30 * opposite_ > together_; }
  // Whether they turn together too often for chance. Two mere trends do not.
  bool is_same() const { return !differs() && turns_ >= 8 && 3 * together_ >= samples_; }

 private:
  double one_ = 0, other_ = 0;
  int direction_ = 0;
  std::size_t samples_ = 0, together_ = 0, opposite_ = 0, turns_ = 0;
};

}  // namespace memeplex
