#pragma once

#include <array>
#include <cmath>
#include <vector>

// What the tables say of how a mixture came about. Its errors are those of the inner folds: an RMSE
// in the target's unit, or the root of the Brier score.

namespace memeplex {

inline constexpr std::size_t kMixtureUnits = 10;  // of each network

// In the order of Recipe's enumerations.
inline constexpr std::array kRecipeMethods = {"linear", "network", "similar-wells", "trees",
                                              "mean"};
inline constexpr std::array kRecipeLogs = {"all", "lasting", "density-neutron"};
inline constexpr std::array kRecipeContexts = {"no",   "neighbours", "medians",
                                               "beds", "clean-line", "normalised"};

struct RecipeScore {
  double method, logs, context, decay, huber, error, share;
};

struct RecipeWords {
  explicit RecipeWords(const RecipeScore& score)
      : method(kRecipeMethods.at(static_cast<std::size_t>(score.method))),
        logs(kRecipeLogs.at(static_cast<std::size_t>(score.logs))),
        context(kRecipeContexts.at(static_cast<std::size_t>(score.context))),
        units(score.method == 1 || score.method == 2 ? kMixtureUnits : 0) {}

  const char *method, *logs, *context;
  std::size_t units;
};

struct MixtureLog {
  std::vector<RecipeScore> recipes;  // the mean last
  double inner_error = NAN;
  std::vector<double> permuted_errors;  // of each input, in a fit on all rows
};

}  // namespace memeplex
