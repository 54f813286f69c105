#include "studies/panels.h"

#include <algorithm>
#include <set>

#include "stats/quantiles.h"

namespace memeplex {
namespace {

// Panels are sized for a grid of them. A long legend needs more width still.
void enlarge_lone_panel(Figure& figure) {
  if (figure.panel_width > 300) return;
  std::set<std::string> series;
  for (const Layer& layer : figure.panels[0].layers) series.insert(layer.series);
  const bool is_wide = figure.panel_width > figure.panel_height;
  const double growth = figure.has_legend && series.size() > 8 ? 2.2 : 1.6;
  figure.panel_width *= is_wide ? 1.3 * growth : growth;
  const bool lists_down =
      !figure.panels[0].y.categories.empty() && figure.panels[0].x.categories.empty();
  if (!lists_down && figure.panel_height <= 300) figure.panel_height *= growth;
}

}  // namespace

void add_figure(std::vector<Figure>& figures, Figure figure, std::size_t most_panels) {
  std::vector<Panel> panels = std::exchange(figure.panels, {});
  std::erase_if(panels, [](const Panel& panel) { return panel.layers.empty(); });
  const std::size_t pages = (panels.size() + most_panels - 1) / most_panels;
  for (std::size_t page = 0; page < pages; ++page) {
    Figure& part = figures.emplace_back(figure);
    for (std::size_t p = page * most_panels; p < std::min(panels.size(), (page + 1) * most_panels);
         ++p)
      part.panels.push_back(std::move(panels[p]));
    if (pages > 1)
      part.name += ' ' + (most_panels == 1 ? part.panels[0].title : std::to_string(page + 1));
    if (part.panels.size() == 4 && part.columns == 3) part.columns = 2;
    if (part.panels.size() == 1) enlarge_lone_panel(part);
  }
}

Spread::Spread(const std::string& series, int style)
    : median_{Layer::kCurve, series, "median", style},
      band_{Layer::kBand, series, "quartiles", style} {}

void Spread::add(double x, std::vector<double> values) {
  const Quantiles quantiles(std::move(values));
  median_.data.push_back({x, quantiles.at(0.5)});
  band_.data.push_back({x, NAN, quantiles.at(0.25), quantiles.at(0.75)});
}

void Spread::draw_in(Panel& panel) const {
  if (!median_.data.empty()) panel.layers.insert(panel.layers.end(), {median_, band_});
}

void follow_courses(const std::vector<Course>& courses,
                    const std::function<void(double, const std::vector<double>&)>& visit) {
  constexpr double kMostPlaces = 300;
  std::set<double> places;
  for (const Course& course : courses) {
    for (const auto& point : course) places.insert(point.first);
  }

  double next = -HUGE_VAL;
  for (const double x : places) {
    // The steps widen, so that the start keeps its detail on a logarithmic axis.
    if (x < next && x != *places.rbegin()) continue;
    next = x + std::min(x / 20, *places.rbegin() / kMostPlaces);
    std::vector<double> values;
    for (const Course& course : courses) {
      const auto after = std::ranges::upper_bound(course, x, {}, &Course::value_type::first);
      if (after != course.begin()) values.push_back(std::prev(after)->second);
    }
    visit(x, values);
  }
}

std::string with_unit(const std::string& label, const std::string& unit) {
  return unit.empty() ? label : label + " (" + unit + ')';
}

}  // namespace memeplex
