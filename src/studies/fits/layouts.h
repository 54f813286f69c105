#pragma once

#include "studies/report.h"

// What the reports of the regression and classification studies share.

namespace memeplex {

std::vector<std::string> models_of(const Results& results);

std::string target_name(const Report& report);
// Of its errors.
std::string target_unit(const Report& report);
// As it is learnt and scored, such as "log10 PERM (mD)".
std::string target_with_unit(const Report& report);

// Adds a caution if a validation splits the rows at random.
void add_split_caution(std::vector<std::string>& findings, const Report& report);

// A column of scores in a paper's table.
struct ScoreColumn {
  std::string heading;
  std::string subset;  // empty for the block's own
  std::string column;
  double sign = 1;      // -1 if higher is better, 0 if neither
  bool spread = false;  // the standard deviation over the repeats, in place of their mean
};

// A block of models for each validation, or with `by_subset` for each subset of each. Columns with
// no number are left out.
PrintLayout score_layout(const Report& report, const std::vector<ScoreColumn>& scores,
                         bool by_subset);

// A column of `scores` on the held-out rows of each well, as the mean of the repeats.
Table wells_table(const Report& report, const std::string& score);
// That table, with the models across. `what` names the score, and `sign` is -1 if higher is better.
PrintLayout wells_layout(const Report& report, const std::string& score, const std::string& what,
                         double sign);
bool has_several_wells(const Manifest& manifest);

// Tables 7 and 8 of Rajabi et al. 2021.
PrintLayout logs_layout(const Report& report);

// Their Figs. 7 and 8.
Figure distributions_figure(const Report& report);

}  // namespace memeplex
