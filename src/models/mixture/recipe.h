#pragma once

#include <map>

#include "models/mixture/term.h"
#include "models/trees/boosting.h"

namespace memeplex {

// One way to learn the target: by what, from which logs, and with what of their neighbours.
struct Recipe {
  enum class Method : std::uint8_t { kLinear, kNetwork, kSimilarWells, kTrees, kMean };
  enum class Logs : std::uint8_t { kAll, kLasting, kPorosity };
  enum class Context : std::uint8_t {
    kNone,
    kNeighbours,
    kMedians,
    kBeds,
    kCleanLine,
    kNormalised
  };

  Method method;
  Logs logs = Logs::kAll;
  Context context = Context::kNone;
  double decay = NAN;       // of a network's or a linear model's weights
  double huber = HUGE_VAL;  // errors beyond this many deviations count in proportion
  Boosting boosting;
};

// What `auto` tries. The first is the most cautious.
std::vector<Recipe> regression_recipes();
std::vector<Recipe> classification_recipes();

// The terms that recipes read from one set of inputs.
class TermList {
 public:
  TermList(const Dataset& dataset, const RowList& rows, const LogReader& reader);

  // The places in `terms` of what a recipe reads, which are added as needed.
  std::vector<std::size_t> read_by(const Recipe& recipe);
  // Of the logs' running levels, by which wells are alike.
  std::vector<std::size_t> levels();
  // Of the numbers that are followed beyond their training range.
  std::vector<std::size_t> trending();
  // Whether the recipe is itself on these inputs, and not one of the others.
  bool suits(const Recipe& recipe) const;

  std::vector<Term> terms;

 private:
  std::size_t place_of(const Term& term);
  void add_log(std::size_t input, Recipe::Context context, std::vector<std::size_t>& places);

  const Dataset& dataset_;
  const LogReader& reader_;
  std::vector<std::size_t> all_, lasting_, porosity_;  // among the reader's inputs
  std::optional<std::size_t> gamma_ray_;
  std::vector<std::vector<Term>> indicators_;       // of each input: its labels, and its absence
  std::multimap<std::size_t, std::size_t> places_;  // of each input's terms
};

}  // namespace memeplex
