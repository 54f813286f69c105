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
template <class Rows>
Table fit_table(const Results& results, std::vector<std::string> columns, Rows rows) {
  columns.insert(columns.begin(), {"model", "validation", "repeat"});
  columns.emplace_back("fold");
  return {columns,
          [&results, rows](const Table::Sink& sink) {
            results.each_finished([&](std::size_t index, std::uint64_t run, const Record& record) {
              const Series& series = results.manifest().series[index];
              rows(record, [&](Row cells) {
                cells.insert(cells.begin(),
                             {series.labels[kModelLabel], series.labels[kValidationLabel],
                              run / folds_in(series) + 1});
                cells.emplace_back(run % folds_in(series) + 1);
                sink(cells);
              });
            });
          },
          7};
}

// A study's own tables, and those that describe its data.
std::vector<TableKind> with_data_tables(std::vector<TableKind> own);

}  // namespace memeplex
