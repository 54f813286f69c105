#include "models/mixture/training.h"

#include <deque>

#include "models/ensemble/stacking.h"
#include "models/mixture/uncertainty.h"
#include "models/selection/inner_selection.h"
#include "simd/processor.h"
#include "stats/quantiles.h"

namespace memeplex {
namespace {

// Each on other rows, and from other random starts.
constexpr std::size_t kTrainingsOnAll = 2;

class MixtureTrainer {
 public:
  MixtureTrainer(const TrainingSet& set, const MixtureSettings& settings, const MixtureRows& inner,
                 const FoldInputs& fold_inputs)
      : set_(set), settings_(settings), inner_(inner), folds_(inner.count()) {
    views_.emplace_back(set, set.inputs, inner, settings.context);
    for (const std::vector<std::size_t>& inputs : fold_inputs)
      views_.emplace_back(set, inputs, inner, settings.context);
    choose_recipes();
    trending_ = views_[0].list.trending();
    for (InputView& view : views_) {
      for (const Recipe& recipe : recipes_) untrained(recipe, view);
      view.x = learn_terms(view.list.terms, view.reader, view.table);
    }
  }

  void serialize(Archive& archive, bool loads) {
    ModelArrays arrays = ArrayArchive::write(learners_);
    archive(arrays);
    if (!loads) return;
    learners_ = ArrayArchive::read<std::vector<Learner>>(arrays);
    archive.require(learners_.size() <= (folds_ + kTrainingsOnAll) * recipes_.size());
    for (std::size_t l = 0; l < learners_.size(); ++l) {
      const Learner& one = learners_[l];
      if (one.terms.empty()) continue;
      const Recipe& recipe = recipes_[l % recipes_.size()];
      InputView& view = view_of(l / recipes_.size());
      const Learner wanted = untrained(recipe, view);
      archive.require(one.terms == wanted.terms && one.level_terms == wanted.level_terms &&
                      one.forest.depth == recipe.boosting.depth &&
                      one.networks.empty() == (recipe.method == Recipe::Method::kTrees) &&
                      one.fits(view.x.size(), inner_.classes));
    }
  }

  std::optional<TrainedMixture> train(Pausable& job) {
    std::vector<double> shares(recipes_.size() + 1, 1);
    if (!train_until(folds_, shares, job)) return std::nullopt;
    TrainedMixture trained;
    shares = choose_shares(trained.log.recipes);
    if (!train_until(folds_ + kTrainingsOnAll, shares, job)) return std::nullopt;

    const InputView& whole = views_[0];
    Mixture& mixture = trained.mixture;
    mixture = {whole.reader, whole.list.terms, final_blend(shares)};
    mixture.origin = inner_.origin;
    mixture.unit = inner_.unit;
    if (inner_.classes == 0) set_trends(mixture);
    mixture.drop_unread_terms();

    FoldModels models{inner_};
    for (std::size_t fold = 0; fold < folds_; ++fold) {
      models.views.push_back(&view_of(fold));
      models.blends.push_back(blend_of(fold, shares));
      // The folds' own means differ, but say nothing of a row.
      if (shares.back() == 1) models.blends.back().constant = mixture.blend.constant;
    }
    Columns held_out = models.predict(inner_.all, {});
    mixture.smoothing = choose_smoothing(inner_, held_out, whole.table.places);
    smooth(held_out, whole.table.places, mixture.smoothing);
    trained.log.inner_error = in_unit(mean_of(inner_.squared_errors(held_out, inner_.all)));
    learn_uncertainty(models, whole.table, held_out, set_.key.with("gaps"), mixture);
    if (inner_.classes == 0)
      trained.interval = learn_interval(inner_, held_out[0], mixture.widths(whole.table));
    if (set_.rows.size() < set_.dataset.rows()) return trained;
    const std::vector<double> errors =
        permuted_errors(models, set_.inputs, set_.key.with("importance"));
    for (const double error : std::span(errors).subspan(1))
      trained.log.permuted_errors.push_back(trained.log.inner_error + in_unit(error) -
                                            in_unit(errors[0]));
    return trained;
  }

