#pragma once

#include <map>
#include <set>

#include "render/table.h"
#include "stats/summary.h"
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

inline bool is_own_problem(const Series& series) {
  return series.facts[&BenchmarkSeries::users_own] ||
         !series.facts[&BenchmarkSeries::variables].empty();
}
bool has_own_problem(const Manifest& manifest);
// Whether some problem is posed in more than one.
bool has_several_dimensions(const Manifest& manifest);

// In the order of the experiment, or that which `order_algorithms` gave them.
std::vector<std::string> algorithm_labels(const Manifest& manifest);
std::set<std::string> imported_labels(const Manifest& manifest);
// Puts the series as an experiment with that list would have them.
void order_algorithms(Manifest& manifest, const std::vector<std::string>& labels);

// A paper's figures, as errors or as values; `least` is the best.
Summary published_summary(const Series& series, bool as_errors);
// NaN where an imported file did not say.
inline double evaluations_of(const Series& series, const Record& run) {
  const auto count = static_cast<double>(run[&BenchmarkRun::evaluations]);
  return count == 0 && is_imported(series) ? NAN : count;
}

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

// The table with further columns, whose cells depend on a row's algorithm and are else empty.
Table with_algorithm_columns(Table table, const std::vector<std::string>& columns,
                             std::map<std::string, std::vector<std::string>, std::less<>> cells);

// A table with any number of rows for each run, finished or under way. `rows` calls `add` on each.
using AddRow = std::function<void(Row)>;
Table run_table(const Results& results, std::vector<std::string> columns,
                std::function<void(const Series&, const Record&, const AddRow& add)> rows,
                bool only_finished = false);

// The series of one algorithm on all instances of one problem in one dimension.
using Pool = std::vector<const Series*>;
// By problem, and then by algorithm.
std::vector<Pool> pools_of(const Results& results);

// Of each finished run.
std::vector<double> scalars_of(const Results& results, const Pool& pool, FieldPlace field);
std::vector<double> errors_of(const Results& results, const Pool& pool);

}  // namespace memeplex
