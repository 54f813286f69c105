#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/objective.h"
#include "core/options.h"

namespace memeplex {

inline constexpr std::uint64_t kMostDimensions = 1'000'000;

// Tells the user why an evaluation failed.
using Complain = std::function<void(const std::string&)>;

// A file that a problem's values depend on.
class InputFile {
 public:
  InputFile(std::string given_name, std::filesystem::path path);

  // Throws if the file has changed since then, so that two objectives are never mixed.
  void require_unchanged() const;

  std::string name;  // in the settings
  std::uint64_t hash;

 private:
  std::filesystem::path path_;
  mutable std::filesystem::file_time_type written_;
};

// One function in one box. Values are in the user's sense here, also for a maximum.
struct Problem {
  Box box;
  bool maximize = false;
  std::optional<double> optimum;
  std::vector<double> optimum_point;  // if known
  std::uint64_t instance = 1;
  std::vector<InputFile> inputs;

  // A rough cost, for planning. Absent for a user's program, which is taken to be costly.
  std::optional<double> seconds_per_evaluation;
  // The values of each call can be saved as they come.
  std::size_t most_points_per_call = SIZE_MAX;
  std::function<std::unique_ptr<Objective>(const Complain&)> make;
};

struct ProblemContext {
  std::size_t dimension;
  Key key;                       // of the seed, the problem's name and the dimension
  std::filesystem::path folder;  // of the experiment file
};

struct ProblemKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
  // Refuses what cannot run.
  std::function<Problem(const Options&, const ProblemContext&)> resolve;
};

const std::vector<ProblemKind>& problem_kinds();

}  // namespace memeplex
