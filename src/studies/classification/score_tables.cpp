#include <map>

#include "stats/confusion.h"
#include "stats/summary.h"
#include "studies/classification/probabilities.h"
#include "studies/classification/tables.h"
#include "studies/fits/model_entry.h"

namespace memeplex {
namespace {

constexpr std::size_t kAllWells = SIZE_MAX;

struct ClassScores : Confusion {
  using Confusion::Confusion;

  // These two are NaN unless every row has probabilities.
  double log_loss() const { return calibration.rows() == rows() ? calibration.log_loss() : NAN; }
  double calibration_error() const {
    return calibration.rows() == rows() ? calibration.error() : NAN;
  }

  Calibration calibration;
};

// The scores of one repeat, by subset and then by well, the pooled ones first.
class Tally {
 public:
  Tally(std::span<const Record> folds, std::size_t classes) : classes_(classes) {
    for (const Record& record : folds) {
      std::vector<double>& training = of(Subset::kTrain, kAllWells).counts;

      std::ranges::transform(training, record[&FitRun::training], training.begin(), std::plus());
      const StoredProbabilities probabilities(record);
      for (std::size_t i = 0; const HeldOutRow& row : record[&FitRun::predictions]) {
        for (const std::size_t well : {kAllWells, row.well()}) {
          ClassScores& scores = of(row.subset(), well);
          scores.add(row.measured - 1, row.predicted - 1);
          probabilities.add_to(scores.calibration, i);
        }
        ++i;
      }
    }
  }

  // Calls `visit(subset, well, scores)`.
  template <class Visit>
  void each(Visit visit) const {
    for (const auto& [place, scores] : scores_) visit(place.first, place.second - 1, scores);
  }

 private:
  ClassScores& of(Subset subset, std::size_t well) {
    return scores_.try_emplace({subset, well + 1}, classes_).first->second;
  }

