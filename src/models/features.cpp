#include "models/features.h"

#include <algorithm>

#include "simd/ranking.h"
#include "stats/interpolation.h"
#include "stats/quantiles.h"
#include "stats/summary.h"

namespace memeplex {
namespace {

// Rarer labels are all alike to the SVM, whose memory would otherwise grow with the square of the
// rows.
constexpr std::size_t kMostLabels = 64;
constexpr std::size_t kRankSteps = 32;

void add_labels(std::size_t variable, std::size_t labels, const std::vector<double>& values,
                std::vector<Feature>& features) {
  std::vector<double> rarity(labels);
  for (const double value : values) rarity[static_cast<std::size_t>(value)] -= 1;
  std::vector<std::uint32_t> order = ranked(rarity);
  order.resize(std::min(order.size(), kMostLabels));
  for (const std::uint32_t label : order) {
    if (rarity[label] < 0) features.push_back({variable, {}, static_cast<double>(label)});
  }
}

double scaled_value(const Feature& feature, double value) {
  return std::isnan(value) ? 0 : interpolate(feature.knots, feature.scaled, value);
}

// By rank, a spike or a long tail does not squeeze the usual values together.
void add_number(Feature feature, std::vector<double> values, bool by_rank,
                std::vector<Feature>& features) {
  drop_missing(values);
  if (values.empty()) return;
  sort_numbers(values);
  const std::size_t steps = by_rank ? kRankSteps : 1;
  for (std::size_t step = 0; step <= steps; ++step) {
    const double knot = lower_quantile_of_sorted(values, step, steps);
    if (step > 0 && knot == feature.knots.back()) continue;
    const auto [first, end] = std::equal_range(values.begin(), values.end(), knot);
    feature.knots.push_back(knot);
    feature.scaled.push_back(
        static_cast<double>((first - values.begin()) + (end - values.begin())));
  }
  for (double& value : values) value = scaled_value(feature, value);
  const Summary s = summarize(std::move(values));
  for (double& level : feature.scaled) level = s.deviation > 0 ? (level - s.mean) / s.deviation : 0;
  features.push_back(std::move(feature));
}

bool same_source(const Feature& a, const Feature& b) {
  return a.variable == b.variable && a.window == b.window;
}

// Gives `take` each column, with the features that are made from it.
template <class Take>
void each_source(const std::vector<Feature>& features, const ColumnSource& source, Take take) {
  for (auto first = features.begin(); first != features.end();) {
    const auto end = std::find_if_not(first, features.end(),
                                      [&](const Feature& one) { return same_source(one, *first); });
    take(std::span(first, end), source(first->variable, first->window));
    first = end;
  }
}

}  // namespace

std::vector<Feature> learn_features(const Dataset& dataset,
                                    const std::vector<std::size_t>& variables,
                                    const std::vector<Window>& windows, bool by_rank,
                                    const RowList& rows) {
  std::vector<Feature> features;
  for (const std::size_t v : variables) {
    const Variable& variable = dataset.variables[v];
    std::vector<double> values = pick_rows(dataset.columns[v], rows);
    if (drop_missing(values) > 0) features.push_back({v, {}, Feature::kMissing});
    if (variable.is_categorical()) {
      add_labels(v, variable.labels.size(), values, features);
      continue;
    }
    add_number({v}, std::move(values), by_rank, features);
    if (variable.role == Variable::kDepth) continue;
    for (const Window window : windows)
      add_number({v, window}, pick_rows(dataset.column(v, window), rows), by_rank, features);
  }
  return features;
}

std::size_t count_sources(const std::vector<Feature>& features) {
  std::size_t count = 0;
  for (std::size_t f = 0; f < features.size(); ++f)
    count += f == 0 || !same_source(features[f - 1], features[f]) ? 1 : 0;
  return count;
}

Columns encode(const std::vector<Feature>& features, const ColumnSource& source) {
  Columns encoded;
  each_source(features, source,
              [&](std::span<const Feature> own, const std::vector<double>& values) {
                for (const Feature& feature : own) {
                  std::ranges::transform(values, encoded.emplace_back(values.size()).begin(),
                                         [&](double value) {
                                           if (!feature.is_number())
                                             return feature.matches(value) ? 1.0 : 0.0;
                                           return scaled_value(feature, value);
                                         });
                }
              });
  return encoded;
}

std::vector<double> unusual_rows(const std::vector<Feature>& features, const ColumnSource& source,
                                 std::size_t rows) {
  std::vector<double> flags(rows);
  std::vector<bool> logged(rows, features.empty());
  each_source(
      features, source, [&](std::span<const Feature> own, const std::vector<double>& values) {
        for (std::size_t row = 0; row < rows; ++row) {
          const double value = values[row];
          const auto knows = [&](const Feature& one) {
            return one.is_number() ? !Range{one.knots.front(), one.knots.back()}.excludes(value)
                                   : one.matches(value);
          };
          if (own[0].window.is_point() && std::ranges::none_of(own, knows)) flags[row] = 1;
          if (!std::isnan(value)) logged[row] = true;
        }
      });
  for (std::size_t row = 0; row < rows; ++row) {
    if (!logged[row]) flags[row] = NAN;
  }
  return flags;
}

Samples encoded_rows(const std::vector<Feature>& features, const Dataset& dataset,
                     const RowList& rows) {
  return {encode(features,
                 [&](std::size_t variable, Window window) {
                   return pick_rows(dataset.column(variable, window), rows);
                 }),
          pick_rows(dataset.target, rows)};
}

}  // namespace memeplex
