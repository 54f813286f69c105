#pragma once

#include <optional>

#include "optimize/algorithms/auto/parabola.h"
#include "optimize/algorithms/auto/vectors.h"

namespace memeplex::portfolio {

// Chooses step lengths by parabolas. A gradient costs D evaluations and a length only one, so it
// goes on past Armijo's condition for as long as the parabola promises a fair further gain.
class LineSearch {
 public:
  LineSearch() = default;
  // From the value and the slope at length 0.
  LineSearch(double value, double slope, double longest)
      : slope_(slope), longest_(longest), knots_{{0, value}} {}

  void insert(double length, double value);
  // The length to try next; nothing if the best will do, or there is no hope. It stops once the
  // promise is under `fair_share` of what it has gained.
  std::optional<double> next(double fair_share) const;
  // Length 0 if nothing has gained.
  Knot best() const { return knots_[best_place()]; }
  double gain(double value) const { return knots_.front().y - value; }
  double slope() const { return slope_; }
  double longest() const { return longest_; }

  void serialize(Archive& archive);

 private:
  std::size_t best_place() const;

  double slope_ = 0;
  double longest_ = 1;
  std::vector<Knot> knots_{{0, 0}};
};

}  // namespace memeplex::portfolio
