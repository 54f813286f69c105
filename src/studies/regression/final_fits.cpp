#include "studies/regression/final_fits.h"

#include "base/yaml.h"
#include "studies/regression/limits.h"

namespace memeplex {
namespace {

bool gives_mean(const Record& fit) { return !fit.empty() && share_of_mean(fit) == 1; }

std::vector<const Series*> validations_of(const Manifest& manifest, const Series& final) {
  std::vector<const Series*> found;
  for (const Series& series : manifest.series) {
    if (!is_final(series) && !is_selection(series) &&
        series.labels[kModelLabel] == final.labels[kModelLabel])
      found.push_back(&series);
  }
  return found;
}

// Whatever its label.
std::string kind_of_validation(const Series& series) {
  return parse_yaml(series.settings, "the stored settings").at("validation").at("name").text;
}

bool beat_the_mean(const Manifest& manifest, std::span<const Record> folds) {
  const PossibleValues possible = possible_values(manifest);
  Errors own;
  Errors of_mean;
  for (const Record& fit : folds) {
    const PredictionLimits limits(fit, possible);
    const double mean = stored_training_errors(fit).mean;
    for (const HeldOutRow& row : fit[&FitRun::predictions]) {
      own.add(row.measured, limits.hold(row.predicted));
      of_mean.add(row.measured, mean);
    }
  }
  return own.rmse() <= kMostUsefulShare * of_mean.rmse();
}

}  // namespace

FinalFits final_fits_of(const Results& results, const Series& final) {
  const Record& whole = results.records(final)[0];
  if (whole.empty()) return {};
  FinalFits usual{{&whole}, gives_mean(whole)};
  if (!share_of_mean(whole)) return usual;
  for (const Series* series : validations_of(results.manifest(), final)) {
    const std::span<const Record> folds = results.records(*series).first(folds_in(*series));
    const std::string kind = kind_of_validation(*series);
    // A random split flatters, so it cannot vouch for the logs.
    if (kind == "random" || std::ranges::any_of(folds, &Record::empty)) continue;
    const bool disagree = usual.gives_mean
                              ? beat_the_mean(results.manifest(), folds)
                              : kind == "blind" && std::ranges::all_of(folds, gives_mean);
    if (!disagree) continue;
    FinalFits of_folds{.gives_mean = !usual.gives_mean};
    for (const Record& fit : folds) of_folds.fits.push_back(&fit);
    return of_folds;
  }
  return usual;
}

ScoredFits::ScoredFits(const Results& results)
    : possible(possible_values(results.manifest())),
      kinds(results.manifest().settings, regressor_kinds()) {
  const Manifest& manifest = results.manifest();
  std::map<std::string, std::span<const Record>> means;  // by validation
  for (const Series& series : manifest.series) {
    if (kinds.baseline(series.labels[kModelLabel]) == Baseline::kConstant)
      means[series.labels[kValidationLabel]] = results.records(series);
  }
  for (const Series& final : manifest.series) {
    if (!is_final(final) || !final_fits_of(results, final).gives_mean) continue;
    for (const Series* series : validations_of(manifest, final)) {
      const std::span<const Record> own = results.records(*series);
      const std::span<const Record> mean = means[series->labels[kValidationLabel]];
      for (std::size_t run = 0; run < std::min(own.size(), mean.size()); ++run) {
        if (!gives_mean(own[run]) && !mean[run].empty()) replaced_[&own[run]] = &mean[run];
      }
    }
  }
}

}  // namespace memeplex