 private:
  InputView& view_of(std::size_t fold) { return views_[fold + 1 < views_.size() ? fold + 1 : 0]; }
  double in_unit(double mean_square) const { return inner_.unit * std::sqrt(mean_square); }

  static Learner untrained(const Recipe& recipe, InputView& view) {
    Learner learner{view.list.read_by(recipe)};
    if (recipe.method == Recipe::Method::kSimilarWells) learner.level_terms = view.list.levels();
    return learner;
  }

  // Without depths, or with few logs, many recipes come to the same.
  void choose_recipes() {
    TermList list = views_[0].list;
    for (Recipe recipe : settings_.recipes) {
      if (!list.suits(recipe)) continue;
      const auto same_terms = [&](const Recipe& other) {
        return list.read_by(other) == list.read_by(recipe);
      };
      if (same_terms({recipe.method, Recipe::Logs::kAll, recipe.context}))
        recipe.logs = Recipe::Logs::kAll;
      if (same_terms({recipe.method, recipe.logs})) recipe.context = Recipe::Context::kNone;
      if (std::ranges::none_of(recipes_, [&](const Recipe& other) {
            return other.method == recipe.method && other.huber == recipe.huber &&
                   (recipe.method == Recipe::Method::kTrees ? other.boosting == recipe.boosting
                                                            : other.decay == recipe.decay) &&
                   same_terms(other);
          }))
        recipes_.push_back(recipe);
    }
  }

  // Returns false if the job stopped.
  bool train_until(std::size_t end_fold, const std::vector<double>& shares, Pausable& job) {
    const auto total = static_cast<double>((folds_ + kTrainingsOnAll) * recipes_.size());
    while (learners_.size() < end_fold * recipes_.size()) {
      const std::size_t fold = learners_.size() / recipes_.size();
      const std::size_t r = learners_.size() % recipes_.size();
      InputView& view = view_of(fold);
      Learner learner = shares[r] > 0 ? untrained(recipes_[r], view) : Learner();
      const RowList rows = inner_.outside(fold);
      if (!learner.terms.empty() && !rows.empty()) {
        learner.train(recipes_[r],
                      {view.x, inner_.y, inner_.weights, inner_.groups, inner_.classes}, rows,
                      set_.key.with(fold).with(r));
      } else {
        learner = {};
      }
      learners_.push_back(std::move(learner));
      const auto saved = [&] { return save_with([&](Archive& out) { serialize(out, false); }); };
      if (!goes_on(job, static_cast<double>(learners_.size()) / total, saved)) return false;
    }
    return true;
  }

  // A learner that had nothing to learn from leaves its share to the constant.
  Blend blend_of(std::size_t fold, const std::vector<double>& shares) const {
    const RowList rows = inner_.outside(fold);
    Blend blend{.classes = inner_.classes,
                .constant = inner_.constant(rows.empty() ? inner_.all : rows),
                .constant_share = shares.back(),
                .limits = inner_.limits};
    for (std::size_t r = 0; r < recipes_.size(); ++r) {
      const Learner& learner = learners_[fold * recipes_.size() + r];
      if (learner.terms.empty()) blend.constant_share += shares[r];
      if (learner.terms.empty() || shares[r] == 0) continue;
      blend.learners.push_back(learner);
      blend.shares.push_back(shares[r]);
    }
    return blend;
  }

