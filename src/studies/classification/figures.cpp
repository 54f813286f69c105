#include <numeric>

#include "stats/summary.h"
#include "studies/classification/parts.h"
#include "studies/classification/probabilities.h"
#include "studies/fits/log_figures.h"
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

// Beyond this many classes, the cells are small and hold no numbers.
constexpr std::size_t kMostCountedClasses = 24;

// In at most four letters, which fit a cell.
std::string short_count(double count) {
  if (count < 1e4) return fmt::format("{}", count);
  if (count < 999'500) return fmt::format("{:.0f}k", count / 1e3);
  return fmt::format("{:.{}f}M", count / 1e6, count < 9.95e6 ? 1 : 0);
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
        if (classes.size() <= kMostCountedClasses)
          panel.notes.push_back({x, y, short_count(count), count / total > 0.6});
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
  const double side = std::max(170.0, (classes.size() > kMostCountedClasses ? 20 : 38) *
                                          static_cast<double>(classes.size()));
  Figure figure{.name = "confusion " + validation,
                .heading = validation + " validation",
                .caption = "The test rows of " + validation +
                           " validation by measured and predicted class, over all repeats.",
                .columns = side > 400   ? 1U
                           : side > 250 ? 2U
                                        : 3U,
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

ScoredWell scored_classes(const HeldOutWell& well, const Variable& target) {
  TargetPicture picture{target};
  const auto has_some = [](const HeldOutWell::Place& place) {
    return !StoredProbabilities(*place.fit).empty();
  };
  if (std::ranges::all_of(well.places, has_some))
    picture.probabilities.resize(target.labels.size());
  double wrong = 0;
  for (const HeldOutWell::Place& place : well.places) {
    const HeldOutRow& row = place.row();
    wrong += row.predicted != row.measured ? 1 : 0;
    picture.predicted.depths.push_back(place.depth);
    picture.predicted.values.push_back(row.predicted - 1);
    picture.measured.values.push_back(row.measured - 1);
    const StoredProbabilities probabilities(*place.fit);
    for (std::size_t c = 0; c < picture.probabilities.size(); ++c)
      picture.probabilities[c].push_back(probabilities.of(place.index, c));
  }
  picture.measured.depths = picture.predicted.depths;
  picture.thin();
  const double share = wrong / static_cast<double>(well.places.size());
  return {std::move(picture), share, fmt::format("accuracy {:.1f}%", 100 * (1 - share))};
}

// The rows of a decision table lie at no depths.
bool is_of_logs(const Manifest& manifest) {
  return !manifest.data[&FitData::drawn_wells].empty() ||
         !manifest.text("depth_unit").at(0).empty();
}

}  // namespace

std::vector<Figure> classification_figures(const Report& report) {
  std::vector<Figure> figures;
  if (is_of_logs(report.manifest())) {
    const Variable target = stored_variables(report.manifest()).back();
    add_composite_logs(figures, report,
                       [&](const HeldOutWell& well) { return scored_classes(well, target); });
  }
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
