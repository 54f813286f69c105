#include "models/mixture/learner.h"

#include "models/mixture/mixture_log.h"
#include "simd/elementary.h"
#include "simd/ranking.h"
#include "stats/quantiles.h"

namespace memeplex {
namespace {

// Neighbouring rows are near copies, so more than this teach one learner little.
constexpr std::size_t kMostNetworkRows = 5000;
constexpr std::size_t kMostTreeRows = 8000;
constexpr std::size_t kMostAnchors = 5;
// A class's network is trained toward this where the row is of its class, and else toward 0.
constexpr double kClassHeight = 3;

Columns columns_at(const Columns& x, const std::vector<std::size_t>& terms) {
  Columns part(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i) part[i] = x[terms[i]];
  return part;
}

Columns cells_at(const Columns& x, const std::vector<std::size_t>& terms, const RowList& rows) {
  Columns part(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i) part[i] = pick_rows(x[terms[i]], rows);
  return part;
}

std::vector<double> squared_distances(const Columns& x, std::size_t rows,
                                      const std::vector<double>& point) {
  std::vector<double> squares(rows);
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t row = 0; row < rows; ++row)
      squares[row] += (x[i][row] - point[i]) * (x[i][row] - point[i]);
  }
  return squares;
}

// The mean levels of some groups: the most central, and then each the furthest from those before.
Columns choose_anchors(const Columns& levels, const std::vector<std::uint32_t>& groups) {
  std::map<std::uint32_t, RowList> by_group;
  for (std::uint32_t row = 0; row < groups.size(); ++row) by_group[groups[row]].push_back(row);
  Columns means(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (const auto& group : by_group)
      means[i].push_back(mean_of(pick_rows(levels[i], group.second)));
  }
  const std::size_t count = by_group.size();
  std::size_t next =
      position_of_least(squared_distances(means, count, std::vector<double>(levels.size())));
  std::vector<double> nearest(count, HUGE_VAL);
  Columns anchors(std::min(count, kMostAnchors));
  for (std::vector<double>& anchor : anchors) {
    for (const std::vector<double>& level : means) anchor.push_back(level[next]);
    const std::vector<double> distances = squared_distances(means, count, anchor);
    for (std::size_t g = 0; g < count; ++g) nearest[g] = std::min(nearest[g], distances[g]);
    next = position_of_greatest(nearest);
  }
  return anchors;
}

// In each row, to the exponentials as shares of their sum.
void take_softmax(Columns& columns, std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row) {
    double top = -HUGE_VAL, sum = 0;
    for (const std::vector<double>& column : columns) top = std::max(top, column[row]);
    for (std::vector<double>& column : columns)
      sum += column[row] = portable_exp(std::max(column[row] - top, -50.0));
    for (std::vector<double>& column : columns) column[row] /= sum;
  }
}

// A leaf may be smaller where the rows are few. A row of a class weighs far less than 1.
Boosting sized_for(Boosting boosting, std::size_t rows, std::size_t classes) {
  const double size = std::clamp(static_cast<double>(rows) / 3000, 0.1, 1.0);
  boosting.least_weight = size * (classes > 0 ? 3 : 20);
  boosting.penalty = size * 10;
  return boosting;
}

}  // namespace

