#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "base/archive.h"

namespace memeplex {

// Quick evaluations are saved together, at most this long's worth at a time.
inline constexpr double kMostUnsavedSeconds = 0.02;

// One call of a costly objective. Their bytes may be laid end to end.
struct SavedEvaluation {
  static std::uint64_t key_of(std::span<const double> variables);
  static std::vector<SavedEvaluation> read_all(std::string_view bytes);
  void append_to(Bytes& bytes) const;

  bool failed() const { return !std::isfinite(value); }

  std::uint64_t point = 0;           // the key of the variables' values
  double seconds = NAN;              // only in the log of a costly run
  double value = NAN;                // as it is minimised
  std::vector<double> outputs = {};  // beside the value
  std::string reason = {};           // why it failed
};

}  // namespace memeplex
