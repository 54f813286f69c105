#pragma once

#include "models/ensemble/standard.h"
#include "models/mixture/mixture.h"

namespace memeplex {

// The training rows of a mixture, and their inner blind folds.
struct MixtureRows {
  explicit MixtureRows(const TrainingSet& set);

  std::size_t count() const { return std::ranges::max(folds) + 1; }
  // Places among `rows`. A fold past the last holds nothing out.
  RowList outside(std::size_t fold) const { return split_by_fold(folds, fold).first; }
  RowList inside(std::size_t fold) const { return split_by_fold(folds, fold).second; }
  // What the constant predicts after these: the mean, or the share of each class.
  std::vector<double> constant(const RowList& places) const;
  // What an output should be at a place.
  double wanted(std::size_t output, std::size_t place) const {
    return classes == 0 ? y[place] : y[place] == static_cast<double>(output) ? 1 : 0;
  }
  // Of each of these places, summed over the outputs.
  std::vector<double> squared_errors(const Columns& outputs, const RowList& places) const;

  std::size_t classes;  // 0 in a regression
  RowList rows, all;    // of the dataset, and their places
  std::vector<double> y;
  double origin = 0, unit = 1;  // by which a regression's target is standardised
  Range limits{-HUGE_VAL, HUGE_VAL};
  std::vector<double> weights;
  std::vector<std::uint32_t> folds, groups;
};

// Those rows, as read through one choice of inputs.
struct InputView {
  InputView(const TrainingSet& set, const std::vector<std::size_t>& inputs,
            const MixtureRows& inner, const DepthContext& context);

  Columns terms_of(const LogTable& part) const {
    return make_terms(list.terms, reader, part, 0, part.rows);
  }

  LogReader reader;
  LogTable table;
  TermList list;
  Columns x;  // of the list's terms, once they are learnt
};

// The models that did not see each fold, from which a mixture learns how far it can be trusted.
struct FoldModels {
  // Of some places, which rise. `change` may first alter each fold's table of its own among them.
  using Change = std::function<void(LogTable& table, const LogReader& reader, const RowList& own)>;
  Columns predict(const RowList& places, const Change& change) const;

  const MixtureRows& inner;
  std::vector<const InputView*> views;
  std::vector<Blend> blends;
};

}  // namespace memeplex
