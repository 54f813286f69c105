#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <numeric>

#include "base/text.h"
#include "stats/prediction_errors.h"
#include "stats/quantiles.h"
#include "stats/summary.h"
#include "studies/panels.h"
#include "studies/regression/parts.h"

namespace memeplex {
namespace {

std::vector<DataPoint> data_of(const Frame& rows, const char* x, const char* y) {
  const std::vector<double> xs = rows.numbers(x);
  const std::vector<double> ys = rows.numbers(y);
  std::vector<DataPoint> data(rows.size());
  for (std::size_t i = 0; i < data.size(); ++i) data[i] = {xs[i], ys[i]};
  return data;
}

std::vector<double> errors_in(const Frame& rows) {
  std::vector<double> errors;
  for (const DataPoint& d : data_of(rows, "measured", "predicted")) {
    if (std::isfinite(d.y - d.x)) errors.push_back(d.y - d.x);
  }
  return errors;
}

std::vector<double> span_of(const Frame& rows, const std::vector<const char*>& columns) {
  double least = NAN;
  double greatest = NAN;
  for (const char* column : columns) {
    for (const double value : rows.numbers(column)) {
      least = std::fmin(least, value);
      greatest = std::fmax(greatest, value);
    }
  }
  return {least, greatest};
}

// The held-out rows of one repeat of one validation.
class HeldOut {
 public:
  HeldOut(const Report& report, const Frame& rows)
      : report_(report),
        rows_(rows),
        models_(rows.groups({"model"})),
        target_(target_with_unit(report)) {}

  // Figs. 10 and 13 of Rajabi et al. 2021.
  Figure crossplot() const {
    Figure figure =
        start("crossplot", "Predicted against measured values, with the scores of the test rows.");
    figure.panel_width = figure.panel_height = 200;
    const std::vector<double> span = span_of(rows_, {"measured", "predicted"});
    for (const Frame& model : models_) {
      Panel& panel =
          figure.panels.emplace_back(Panel{model.text("model"),
                                           {.label = "measured " + target_, .covers = span},
                                           {.label = "predicted " + target_, .covers = span}});
      int style = 0;
      for (const char* subset : {"test", "validation", "blind"}) {
        const Layer dots{Layer::kDots, subset, "row", style++,
                         data_of(model.where("subset", subset), "measured", "predicted")};
        if (!dots.data.empty()) panel.layers.push_back(dots);
      }
      panel.layers.push_back(
          {Layer::kGuide, "equality", "", kBlack, {{span[0], span[0]}, {span[1], span[1]}}});
      Errors errors;
      for (const DataPoint& d : data_of(model.where("subset", "test"), "measured", "predicted"))
        errors.add(d.x, d.y);
      panel.notes.push_back(
          {std::midpoint(span[0], span[1]), std::lerp(span[0], span[1], 1.08),
           fmt::format("RMSE {}, R² {:.2f}", format_number(errors.rmse(), 3), errors.r2())});
      panel.y.covers.push_back(panel.notes[0].y);
    }
    return figure;
  }

  // Their Fig. 11.
  Figure histograms() const {
    constexpr int kBins = 31;
    Figure figure =
        start("errors",
              "Errors, beside the normal distribution of the same mean and standard deviation. "
              "The outer bars hold all that lie beyond them.");
    const Quantiles all(errors_in(rows_));
    const double reach = std::max(std::abs(all.at(0.002)), std::abs(all.at(0.998)));
    const double width = reach > 0 ? 2 * reach / kBins : 1;
    double tallest = 0;
    for (const Frame& model : models_) {
      const std::vector<double> errors = errors_in(model);
      if (errors.empty()) continue;
      Layer bars{Layer::kBars, "rows", "share", 0, {}, 0.9 * width};
      for (int bin = -kBins / 2; bin <= kBins / 2; ++bin)
        bars.data.push_back({bin * width, NAN, 0, 0});
      for (const double error : errors) {
        const double bin = std::clamp(error / width + kBins / 2.0, 0.0, kBins - 1.0);
        bars.data[static_cast<std::size_t>(bin)].high += 100 / static_cast<double>(errors.size());
      }
      const Summary s = summarize(errors);
      Layer bell{Layer::kLine, "normal distribution", "share", 1};
      for (int step = -50; s.deviation > width / 2 && step <= 50; ++step) {
        const double x = reach * step / 50;
        bell.data.push_back({x, 100 * width * pdf(boost::math::normal(s.mean, s.deviation), x)});
      }
      figure.panels.push_back({model.text("model"),
                               {with_unit("predicted − measured", target_unit(report_))},
                               {"rows (%)"},
                               {bars, bell}});
      tallest = std::max(tallest, std::ranges::max(bars.data, {}, &DataPoint::high).high);
    }
    for (Panel& panel : figure.panels) panel.y.covers = {tallest};
    return figure;
  }

