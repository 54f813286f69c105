#pragma once

#include "studies/report.h"

namespace memeplex {

// How a kind of study words its score.
struct HeadlineScore {
  const char* column;  // of `summary` and `scores`
  const char* name;    // "an RMSE", as in "has an RMSE of"
  std::function<std::string(double)> text;
  std::function<bool(const std::string& model)> is_constant;  // it gives one answer for all rows
  const char* constant;                                       // what such a model gives
};

// What a page opens with, as rows of topic and text: the control's "error", in unseen wells if any
// validation had some, and what was "left out".
Table headline_table(const Report& report, const HeadlineScore& score);

}  // namespace memeplex
