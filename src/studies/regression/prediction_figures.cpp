#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <numeric>

#include "base/text.h"
#include "stats/quantiles.h"
#include "stats/summary.h"
#include "studies/fits/stored_logs.h"
#include "studies/panels.h"
#include "studies/regression/held_out_values.h"
#include "studies/regression/parts.h"

namespace memeplex {
namespace {

using HeldOutValue = HeldOutValues::Value;

struct ModelValues {
  std::vector<HeldOutValue> in(Subset subset) const {
    std::vector<HeldOutValue> own;
    std::ranges::copy_if(values, std::back_inserter(own),
                         [&](const HeldOutValue& value) { return value.subset == subset; });
    return own;
  }
  std::vector<double> errors() const {
    std::vector<double> all;
    for (const HeldOutValue& value : values) {
      if (const double error = value.estimate.value - value.measured; std::isfinite(error))
        all.push_back(error);
    }
    return all;
  }

  const Series* series;
  std::string model;
  std::vector<HeldOutValue> values;
};

// That of all values, but little wider than most of the measured ones, so that neither a wild model
// nor a wild plug shrinks the rest to a dot.
Range shown_range(const std::vector<ModelValues>& models) {
  std::vector<double> measured;
  Range all{NAN, NAN};
  for (const ModelValues& model : models) {
    for (const HeldOutValue& value : model.values) {
      if (&model == models.data()) measured.push_back(value.measured);
      for (const double one : {value.measured, value.estimate.value})
        all = {std::fmin(all.low, one), std::fmax(all.high, one)};
    }
  }
  const Quantiles quantiles(std::move(measured));
  const Range most{quantiles.at(0.001), quantiles.at(0.999)};
  if (!(most.high > most.low)) return all;
  return {std::max(all.low, most.unscale(-0.25)), std::min(all.high, most.unscale(1.25))};
}

// The held-out rows of one repeat of one validation.
class HeldOut {
 public:
  HeldOut(const Report& report, const HeldOutValues& values, std::vector<ModelValues> models)
      : report_(report),
        values_(values),
        models_(std::move(models)),
        range_(shown_range(models_)),
        target_(with_unit(values.target.name, values.target.unit)) {}

  // Figs. 10 and 13 of Rajabi et al. 2021.
  Figure crossplot() const {
    constexpr std::size_t kMostDots = 10'000;
    Figure figure =
        start("crossplot", "Predicted against measured values, with the scores of the test rows.");
    figure.panel_width = figure.panel_height = 200;
    if (models_[0].values.size() > kMostDots)
      figure.caption += fmt::format(" At most {} of each subset are drawn, evenly spread.",
                                    counted(kMostDots, "row"));
    for (const ModelValues& model : models_) {
      Panel& panel =
          figure.panels.emplace_back(Panel{model.model, axis("measured "), axis("predicted ")});
      Layer beyond{Layer::kMarkers, "off the scale", "edge", 3};
      for (int style = 0;
           const Subset subset : {Subset::kTest, Subset::kValidation, Subset::kBlind}) {
        Layer dots{Layer::kDots, std::string(name_of(subset)), "row", style++};
        const std::vector<HeldOutValue> rows = model.in(subset);
        for (const std::size_t row : spread_places(rows.size(), kMostDots)) {
          const double x = rows[row].measured;
          const double y = rows[row].estimate.value;
          if (range_.excludes(x) || range_.excludes(y)) {
            beyond.data.push_back({shown(range_.hold(x)), shown(range_.hold(y))});
          } else {
            dots.data.push_back({shown(x), shown(y)});
          }
        }
        if (!dots.data.empty()) panel.layers.push_back(std::move(dots));
      }
      const double low = shown(range_.low);
      const double high = shown(range_.high);
      panel.layers.push_back({Layer::kGuide, "equality", "", kBlack, {{low, low}, {high, high}}});
      if (!beyond.data.empty()) panel.layers.push_back(std::move(beyond));
      Errors errors;
      for (const HeldOutValue& row : model.in(Subset::kTest))
        errors.add(row.measured, row.estimate.value);
      panel.notes.push_back(
          {shown(range_.unscale(0.5)), shown(range_.unscale(1.08)),
           fmt::format("RMSE {}, R² {}", format_number(errors.rmse(), 3),
                       errors.r2() < -99 ? "< -99" : fmt::format("{:.2f}", errors.r2()))});
      panel.y.covers.push_back(panel.notes[0].y);
    }
    if (values_.target.logarithmic) figure.caption += " The scores are of the logarithms.";
    return figure;
  }