  // Fig. 9 of Liu et al. 2022.
  Figure samples() const {
    constexpr std::size_t kMostSamples = 300;
    Figure figure =
        start("samples", fmt::format("Measured and predicted values of up to {} evenly spaced "
                                     "test rows, in order of well and depth.",
                                     kMostSamples));
    figure.columns = 2;
    figure.panel_width = 370;
    figure.panel_height = 110;
    const std::vector<double> span = span_of(rows_, {"measured", "predicted"});
    for (const Frame& model : models_) {
      std::vector<DataPoint> all;
      for (const Frame& well : wells_in(model.where("subset", "test")))
        std::ranges::copy(data_of(well, "measured", "predicted"), std::back_inserter(all));
      Layer measured{Layer::kDots, "measured", "row", kBlack};
      Layer predicted{Layer::kLine, "predicted", "row", 0};
      const std::size_t count = std::min(all.size(), kMostSamples);
      for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = i * all.size() / count;
        measured.data.push_back({static_cast<double>(row + 1), all[row].x});
        predicted.data.push_back({static_cast<double>(row + 1), all[row].y});
      }
      figure.panels.push_back({model.text("model"),
                               {.label = "test row", .whole = true},
                               {.label = target_, .covers = span},
                               {measured, predicted}});
    }
    return figure;
  }

  Figure tracks() const {
    Figure figure =
        start("tracks", fmt::format("What {} predicts down each well.", report_.control()));
    figure.heading = report_.control() + ", " + figure.heading;
    figure.columns = 6;
    figure.panel_width = 125;
    figure.panel_height = 520;
    const Frame own = rows_.where("model", report_.control());
    const std::vector<double> span = span_of(own, {"measured", "predicted", "p10", "p90"});
    if (!std::isnan(own.mean("p10")))
      figure.caption += " Over many wells, 80% of the measured values are expected in the band.";
    const std::string& unit = report_.manifest().text("depth_unit").at(0);
    for (const Frame& well : wells_in(own)) {
      figure.panels.push_back(
          {well.text("well"),
           {.label = target_, .covers = span},
           {.label = unit.empty() ? "depth or row" : with_unit("depth", lower_case(unit)),
            .reversed = true},
           track_layers(well)});
    }
    return figure;
  }

 private:
  Figure start(const std::string& name, const std::string& caption) const {
    const std::string validation = rows_.text("validation");
    return {name + ' ' + validation, validation + " validation",
            fmt::format("{} Held-out rows of repeat {} of {} validation.", caption,
                        rows_.text("repeat"), validation)};
  }

  // In the study's order, each from the top down.
  std::vector<Frame> wells_in(const Frame& rows) const {
    std::vector<Frame> wells = rows.sorted_by("depth").groups({"well"});
    const std::vector<std::string>& names = report_.manifest().text("wells");
    std::ranges::sort(
        wells, {}, [&](const Frame& well) { return std::ranges::find(names, well.text("well")); });
    return wells;
  }

  static std::vector<Layer> track_layers(const Frame& well) {
    const std::vector<DataPoint> predicted = data_of(well, "predicted", "depth");
    const std::vector<DataPoint> bounds = data_of(well, "p10", "p90");
    std::vector<double> steps;
    for (std::size_t i = 1; i < predicted.size(); ++i)
      steps.push_back(predicted[i].y - predicted[i - 1].y);
    const double longest_step = 20 * Quantiles(steps).at(0.5);
    Layer line{Layer::kLine, "predicted", "row", 0};
    Layer band{
        .kind = Layer::kBand, .series = "P10 to P90", .part = "row", .style = 5, .opacity = 0.55};
    for (std::size_t i = 0; i < predicted.size(); ++i) {
      // Nothing is known of a stretch with no core.
      if (i > 0 && steps[i - 1] > longest_step && longest_step > 0) {
        line.data.emplace_back();
        band.data.emplace_back();
      }
      line.data.push_back(predicted[i]);
      band.data.push_back({NAN, predicted[i].y, bounds[i].x, bounds[i].y});
    }
    std::vector<Layer> layers = {
        {Layer::kDots, "measured", "row", kBlack, data_of(well, "measured", "depth")}, line};
    if (!std::isnan(well.mean("p10"))) layers.push_back(band);
    return layers;
  }

  const Report& report_;
  Frame rows_;
  std::vector<Frame> models_;
  std::string target_;
};

}  // namespace

void add_prediction_figures(std::vector<Figure>& figures, const Report& report) {
  for (const Frame& rows : Frame(report.table("predictions"), "repeat").groups({"validation"})) {
    const HeldOut held_out(report, rows);
    for (const auto make : {&HeldOut::crossplot, &HeldOut::histograms, &HeldOut::samples})
      add_figure(figures, (held_out.*make)(), report.most_panels());
    add_figure(figures, held_out.tracks(), std::min<std::size_t>(6, report.most_panels()));
  }
}

}  // namespace memeplex
