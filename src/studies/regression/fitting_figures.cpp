#include "studies/panels.h"
#include "studies/regression/parts.h"
#include "studies/regression/record.h"

namespace memeplex {
namespace {

// Fig. 6 of Liu et al. 2022.
Figure grades_figure(const Report& report) {
  Figure figure{.name = "grades",
                .caption = fmt::format(
                    "The grey relational grade of each candidate input with {}, over all rows.",
                    target_name(report)),
                .panel_width = 380};
  const Frame graded = report.frame("inputs").sorted_by("grade");
  Panel panel{"", {.label = "grey relational grade", .covers = {0, 1}}};
  Layer used{Layer::kBars, "used", "grade", 0};
  Layer unused{Layer::kBars, "left out", "grade", kGrey};
  for (const Frame& input : graded.where("model", graded.text("model")).rows()) {
    const auto y = static_cast<double>(panel.y.categories.size());
    const double grade = input.number("grade");
    panel.y.categories.push_back(input.text("input"));
    (input.text("used") == "yes" ? used : unused).data.push_back({NAN, y, 0, grade});
    panel.notes.push_back({grade + (grade > 0.85 ? -0.06 : 0.06), y, fmt::format("{:.3f}", grade)});
  }
  if (!graded.empty()) panel.layers = {used, unused};
  figure.panel_height = 22 * static_cast<double>(panel.notes.size() + 1);
  figure.panels = {panel};
  return figure;
}

Figure importance_figure(const Report& report) {
  Figure figure{.name = "importance",
                .caption =
                    "How much the RMSE grows, in the model's own blind validation, when an input "
                    "is shuffled.",
                .panel_width = 320,
                .has_legend = false};
  for (const Frame& model : report.frame("importance").groups({"model"})) {
    Panel& panel = figure.panels.emplace_back(
        Panel{model.text("model"),
              {.label = with_unit("shuffled − usual RMSE", target_unit(report)), .covers = {0}},
              {.reversed = true, .categories = model.distinct("input")},
              {{Layer::kBars, "", "importance"}}});
    for (double y = 0; const double growth : model.numbers("importance"))
      panel.layers[0].data.push_back({NAN, y++, 0, growth});
    figure.panel_height = 22 * static_cast<double>(model.size() + 1);
  }
  return figure;
}

// Fig. 9 of Rajabi et al. 2021.
Figure subsets_figure(const Report& report) {
  Panel panel{"", {.label = "inputs", .whole = true}, {with_unit("RMSE", target_unit(report))}};
  int style = 0;
  for (const Frame& validation : report.frame("subsets").groups({"validation"})) {
    const bool is_final = validation.text("validation") == kFinalFit;
    Spread spread(is_final ? "all rows" : validation.text("validation") + " validation", style++);
    for (const Frame& size : validation.sorted_by("size").groups({"size"}))
      spread.add(size.number("size"), size.numbers("rmse"));
    spread.draw_in(panel);
    const Frame chosen = validation.where("chosen", "yes");
    if (is_final && !chosen.empty()) {
      panel.layers.push_back({Layer::kRings,
                              "chosen",
                              "chosen",
                              kBlack,
                              {{chosen.number("size"), chosen.number("rmse")}}});
    }
  }
  return {"subsets",
          "",
          "The RMSE of the best inputs of each number: the median over the fits, and the band "
          "between their quartiles.",
          {panel}};
}

std::vector<Course> courses_in(const Results& results, const Series& series,
                               std::vector<CurvePoint> RegressionRun::*field) {
  std::vector<Course> courses;
  for (const Record& record : results.records(series)) {
    if (record.empty() || record[field].size() < 2) continue;
    Course& course = courses.emplace_back();
    for (const CurvePoint& point : record[field]) course.emplace_back(point.step, point.error);
  }
  return courses;
}

// Fig. 8 of Liu et al. 2022, and Fig. 12 of Rajabi et al. 2021.
Figure training_figure(const Report& report) {
  const Axis rmse{with_unit("training RMSE", target_unit(report)), true};
  std::vector<std::string> validations;
  std::vector<Panel> panels;
  for (const Series& series : report.manifest().series) {
    if (is_selection(series) || is_final(series)) continue;
    const std::string& validation = series.labels[kValidationLabel];
    const std::size_t first = 2 * place_in(validations, validation);
    if (first == panels.size()) {
      panels.push_back({validation + ": swarm", {.label = "iteration", .whole = true}, rmse});
      panels.push_back({validation + ": Levenberg-Marquardt", {"epoch", true, true}, rmse});
    }
    const std::string& model = series.labels[kModelLabel];
    for (const auto stage : {&RegressionRun::swarm_curve, &RegressionRun::descent_curve}) {
      Spread spread(model, report.style_of(model));
      follow_courses(courses_in(report.results(), series, stage),
                     std::bind_front(&Spread::add, &spread));
      spread.draw_in(panels[first + (stage == &RegressionRun::descent_curve ? 1 : 0)]);
    }
  }
  return {.name = "training",
          .caption =
              "Training error: the median over the fits, and the band between their quartiles. "
              "A fit that has stopped keeps its last value.",
          .panels = panels,
          .columns = 2,
          .panel_width = 340,
          .panel_height = 220};
}

}  // namespace

void add_fitting_figures(std::vector<Figure>& figures, const Report& report) {
  for (const auto make : {importance_figure, grades_figure, subsets_figure, training_figure})
    add_figure(figures, make(report), report.most_panels());
}

}  // namespace memeplex