void Learner::train(const Recipe& recipe, const LearningRows& all, const RowList& rows, Key key) {
  const bool grows_trees = recipe.method == Recipe::Method::kTrees;
  const RowList used = thinned(rows, grows_trees ? kMostTreeRows : kMostNetworkRows, key.value());
  Samples samples{cells_at(all.x, terms, used), pick_rows(all.y, used)};
  const std::vector<double> weights = pick_rows(all.weights, used);
  if (grows_trees) {
    forest = boost_trees(sized_for(recipe.boosting, used.size(), all.classes), samples, weights,
                         all.classes, key);
    return;
  }
  const Hyperparameters settings{true, recipe.method == Recipe::Method::kLinear ? 0 : kMixtureUnits,
                                 recipe.decay, recipe.huber};
  if (all.classes > 0) {
    for (std::size_t c = 0; c < all.classes; ++c) {
      for (std::size_t i = 0; i < used.size(); ++i)
        samples.y[i] = all.y[used[i]] == static_cast<double>(c) ? kClassHeight : 0;
      networks.push_back(train_member(settings, samples, weights, key.with(c)));
    }
    return;
  }
  if (recipe.method != Recipe::Method::kSimilarWells) {
    networks = {train_member(settings, samples, weights, key)};
    return;
  }
  // From all its rows, so that each training on them has the same anchors.
  const Columns levels = cells_at(all.x, level_terms, rows);
  anchors = choose_anchors(levels, pick_rows(all.groups, rows));
  std::vector<double> typical;
  typical.reserve(anchors.size());
  for (const std::vector<double>& anchor : anchors)
    typical.push_back(higher_median(squared_distances(levels, rows.size(), anchor)));
  usual_distance = higher_median(typical) + 1e-9;
  for (const std::vector<double>& anchor : anchors) {
    std::vector<double> own =
        squared_distances(cells_at(all.x, level_terms, used), used.size(), anchor);
    for (std::size_t i = 0; i < own.size(); ++i)
      own[i] = weights[i] * (0.03 + portable_exp(std::max(-2.5 * own[i] / usual_distance, -50.0)));
    const double mean = mean_of(own);
    for (double& weight : own) weight /= mean;
    networks.push_back(train_member(settings, samples, own, key.with(networks.size())));
  }
}

void Learner::add(const Learner& other, double share) {
  terms = other.terms;
  level_terms = other.level_terms;
  anchors = other.anchors;
  usual_distance = other.usual_distance;
  forest.add(other.forest, share);
  networks.resize(other.networks.size(), BypassNetwork(terms.size()));
  for (std::size_t n = 0; n < networks.size(); ++n) networks[n].add(other.networks[n], share);
}

Columns Learner::predict(const Columns& x, std::size_t rows, std::size_t classes) const {
  const Columns own = columns_at(x, terms);
  Columns outputs;
  if (networks.empty()) {
    outputs = forest.predict(own, rows);
    if (classes > 0) take_softmax(outputs, rows);
    return outputs;
  }
  for (const BypassNetwork& network : networks) outputs.push_back(network.predict(own, rows));
  for (std::size_t row = 0; classes > 0 && row < rows; ++row) {
    double sum = 0;
    for (std::vector<double>& output : outputs)
      sum += output[row] = std::clamp(output[row] / kClassHeight, 1e-6, 1.0);
    for (std::vector<double>& output : outputs) output[row] /= sum;
  }
  if (anchors.empty()) return outputs;
  const Columns levels = columns_at(x, level_terms);
  Columns beliefs;
  for (const std::vector<double>& anchor : anchors) {
    for (double& belief : beliefs.emplace_back(squared_distances(levels, rows, anchor)))
      belief *= -4 / usual_distance;
  }
  take_softmax(beliefs, rows);
  std::vector<double> mixed(rows);
  for (std::size_t a = 0; a < anchors.size(); ++a) {
    for (std::size_t row = 0; row < rows; ++row) mixed[row] += beliefs[a][row] * outputs[a][row];
  }
  return {mixed};
}

bool Learner::fits(std::size_t term_count, std::size_t classes) const {
  const auto is_term = [&](std::size_t term) { return term < term_count; };
  const std::size_t outputs = std::max<std::size_t>(1, classes);
  if (!std::ranges::all_of(terms, is_term) || !std::ranges::all_of(level_terms, is_term))
    return false;
  if (networks.empty()) return forest.outputs == outputs && forest.reads_only(terms.size());
  return networks.size() == (anchors.empty() ? outputs : anchors.size()) &&
         (anchors.empty() || classes == 0);
}

void Learner::transfer(ArrayArchive& archive) {
  std::size_t count = networks.size();
  archive(terms, forest, level_terms, anchors, usual_distance, count);
  archive.require(usual_distance > 0);
  for (const std::vector<double>& anchor : anchors)
    archive.require(anchor.size() == level_terms.size() && std::isfinite(mean_of(anchor)));
  for (std::size_t n = 0; n < count; ++n) {
    BypassNetwork& network = n < networks.size() ? networks[n] : networks.emplace_back();
    archive(network.hidden, network.bias, network.outputs, network.slopes);
    archive.require(network.slopes.size() == terms.size() && network.is_sound());
  }
}

}  // namespace memeplex
