#pragma once

#include "studies/fits/record.h"
#include "studies/study_kind.h"

namespace memeplex {

// With spaces between them; a name that has one is in brackets.
std::string input_names(const Manifest& manifest, const std::vector<std::size_t>& inputs);

// A class as a cell. One such as -1 is a number, or it would be taken for a formula.
Cell label_cell(const std::string& label);

// Every row of synthetic data says so, in whatever form the table travels.
Table marked_if_synthetic(Table table, const Manifest& manifest);

template <Table (*kMake)(const Results&)>
Table marked(const Results& results) {
  return marked_if_synthetic(kMake(results), results.manifest());
}

// A table with any number of rows for each fit. `rows(record, add)` calls `add` on each.
using AddRow = std::function<void(Row)>;
Table fit_table(const Results& results, std::vector<std::string> columns,
                std::function<void(const Record&, const AddRow&)> rows);

// A study's own tables, and those that describe its data.
std::vector<TableKind> with_data_tables(std::vector<TableKind> own);

}  // namespace memeplex
