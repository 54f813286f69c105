#include "models/ensemble/ensemble.h"

#include <algorithm>
#include <numeric>

#include "models/ensemble/stacking.h"
#include "models/ensemble/standard.h"
#include "models/networks/training.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

// Neighbouring rows are near copies, so more than this teach one small network little.
constexpr std::size_t kMostMemberRows = 12'000;
constexpr double kRobust = 0.3;
constexpr std::size_t kRefits = 3;

// The first is the most cautious.
std::vector<Hyperparameters> candidates_for(bool has_windows) {
  constexpr double kSquared = HUGE_VAL;
  constexpr std::size_t kUnits = 10;
  std::vector<Hyperparameters> candidates;
  for (const bool windows : {false, true}) {
    if (windows && !has_windows) break;
    for (const double decay : {0.3, 0.03, 0.003})
      candidates.push_back({windows, 0, decay, kSquared});
    for (const double decay : {1e-1, 3e-2, 1e-2, 3e-3, 1e-3, 1e-4})
      candidates.push_back({windows, kUnits, decay, kRobust});
    for (const double decay : {3e-2, 3e-3})
      candidates.push_back({windows, kUnits, decay, kSquared});
  }
  return candidates;
}

Samples take_cells(const Samples& samples, const RowList& rows,
                   std::span<const std::size_t> columns) {
  Samples part{{}, pick_rows(samples.y, rows)};
  for (const std::size_t column : columns) part.x.push_back(pick_rows(samples.x[column], rows));
  return part;
}

class Trainer {
 public:
  Trainer(const EnsembleRows& rows, Key key)
      : rows_(rows),
        key_(key),
        inputs_(std::ranges::max(rows.source) + 1),
        folds_(std::ranges::max(rows.folds) + 1),
        candidates_(candidates_for(inputs_ < rows.source.size())),
        models_(candidates_.size() + 1) {}

  void serialize(Archive& archive) {
    archive(members_);
    archive.require(members_.size() <= (folds_ + kRefits) * models_);
    for (std::size_t m = 0; m < members_.size(); ++m)
      archive.require(members_[m].slopes.size() <= rows_.read_by(m / models_).columns.size());
  }

  std::optional<Ensemble> train(Pausable& job) {
    Ensemble ensemble{candidates_, std::vector<double>(models_, 1)};
    if (!train_until(folds_, ensemble.shares, job)) return std::nullopt;
    choose_shares(ensemble);
    if (!train_until(folds_ + kRefits, ensemble.shares, job)) return std::nullopt;
    ensemble.network = BypassNetwork(rows_.source.size());
    for (std::size_t fold = 0; fold < folds_; ++fold)
      ensemble.by_fold.emplace_back(rows_.read_by(fold).columns.size());
    const double halves = rows_.selected.empty() ? 2 : 1;
    for (std::size_t m = 0; m < members_.size(); ++m) {
      const double share = ensemble.shares[m % models_];
      const std::size_t fold = m / models_;
      if (share == 0) continue;
      if (fold < folds_) ensemble.by_fold[fold].add(members_[m], share);
      if (fold < folds_ && !rows_.selected.empty()) continue;
      ensemble.network.add(members_[m],
                           share / halves / static_cast<double>(fold < folds_ ? folds_ : kRefits));
    }
    ensemble.trend = BypassNetwork(inputs_);
    ensemble.trend.add(train_candidate({false, 0, 0.003, kRobust}, folds_, key_),
                       1 - ensemble.shares.back());
    favour_strong_slopes(ensemble.trend, rows_.samples);
    return ensemble;
  }

 private:
  // A fold past the last holds no row out. Returns false if the job stopped.
  bool train_until(std::size_t end_fold, const std::vector<double>& shares, Pausable& job) {
    while (members_.size() < end_fold * models_) {
      const std::size_t model = members_.size() % models_;
      members_.push_back(shares[model] > 0 ? train_one(members_.size() / models_, model)
                                           : BypassNetwork());
      const double progress =
          static_cast<double>(members_.size()) / static_cast<double>((folds_ + kRefits) * models_);
      if (!goes_on(job, progress, [&] { return to_bytes(*this); })) return false;
    }
    return true;
  }

  BypassNetwork train_one(std::size_t fold, std::size_t model) const {
    if (model == candidates_.size()) {
      BypassNetwork mean;
      mean.bias = mean_of(pick_rows(rows_.samples.y, split_by_fold(rows_.folds, fold).first));
      return mean;
    }
    return train_candidate(candidates_[model], fold, key_.with(fold).with(model));
  }

