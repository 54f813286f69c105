#include "studies/fits/tables.h"

#include <cmath>
#include <map>

#include "base/text.h"

namespace memeplex {
namespace {

// Its well, name and unit.
Row cells_of(const Manifest& manifest, const FitData::CurveStatistics& curve) {
  const std::size_t variable = count_in(curve.variable) - 1;
  return {curve.well < 0 ? std::string_view() : manifest.text("wells").at(count_in(curve.well)),
          manifest.text("variables").at(variable), manifest.text("variable_units").at(variable)};
}

Table logs_table(const Results& results) {
  return {{"well", "curve", "unit", "rows", "min", "median", "max", "mean", "std"},
          [&manifest = results.manifest()](const Table::Sink& sink) {
            for (const auto& curve : manifest.data[&FitData::log_statistics]) {
              Row cells = cells_of(manifest, curve);
              cells.insert(cells.end(), {count_in(curve.rows), curve.least, curve.median,
                                         curve.greatest, curve.mean, curve.deviation});
              sink(cells);
            }
          }};
}

Table distributions_table(const Results& results) {
  return {{"well", "curve", "unit", "share", "value"},
          [&manifest = results.manifest()](const Table::Sink& sink) {
            const auto curves = manifest.data[&FitData::log_statistics];
            const auto quantiles = manifest.data[&FitData::log_quantiles];
            for (std::size_t c = 0; c < curves.size(); ++c) {
              const Row cells = cells_of(manifest, curves[c]);
              for (std::size_t step = 0; step <= kQuantileSteps; ++step)
                sink({cells[0], cells[1], cells[2], static_cast<double>(step) / kQuantileSteps,
                      quantiles[c][step]});
            }
          }};
}

Table rows_table(const Results& results) {
  return {{"well", "fate", "rows"}, [&manifest = results.manifest()](const Table::Sink& sink) {
            const std::span<const double> counts = manifest.data[&FitData::row_counts];
            std::multimap<std::string, std::size_t> by_well;
            for (std::size_t i = 0; i < counts.size(); ++i)
              by_well.emplace(manifest.text("count_wells").at(i), i);
            for (const auto& [well, i] : by_well)
              sink({well, manifest.text("count_fates").at(i), count_in(counts[i])});
          }};
}

Table notes_table(const Results& results) {
  return {{"note"}, [&results](const Table::Sink& sink) {
            for (const std::string& note : results.manifest().text("notes")) sink({note});
          }};
}

}  // namespace

std::string input_names(const Manifest& manifest, const std::vector<std::size_t>& inputs) {
  std::string names;
  for (const std::size_t input : inputs) {
    const std::string& name = manifest.text("variables").at(input);
    names += (names.empty() ? "" : " ") +
             (name.find(' ') == std::string::npos ? name : "[" + name + "]");
  }
  return names;
}

Cell label_cell(const std::string& label) {
  const std::optional<double> number = parse_number(label);
  return number && *number < 0 && std::isfinite(*number) ? Cell(*number) : Cell(label);
}

Table marked_if_synthetic(Table table, const Manifest& manifest) {
  if (!is_synthetic(manifest)) return table;
  table.columns.emplace_back("data");
  table.rows = [rows = table.rows](const Table::Sink& sink) {
    rows([&](Row cells) {
      cells.emplace_back("synthetic");
      sink(cells);
    });
  };
  return table;
}

Table fit_table(const Results& results, std::vector<std::string> columns,
                std::function<void(const Record&, const AddRow&)> rows) {
  columns.insert(columns.begin(), {"model", "validation", "repeat"});
  columns.emplace_back("fold");
  return {columns,
          [&results, rows = std::move(rows)](const Table::Sink& sink) {
            results.each_finished([&](std::size_t index, std::uint64_t run, const Record& record) {
              const Series& series = results.manifest().series[index];
              const std::uint64_t folds = folds_in(series);
              rows(record, [&](Row cells) {
                cells.insert(cells.begin(), {series.labels[kModelLabel],
                                             series.labels[kValidationLabel], run / folds + 1});
                cells.emplace_back(run % folds + 1);
                sink(cells);
              });
            });
          },
          7};
}

std::vector<TableKind> with_data_tables(std::vector<TableKind> own) {
  own.insert(own.end(),
             {{"logs", "statistics of each curve, over all wells and in each", marked<logs_table>},
              {"distributions", "the cumulative distribution of each curve, likewise",
               marked<distributions_table>},
              {"rows", "how many rows of each well were used, and why the others were not",
               marked<rows_table>},
              {"notes", "what was converted, renamed or assumed in reading the data",
               marked<notes_table>}});
  return own;
}

}  // namespace memeplex
