#include "studies/benchmark/series_rows.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace memeplex {

bool has_own_problem(const Manifest& manifest) {
  return std::ranges::any_of(manifest.series,
                             [](const Series& one) { return fact(one, kUsersOwn) != 0; });
}

std::vector<std::string> columns_with(const std::vector<std::string>& more) {
  std::vector<std::string> columns = {"algorithm", "problem", "dimension"};
  columns.insert(columns.end(), more.begin(), more.end());
  return columns;
}

Row row_with(const Series& series, const Row& more) {
  Row row = {series.labels[kAlgorithmLabel], series.labels[kProblemLabel],
             count_in(fact(series, kDimension))};
  row.insert(row.end(), more.begin(), more.end());
  return row;
}

std::vector<Pool> pools_of(const Results& results) {
  std::vector<Pool> pools;
  std::map<std::tuple<std::string_view, std::string_view, double>, std::size_t> places;
  for (const Series& series : results.manifest().series) {
    const auto [place, is_new] = places.try_emplace(
        {series.labels[kAlgorithmLabel], series.labels[kProblemLabel], fact(series, kDimension)},
        pools.size());
    (is_new ? pools.emplace_back() : pools[place->second]).push_back(&series);
  }
  return pools;
}

std::vector<double> scalars_of(const Results& results, const Pool& pool, BenchmarkField field) {
  std::vector<double> all;
  for (const Series* series : pool) {
    const std::vector<double> own = results.scalars(*series, field);
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

std::vector<double> errors_of(const Results& results, const Pool& pool) {
  std::vector<double> errors;
  for (const Series* series : pool) {
    for (const double best : results.scalars(*series, kBest))
      errors.push_back(error_of(*series, best));
  }
  return errors;
}

}  // namespace memeplex
