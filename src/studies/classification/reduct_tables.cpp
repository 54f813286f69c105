#include "base/text.h"
#include "stats/summary.h"
#include "studies/classification/record.h"
#include "studies/classification/tables.h"

namespace memeplex {
namespace {

// Calls `visit(method, run, record)` on each finished search of the whole table.
template <class Visit>
void each_search(const Results& results, Visit visit) {
  results.each_finished([&](std::size_t index, std::uint64_t run, const Record& record) {
    const Series& series = results.manifest().series[index];
    if (is_selection(series)) visit(series.labels[kModelLabel], run + 1, record);
  });
}

std::uint64_t size_found(const Record& record) {
  return record[&ClassificationRun::reducts].size() / record[&ClassificationRun::reduct_count];
}
bool is_sufficient(const Record& record) {
  return record[&ClassificationRun::dependency] == record[&ClassificationRun::full_dependency];
}

// What all searches together know of the least size.
struct Least {
  explicit Least(const Results& results) {
    each_search(results, [&](const std::string&, std::uint64_t, const Record& record) {
      if (is_sufficient(record)) size = std::min(size, static_cast<double>(size_found(record)));
      bound = std::fmax(bound, record[&ClassificationRun::lower_bound]);
    });
  }

  bool is_reached_by(const Record& record) const {
    return is_sufficient(record) && static_cast<double>(size_found(record)) == size;
  }

  double size = HUGE_VAL;
  double bound = 0;
};

std::string_view status_of(const Record& record, const Least& least) {
  if (!is_sufficient(record)) return "short of the full dependency";
  if (!least.is_reached_by(record)) return "not least";
  return least.size == least.bound ? "proven least" : "not proven least";
}

// The mean of a field over the runs that reached the least size.
double mean_of_successes(const Results& results, const Series& series, const Least& least,
                         FieldPlace field) {
  std::vector<double> values;
  for (const Record& record : results.records(series)) {
    if (!record.empty() && least.is_reached_by(record) &&
        std::isnan(record[&ClassificationRun::lower_bound]))
      values.push_back(record.numbers(field.index)[0]);
  }
  return summarize(values).mean;
}

Cell count_or_blank(double number) {
  return std::isfinite(number) ? Cell(count_in(number)) : Cell(NAN);
}

}  // namespace

Table reducts_table(const Results& results) {
  return {{"method", "run", "size", "dependency", "attributes", "lower_bound", "status"},
          [&results](const Table::Sink& sink) {
            const Least least(results);
            each_search(
                results, [&](const std::string& method, std::uint64_t run, const Record& record) {
                  for (const std::vector<std::size_t>& reduct : stored_reducts(record)) {
                    sink({method, run, reduct.size(), record[&ClassificationRun::dependency],
                          input_names(results.manifest(), reduct),
                          count_or_blank(record[&ClassificationRun::lower_bound]),
                          status_of(record, least)});
                  }
                });
          }};
}

Table comparison_table(const Results& results) {
  return {{"method", "runs", "least", "successes", "success_rate", "iterations", "evaluations",
           "mean_size", "mean_dependency", "attributes", "status"},
          [&results](const Table::Sink& sink) {
            const Least least(results);
            for (const Series& series : results.manifest().series) {
              if (!is_selection(series) || results.finished_runs(series) == 0) continue;
              std::vector<double> sizes;
              std::uint64_t successes = 0;
              const Record* best = nullptr;
              const auto merit = [](const Record& record) {
                return std::pair(-record[&ClassificationRun::dependency], size_found(record));
              };
              for (const Record& record : results.records(series)) {
                if (record.empty()) continue;
                sizes.push_back(static_cast<double>(size_found(record)));
                successes += least.is_reached_by(record) ? 1 : 0;
                if (best == nullptr || merit(record) < merit(*best)) best = &record;
              }
              sink({series.labels[kModelLabel], sizes.size(), count_or_blank(least.size), successes,
                    static_cast<double>(successes) / static_cast<double>(sizes.size()),
                    mean_of_successes(results, series, least, &ClassificationRun::found_iteration),
                    mean_of_successes(results, series, least, &ClassificationRun::found_evaluation),
                    summarize(sizes).mean,
                    summarize(results.scalars(series, &ClassificationRun::dependency)).mean,
                    input_names(results.manifest(), stored_reducts(*best).at(0)),
                    status_of(*best, least)});
            }
          },
          4};
}

Table progress_table(const Results& results) {
  return {{"method", "run", "iteration", "dependency", "size", "mean_dependency", "mean_size"},
          [&results](const Table::Sink& sink) {
            each_search(results,
                        [&](const std::string& method, std::uint64_t run, const Record& record) {
                          for (std::uint64_t iteration = 0;
                               const SearchStep& step : record[&ClassificationRun::progress])
                            sink({method, run, iteration++, step.dependency, count_in(step.size),
                                  step.mean_dependency, step.mean_size});
                        });
          }};
}

Table attributes_table(const Results& results) {
  return {{"attribute", "unit", "form", "values", "core", "cuts"},
          [&results](const Table::Sink& sink) {
            const Record* first = nullptr;
            each_search(results, [&](const std::string&, std::uint64_t run, const Record& record) {
              if (run == 1) first = &record;
            });
            if (first == nullptr) return;
            const std::vector<Variable> variables = stored_variables(results.manifest());
            auto cuts = (*first)[&ClassificationRun::cuts];
            for (std::size_t v = 0; v + 1 < variables.size(); ++v) {
              const Variable& variable = variables[v];
              std::string listed;
              std::uint64_t intervals = 1;
              for (; !cuts.empty() && count_in(cuts[0].attribute) == v + 1;
                   cuts = cuts.subspan(1), ++intervals)
                listed +=
                    fmt::format("{}{:.7g}", listed.empty() ? "" : " ",
                                variable.logarithmic ? std::pow(10, cuts[0].value) : cuts[0].value);
              const bool in_core = std::ranges::count((*first)[&ClassificationRun::core],
                                                      static_cast<double>(v + 1)) > 0;
              sink({variable.name, variable.unit, results.manifest().text("variable_forms").at(v),
                    variable.labels.empty() ? intervals : variable.labels.size(),
                    in_core ? "yes" : "no", listed});
            }
          }};
}

double seconds_to_least(const Results& results, const Series& series) {
  return is_selection(series)
             ? mean_of_successes(results, series, Least(results), &ClassificationRun::found_seconds)
             : NAN;
}

std::string reduct_warning(const Results& results) {
  const Least least(results);
  std::string warning;
  each_search(results, [&](const std::string& method, std::uint64_t, const Record& record) {
    if (record[&ClassificationRun::full_dependency] < 0.2) {
      warning = fmt::format(
          "the class of only {:.2g}% of the rows follows from the attributes as they are cut, so "
          "{}",
          100 * record[&ClassificationRun::full_dependency],
          size_found(record) == 0 ? "the reduct is empty" : "a reduct says little");
    } else if (!std::isnan(record[&ClassificationRun::lower_bound]) && least.bound < least.size) {
      warning = fmt::format(
          "{} reached the limit of its work: the reduct of {} is not proven least, but none has "
          "fewer than {}",
          method, counted(count_in(least.size), "attribute"), least.bound);
    } else if (!record[&ClassificationRun::complete]) {
      warning = fmt::format("{} reached a limit after {} of the least size; there may be more",
                            method, counted(record[&ClassificationRun::reduct_count], "reduct"));
    }
  });
  return warning;
}

}  // namespace memeplex
