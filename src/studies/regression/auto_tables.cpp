#include "studies/regression/auto_tables.h"

#include <numeric>

#include "studies/fits/tables.h"
#include "studies/regression/record.h"

namespace memeplex {

Table importance_table(const Results& results) {
  return {{"model", "input", "importance", "shuffled_rmse", "rmse", "unit"},
          [&results](const Table::Sink& sink) {
            const Manifest& manifest = results.manifest();
            results.each_finished([&](std::size_t index, std::uint64_t, const Record& record) {
              const std::span<const double> shuffled = record[&RegressionRun::permuted_rmse];
              std::vector<std::size_t> order(shuffled.size());
              std::iota(order.begin(), order.end(), 0);
              std::ranges::stable_sort(order, std::greater(),
                                       [&](std::size_t i) { return shuffled[i]; });
              for (const std::size_t i : order) {
                const double rmse = record[&RegressionRun::inner_rmse];
                sink({manifest.series[index].labels[kModelLabel],
                      manifest.text("variables").at(stored_inputs(record).at(i)),
                      shuffled[i] - rmse, shuffled[i], rmse, error_unit(manifest)});
              }
            });
          },
          4};
}

Table recipes_table(const Results& results) {
  return fit_table(
      results, {"recipe", "context", "units", "decay", "loss", "rmse", "share", "logs"},
      [](const Record& record, const AddRow& add) {
        for (const CandidateScore& one : record[&RegressionRun::candidates]) {
          add({one.is_mean()    ? "mean"
               : one.units == 0 ? "linear"
                                : "network",
               one.reads_windows != 0 ? "yes" : "no", count_in(one.units), one.decay,
               std::isfinite(one.huber) ? "huber" : "squared", one.rmse, one.share, "all"});
        }
        for (const RecipeScore& one : record[&FitRun::recipes]) {
          const RecipeWords words(one);
          add({words.method, words.context, words.units, one.decay,
               std::isfinite(one.huber) ? "huber" : "squared", one.error, one.share, words.logs});
        }
      });
}

Table well_check_table(const Results& results) {
  return {{"well", "curve", "misfit", "shift", "unit", "at_fault"},
          [&manifest = results.manifest()](const Table::Sink& sink) {
            for (const auto& one : manifest.data[&RegressionData::well_check]) {
              const std::size_t curve = count_in(one.variable) - 1;
              const bool in_decades = manifest.text("variable_forms").at(curve) == "log10";
              sink({manifest.text("wells").at(count_in(one.well)),
                    manifest.text("variables").at(curve), one.misfit, one.shift,
                    in_decades ? "decades"
                               : std::string_view(manifest.text("variable_units").at(curve)),
                    one.at_fault != 0 ? "yes" : "no"});
            }
          },
          3};
}

std::vector<std::string> well_warnings(const Manifest& manifest) {
  std::vector<std::string> warnings;
  for (const auto& one : manifest.data[&RegressionData::well_check]) {
    if (one.at_fault == 0) continue;
    const std::size_t curve = count_in(one.variable) - 1;
    warnings.push_back(fmt::format(
        "the curves of {} disagree with those of the other wells, and its {} looks at fault",
        manifest.text("wells").at(count_in(one.well)), manifest.text("variables").at(curve)));
  }
  return warnings;
}

}  // namespace memeplex