  BypassNetwork train_candidate(const Hyperparameters& candidate, std::size_t fold, Key own) const {
    const RowList training = split_by_fold(rows_.folds, fold).first;
    auto [inputs, columns] = rows_.read_by(fold);
    if (!candidate.reads_windows) columns.resize(inputs);
    // With little decay, one network's score would be largely the luck of its start.
    const std::size_t twins = candidate.units > 0 && candidate.decay < 0.005 ? 2 : 1;
    BypassNetwork member(columns.size());
    for (std::size_t twin = 0; twin < twins; ++twin) {
      const Key key = own.with(twin);
      const RowList used = thinned(training, kMostMemberRows, key.value());
      member.add(train_member(candidate, take_cells(rows_.samples, used, columns),
                              pick_rows(rows_.row_weights, used), key),
                 1 / static_cast<double>(twins));
    }
    return member;
  }

  void choose_shares(Ensemble& ensemble) const {
    const Columns errors = out_of_fold_errors();
    const Stacking stacking(errors, rows_.groups, rows_.row_weights);
    ensemble.shares = stacking.shares(key_);
    for (const std::vector<double>& own : errors)
      ensemble.mean_squares.push_back(mean_square_between(own, std::vector<double>(own.size())));
    if (beats_the_mean(stacking, ensemble.mean_squares, key_)) return;
    std::ranges::fill(ensemble.shares, 0);
    ensemble.shares.back() = 1;
  }

  Columns out_of_fold_errors() const {
    Columns errors(candidates_.size() + 1, std::vector<double>(rows_.samples.rows()));
    for (std::uint32_t fold = 0; fold < folds_; ++fold) {
      const RowList own = split_by_fold(rows_.folds, fold).second;
      const Samples held_out = take_cells(rows_.samples, own, rows_.read_by(fold).columns);
      for (std::size_t model = 0; model < errors.size(); ++model) {
        BypassNetwork network(held_out.x.size());
        network.add(members_[fold * errors.size() + model], 1);
        const std::vector<double> predicted = network.predict(held_out.x, own.size());
        for (std::size_t i = 0; i < own.size(); ++i)
          errors[model][own[i]] = std::clamp(predicted[i], rows_.least, rows_.most) - held_out.y[i];
      }
    }
    return errors;
  }

  const EnsembleRows& rows_;
  Key key_;
  std::size_t inputs_, folds_;
  std::vector<Hyperparameters> candidates_;
  std::size_t models_;
  std::vector<BypassNetwork> members_;  // fold by fold, each fold's mean last
};

}  // namespace

EnsembleRows::Selected EnsembleRows::read_by(std::size_t fold) const {
  if (fold < selected.size()) return selected[fold];
  Selected all{std::ranges::max(source) + 1, std::vector<std::size_t>(source.size())};
  std::iota(all.columns.begin(), all.columns.end(), 0);
  return all;
}

std::optional<Ensemble> Ensemble::train(const EnsembleRows& rows, Key key, Pausable& job,
                                        std::string_view state) {
  const SubnormalMode flush(SubnormalMode::kFlush);
  Trainer trainer(rows, key);
  if (!state.empty()) load_with(state, [&](Archive& archive) { archive(trainer); });
  return trainer.train(job);
}

std::vector<double> Ensemble::out_of_fold_predictions(const EnsembleRows& rows) const {
  std::vector<double> all(rows.samples.rows());
  for (std::uint32_t fold = 0; fold < by_fold.size(); ++fold) {
    const RowList own = split_by_fold(rows.folds, fold).second;
    const std::vector<double> predicted = by_fold[fold].predict(
        take_cells(rows.samples, own, rows.read_by(fold).columns).x, own.size());
    for (std::size_t i = 0; i < own.size(); ++i)
      all[own[i]] = std::clamp(predicted[i], rows.least, rows.most);
  }
  return all;
}

std::vector<double> Ensemble::permuted_errors(const EnsembleRows& rows, Key key) const {
  RowList donors(rows.folds.size());
  for (std::uint32_t fold = 0; fold < by_fold.size(); ++fold) {
    const RowList own = split_by_fold(rows.folds, fold).second;
    const RowList order = shuffled(own.size(), key.with(fold));
    for (std::size_t i = 0; i < own.size(); ++i) donors[own[i]] = own[order[i]];
  }
  const Samples mixed = take_rows(rows.samples, donors);
  std::vector<double> errors(std::ranges::max(rows.source) + 1);
  for (std::size_t input = 0; input < errors.size(); ++input) {
    EnsembleRows changed = rows;
    for (std::size_t column = 0; column < rows.source.size(); ++column) {
      if (rows.source[column] == input) changed.samples.x[column] = mixed.x[column];
    }
    errors[input] = mean_square_between(out_of_fold_predictions(changed), rows.samples.y);
  }
  return errors;
}

double ensemble_seconds(std::size_t inputs, std::size_t rows) {
  return 0.02 + 1e-5 * static_cast<double>(std::min(rows, kMostMemberRows) * (4 + inputs));
}

}  // namespace memeplex
