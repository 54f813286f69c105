#include <numeric>

#include "models/classifier.h"
#include "stats/summary.h"
#include "studies/classification/parts.h"
#include "studies/fits/model_entry.h"
#include "studies/panels.h"

namespace memeplex {
namespace {

// Figs. 3 to 6 of Liu et al. 2007.
Figure progress_figure(const Report& report) {
  Figure figure{.name = "progress",
                .caption =
                    "The search for a reduct, as the mean of the runs. A run that has stopped "
                    "keeps its last value.",
                .columns = 2,
                .panel_width = 340,
                .panel_height = 190};
  const std::vector<Frame> methods = report.frame("progress").groups({"method"});
  for (const auto& [column, title] :
       {std::pair<std::string, const char*>("dependency", "best dependency"),
        {"size", "size of the best set"},
        {"mean_dependency", "mean dependency of the population"},
        {"mean_size", "mean size in the population"}}) {
    Panel& panel =
        figure.panels.emplace_back(Panel{title,
                                         {.label = "iteration", .whole = true},
                                         {column.ends_with("size") ? "attributes" : "dependency"}});
    for (int style = 0; const Frame& method : methods) {
      std::vector<Course> courses;
      for (const Frame& run : method.groups({"run"})) {
        Course& course = courses.emplace_back();
        for (const Frame& step : run.rows())
          course.emplace_back(step.number("iteration"), step.number(column));
      }
      Layer& curve =
          panel.layers.emplace_back(Layer{Layer::kCurve, method.text("method"), "mean", style++});
      follow_courses(courses, [&](double iteration, const std::vector<double>& values) {
        curve.data.push_back({iteration, summarize(values).mean});
      });
    }
  }
  return figure;
}

Panel confusion_panel(const Frame& matrix, const std::vector<std::string>& classes) {
  Panel panel{matrix.text("model"),
              {.label = "predicted", .categories = classes},
              {.label = "measured", .reversed = true, .categories = classes},
              {{Layer::kCells, "", "share of the measured class"}}};
  for (double y = 0; const Frame& line : matrix.groups({"measured"})) {
    const std::vector<double> counts = line.numbers("rows");
    const double total = std::reduce(counts.begin(), counts.end());
    for (double x = 0; const double count : counts) {
      if (count > 0) {
        panel.layers[0].data.push_back({.x = x, .y = y, .value = count / total});
        panel.notes.push_back({x, y, fmt::format("{}", count), count / total > 0.6});
      }
      ++x;
    }
    ++y;
  }
  return panel;
}

Figure confusion_figure(const Frame& confusion) {
  const std::string validation = confusion.text("validation");
  const std::vector<std::string> classes = confusion.distinct("measured");
  const double side = std::max(170.0, 38 * static_cast<double>(classes.size()));
  Figure figure{.name = "confusion " + validation,
                .heading = validation + " validation",
                .caption = "The test rows of " + validation +
                           " validation by measured and predicted class, over all repeats.",
                .columns = side > 250 ? 2U : 3U,
                .panel_width = side,
                .panel_height = side,
                .shade_label = "share of the class (%)"};
  for (const Frame& matrix : confusion.groups({"model"}))
    figure.panels.push_back(confusion_panel(matrix, classes));
  return figure;
}

Figure reliability_figure(const Frame& bins) {
  const std::string validation = bins.text("validation");
  Figure figure{
      .name = "reliability " + validation,
      .heading = validation + " validation",
      .caption = "How often the test rows of " + validation +
                 " validation are right, by the probability of their predicted class. "
                 "A calibrated model follows the diagonal. The bars show where its rows lie.",
      .panel_width = 200,
      .panel_height = 200};
  for (const Frame& model : bins.groups({"model"})) {
    Layer right{Layer::kCurve, "rows that are right", "share", 0};
    Layer rows{Layer::kBars, "share of all rows", "share", kGrey, {}, 8};
    const std::vector<double> counts = model.numbers("rows");
    const double total = std::reduce(counts.begin(), counts.end());
    for (const Frame& bin : model.rows()) {
      const double probability = 100 * bin.number("probability");
      right.data.push_back({probability, 100 * bin.number("accuracy")});
      rows.data.push_back({std::min(9.0, std::floor(probability / 10)) * 10 + 5, NAN, 0,
                           100 * bin.number("rows") / total});
    }
    figure.panels.push_back(
        {model.text("model"),
         {"probability (%)"},
         {"rows (%)"},
         {right, rows, {Layer::kGuide, "calibrated", "", kBlack, {{0, 0}, {100, 100}}}}});
  }
  return figure;
}

}  // namespace

std::vector<Figure> classification_figures(const Report& report) {
  std::vector<Figure> figures;
  for (const Frame& confusion : report.frame("confusion").groups({"validation"}))
    add_figure(figures, confusion_figure(confusion), report.most_panels());
  const StoredKinds kinds(report.manifest().settings, classifier_kinds());
  const auto is_constant = [&](const std::string& model) {
    return kinds.baseline(model) == Baseline::kConstant;
  };
  for (const Frame& bins : report.frame("reliability").groups({"validation"})) {
    if (!std::ranges::all_of(bins.distinct("model"), is_constant))
      add_figure(figures, reliability_figure(bins), report.most_panels());
  }
  add_figure(figures, progress_figure(report), report.most_panels());
  return figures;
}

}  // namespace memeplex
