#include "studies/classification/tables.h"

#include "stats/summary.h"
#include "studies/classification/probabilities.h"

namespace memeplex {
namespace {

Table classes_table(const Results& results) {
  const std::vector<std::string>& wells = results.manifest().text("wells");
  const std::vector<std::string> classes = stored_variables(results.manifest()).back().labels;
  const std::size_t shown = has_probabilities(results) ? classes.size() : 0;
  std::vector<std::string> columns = {"well", "depth", "measured", "predicted", "subset"};
  for (std::size_t c = 0; c < shown; ++c) columns.push_back("probability_" + classes[c]);
  return fit_table(
      results, columns, [&wells, classes, shown](const Record& record, const AddRow& add) {
        const StoredProbabilities probabilities(record);
        for (std::size_t i = 0; const HeldOutRow& row : record[&FitRun::predictions]) {
          Row cells = {wells.at(row.well()), row.depth,
                       label_cell(classes.at(count_in(row.measured) - 1)),
                       label_cell(classes.at(count_in(row.predicted) - 1)), name_of(row.subset())};
          for (std::size_t c = 0; c < shown; ++c) cells.emplace_back(probabilities.of(i, c));
          add(std::move(cells));
          ++i;
        }
      });
}

Table class_recipes_table(const Results& results) {
  return fit_table(results, {"recipe", "logs", "context", "error", "share"},
                   [](const Record& record, const AddRow& add) {
                     for (const RecipeScore& one : record[&FitRun::recipes]) {
                       const RecipeWords words(one);
                       add({words.method, words.logs, words.context, one.error, one.share});
                     }
                   });
}

Table class_importance_table(const Results& results) {
  return fit_table(results, {"input", "importance"},
                   [&results](const Record& record, const AddRow& add) {
                     const std::span<const double> growth = record[&ClassificationRun::importance];
                     const std::vector<std::size_t> inputs = stored_inputs(record);
                     for (std::size_t i = 0; i < std::min(inputs.size(), growth.size()); ++i)
                       add({results.manifest().text("variables").at(inputs[i]), growth[i]});
                   });
}

Table tuning_table(const Results& results) {
  return fit_table(
      results, {"cost", "gamma", "accuracy", "chosen"},
      [](const Record& record, const AddRow& add) {
        const auto trials = record[&ClassificationRun::svm_trials];
        for (std::size_t i = 0; i < trials.size(); ++i)
          add({trials[i].cost, trials[i].gamma, trials[i].accuracy, i == 0 ? "yes" : "no"});
      });
}

Table used_inputs_table(const Results& results) {
  const std::vector<std::string>& variables = results.manifest().text("variables");
  return fit_table(results, {"input"}, [&variables](const Record& record, const AddRow& add) {
    for (const std::size_t input : stored_inputs(record)) add({variables.at(input)});
  });
}

Table search_timings_table(const Results& results) {
  return {{"method", "validation", "runs", "seconds_per_run", "seconds_to_least"},
          [&results](const Table::Sink& sink) {
            for (const Series& series : results.manifest().series) {
              const std::vector<double> seconds = results.scalars(series, &FitRun::seconds);
              sink({series.labels[kModelLabel],
                    is_selection(series) ? std::string_view() : series.labels[kValidationLabel],
                    seconds.size(), summarize(seconds).mean, seconds_to_least(results, series)});
            }
          }};
}

}  // namespace

std::vector<TableKind> classification_tables() {
  return with_data_tables(
      {{"reducts", "what each search found in the whole table", marked<reducts_table>},
       {"comparison", "how often and how soon each method reached the least size",
        marked<comparison_table>},
       {"progress",
        "each swarm's dependency and size by iteration",
        marked<progress_table>,
        {&ClassificationRun::progress}},
       {"attributes", "each attribute's values or cuts, and whether it is in the core",
        marked<attributes_table>},
       {"summary", "held-out and training accuracy of each model, over the repeats",
        marked<accuracy_summary_table>},
       {"scores", "the accuracy of each repeat and subset, pooled and for each well",
        marked<accuracies_table>},
       {"zones", "the held-out accuracy in each zone of the tops, over all repeats",
        marked<zone_accuracies_table>},
       {"confusion", "test rows by measured and predicted class, over all repeats",
        marked<confusion_table>},
       {"reliability", "how often test rows are right, by the probability of their predicted class",
        marked<reliability_table>},
       {"predictions", "each held-out row", marked<classes_table>},
       {"inputs", "the inputs of each fit", marked<used_inputs_table>},
       {"recipes", "the inner blind error and the share of each recipe of auto",
        marked<class_recipes_table>},
       {"importance", "how much auto's inner blind error grows when an input is shuffled",
        marked<class_importance_table>},
       {"tuning", "each cost and gamma that a fit tried, with its inner accuracy",
        marked<tuning_table>},
       {"timings", "wall time; the only table that differs between two jobs",
        marked<search_timings_table>}});
}

Overview classification_overview(const Results& results) {
  const std::vector<Series>& all = results.manifest().series;
  Overview overview{{}, reduct_warning(results)};
  if (!is_selection(all.back())) overview.tables.emplace_back("summary");
  if (is_selection(all.front())) {
    const bool repeats = std::ranges::any_of(
        all, [](const Series& series) { return is_selection(series) && series.runs > 1; });
    overview.tables.emplace_back(repeats ? "comparison" : "reducts");
  }
  if (const std::string warning = majority_warning(results, ""); !warning.empty())
    overview.warning += (overview.warning.empty() ? "" : "; ") + warning;
  return overview;
}

}  // namespace memeplex
