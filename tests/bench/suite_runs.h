#pragma once

#include <fmt/format.h>

#include <cstdlib>
#include <optional>
#include <sstream>

#include "base/error.h"
#include "base/files.h"
#include "support/sandbox.h"

namespace memeplex {

inline constexpr double kLongestSeconds = 3600;

// The folder that holds the organisers' input_data, and the errors of jSO's authors.
inline std::optional<fs::path> cec_reference() {
  const fs::path folder = outside_data() / "reference/cec2017";
  if (fs::exists(folder)) return folder;
  fmt::print("skipped: there is no {}\n", folder.string());
  return std::nullopt;
}

inline std::vector<std::uint64_t> cec_functions() {
  std::vector<std::uint64_t> functions = {1};
  for (std::uint64_t function = 3; function <= 30; ++function) functions.push_back(function);
  return functions;
}

inline Outcome finish(const Sandbox& sandbox, const Words& command) {
  Outcome outcome = sandbox.execute(command, kLongestSeconds);
  if (outcome.status != 0) fail("{}", outcome.err);
  return outcome;
}

struct PeerRuns {
  std::vector<double> errors;
  double evaluations_per_cpu_second = 0;
};

// At D=30 with 300,000 evaluations. `function` is a folder and a number, or nothing.
inline PeerRuns run_pagmo(const std::string& algorithm, int population, int runs,
                          const Words& function = {}) {
  const Outcome outcome =
      finish(Sandbox(), Words{PAGMO_SUITE_PEER, algorithm, std::to_string(population), "30",
                              "300000", std::to_string(runs)} +
                            function);
  PeerRuns peer;
  std::istringstream lines(outcome.out);
  for (double error = 0, evaluations = 0; lines >> error >> evaluations;) {
    peer.errors.push_back(error);
    peer.evaluations_per_cpu_second += evaluations / outcome.cpu_seconds;
  }
  return peer;
}

}  // namespace memeplex