  // Networks cost little to apply, so half of each is those of the folds.
  Blend final_blend(const std::vector<double>& shares) const {
    Blend blend = blend_of(folds_, shares);
    for (std::size_t r = 0, place = 0; r < recipes_.size(); ++r) {
      const Learner& first = learners_[folds_ * recipes_.size() + r];
      if (first.terms.empty()) continue;
      const bool with_folds =
          views_.size() == 1 && folds_ > 1 && !first.networks.empty() && first.anchors.empty();
      Learner& merged = blend.learners[place++] = {};
      for (std::size_t fold = with_folds ? 0 : folds_; fold < folds_ + kTrainingsOnAll; ++fold) {
        const std::size_t count = fold < folds_ ? folds_ : kTrainingsOnAll;
        merged.add(learners_[fold * recipes_.size() + r],
                   (with_folds ? 0.5 : 1) / static_cast<double>(count));
      }
    }
    return blend;
  }

  // Of each recipe and last of the constant: each output's errors in turn.
  Columns held_out_errors() {
    const std::size_t rows = inner_.rows.size();
    const std::size_t outputs = std::max<std::size_t>(1, inner_.classes);
    Columns errors(recipes_.size() + 1, std::vector<double>(outputs * rows));
    for (std::size_t fold = 0; fold < folds_; ++fold) {
      const RowList own = inner_.inside(fold);
      const Columns x = take_rows({view_of(fold).x, inner_.y}, own).x;
      for (std::size_t r = 0; r < errors.size(); ++r) {
        std::vector<double> alone(errors.size());
        alone[r] = 1;
        const Columns predicted = blend_of(fold, alone).predict(x, own.size());
        for (std::size_t c = 0; c < outputs; ++c) {
          for (std::size_t i = 0; i < own.size(); ++i)
            errors[r][c * rows + own[i]] = predicted[c][i] - inner_.wanted(c, own[i]);
        }
      }
    }
    return errors;
  }

  // One long well, or one that every recipe gets wrong, would otherwise decide alone.
  static std::vector<double> evened(std::vector<double> weights, const Columns& errors,
                                    const std::vector<std::uint32_t>& groups) {
    Columns squares(std::ranges::max(groups) + 1, std::vector<double>(errors.size()));
    for (std::size_t r = 0; r < errors.size(); ++r) {
      for (std::size_t i = 0; i < groups.size(); ++i)
        squares[groups[i]][r] += errors[r][i] * errors[r][i];
    }
    std::vector<double> sizes(squares.size());
    std::ranges::transform(squares, sizes.begin(), higher_median);
    const double least = 0.01 * mean_of(sizes) + 1e-30;
    for (std::size_t i = 0; i < groups.size(); ++i)
      weights[i] /= std::sqrt(sizes[groups[i]] + least);
    return weights;
  }

  // Among two or three wells, one offset between them can hide all skill. Then the most cautious
  // recipe is trusted if it follows the target within each.
  bool follows_within_few_wells(const Columns& errors) const {
    constexpr std::size_t kFewWells = 3;
    constexpr double kLeastSkill = 0.2;
    if (folds_ > kFewWells) return false;
    const auto scatter = [&](const std::vector<double>& own) {
      double sum = 0;
      for (std::size_t fold = 0; fold < folds_; ++fold) {
        const std::vector<double> part = pick_rows(own, inner_.inside(fold));
        const double offset = mean_of(part);
        for (const double error : part) sum += (error - offset) * (error - offset);
      }
      return sum;
    };
    return scatter(errors.front()) < (1 - kLeastSkill) * scatter(errors.back());
  }