  std::size_t classes_;
  std::map<std::pair<Subset, std::size_t>, ClassScores> scores_;
};

// For a table whose rows end in those two scores, which a study without probabilities leaves out.
Table with_probability_scores(const Results& results, Table table) {
  if (has_probabilities(results)) {
    table.columns.insert(table.columns.end(), {"log_loss", "calibration_error"});
  } else {
    table.rows = [rows = table.rows](const Table::Sink& sink) {
      rows([&](const Row& cells) { sink({cells.begin(), cells.end() - 2}); });
    };
  }
  return table;
}

std::vector<std::string> classes_of(const Results& results) {
  return stored_variables(results.manifest()).back().labels;
}

// The pooled scores of each repeat, by subset.
std::map<Subset, std::vector<ClassScores>> pooled_repeats(const Results& results,
                                                          const Series& series) {
  std::map<Subset, std::vector<ClassScores>> pooled;
  const std::size_t classes = classes_of(results).size();
  each_repeat(results, series, [&](std::uint64_t, std::span<const Record> folds) {
    Tally(folds, classes).each([&](Subset subset, std::size_t well, const ClassScores& confusion) {
      if (well == kAllWells) pooled[subset].push_back(confusion);
    });
  });
  return pooled;
}

Summary summarize_score(const std::vector<ClassScores>& repeats,
                        double (ClassScores::*score)() const) {
  std::vector<double> values(repeats.size());
  std::ranges::transform(repeats, values.begin(), score);
  return summarize(values);
}

double mean_inputs(const Results& results, const Series& series) {
  std::vector<double> counts;
  for (const Record& record : results.records(series)) {
    if (!record.empty()) counts.push_back(static_cast<double>(record[&FitRun::inputs].size()));
  }
  return summarize(counts).mean;
}

}  // namespace

Table accuracy_summary_table(const Results& results) {
  return with_probability_scores(
      results, {{"model", "validation", "subset", "accuracy", "accuracy_std", "balanced_accuracy",
                 "train_accuracy", "inputs", "repeats"},
                [&results](const Table::Sink& sink) {
                  for (const Series& series : results.manifest().series) {
                    const auto pooled = pooled_repeats(results, series);
                    for (const auto& [subset, repeats] : pooled) {
                      if (subset == Subset::kTrain) continue;
                      const Summary accuracy = summarize_score(repeats, &Confusion::accuracy);
                      sink({series.labels[kModelLabel], series.labels[kValidationLabel],
                            name_of(subset), accuracy.mean, accuracy.deviation,
                            summarize_score(repeats, &Confusion::balanced_accuracy).mean,
                            summarize_score(pooled.at(Subset::kTrain), &Confusion::accuracy).mean,
                            mean_inputs(results, series), repeats.size(),
                            summarize_score(repeats, &ClassScores::log_loss).mean,
                            summarize_score(repeats, &ClassScores::calibration_error).mean});
                    }
                  }
                },
                4});
}

Table accuracies_table(const Results& results) {
  return with_probability_scores(
      results,
      {{"model", "validation", "repeat", "subset", "well", "accuracy", "balanced_accuracy", "rows"},
       [&results, classes = classes_of(results).size()](const Table::Sink& sink) {
         for (const Series& series : results.manifest().series) {
           each_repeat(results, series, [&](std::uint64_t repeat, std::span<const Record> folds) {
             Tally(folds, classes)
                 .each([&](Subset subset, std::size_t well, const ClassScores& confusion) {
                   sink({series.labels[kModelLabel], series.labels[kValidationLabel], repeat,
                         name_of(subset),
                         well == kAllWells ? std::string_view()
                                           : results.manifest().text("wells").at(well),
                         confusion.accuracy(), confusion.balanced_accuracy(),
                         count_in(confusion.rows()), confusion.log_loss(),
                         confusion.calibration_error()});
                 });
           });
         }
       }});
}

Table zone_accuracies_table(const Results& results) {
  return {
      {"model", "validation", "subset", "zone", "accuracy", "balanced_accuracy", "rows"},
      [&results, classes = classes_of(results).size()](const Table::Sink& sink) {
        const ZoneFinder zone_of(results.manifest());
        for (const Series& series : results.manifest().series) {
          std::map<std::pair<Subset, std::size_t>, Confusion> by_zone;
          each_repeat(results, series, [&](std::uint64_t, std::span<const Record> folds) {
            for (const Record& record : folds) {
              for (const HeldOutRow& row : record[&FitRun::predictions]) {
                if (const std::optional<std::size_t> zone = zone_of(row))
                  by_zone.try_emplace({row.subset(), *zone}, classes)
                      .first->second.add(row.measured - 1, row.predicted - 1);
              }
            }
          });
          for (const auto& [place, confusion] : by_zone) {
            sink({series.labels[kModelLabel], series.labels[kValidationLabel], name_of(place.first),
                  results.manifest().text("zones").at(place.second), confusion.accuracy(),
                  confusion.balanced_accuracy(), count_in(confusion.rows())});
          }
        }
      },
      4};
}

Table confusion_table(const Results& results) {
  return {
      {"model", "validation", "measured", "predicted", "rows"},
      [&results, classes = classes_of(results)](const Table::Sink& sink) {
        for (const Series& series : results.manifest().series) {
          const std::vector<ClassScores> repeats = pooled_repeats(results, series)[Subset::kTest];
          for (std::size_t cell = 0; !repeats.empty() && cell < repeats[0].counts.size(); ++cell) {
            double rows = 0;
            for (const Confusion& confusion : repeats) rows += confusion.counts[cell];
            sink({series.labels[kModelLabel], series.labels[kValidationLabel],
                  label_cell(classes[cell / classes.size()]),
                  label_cell(classes[cell % classes.size()]), count_in(rows)});
          }
        }
      }};
}

Table reliability_table(const Results& results) {
  return {{"model", "validation", "probability", "accuracy", "rows"},
          [&results](const Table::Sink& sink) {
            for (const Series& series : results.manifest().series) {
              const std::vector<ClassScores> repeats =
                  pooled_repeats(results, series)[Subset::kTest];
              for (std::size_t b = 0; b < Calibration::kBins; ++b) {
                Calibration::Bin all;
                for (const ClassScores& repeat : repeats) {
                  const Calibration::Bin& bin = repeat.calibration.bins[b];
                  all = {all.rows + bin.rows, all.right + bin.right,
                         all.probability_sum + bin.probability_sum};
                }
                if (all.rows == 0) continue;
                sink({series.labels[kModelLabel], series.labels[kValidationLabel],
                      all.probability_sum / all.rows, all.right / all.rows, count_in(all.rows)});
              }
            }
          },
          4};
}

std::string majority_warning(const Results& results, const std::string& model) {
  const auto accuracy = [&](const Series& series) {
    return summarize_score(pooled_repeats(results, series)[Subset::kTest], &Confusion::accuracy)
        .mean;
  };
  const StoredKinds kinds(results.manifest().settings, classifier_kinds());
  const auto is_majority = [&](const Series& series) {
    return kinds.baseline(series.labels[kModelLabel]) == Baseline::kConstant;
  };
  std::string wanted = model;
  for (const Series& judged : results.manifest().series) {
    if (is_final(judged)) continue;
    if (wanted.empty()) wanted = judged.labels[kModelLabel];
    if (judged.labels[kModelLabel] != wanted || is_majority(judged)) continue;
    const std::string& validation = judged.labels[kValidationLabel];
    for (const Series& series : results.manifest().series) {
      if (series.labels[kValidationLabel] == validation && is_majority(series) &&
          accuracy(judged) <= accuracy(series)) {
        return fmt::format(
            "in {} validation {} does no better than the commonest class (accuracy {:.4g} against "
            "{:.4g})",
            validation, wanted, accuracy(judged), accuracy(series));
      }
    }
  }
  return "";
}

}  // namespace memeplex
