#include "models/selection/feature_selection.h"

#include <algorithm>

#include "base/yaml.h"

#include "models/selection/grey.h"
#include "optimize/algorithm_entry.h"

namespace memeplex {
namespace {

constexpr std::size_t kPapersKeep = 5;
constexpr std::size_t kMostWrappedInputs = 100;
constexpr std::size_t kMostQuickRows = 1000;

Swarm genetic_swarm(std::uint64_t population, std::uint64_t iterations) {
  return {read_algorithms(parse_yaml(fmt::format("{{name: ga, population: {}}}", population), ""))
              .front()
              .algorithm,
          {Budget::kIterations, iterations}};
}

// The paper's network of 6 and 5 units.
Backprop subset_scorer(const Options& options) {
  if (options.text("trainer") == "ga") return {.hidden = {6, 5}, .swarm = genetic_swarm(50, 100)};
  // Small weights and firm damping get there in few epochs.
  return {.hidden = {6, 5}, .epochs = options.whole("epochs"), .damping = 1, .weight_size = 0.4};
}

}  // namespace

const std::vector<Option>& FeatureSelection::options() {
  static const std::vector<Option> declared = {
      Option::choice("method", {"grey", "wrapper"},
                     "grey relational analysis, or a search of subsets scored by a network"),
      Option::whole("keep", Option::kAbsent, 1, 1000,
                    "inputs to keep; by default 5 for grey, and for wrapper as few as serve"),
      Option::number("resolution", "0.5", 0.001, 1, "grey: the paper's xi"),
      Option::flag("either_sign", true,
                   "grey: grade a log that falls as the target rises like one that rises"),
      Option::choice("trainer", {"lm", "ga"}, "wrapper: Levenberg-Marquardt, or the paper's GA"),
      Option::whole("epochs", "30", 1, 1'000'000, "wrapper: of Levenberg-Marquardt"),
      Option::whole("population", "12", 2, 100'000, "wrapper: of the GA over subsets"),
      Option::whole("iterations", "4", 1, 1'000'000, "wrapper: of that GA, for each size"),
      Option::number("tolerance", "0.02", 0, 10,
                     "wrapper: a subset serves if its RMSE is within this share of the least")};
  return declared;
}

FeatureSelection::FeatureSelection(const Setting& select, std::size_t inputs)
    : options_(select, options(), "select") {
  resolved = options_.all();
  const bool wraps = options_.text("method") == "wrapper";
  keep_ = options_.has("keep") ? options_.whole("keep") : wraps ? 0 : std::min(inputs, kPapersKeep);
  if (keep_ > inputs)
    options_["keep"].refuse("is {}, but there are only {}", keep_, counted(inputs, "input"));
  drops_inputs_ = keep_ < inputs && inputs > 1;
  if (!wraps) return;
  // A wrapper grades nothing, so the default of the grey grade must not set its fits apart.
  if (select.find("either_sign") == nullptr) resolved.put("either_sign", Setting::of("false"));
  if (inputs > kMostWrappedInputs)
    select.refuse("a wrapper takes at most {}; name fewer", counted(kMostWrappedInputs, "input"));
  wrapper_ = {subset_scorer(options_),
              genetic_swarm(options_.whole("population"), options_.whole("iterations"))};
}

double FeatureSelection::seconds(std::size_t inputs, std::size_t rows) const {
  return wrapper_ ? selection_seconds(*wrapper_, inputs, std::min(rows, most_rows_)) : 0;
}

FeatureSelection FeatureSelection::quicker() const {
  FeatureSelection quick = *this;
  if (wrapper_) {
    quick.wrapper_->search.reset();
    quick.most_rows_ = kMostQuickRows;
  }
  return quick;
}

std::optional<SelectedFeatures> FeatureSelection::choose(const Samples& training, Key key,
                                                         Pausable& job,
                                                         std::string_view state) const {
  SelectedFeatures chosen;
  if (!wrapper_) {
    chosen.grades =
        grey_grades(training, options_.number("resolution"), options_.flag("either_sign"));
    chosen.inputs = highest(chosen.grades, keep_);
    return chosen;
  }
  Scaling scaling;
  const Samples samples = centred(scaling.learn(training));
  std::optional<std::vector<ScoredSubset>> best = best_subsets(*wrapper_, samples, key, job, state);
  if (!best) return std::nullopt;
  chosen.inputs = (keep_ > 0 ? (*best)[keep_ - 1]
                             : smallest_good_subset(*best, samples, options_.number("tolerance")))
                      .inputs;
  chosen.subsets = std::move(*best);
  const double half_range = (scaling.target.high - scaling.target.low) / 2;
  for (ScoredSubset& subset : chosen.subsets) subset.mean_square *= half_range * half_range;
  return chosen;
}

}  // namespace memeplex