  std::vector<double> choose_shares(std::vector<RecipeScore>& scores) {
    const Columns errors = held_out_errors();
    std::vector<std::uint32_t> groups;
    std::vector<double> weights;
    while (groups.size() < errors[0].size()) {
      groups.insert(groups.end(), inner_.groups.begin(), inner_.groups.end());
      weights.insert(weights.end(), inner_.weights.begin(), inner_.weights.end());
    }
    std::vector<double> shares =
        Stacking(errors, groups, evened(weights, errors, groups)).shares(set_.key);
    std::vector<double> squares(errors.size());
    for (std::size_t r = 0; r < errors.size(); ++r) {
      for (const double error : errors[r])
        squares[r] += error * error / static_cast<double>(inner_.rows.size());
    }
    if (!settings_.may_be_constant) {
      shares = {1, 0};
    } else if (inner_.classes == 0 &&
               !beats_the_mean(Stacking(errors, groups, weights), squares, set_.key)) {
      std::ranges::fill(shares, 0);
      (follows_within_few_wells(errors) ? shares.front() : shares.back()) = 1;
    }
    for (std::size_t r = 0; r < errors.size(); ++r) {
      const Recipe one = r < recipes_.size() ? recipes_[r] : Recipe{Recipe::Method::kMean};
      scores.push_back({static_cast<double>(one.method), static_cast<double>(one.logs),
                        static_cast<double>(one.context), one.decay, one.huber, in_unit(squares[r]),
                        shares[r]});
    }
    return shares;
  }

  void set_trends(Mixture& mixture) const {
    if (trending_.empty()) return;
    Learner linear{trending_};
    const Columns& x = views_[0].x;
    linear.train({.method = Recipe::Method::kLinear, .decay = 0.003, .huber = 0.3},
                 {x, inner_.y, inner_.weights, inner_.groups, 0}, inner_.all, set_.key);
    Samples samples{.y = inner_.y};
    for (const std::size_t term : trending_) samples.x.push_back(x[term]);
    favour_strong_slopes(linear.networks[0], std::move(samples));
    for (std::size_t i = 0; i < trending_.size(); ++i) {
      Term& term = mixture.terms[trending_[i]];
      term.trend =
          (1 - mixture.blend.constant_share) * linear.networks[0].slopes[i] / term.deviation;
    }
  }

  const TrainingSet& set_;
  const MixtureSettings& settings_;
  const MixtureRows& inner_;
  std::size_t folds_;
  std::deque<InputView> views_;  // of all rows, and then of each fold if they select their own
  std::vector<Recipe> recipes_;
  std::vector<std::size_t> trending_;
  std::vector<Learner> learners_;  // fold by fold; one with no terms is not trained
};

}  // namespace

std::optional<TrainedMixture> train_mixture(const TrainingSet& set, const MixtureSettings& settings,
                                            Pausable& job, std::string_view checkpoint) {
  const MixtureRows inner(set);
  std::optional<TrainedMixture> trained;
  const auto train = [&](const FoldInputs& fold_inputs, Pausable& stage, std::string_view state) {
    const SubnormalMode flush(SubnormalMode::kFlush);
    MixtureTrainer trainer(set, settings, inner, fold_inputs);
    if (!state.empty()) load_with(state, [&](Archive& in) { trainer.serialize(in, true); });
    trained = trainer.train(stage);
  };
  select_in_folds(set, inner.rows, inner.folds, job, checkpoint, train);
  return trained;
}

TrainingCost mixture_cost(const Dataset& dataset, const MixtureSettings& settings) {
  const auto outputs =
      static_cast<double>(std::max<std::size_t>(1, dataset.target_variable.labels.size()));
  const auto columns = static_cast<double>(dataset.input_count * (dataset.has_depths() ? 6 : 2));
  const auto rows = static_cast<double>(dataset.rows());
  double trees = 0, leaves = 0;
  for (const Recipe& recipe : settings.recipes) {
    const double count = outputs * static_cast<double>(recipe.boosting.rounds);
    trees += recipe.method == Recipe::Method::kTrees ? count : 10 * outputs;
    leaves += count * static_cast<double>(std::size_t{1} << recipe.boosting.depth);
  }
  return {.seconds = 10 * trees * (5e-5 + 3e-9 * columns * std::min(rows, 8000.0)),
          .bytes = 64 * columns * std::min(rows, 30'000.0) + 24 * outputs * rows + 500 * leaves,
          .stored_numbers = 6 * leaves + 200 * columns * outputs};
}

}  // namespace memeplex