  // Their Fig. 11.
  Figure histograms() const {
    constexpr int kBins = 31;
    Figure figure =
        start("errors",
              "Errors, beside the normal distribution of the same mean and standard deviation. "
              "The outer bars hold all that lie beyond them.");
    double reach = 0;
    for (const ModelValues& model : models_) {
      const Quantiles own(model.errors());
      reach = std::fmax(reach, std::fmax(std::abs(own.at(0.002)), std::abs(own.at(0.998))));
    }
    if (range_.high > range_.low) reach = std::min(reach, (range_.high - range_.low) / 2);
    const double width = reach > 0 ? 2 * reach / kBins : 1;
    double tallest = 0;
    for (const ModelValues& model : models_) {
      const std::vector<double> errors = model.errors();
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
      figure.panels.push_back({model.model,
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
    for (const ModelValues& model : models_) {
      const std::vector<HeldOutValue> all = model.in(Subset::kTest);
      Layer measured{Layer::kDots, "measured", "row", kBlack};
      Layer predicted{Layer::kLine, "predicted", "row", 0};
      for (const std::size_t row : spread_places(all.size(), kMostSamples)) {
        measured.data.push_back({static_cast<double>(row + 1), shown(all[row].measured)});
        predicted.data.push_back({static_cast<double>(row + 1), shown(all[row].estimate.value)});
      }
      figure.panels.push_back({model.model,
                               {.label = "test row", .whole = true},
                               bounded_axis(),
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
    const auto own = std::ranges::find(models_, report_.control(), &ModelValues::model);
    if (own == models_.end()) return figure;
    const Manifest& manifest = report_.manifest();
    std::vector<HeldOutWell> wells = held_out_wells(report_.results(), *own->series);
    if (wells.size() > kMostReportedWells)
      figure.caption += fmt::format(" A sample of {} of the {}.", kMostReportedWells,
                                    counted(wells.size(), "well"));
    bool has_band = false;
    for (const HeldOutWell& well : drawn_wells(manifest, std::move(wells))) {
      const TargetPicture target = values_.scored(well).target;
      Panel& panel = figure.panels.emplace_back(
          Panel{manifest.text("wells").at(well.well),
                bounded_axis(),
                {.label = depth_label(manifest.text("depth_unit").at(0)), .reversed = true},
                {{Layer::kDots, "measured", "row", kBlack, points_of(target.measured)},
                 {Layer::kLine, "predicted", "row", 0, points_of(target.predicted)}}});
      if (target.p10.empty()) continue;
      has_band = true;
      panel.layers.push_back({.kind = Layer::kBand,
                              .series = "P10 to P90",
                              .part = "row",
                              .style = 5,
                              .data = band_of(target),
                              .opacity = 0.55});
    }
    if (has_band)
      figure.caption += " Over many wells, 80% of the measured values are expected in the band.";
    return figure;
  }

 private:
  Figure start(const std::string& name, const std::string& caption) const {
    const std::string& validation = models_[0].series->labels[kValidationLabel];
    return {name + ' ' + validation, validation + " validation",
            fmt::format("{} Held-out rows of one repeat of {} validation.", caption, validation)};
  }

  double shown(double value) const { return in_own_unit(values_.target, value); }
  Axis axis(const std::string& what) const {
    return {.label = what + target_,
            .logarithmic = values_.target.logarithmic,
            .covers = {shown(range_.low), shown(range_.high)}};
  }
  Axis bounded_axis() const {
    Axis bounded = axis("");
    bounded.least = bounded.covers[0];
    bounded.most = bounded.covers[1];
    return bounded;
  }

  const Report& report_;
  const HeldOutValues& values_;
  std::vector<ModelValues> models_;
  Range range_;
  std::string target_;
};

}  // namespace

void add_prediction_figures(std::vector<Figure>& figures, const Report& report) {
  const HeldOutValues values(report);
  add_composite_logs(figures, report, [&](const HeldOutWell& well) { return values.scored(well); });
  std::vector<std::string> validations;
  for (const Series& series : report.manifest().series)
    place_in(validations, series.labels[kValidationLabel]);
  for (const std::string& validation : validations) {
    std::vector<ModelValues> models;
    for (const Series& series : report.manifest().series) {
      if (series.labels[kValidationLabel] != validation) continue;
      ModelValues model{&series, series.labels[kModelLabel],
                        values.of(held_out_wells(report.results(), series))};
      if (!model.values.empty()) models.push_back(std::move(model));
    }
    if (models.empty()) continue;
    const HeldOut held_out(report, values, std::move(models));
    for (const auto make : {&HeldOut::crossplot, &HeldOut::histograms, &HeldOut::samples})
      add_figure(figures, (held_out.*make)(), report.most_panels());
    add_figure(figures, held_out.tracks(), std::min<std::size_t>(6, report.most_panels()));
  }
}

}  // namespace memeplex
