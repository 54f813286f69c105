#include "models/mixture/recipe.h"

#include "models/features.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

using enum Recipe::Method;
using Logs = Recipe::Logs;
using Context = Recipe::Context;

constexpr double kSquaredLoss = HUGE_VAL;
constexpr double kHuberLoss = 0.3;

Recipe trees_on(Logs logs, Context context, Boosting boosting) {
  return {kTrees, logs, context, NAN, boosting.huber, boosting};
}

}  // namespace

std::vector<Recipe> regression_recipes() {
  constexpr Boosting kPlain{.rounds = 60, .depth = 5, .rate = 0.12};
  constexpr Boosting kRobust{.rounds = 70, .depth = 5, .rate = 0.12, .huber = 0.4};
  Boosting few_logs = kRobust;
  few_logs.column_share = 0.6;
  return {{kLinear, Logs::kAll, Context::kNone, 0.3, kSquaredLoss},
          {kLinear, Logs::kAll, Context::kNone, 0.03, kSquaredLoss},
          {kLinear, Logs::kLasting, Context::kNone, 0.003, kSquaredLoss},
          {kLinear, Logs::kAll, Context::kNeighbours, 0.3, kSquaredLoss},
          {kLinear, Logs::kLasting, Context::kMedians, 0.01, kHuberLoss},
          {kNetwork, Logs::kAll, Context::kNone, 0.1, kHuberLoss},
          {kNetwork, Logs::kAll, Context::kNone, 0.003, kHuberLoss},
          {kNetwork, Logs::kAll, Context::kNeighbours, 0.01, kHuberLoss},
          {kNetwork, Logs::kLasting, Context::kNone, 0.01, kHuberLoss},
          {kNetwork, Logs::kLasting, Context::kNone, 0.03, kSquaredLoss},
          {kNetwork, Logs::kLasting, Context::kNone, 0.0001, kHuberLoss},
          {kNetwork, Logs::kLasting, Context::kNeighbours, 0.001, kHuberLoss},
          {kNetwork, Logs::kLasting, Context::kMedians, 0.03, kHuberLoss},
          {kNetwork, Logs::kLasting, Context::kMedians, 0.003, kSquaredLoss},
          {kNetwork, Logs::kLasting, Context::kMedians, 0.001, kHuberLoss},
          {kNetwork, Logs::kLasting, Context::kBeds, 0.003, kHuberLoss},
          {kNetwork, Logs::kLasting, Context::kCleanLine, 0.003, kHuberLoss},
          {kNetwork, Logs::kLasting, Context::kNormalised, 0.01, kHuberLoss},
          {kNetwork, Logs::kPorosity, Context::kMedians, 0.002, kHuberLoss},
          {kSimilarWells, Logs::kLasting, Context::kMedians, 0.003, kHuberLoss},
          trees_on(Logs::kAll, Context::kNeighbours, kPlain),
          trees_on(Logs::kLasting, Context::kBeds, kRobust),
          trees_on(Logs::kPorosity, Context::kNeighbours, few_logs)};
}

std::vector<Recipe> classification_recipes() {
  constexpr Boosting kShallow{.rounds = 35, .depth = 4, .rate = 0.2};
  constexpr Boosting kDeep{.rounds = 30, .depth = 6, .rate = 0.3, .column_share = 0.6};
  return {{kNetwork, Logs::kAll, Context::kNone, 0.03, kSquaredLoss},
          {kNetwork, Logs::kLasting, Context::kMedians, 0.003, kSquaredLoss},
          {kNetwork, Logs::kAll, Context::kNormalised, 0.01, kSquaredLoss},
          trees_on(Logs::kLasting, Context::kNone, kDeep),
          trees_on(Logs::kLasting, Context::kBeds, kShallow),
          trees_on(Logs::kLasting, Context::kCleanLine, kShallow),
          trees_on(Logs::kAll, Context::kNormalised, kShallow)};
}

