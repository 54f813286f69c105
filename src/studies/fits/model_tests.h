#pragma once

#include "studies/report.h"

// Whether models differ. Repeats score the same rows again, and neighbouring rows are near copies,
// so what is paired is a well, or a block of a lone well.

namespace memeplex {

enum class ModelLoss { kRmse, kShareWrong };

// Each model against the control, by the signed-rank test.
Table model_tests(const Report& report, ModelLoss loss);

// Whether the rows of that table for one validation rest on enough pairs for any to be significant.
bool can_tell_apart(const Frame& tests);
// The models that the control differs from under a validation, in a sentence.
std::string describe_model_tests(const Report& report, const std::string& validation);

}  // namespace memeplex
