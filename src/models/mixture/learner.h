#pragma once

#include "models/ensemble/member.h"
#include "models/mixture/recipe.h"

namespace memeplex {

// Standardised rows to train on. The target of a classification is the place of its class.
struct LearningRows {
  const Columns& x;  // of all terms
  const std::vector<double>& y;
  const std::vector<double>& weights;
  const std::vector<std::uint32_t>& groups;  // wells, or blocks of a lone well
  std::size_t classes;                       // 0 in a regression
};

// A recipe, trained.
struct Learner {
  // Trains on some of `rows`, which `key` picks if they are more than it needs.
  void train(const Recipe& recipe, const LearningRows& all, const RowList& rows, Key key);
  // Adds `share` times another of its recipe that has the same terms and anchors.
  void add(const Learner& other, double share);
  // One column, or the probability of each class. `x` has all terms.
  Columns predict(const Columns& x, std::size_t rows, std::size_t classes) const;
  bool fits(std::size_t term_count, std::size_t classes) const;
  void transfer(ArrayArchive& archive);

  std::vector<std::size_t> terms;
  Forest forest;
  // If there are no trees: one network, or one for each class, or one for each anchor.
  std::vector<BypassNetwork> networks;
  // A network of an anchor is trained mostly on the wells whose logs have about the anchor's
  // levels, and is believed where they have.
  std::vector<std::size_t> level_terms;
  Columns anchors;
  double usual_distance = 1;  // squared, from an anchor
};

}  // namespace memeplex
