#pragma once

#include "studies/fits/layouts.h"

namespace memeplex {

PrintLayout errors_layout(const Report& report);
PrintLayout subset_scores_layout(const Report& report);
PrintLayout well_errors_layout(const Report& report);
PrintLayout shapes_layout(const Report& report);
PrintLayout subsets_layout(const Report& report);
PrintLayout importance_layout(const Report& report);
PrintLayout well_check_layout(const Report& report);

Table regression_headline(const Report& report);
std::vector<std::string> regression_findings(const Report& report);

// How the models were made: grades, subsets, training curves and importance.
void add_fitting_figures(std::vector<Figure>& figures, const Report& report);
// How they do on held-out rows.
void add_prediction_figures(std::vector<Figure>& figures, const Report& report);

}  // namespace memeplex
