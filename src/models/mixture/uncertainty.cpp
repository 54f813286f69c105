#include "models/mixture/uncertainty.h"

#include "simd/elementary.h"
#include "simd/random.h"
#include "simd/ranking.h"

namespace memeplex {
namespace {

constexpr std::size_t kTrialRows = 3000;

Columns outputs_at(const Columns& outputs, const RowList& places) {
  Columns part(outputs.size());
  for (std::size_t c = 0; c < outputs.size(); ++c) part[c] = pick_rows(outputs[c], places);
  return part;
}

// Each row loses each input with a chance of its own, but keeps one that it has.
void lose_inputs(LogTable& table, Key key) {
  Random random(key);
  const Columns present = presence_in(table, 0, table.rows);
  std::vector<double> draws(table.inputs.size() + 1);
  for (std::size_t row = 0; row < table.rows; ++row) {
    random.uniforms(draws);
    const double chance = draws.back() * draws.back();
    draws.back() = 0;
    for (std::size_t i = 0; i < present.size(); ++i) draws[i] *= present[i][row];
    const std::size_t kept = position_of_greatest(draws);
    for (std::size_t i = 0; i < present.size(); ++i) {
      if (i != kept && draws[i] < chance) table.blank(i, row);
    }
  }
}

// Sets `setting` to the value with the least log loss.
void choose_by_log_loss(double& setting, std::initializer_list<double> values,
                        const Mixture& mixture, const Columns& probabilities,
                        const std::vector<double>& widths, const std::vector<double>& classes) {
  std::vector<double> losses;
  losses.reserve(values.size());
  for (const double value : values) {
    setting = value;
    Columns calibrated = probabilities;
    mixture.calibration.apply(calibrated, widths, mixture.blend.constant);
    double& loss = losses.emplace_back();
    for (std::size_t i = 0; i < classes.size(); ++i)
      loss -= portable_log(calibrated[static_cast<std::size_t>(classes[i])][i] + 1e-12);
  }
  setting = values.begin()[position_of_least(losses)];
}

}  // namespace

std::size_t choose_smoothing(const MixtureRows& inner, const Columns& held_out,
                             const std::vector<double>& places) {
  constexpr double kLeastGain = 0.002;
  std::size_t best = 0;
  double least = mean_of(inner.squared_errors(held_out, inner.all));
  for (const std::size_t steps : {1, 2, 4, 8}) {
    Columns smoothed = held_out;
    smooth(smoothed, places, steps);
    const double error = mean_of(inner.squared_errors(smoothed, inner.all));
    if (error >= (1 - kLeastGain) * least) break;
    best = steps;
    least = error;
  }
  return best;
}

void learn_uncertainty(const FoldModels& models, const LogTable& table, const Columns& held_out,
                       Key key, Mixture& mixture) {
  const MixtureRows& inner = models.inner;
  const RowList once = thinned(inner.all, kTrialRows);
  // Few rows are each tried with many gaps.
  RowList places;
  for (const std::uint32_t place : once)
    places.insert(places.end(), kTrialRows / once.size(), place);
  const LogTable whole = table.pick(places);
  LogTable lacking = whole;
  lose_inputs(lacking, key);
  const std::vector<std::size_t> variables = mixture.reader.variables();
  const Columns kept = presence_in(lacking, 0, lacking.rows);
  const Columns with_gaps =
      models.predict(places, [&](LogTable& part, const LogReader& reader, const RowList& own) {
        for (std::size_t i = 0; i < reader.inputs().size(); ++i) {
          const auto same = std::ranges::find(variables, reader.inputs()[i].variable);
          for (std::size_t row = 0; same != variables.end() && row < own.size(); ++row) {
            if (kept[same - variables.begin()][own[row]] == 0) part.blank(i, row);
          }
        }
      });

  Samples sizes{presence_in(whole, 0, whole.rows),
                inner.squared_errors(outputs_at(held_out, places), places)};
  for (std::size_t i = 0; i < kept.size(); ++i)
    sizes.x[i].insert(sizes.x[i].end(), kept[i].begin(), kept[i].end());
  std::ranges::copy(inner.squared_errors(with_gaps, places), std::back_inserter(sizes.y));
  for (double& size : sizes.y) size = std::sqrt(size);
  const double usual = mean_of(sizes.y) + 1e-30;
  for (double& size : sizes.y) size /= usual;
  mixture.error_sizes = boost_trees({.rounds = 25,
                                     .depth = 4,
                                     .rate = 0.3,
                                     .column_share = 1,
                                     .least_weight = 40,
                                     .falling = true},
                                    sizes, std::vector<double>(sizes.rows(), 1), 0, key);
  if (mixture.reader.statistics() > 1) {
    const Columns isolated = models.predict(once, [](LogTable& part, const LogReader& reader,
                                                     const RowList&) { reader.isolate(part); });
    const double with_neighbours = mean_of(inner.squared_errors(outputs_at(held_out, once), once));
    mixture.width_alone = std::sqrt(std::clamp(
        mean_of(inner.squared_errors(isolated, once)) / (with_neighbours + 1e-30), 1.0, 1e6));
  }
  if (inner.classes == 0) return;

  choose_by_log_loss(mixture.calibration.power, {1, 0.5, 0.6, 0.7, 0.8, 0.9, 1.1, 1.25, 1.5, 2},
                     mixture, outputs_at(held_out, once), std::vector<double>(once.size(), 1),
                     pick_rows(inner.y, once));
  choose_by_log_loss(mixture.calibration.fading, {0, 0.1, 0.2, 0.4, 0.8, 1.6}, mixture, with_gaps,
                     mixture.widths(lacking), pick_rows(inner.y, places));
}

PredictionInterval learn_interval(const MixtureRows& inner, const std::vector<double>& held_out,
                                  const std::vector<double>& widths) {
  std::vector<double> predicted(held_out.size()), measured(held_out.size());
  for (std::size_t i = 0; i < held_out.size(); ++i) {
    predicted[i] = inner.origin + inner.unit * held_out[i];
    measured[i] = predicted[i] + inner.unit * (inner.y[i] - held_out[i]) / widths[i];
  }
  // The final mix has seen more wells than those of the folds, and errs less.
  constexpr double kCaution = 0.4;
  return PredictionInterval::calibrate(predicted, measured, inner.groups, kCaution);
}

std::vector<double> permuted_errors(const FoldModels& models,
                                    const std::vector<std::size_t>& variables, Key key) {
  constexpr std::size_t kMostCells = 100'000;
  const RowList places =
      thinned(models.inner.all, std::max<std::size_t>(300, kMostCells / (10 + variables.size())));
  const auto error_with = [&](const FoldModels::Change& change) {
    return mean_of(models.inner.squared_errors(models.predict(places, change), places));
  };
  std::vector<double> errors = {error_with({})};
  for (const std::size_t variable : variables) {
    errors.push_back(error_with([&](LogTable& table, const LogReader& reader, const RowList& own) {
      const RowList donors = shuffled(own.size(), key.with(own[0]));
      for (std::size_t i = 0; i < reader.inputs().size(); ++i) {
        if (reader.inputs()[i].variable != variable) continue;
        for (std::vector<float>& values : table.inputs[i]) values = pick_rows(values, donors);
      }
    }));
  }
  return errors;
}

}  // namespace memeplex
