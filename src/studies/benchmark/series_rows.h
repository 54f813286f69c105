#pragma once

#include <map>

#include "render/table.h"
#include "studies/benchmark/record.h"

// What the tables of a benchmark share.

namespace memeplex {

inline double sign_of(const Series& series) {
  return series.facts[&BenchmarkSeries::maximize] ? -1 : 1;
}
inline bool in_suite(const Series& series) { return series.facts[&BenchmarkSeries::function] != 0; }
// Adding zero turns -0 into 0.
inline double error_of(const Series& series, double value) {
  return sign_of(series) * (value - series.facts[&BenchmarkSeries::optimum]) + 0.0;
}

bool has_own_problem(const Manifest& manifest);

// A problem in one dimension.
using ProblemName = std::pair<std::string, std::uint64_t>;
inline ProblemName problem_name(const Series& series) {
  return {series.labels[kProblemLabel], series.facts[&BenchmarkSeries::dimension]};
}
// The problems on which a run did better than the declared optimum, by more than the finest target,
// each with a sentence that says so. Their errors are no distances, and reach no target.
std::map<ProblemName, std::string> beaten_optima(const Results& results);

// Algorithm, problem and dimension, and then `more`.
std::vector<std::string> columns_with(const std::vector<std::string>& more);
Row row_with(const Series& series, const Row& more);

// A table with any number of rows for each run, finished or under way. `rows` calls `add` on each.
using AddRow = std::function<void(Row)>;
Table run_table(const Results& results, std::vector<std::string> columns,
                std::function<void(const Series&, const Record&, const AddRow& add)> rows,
                bool only_finished = false);

// The series of one algorithm on all instances of one problem in one dimension.
using Pool = std::vector<const Series*>;
// In the order of their first series.
std::vector<Pool> pools_of(const Results& results);

// Of each finished run.
std::vector<double> scalars_of(const Results& results, const Pool& pool, FieldPlace field);
std::vector<double> errors_of(const Results& results, const Pool& pool);

}  // namespace memeplex
