#pragma once

#include "studies/report.h"

// Whether models differ. Repeats score the same rows again, and neighbouring rows are near copies,
// so what is paired is a well, or a block of a lone well.

namespace memeplex {

// Errors that differ by at most this share count as equal.
inline constexpr double kNegligibleShare = 0.01;

enum class ModelLoss { kRmse, kShareWrong };

// Each model against the control, by the Wilcoxon signed-rank test.
Table model_tests(const Report& report, ModelLoss loss);

// Whether the rows of that table for one validation rest on enough pairs for any to be significant.
bool can_tell_apart(const Frame& tests);
// The models that the control differs from under a validation, in a sentence.
std::string describe_model_tests(const Report& report, const std::string& validation);

}  // namespace memeplex
