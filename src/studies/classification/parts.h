#pragma once

#include "studies/fits/layouts.h"

namespace memeplex {

Table classification_headline(const Report& report);
std::vector<std::string> classification_findings(const Report& report);
std::vector<Figure> classification_figures(const Report& report);

PrintLayout accuracy_layout(const Report& report);
PrintLayout well_accuracies_layout(const Report& report);
PrintLayout confusion_layout(const Report& report);
PrintLayout searches_layout(const Report& report);
PrintLayout reducts_layout(const Report& report);

}  // namespace memeplex
