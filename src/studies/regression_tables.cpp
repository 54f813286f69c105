#include "studies/regression_tables.h"

#include <algorithm>
#include <map>

#include "core/text.h"
#include "studies/regression_record.h"
#include "studies/regression_settings.h"

namespace memeplex {
namespace {

using Cells = std::vector<Cell>;

// Every row of synthetic data says so, in whatever form the table travels.
Table marked(const Results& results, Table table) {
  if (!is_synthetic(results.manifest())) return table;
  table.columns.emplace_back("data");
  table.rows = [rows = table.rows](const Table::Sink& sink) {
    rows([&](Cells cells) {
      cells.emplace_back("synthetic");
      sink(cells);
    });
  };
  return table;
}

std::uint64_t folds_in(const Series& series) {
  return static_cast<std::uint64_t>(series.facts[kFolds][0]);
}
bool is_final(const Series& series) { return series.labels[kValidationLabel] == kFinalFit; }

struct RepeatErrors {
  std::uint64_t repeat;
  Errors training, test;
  std::map<std::size_t, Errors> by_well;
};

// Of each repeat whose folds are all finished.
std::vector<RepeatErrors> errors_of(const Results& results, const Series& series) {
  std::vector<RepeatErrors> repeats;
  const std::uint64_t folds = folds_in(series);
  for (std::uint64_t repeat = 0; repeat < series.runs / folds; ++repeat) {
    const std::span<const Record> records = results.records(series).subspan(repeat * folds, folds);
    if (std::ranges::any_of(records, &Record::empty)) continue;
    RepeatErrors& errors = repeats.emplace_back(RepeatErrors{repeat + 1});
    for (const Record& record : records) {
      errors.training.add(stored_training_errors(record));
      const std::span<const double> rows = record[kPredictions];
      for (std::size_t i = 0; i + 3 < rows.size(); i += 4)
        errors.by_well[static_cast<std::size_t>(rows[i])].add(rows[i + 2], rows[i + 3]);
    }
    for (const auto& well : errors.by_well) errors.test.add(well.second);
  }
  return repeats;
}

Table scores_table(const Results& results) {
  return marked(
      results,
      {{"model", "validation", "repeat", "subset", "well", "rmse", "r2", "mse", "mae", "bias",
        "rows"},
       [&results](const Table::Sink& sink) {
         for (const Series& series : results.manifest().series) {
           for (const RepeatErrors& errors : errors_of(results, series)) {
             const auto add = [&](std::string_view subset, std::string_view well, const Errors& e) {
               sink({series.labels[kModelLabel], series.labels[kValidationLabel], errors.repeat,
                     subset, well, e.rmse(), e.r2(), e.mse(), e.absolute / e.count, e.sum / e.count,
                     static_cast<std::uint64_t>(e.count)});
             };
             add("train", "", errors.training);
             if (!is_final(series)) add("test", "", errors.test);
             for (const auto& [well, own] : errors.by_well)
               add("test", results.manifest().text("wells").at(well), own);
           }
         }
       }});
}

Table fit_summary_table(const Results& results) {
  return marked(results,
                {{"model", "validation", "rmse", "rmse_std", "r2", "mse", "train_rmse", "train_mse",
                  "unit", "repeats"},
                 [&results](const Table::Sink& sink) {
                   for (const Series& series : results.manifest().series) {
                     if (is_final(series)) continue;
                     const std::vector<RepeatErrors> repeats = errors_of(results, series);
                     const auto over_repeats = [&](Errors RepeatErrors::*subset,
                                                   double (Errors::*metric)() const) {
                       std::vector<double> values;
                       for (const RepeatErrors& errors : repeats)
                         values.push_back((errors.*subset.*metric)());
                       std::erase_if(values, [](double value) { return std::isnan(value); });
                       return summarize(values);
                     };
                     const Summary rmse = over_repeats(&RepeatErrors::test, &Errors::rmse);
                     sink({series.labels[kModelLabel], series.labels[kValidationLabel], rmse.mean,
                           rmse.deviation, over_repeats(&RepeatErrors::test, &Errors::r2).mean,
                           over_repeats(&RepeatErrors::test, &Errors::mse).mean,
                           over_repeats(&RepeatErrors::training, &Errors::rmse).mean,
                           over_repeats(&RepeatErrors::training, &Errors::mse).mean,
                           results.manifest().text("variable_units").back(), repeats.size()});
                   }
                 },
                 4});
}

// A table with any number of rows for each fit. `rows(record, add)` calls `add` on each.
template <class Rows>
Table fit_table(const Results& results, std::vector<std::string> columns, Rows rows) {
  columns.insert(columns.begin(), {"model", "validation", "repeat"});
  columns.emplace_back("fold");
  return marked(results, {columns,
                          [&results, rows](const Table::Sink& sink) {
                            results.each_finished(
                                [&](std::size_t index, std::uint64_t run, const Record& record) {
                                  const Series& series = results.manifest().series[index];
                                  rows(record, [&](Cells cells) {
                                    cells.insert(cells.begin(), {series.labels[kModelLabel],
                                                                 series.labels[kValidationLabel],
                                                                 run / folds_in(series) + 1});
                                    cells.emplace_back(run % folds_in(series) + 1);
                                    sink(cells);
                                  });
                                });
                          },
                          7});
}

Table predictions_table(const Results& results) {
  const std::vector<std::string>& wells = results.manifest().text("wells");
  return fit_table(
      results, {"well", "depth", "measured", "predicted"},
      [&wells](const Record& record, auto add) {
        const std::span<const double> rows = record[kPredictions];
        for (std::size_t i = 0; i + 3 < rows.size(); i += 4)
          add({wells.at(static_cast<std::size_t>(rows[i])), rows[i + 1], rows[i + 2], rows[i + 3]});
      });
}

Table training_table(const Results& results) {
  return fit_table(results, {"epoch", "rmse"}, [](const Record& record, auto add) {
    const std::span<const double> curve = record[kCurve];
    for (std::size_t i = 0; i + 1 < curve.size(); i += 2)
      add({static_cast<std::uint64_t>(curve[i]), curve[i + 1]});
  });
}

Table inputs_table(const Results& results) {
  return marked(
      results,
      {{"model", "input", "unit", "form", "grade", "used", "low", "high"},
       [&results](const Table::Sink& sink) {
         const Manifest& manifest = results.manifest();
         results.each_finished([&](std::size_t index, std::uint64_t, const Record& record) {
           if (!is_final(manifest.series[index])) return;
           const Model model = stored_model(record);
           for (std::size_t v = 0; v + 1 < manifest.text("variables").size(); ++v) {
             const std::size_t place = std::ranges::find(model.inputs, v) - model.inputs.begin();
             const bool used = place < model.inputs.size();
             const bool graded = v < record[kGrades].size();
             if (!used && !graded) continue;
             const Range range = used ? model.input_ranges[place] : Range{NAN, NAN};
             sink({manifest.series[index].labels[kModelLabel], manifest.text("variables")[v],
                   manifest.text("variable_units").at(v), manifest.text("variable_forms").at(v),
                   graded ? record[kGrades][v] : NAN, used ? "yes" : "no", range.low, range.high});
           }
         });
       }});
}

Table rows_table(const Results& results) {
  return marked(
      results,
      {{"well", "fate", "rows"}, [&manifest = results.manifest()](const Table::Sink& sink) {
         const std::vector<std::string>& wells = manifest.text("count_wells");
         std::multimap<std::string, std::size_t> by_well;
         for (std::size_t i = 0; i < wells.size(); ++i) by_well.emplace(wells[i], i);
         for (const auto& [well, i] : by_well) {
           sink({well, manifest.text("count_fates").at(i),
                 static_cast<std::uint64_t>(
                     parse_number(manifest.text("count_rows").at(i)).value_or(0))});
         }
       }});
}

Table notes_table(const Results& results) {
  return marked(results, {{"note"}, [&results](const Table::Sink& sink) {
                            for (const std::string& note : results.manifest().text("notes"))
                              sink({note});
                          }});
}

Table fit_timings_table(const Results& results) {
  return marked(
      results,
      {{"model", "validation", "fits", "seconds_per_fit"}, [&results](const Table::Sink& sink) {
         for (const Series& series : results.manifest().series) {
           const std::vector<double> seconds = results.scalars(series, kFitSeconds);
           sink({series.labels[kModelLabel], series.labels[kValidationLabel], seconds.size(),
                 summarize(seconds).mean});
         }
       }});
}

}  // namespace

std::string baseline_warning(const Results& results, const std::string& model) {
  std::map<std::string, std::map<std::string, Errors>> held_out;  // by validation, then by model
  for (const Series& series : results.manifest().series) {
    const std::string& label = series.labels[kModelLabel];
    if (label != model && label != "mean" && label != "ridge") continue;
    for (const RepeatErrors& errors : errors_of(results, series))
      held_out[series.labels[kValidationLabel]][label].add(errors.test);
  }
  for (auto& [validation, errors] : held_out) {
    for (const char* baseline : {"mean", "ridge"}) {
      if (!(errors[model].rmse() > errors[baseline].rmse())) continue;
      return fmt::format(
          "in {} validation {} does worse than the baseline {} (RMSE {:.4g} against {:.4g})",
          validation, model, baseline, errors[model].rmse(), errors[baseline].rmse());
    }
  }
  return "";
}

std::vector<TableKind> regression_tables() {
  return {
      {"summary",
       "held-out and training errors of each model, over the repeats",
       {},
       fit_summary_table},
      {"scores", "the errors of each repeat, pooled and for each well", {}, scores_table},
      {"predictions", "each held-out row", {}, predictions_table},
      {"inputs",
       "the inputs of each final model, with their grades and training ranges",
       {"inputs", "input_ranges", "target_range", "bounded", "hidden", "weights", "grades"},
       inputs_table},
      {"training", "each network's training error by epoch", {"curve"}, training_table},
      {"rows", "how many rows of each well were used, and why the others were not", {}, rows_table},
      {"notes", "what was converted, renamed or assumed in reading the data", {}, notes_table},
      {"timings",
       "wall time; the only table that differs between two jobs",
       {"seconds"},
       fit_timings_table}};
}

}  // namespace memeplex
