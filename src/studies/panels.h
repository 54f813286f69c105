#pragma once

#include "studies/report.h"

namespace memeplex {

// Adds a figure, as several if it has more panels than one may, and not at all if it has none.
void add_figure(std::vector<Figure>& figures, Figure figure, std::size_t most_panels);

// The median of some runs along x, and the band between their quartiles.
class Spread {
 public:
  Spread(const std::string& series, int style);

  void add(double x, std::vector<double> values);
  void draw_in(Panel& panel) const;

 private:
  Layer median_, band_;
};

// The course of one run: (x, y), with x rising.
using Course = std::vector<std::pair<double, double>>;

// Calls `visit(x, the value of each run)` along the courses. A run that ends early keeps its last.
void follow_courses(const std::vector<Course>& courses,
                    const std::function<void(double, const std::vector<double>&)>& visit);

// "RMSE (%)".
std::string with_unit(const std::string& label, const std::string& unit);

}  // namespace memeplex
