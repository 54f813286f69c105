#pragma once

#include "studies/fits/tables.h"

namespace memeplex {

std::vector<TableKind> classification_tables();
Overview classification_overview(const Results& results);

// Of the searches on the whole table.
Table reducts_table(const Results& results);
Table comparison_table(const Results& results);
Table progress_table(const Results& results);
Table attributes_table(const Results& results);
// The mean wall time in which the runs of a search that reached the least size did so.
double seconds_to_least(const Results& results, const Series& series);
// Says so if a reduct is not proven least, or says little; else empty.
std::string reduct_warning(const Results& results);

// Of the models.
Table accuracy_summary_table(const Results& results);
Table accuracies_table(const Results& results);
Table zone_accuracies_table(const Results& results);
Table confusion_table(const Results& results);
Table reliability_table(const Results& results);
// Says so if a model does no better than the commonest class; else empty. With no label, the first.
std::string majority_warning(const Results& results, const std::string& model);

}  // namespace memeplex
