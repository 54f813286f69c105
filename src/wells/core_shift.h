#pragma once

#include <string>

#include "wells/core_plugs.h"

namespace memeplex {

// Depth matching of cores to logs. It correlates the plugs with one log at a time, so no model and
// no fit has a say in it.

struct GuideLog {
  std::string name;
  std::vector<double> values;
};

struct CoreMatch {
  enum Verdict { kTooFewPlugs, kFollowsNoLog, kAmbiguous, kInPlace, kMoved };

  Verdict verdict = kTooFewPlugs;
  double shift = 0;  // to add to the plugs' depths
  std::string log;
  double correlation_before = 0, correlation_after = 0;
};

// The number of each plug's core, where nothing but long gaps between their rising depths tell.
// `metre` is in the unit of the depths.
std::vector<std::size_t> cores_by_gaps(std::span<const double> depths, double metre);

// The plugs are in order of depth, and `depths` are those of the logs.
CoreMatch match_core(std::vector<Plug> plugs, std::span<const double> depths,
                     const std::vector<GuideLog>& logs, double metre);

}  // namespace memeplex
