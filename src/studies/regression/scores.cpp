#include "studies/regression/scores.h"

#include <algorithm>
#include <map>

#include "stats/quantiles.h"
#include "stats/summary.h"
#include "studies/regression/final_fits.h"
#include "studies/regression/limits.h"

namespace memeplex {
namespace {

struct Scored : Errors {
  void add_interval(double measured, double p10, double p90) {
    if (std::isnan(p10)) return;
    with_interval += 1;
    covered += measured >= p10 && measured <= p90 ? 1 : 0;
  }
  // The share of rows from P10 to P90; NaN for a model without them.
  double coverage() const { return with_interval > 0 ? covered / with_interval : NAN; }

  double with_interval = 0;
  double covered = 0;
};

struct SubsetErrors {
  Scored pooled;
  std::map<std::size_t, Scored> by_well;
};

struct RepeatErrors {
  std::uint64_t repeat;
  std::map<Subset, SubsetErrors> subsets;
};

// Of each repeat whose folds are all finished.
std::vector<RepeatErrors> errors_of(const Results& results, const Series& series,
                                    const ScoredFits& scored_fit) {
  std::vector<RepeatErrors> repeats;
  each_repeat(results, series, [&](std::uint64_t repeat, std::span<const Record> records) {
    std::map<Subset, SubsetErrors>& subsets = repeats.emplace_back(RepeatErrors{repeat}).subsets;
    for (const Record& fit : records) {
      const Record& record = scored_fit(fit);
      subsets[Subset::kTrain].pooled.add(stored_training_errors(record));
      const PredictionLimits estimate(record, scored_fit.possible);
      for (const HeldOutRow& row : record[&FitRun::predictions]) {
        SubsetErrors& errors = subsets[row.subset()];
        Scored& own = errors.by_well[row.well()];
        const auto [predicted, p10, p90] = estimate(row);
        own.add(row.measured, predicted);
        for (Scored* scored : {&own, &errors.pooled}) scored->add_interval(row.measured, p10, p90);
      }
    }
    for (auto& [subset, errors] : subsets) {
      for (const auto& well : errors.by_well) errors.pooled.add(well.second);
    }
  });
  return repeats;
}

Summary over_repeats(const std::vector<RepeatErrors>& repeats, Subset subset,
                     double (Scored::*metric)() const) {
  std::vector<double> values;
  for (const RepeatErrors& errors : repeats) {
    if (errors.subsets.contains(subset))
      values.push_back((errors.subsets.at(subset).pooled.*metric)());
  }
  drop_missing(values);
  return summarize(values);
}

}  // namespace

Table scores_table(const Results& results) {
  return {{"model", "validation", "repeat", "subset", "well", "rmse", "r2", "mse", "mae", "bias",
           "sd", "apd", "aapd", "r2_paper", "rows", "zero_rows", "coverage"},
          [&results](const Table::Sink& sink) {
            const ScoredFits scored(results);
            // A percentage of a logarithm would depend on the unit.
            const bool has_shares = !has_log_target(results.manifest());
            for (const Series& series : results.manifest().series) {
              for (const RepeatErrors& repeat : errors_of(results, series, scored)) {
                const auto add = [&](Subset subset, std::string_view well, const Scored& e) {
                  sink({series.labels[kModelLabel], series.labels[kValidationLabel], repeat.repeat,
                        name_of(subset), well, e.rmse(), e.r2(), e.mse(), e.absolute / e.count,
                        e.sum / e.count, e.deviation(), has_shares ? e.apd() : NAN,
                        has_shares ? e.aapd() : NAN, e.r2_about_predictions(), count_in(e.count),
                        count_in(has_shares ? e.zeros : 0), e.coverage()});
                };
                for (const auto& [subset, errors] : repeat.subsets) {
                  add(subset, "", errors.pooled);
                  for (const auto& [well, own] : errors.by_well)
                    add(subset, results.manifest().text("wells").at(well), own);
                }
              }
            }
          }};
}

Table zone_errors_table(const Results& results) {
  return {
      {"model", "validation", "subset", "zone", "rmse", "r2", "mae", "bias", "coverage", "rows"},
      [&results](const Table::Sink& sink) {
        const ScoredFits scored(results);
        const ZoneFinder zone_of(results.manifest());
        for (const Series& series : results.manifest().series) {
          std::map<std::pair<Subset, std::size_t>, Scored> by_zone;
          each_repeat(results, series, [&](std::uint64_t, std::span<const Record> folds) {
            for (const Record& fit : folds) {
              const Record& record = scored(fit);
              const PredictionLimits estimate(record, scored.possible);
              for (const HeldOutRow& row : record[&FitRun::predictions]) {
                const std::optional<std::size_t> zone = zone_of(row);
                if (!zone) continue;
                const auto [predicted, p10, p90] = estimate(row);
                Scored& errors = by_zone[{row.subset(), *zone}];
                errors.add(row.measured, predicted);
                errors.add_interval(row.measured, p10, p90);
              }
            }
          });
          for (const auto& [place, e] : by_zone) {
            sink({series.labels[kModelLabel], series.labels[kValidationLabel], name_of(place.first),
                  results.manifest().text("zones").at(place.second), e.rmse(), e.r2(),
                  e.absolute / e.count, e.sum / e.count, e.coverage(), count_in(e.count)});
          }
        }
      },
      4};
}

Table fit_summary_table(const Results& results) {
  return {{"model", "validation", "subset", "rmse", "rmse_std", "r2", "mse", "train_rmse",
           "train_mse", "coverage", "unit", "repeats"},
          [&results](const Table::Sink& sink) {
            const ScoredFits scored(results);
            for (const Series& series : results.manifest().series) {
              if (is_final(series) || is_selection(series)) continue;
              const std::vector<RepeatErrors> repeats = errors_of(results, series, scored);
              for (const Subset subset : {Subset::kTest, Subset::kValidation, Subset::kBlind}) {
                const Summary rmse = over_repeats(repeats, subset, &Errors::rmse);
                if (subset != Subset::kTest && std::isnan(rmse.mean)) continue;
                sink({series.labels[kModelLabel], series.labels[kValidationLabel], name_of(subset),
                      rmse.mean, rmse.deviation, over_repeats(repeats, subset, &Errors::r2).mean,
                      over_repeats(repeats, subset, &Errors::mse).mean,
                      over_repeats(repeats, Subset::kTrain, &Errors::rmse).mean,
                      over_repeats(repeats, Subset::kTrain, &Errors::mse).mean,
                      over_repeats(repeats, subset, &Scored::coverage).mean,
                      error_unit(results.manifest()), repeats.size()});
              }
            }
          },
          4};
}

std::string baseline_warning(const Results& results, std::string model) {
  bool gives_mean = false;
  for (const Series& series : results.manifest().series) {
    if (!is_final(series) || is_selection(series)) continue;
    if (model.empty()) model = series.labels[kModelLabel];
    if (series.labels[kModelLabel] == model) gives_mean = final_fits_of(results, series).gives_mean;
  }
  const ScoredFits scored(results);
  std::map<std::string, std::map<std::string, double>> rmse;  // by validation, then by model
  for (const Series& series : results.manifest().series) {
    const std::string& label = series.labels[kModelLabel];
    if (is_selection(series) || is_final(series)) continue;
    const bool is_baseline = scored.kinds.baseline(label) != Baseline::kNone;
    if (label != model && !is_baseline && !gives_mean) continue;
    rmse[series.labels[kValidationLabel]][label] =
        over_repeats(errors_of(results, series, scored), Subset::kTest, &Errors::rmse).mean;
  }
  const std::string& target = results.manifest().text("variables").back();
  for (const auto& [validation, by_model] : rmse) {
    const auto best = std::ranges::min_element(by_model, {}, [](const auto& one) {
      return std::isnan(one.second) ? HUGE_VAL : one.second;
    });
    if (!by_model.contains(model)) continue;
    const double own = by_model.at(model);
    if (gives_mean && best->second <= kMostUsefulShare * own) {
      return fmt::format(
          "{} gives the mean of {}, but in {} validation {} does better (RMSE {:.4g} against "
          "{:.4g})",
          model, target, validation, best->first, best->second, own);
    }
    if (!gives_mean && own > 1.01 * best->second) {
      return fmt::format(
          "in {} validation {} does worse than the baseline {} (RMSE {:.4g} against {:.4g})",
          validation, model, best->first, own, best->second);
    }
  }
  if (!gives_mean) return "";
  return fmt::format(
      "the logs do not predict {}: nothing clearly beat its mean in blind validation, so {} gives "
      "the mean",
      target, model);
}

}  // namespace memeplex
