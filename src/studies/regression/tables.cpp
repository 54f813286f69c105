#include "studies/regression/tables.h"

#include <algorithm>

#include "base/text.h"
#include "stats/summary.h"
#include "studies/fits/tables.h"
#include "studies/regression/auto_tables.h"
#include "studies/regression/final_fits.h"
#include "studies/regression/limits.h"
#include "wells/target_scale.h"

namespace memeplex {
namespace {

Table predictions_table(const Results& results) {
  return fit_table(results, {"well", "depth", "measured", "predicted", "subset", "p10", "p90"},
                   [&manifest = results.manifest(), scored = ScoredFits(results)](
                       const Record& fit, const AddRow& add) {
                     const std::vector<std::string>& wells = manifest.text("wells");
                     const auto shown = [is_log = has_log_target(manifest)](double value) {
                       return is_log ? antilogarithm(value) : value;
                     };
                     const Record& record = scored(fit);
                     const PredictionLimits estimate(record, scored.possible);
                     for (const HeldOutRow& row : record[&FitRun::predictions]) {
                       const auto [predicted, p10, p90] = estimate(row);
                       add({wells.at(row.well()), row.depth, shown(row.measured), shown(predicted),
                            name_of(row.subset()), shown(p10), shown(p90)});
                     }
                   });
}

Table training_table(const Results& results) {
  return fit_table(results, {"stage", "iteration", "rmse"},
                   [](const Record& record, const AddRow& add) {
                     for (const CurvePoint& point : record[&RegressionRun::swarm_curve])
                       add({"swarm", count_in(point.step), point.error});
                     for (const CurvePoint& point : record[&RegressionRun::descent_curve])
                       add({"descent", count_in(point.step), point.error});
                   });
}

Table shapes_table(const Results& results) {
  return fit_table(
      results, {"layers", "units", "rmse", "chosen"}, [](const Record& record, const AddRow& add) {
        const std::span<const double> hidden = record[&RegressionRun::hidden];
        for (const ShapeTrial& shape : record[&RegressionRun::shapes]) {
          const bool chosen = count_in(shape.layers) == hidden.size() && shape.units == hidden[0];
          add({count_in(shape.layers), count_in(shape.units), shape.error, chosen ? "yes" : "no"});
        }
      });
}

Table subsets_table(const Results& results) {
  return fit_table(results, {"size", "rmse", "chosen", "inputs"},
                   [&results](const Record& record, const AddRow& add) {
                     const auto members = record[&RegressionRun::subsets];
                     std::vector<std::size_t> inputs;
                     for (std::size_t i = 0; i < members.size(); ++i) {
                       inputs.push_back(count_in(members[i].input) - 1);
                       if (i + 1 < members.size() && members[i + 1].size == members[i].size)
                         continue;
                       add({inputs.size(), members[i].rmse,
                            inputs.size() == record[&FitRun::inputs].size() ? "yes" : "no",
                            input_names(results.manifest(), inputs)});
                       inputs.clear();
                     }
                   });
}

Table inputs_table(const Results& results) {
  return {{"model", "input", "unit", "form", "grade", "used", "low", "high"},
          [&results](const Table::Sink& sink) {
            const Manifest& manifest = results.manifest();
            results.each_finished([&](std::size_t index, std::uint64_t, const Record& record) {
              if (!is_final(manifest.series[index]) || is_selection(manifest.series[index])) return;
              const RegressorState model = stored_regressor(record, nullptr);
              const std::span<const double> grades = record[&RegressionRun::grades];
              for (std::size_t v = 0; v + 1 < manifest.text("variables").size(); ++v) {
                const std::size_t place = std::ranges::find(model.inputs, v) - model.inputs.begin();
                const bool used = place < model.inputs.size();
                const bool graded = v < grades.size();
                if (!used && !graded) continue;
                const Range range = used ? model.scaling.inputs[place] : Range{NAN, NAN};
                sink({manifest.series[index].labels[kModelLabel], manifest.text("variables")[v],
                      manifest.text("variable_units").at(v), manifest.text("variable_forms").at(v),
                      graded ? grades[v] : NAN, used ? "yes" : "no", range.low, range.high});
              }
            });
          }};
}

Table fit_timings_table(const Results& results) {
  return {{"model", "validation", "fits", "seconds_per_fit"}, [&results](const Table::Sink& sink) {
            for (const Series& series : results.manifest().series) {
              const std::vector<double> seconds = results.scalars(series, &FitRun::seconds);
              sink({series.labels[kModelLabel], series.labels[kValidationLabel], seconds.size(),
                    summarize(seconds).mean});
            }
          }};
}

}  // namespace

std::vector<TableKind> regression_tables() {
  return with_data_tables(
      {{"summary", "held-out and training errors of each model, over the repeats",
        marked<fit_summary_table>},
       {"scores", "the errors of each repeat and subset, pooled and for each well",
        marked<scores_table>},
       {"zones", "the held-out errors in each zone of the tops, over all repeats",
        marked<zone_errors_table>},
       {"predictions", "each held-out row", marked<predictions_table>},
       {"inputs", "the inputs of each final model, with their grades and training ranges",
        marked<inputs_table>},
       {"importance", "how much auto's blind RMSE grows when an input is shuffled",
        marked<importance_table>},
       {"recipes", "the inner blind RMSE and the share of each recipe of auto",
        marked<recipes_table>},
       {"well-check", "how ill each curve of each well fits the others", marked<well_check_table>},
       {"subsets", "the wrapper's best inputs of each size", marked<subsets_table>},
       {"shapes", "a MELM's error by layers and units", marked<shapes_table>},
       {"training",
        "each network's training error by iteration",
        marked<training_table>,
        {&RegressionRun::swarm_curve, &RegressionRun::descent_curve}},
       {"timings", "wall time; the only table that differs between two jobs",
        marked<fit_timings_table>}});
}

}  // namespace memeplex