TermList::TermList(const Dataset& dataset, const RowList& rows, const LogReader& reader)
    : dataset_(dataset), reader_(reader) {
  const std::vector<std::size_t> lasting = lasting_inputs(dataset, rows, reader.variables());
  for (const LogReader::Input& input : reader.inputs()) {
    const std::size_t i = all_.size();
    const LogKind* kind = find_log_kind(dataset.variables[input.variable].name);
    all_.push_back(i);
    if (std::ranges::count(lasting, input.variable) > 0) lasting_.push_back(i);
    if (kind != nullptr && (kind->nature == LogKind::kDensity || kind->nature == LogKind::kNeutron))
      porosity_.push_back(i);
    if (kind == find_log_kind("GR") && input.is_log) gamma_ray_ = i;
    std::vector<Term>& own = indicators_.emplace_back();
    // Which logs were run tells of the well and not of the rock.
    if (kind != nullptr && !input.has_labels) continue;
    for (const Feature& feature : learn_features(dataset, {input.variable}, {}, false, rows)) {
      if (feature.matches(NAN)) {
        own.push_back({i, Term::Form::kMissing});
      } else if (input.has_labels) {
        own.push_back({i, Term::Form::kLabel, kValue, static_cast<std::size_t>(feature.label)});
      }
    }
  }
}

std::size_t TermList::place_of(const Term& term) {
  const auto [first, end] = places_.equal_range(term.input);
  for (auto known = first; known != end; ++known) {
    if (terms[known->second].is_like(term)) return known->second;
  }
  terms.push_back(term);
  return places_.emplace(term.input, terms.size() - 1)->second;
}

void TermList::add_log(std::size_t input, Context context, std::vector<std::size_t>& places) {
  using enum Term::Form;
  const auto add = [&](Term::Form form, std::size_t statistic) {
    places.push_back(place_of({input, form, statistic}));
  };
  const auto add_gradients = [&] {
    for (std::size_t above = kFirstMean; above < reader_.statistics(); above += 2)
      add(kGradient, above);
    add(kContrast, kLongMedian);
    add(kContrast, kLevel);
  };
  const auto add_clean_line = [&] {
    add(kContrast, kCleanLine);
    add(kNormalised, kCleanLine);
  };
  switch (context) {
    case Context::kNone:
      return add(kStatistic, kValue);
    case Context::kNeighbours:
      add(kStatistic, kValue);
      for (std::size_t mean = kFirstMean; mean < reader_.statistics(); ++mean)
        add(kStatistic, mean);
      return;
    case Context::kMedians:
      add(kDespiked, kShortMedian);
      add(kStatistic, kShortMedian);
      return add(kStatistic, kLongMedian);
    case Context::kBeds:
      add(kStatistic, kValue);
      add(kStatistic, kShortMedian);
      if (input == gamma_ray_) add_clean_line();
      return add_gradients();
    case Context::kCleanLine:
      if (input == gamma_ray_) return add_clean_line();
      add(kDespiked, kShortMedian);
      return add(kStatistic, kShortMedian);
    case Context::kNormalised:
      add(kNormalised, kCleanLine);
      return add_gradients();
  }
}

std::vector<std::size_t> TermList::read_by(const Recipe& recipe) {
  std::vector<std::size_t> places;
  const bool by_porosity = recipe.logs == Logs::kPorosity && !porosity_.empty();
  for (const std::size_t i : by_porosity                 ? porosity_
                             : recipe.logs == Logs::kAll ? all_
                                                         : lasting_) {
    const LogReader::Input& input = reader_.inputs()[i];
    if (!input.has_labels) add_log(i, input.is_log ? recipe.context : Context::kNone, places);
    for (const Term& term : indicators_[i]) places.push_back(place_of(term));
  }
  return places;
}

std::vector<std::size_t> TermList::levels() {
  std::vector<std::size_t> places;
  for (const std::size_t i : lasting_) {
    if (!reader_.inputs()[i].is_log) continue;
    for (const Statistic level : {kCleanLine, kShaleLine})
      places.push_back(place_of({i, Term::Form::kStatistic, level}));
  }
  return places;
}

std::vector<std::size_t> TermList::trending() {
  std::vector<std::size_t> places;
  for (const std::size_t i : lasting_) {
    const LogReader::Input& input = reader_.inputs()[i];
    if (!dataset_.variables[input.variable].labels.empty()) continue;
    places.push_back(
        place_of(input.is_log ? Term{i, Term::Form::kDespiked, kShortMedian} : Term{i}));
  }
  return places;
}

bool TermList::suits(const Recipe& recipe) const {
  if (recipe.logs == Logs::kPorosity) return !porosity_.empty() && porosity_ != lasting_;
  if (recipe.method == kSimilarWells) return reader_.statistics() > 1;
  return recipe.context != Context::kCleanLine || gamma_ray_.has_value();
}

}  // namespace memeplex
