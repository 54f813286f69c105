#include "studies/fits/tables.h"

#include <cmath>
#include <map>

#include "base/text.h"

namespace memeplex {
namespace {

// Calls `visit(row, cells, numbers)` on each stored curve, with its well, name and unit as cells.
template <class Visit>
void each_log(const Manifest& manifest, Visit visit) {
  const std::span<const double> all = manifest.data[kLogStatistics];
  for (std::size_t i = 0; i + 7 < all.size(); i += 8) {
    const std::size_t variable = count_in(all[i + 1]) - 1;
    visit(
        i / 8,
        Row{all[i] < 0 ? std::string_view() : manifest.text("wells").at(count_in(all[i])),
            manifest.text("variables").at(variable), manifest.text("variable_units").at(variable)},
        all.subspan(i + 2, 6));
  }
}

Table logs_table(const Results& results) {
  return {{"well", "curve", "unit", "rows", "min", "median", "max", "mean", "std"},
          [&manifest = results.manifest()](const Table::Sink& sink) {
            each_log(manifest, [&](std::size_t, Row cells, std::span<const double> numbers) {
              cells.emplace_back(count_in(numbers[0]));
              cells.insert(cells.end(), numbers.begin() + 1, numbers.end());
              sink(cells);
            });
          }};
}

Table distributions_table(const Results& results) {
  return {{"well", "curve", "unit", "share", "value"},
          [&manifest = results.manifest()](const Table::Sink& sink) {
            const std::span<const double> values = manifest.data[kLogQuantiles];
            each_log(manifest, [&](std::size_t row, const Row& cells, std::span<const double>) {
              const std::size_t first = row * (kQuantileSteps + 1);
              for (std::size_t step = 0; step <= kQuantileSteps && first + step < values.size();
                   ++step)
                sink({cells[0], cells[1], cells[2], static_cast<double>(step) / kQuantileSteps,
                      values[first + step]});
            });
          }};
}

Table rows_table(const Results& results) {
  return {{"well", "fate", "rows"}, [&manifest = results.manifest()](const Table::Sink& sink) {
            const std::span<const double> counts = manifest.data[kRowCounts];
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
