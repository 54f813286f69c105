#include "models/missing_logs.h"

#include <Eigen/Cholesky>
#include <map>

#include "stats/quantiles.h"

namespace memeplex {
namespace {

constexpr std::size_t kLargestGroup = 32;
constexpr std::size_t kMostLearningRows = 5000;
constexpr int kExpectationSteps = 30;
// Twin logs would otherwise be estimated from the noise in their difference.
constexpr double kShrinkage = 0.003;
// This share of a log's values at each end counts as no further out, so that spikes have no say.
constexpr double kSpikeShare = 0.002;

// The rows of each pattern of gaps, in which bit i stands for column i.
using GapPatterns = std::map<std::uint64_t, RowList>;

GapPatterns gap_patterns(const Eigen::MatrixXd& points) {
  GapPatterns patterns;
  for (Eigen::Index row = 0; row < points.cols(); ++row) {
    std::uint64_t gaps = 0;
    for (Eigen::Index i = 0; i < points.rows(); ++i)
      gaps |= static_cast<std::uint64_t>(std::isnan(points(i, row))) << i;
    if (gaps != 0) patterns[gaps].push_back(row);
  }
  return patterns;
}

// Puts the expected values into the gaps of `points`, a column of which is a row of the data.
// Returns the sum of the covariances that these leave unexplained.
Eigen::MatrixXd expect_gaps(const GapPatterns& patterns, const Eigen::VectorXd& means,
                            const Eigen::MatrixXd& covariances, Eigen::MatrixXd& points) {
  Eigen::MatrixXd unexplained = Eigen::MatrixXd::Zero(means.size(), means.size());
  for (const auto& [gaps, rows] : patterns) {
    std::vector<Eigen::Index> absent, present;
    for (Eigen::Index i = 0; i < means.size(); ++i)
      ((gaps >> i & 1) != 0 ? absent : present).push_back(i);
    Eigen::MatrixXd among = covariances(present, present);
    among.diagonal().array() = (1 + kShrinkage) * among.diagonal().array() + 1e-12;
    const Eigen::MatrixXd across = covariances(present, absent);
    const Eigen::MatrixXd slopes = among.llt().solve(across);
    for (Eigen::Index a = 0; a < std::ssize(absent); ++a) {
      for (const std::uint32_t row : rows) {
        double sum = means[absent[a]];
        for (Eigen::Index p = 0; p < std::ssize(present); ++p)
          sum += slopes(p, a) * (points(present[p], row) - means[present[p]]);
        points(absent[a], row) = sum;
      }
      for (Eigen::Index b = 0; b < std::ssize(absent); ++b) {
        unexplained(absent[a], absent[b]) +=
            static_cast<double>(rows.size()) *
            (covariances(absent[a], absent[b]) - slopes.col(a).dot(across.col(b)));
      }
    }
  }
  return unexplained;
}

double share_of_range(double value, Range range) {
  return std::isnan(value) ? NAN : range.scale(range.hold(value));
}

}  // namespace

MissingLogs::MissingLogs(const Dataset& dataset, const RowList& rows,
                         const std::vector<std::size_t>& variables) {
  const std::size_t count = (variables.size() + kLargestGroup - 1) / kLargestGroup;
  groups_.reserve(count);
  for (std::size_t g = 0; g < count; ++g) {
    const std::size_t first = g * variables.size() / count;
    const std::size_t end = (g + 1) * variables.size() / count;
    groups_.push_back(learn(dataset, rows, std::span(variables).subspan(first, end - first)));
  }
}

MissingLogs::Group MissingLogs::learn(const Dataset& dataset, const RowList& rows,
                                      std::span<const std::size_t> variables) {
  Group group{{variables.begin(), variables.end()}};
  const RowList sample = thinned(rows, kMostLearningRows);
  const Eigen::Index size = std::ssize(variables);
  Eigen::MatrixXd points(size, std::ssize(sample));
  Eigen::VectorXd means = Eigen::VectorXd::Zero(size);
  Eigen::MatrixXd covariances = Eigen::MatrixXd::Zero(size, size);
  for (Eigen::Index i = 0; i < size; ++i) {
    const std::vector<double>& column = dataset.columns[variables[i]];
    std::vector<double> values = pick_rows(column, rows);
    drop_missing(values);
    // A log that training never met is a constant, from which no model learns anything.
    if (values.empty()) values = {0};
    sort_numbers(values);
    const auto tail = static_cast<std::size_t>(kSpikeShare * static_cast<double>(values.size()));
    const Range range{values[tail], values[values.size() - 1 - tail]};
    group.lows.push_back(range.low);
    group.highs.push_back(range.high);
    for (double& value : values) value = share_of_range(value, range);
    means[i] = mean_of(values);
    for (double& value : values) value = (value - means[i]) * (value - means[i]);
    covariances(i, i) = mean_of(values);
    for (Eigen::Index row = 0; row < points.cols(); ++row)
      points(i, row) = share_of_range(column[sample[row]], range);
  }

  const GapPatterns patterns = gap_patterns(points);
  const auto count = static_cast<double>(sample.size());
  for (int step = 0; step < (patterns.empty() ? 1 : kExpectationSteps); ++step) {
    covariances = expect_gaps(patterns, means, covariances, points) / count;
    // Row by row, since Eigen would block a longer sum by the size of the cache.
    means.setZero();
    for (Eigen::Index row = 0; row < points.cols(); ++row) means += points.col(row) / count;
    for (Eigen::Index row = 0; row < points.cols(); ++row) {
      for (Eigen::Index i = 0; i < size; ++i)
        covariances.col(i) += (points(i, row) - means[i]) / count * (points.col(row) - means);
    }
  }
  group.means.assign(means.data(), means.data() + means.size());
  group.covariances.assign(covariances.data(), covariances.data() + covariances.size());
  return group;
}

void MissingLogs::fill(const Group& group, Columns& columns, std::size_t rows) {
  const Eigen::Index size = std::ssize(group.variables);
  Eigen::MatrixXd points(size, static_cast<Eigen::Index>(rows));
  for (Eigen::Index i = 0; i < size; ++i) {
    std::vector<double>& column = columns[group.variables[i]];
    column.resize(rows, NAN);
    for (Eigen::Index row = 0; row < points.cols(); ++row)
      points(i, row) = share_of_range(column[row], {group.lows[i], group.highs[i]});
  }
  expect_gaps(gap_patterns(points), Eigen::Map<const Eigen::VectorXd>(group.means.data(), size),
              Eigen::Map<const Eigen::MatrixXd>(group.covariances.data(), size, size), points);
  for (Eigen::Index i = 0; i < size; ++i) {
    std::vector<double>& column = columns[group.variables[i]];
    const Range range{group.lows[i], group.highs[i]};
    for (Eigen::Index row = 0; row < points.cols(); ++row) {
      if (std::isnan(column[row])) column[row] = range.hold(range.unscale(points(i, row)));
    }
  }
}

void MissingLogs::fill(Columns& columns, std::size_t rows) const {
  for (const Group& group : groups_) fill(group, columns, rows);
}

void MissingLogs::fill(WellLogs& logs) const {
  for (WellLogs::Interval& well : logs.wells) {
    std::vector<bool> logged;
    for (const std::vector<double>& log : well.logs) {
      logged.resize(std::max(logged.size(), log.size()));
      for (std::size_t i = 0; i < log.size(); ++i) logged[i] = logged[i] || !std::isnan(log[i]);
    }
    if (logged.empty()) continue;
    // A plug between two samples is read from both.
    for (const LogPosition position : well.positions) {
      if (position.share != 0 && logged[position.nearest().above])
        logged[position.above] = logged[position.above + 1] = true;
    }
    fill(well.logs, logged.size());
    for (std::vector<double>& log : well.logs) {
      for (std::size_t i = 0; i < log.size(); ++i) {
        if (!logged[i]) log[i] = NAN;
      }
    }
  }
}

Dataset MissingLogs::filled(Dataset dataset) const {
  fill(dataset.columns, dataset.rows());
  fill(dataset.well_logs);
  return dataset;
}

ModelArrays MissingLogs::arrays() const {
  ModelArrays all;
  for (const Group& group : groups_) {
    std::vector<double>& numbers = all.emplace_back();
    for (const std::size_t variable : group.variables)
      numbers.push_back(static_cast<double>(variable + 1));
    all.insert(all.end(), {group.lows, group.highs, group.means, group.covariances});
  }
  return all;
}

std::optional<MissingLogs> MissingLogs::restore(const ModelArrays& arrays,
                                                const std::vector<std::size_t>& inputs) {
  constexpr std::size_t kArraysOfGroup = 5;
  if (arrays.size() % kArraysOfGroup != 0) return std::nullopt;
  MissingLogs restored;
  for (std::size_t at = 0; at < arrays.size(); at += kArraysOfGroup) {
    Group group{{}, arrays[at + 1], arrays[at + 2], arrays[at + 3], arrays[at + 4]};
    const std::size_t size = arrays[at].size();
    if (size > kLargestGroup || group.lows.size() != size || group.highs.size() != size ||
        group.means.size() != size || group.covariances.size() != size * size)
      return std::nullopt;
    for (std::size_t i = 0; i < size; ++i) {
      const auto input = std::ranges::find(
          inputs, arrays[at][i], [](std::size_t one) { return static_cast<double>(one + 1); });
      if (input == inputs.end() || !(group.lows[i] <= group.highs[i])) return std::nullopt;
      group.variables.push_back(*input);
    }
    restored.groups_.push_back(std::move(group));
  }
  return restored;
}

}  // namespace memeplex
