#include "studies/fits/well_picture.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "render/markup.h"
#include "studies/fits/depth_bins.h"
#include "studies/fits/log_styles.h"
#include "studies/panels.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

constexpr double kInputTrack = 130;
constexpr double kMinorTrack = 90;
constexpr double kTargetTrack = 170;
constexpr double kClassTrack = 42;
constexpr double kFlagTrack = 14;

// Each sample reaches halfway to its neighbours. `share(i)` gives how far across the track a sample
// reaches and the value that this stands for; it has no block unless that is positive.
template <class Share>
std::vector<DataPoint> blocks_along(const std::vector<double>& depths, Share share) {
  std::vector<DataPoint> blocks;
  for (std::size_t i = 0; i < depths.size(); ++i) {
    const auto [reach, value] = share(i);
    if (!(value > 0)) continue;
    const double top = std::midpoint(depths[i > 0 ? i - 1 : i], depths[i]);
    const double base = std::midpoint(depths[i], depths[std::min(i + 1, depths.size() - 1)]);
    if (!blocks.empty() && blocks.back().high == top && blocks.back().x == reach &&
        blocks.back().value == value) {
      blocks.back().high = base;
    } else {
      blocks.push_back({reach, NAN, top, base, value});
    }
  }
  return blocks;
}

std::vector<DataPoint> blocks_where(const DepthCurve& trace, double value) {
  return blocks_along(trace.depths, [&](std::size_t i) {
    return std::pair(1.0, trace.values[i] == value ? 1.0 : 0.0);
  });
}

std::size_t count_values(const DepthCurve& trace) {
  return std::ranges::count_if(trace.values, [](double value) { return !std::isnan(value); });
}

void add_class_tracks(std::vector<Track>& tracks, const TargetPicture& target) {
  const std::vector<std::string>& classes = target.variable.labels;
  const std::vector<std::string> colours = class_colours(classes);
  for (const DepthCurve* trace : {&target.measured, &target.predicted}) {
    if (count_values(*trace) == 0) continue;
    Track& track = tracks.emplace_back(
        Track{trace == &target.measured ? "measured" : "predicted", kClassTrack});
    for (std::size_t c = 0; c < classes.size(); ++c) {
      track.layers.push_back({TrackLayer::kBlocks, classes[c], colours[c],
                              blocks_where(*trace, static_cast<double>(c))});
    }
  }
  if (target.probabilities.empty()) return;
  constexpr double kLeastVisible = 0.002;
  Track& track = tracks.emplace_back(Track{"probability, 0 to 1", kTargetTrack});
  std::vector<double> sums(target.predicted.depths.size());
  for (std::size_t c = 0; c < classes.size(); ++c) {
    const std::vector<double>& own = target.probabilities[c];
    track.layers.push_back({TrackLayer::kBlocks, classes[c], colours[c],
                            blocks_along(target.predicted.depths, [&](std::size_t i) {
                              sums[i] += own[i];
                              return std::pair(sums[i], own[i] < kLeastVisible ? 0 : own[i]);
                            })});
  }
}

Track number_track(const TargetPicture& target, const TrackScale& scale) {
  Track track{target.variable.name, kTargetTrack};
  const auto add = [&](TrackLayer::Kind kind, const char* name, const char* colour,
                       std::vector<DataPoint> data) {
    track.layers.push_back({kind, name, colour, std::move(data), target.variable.unit, scale, false,
                            track.layers.empty()});
  };
  add(TrackLayer::kLine, "predicted", "0060A8", points_of(target.predicted));
  if (!target.p10.empty()) add(TrackLayer::kBand, "P10 to P90", "B5DCF4", band_of(target));
  if (const std::size_t count = count_values(target.measured); count > 0) {
    const std::string& name = target.variable.name;
    const bool are_plugs =
        (count <= DepthBins::kBins && find_log_kind(name) == nullptr) || is_core_name(name);
    add(are_plugs ? TrackLayer::kDots : TrackLayer::kLine, "measured", "000000",
        points_of(target.measured));
  }
  return track;
}

void add_flag_tracks(std::vector<Track>& tracks, const TargetPicture& target) {
  const auto add = [&](const char* title, const DepthCurve& flag, const std::string& meaning,
                       const char* colour) {
    if (count_values(flag) > 0)
      tracks.push_back(
          {title, kFlagTrack, {{TrackLayer::kBlocks, meaning, colour, blocks_where(flag, 1)}}});
  };
  add("unusual", target.unusual, target.unusual_means, "D7191C");
  add("missing", target.lacking, "a log is missing", "5C5470");
}

// The styles of the curves, from all the wells' values of each.
class FieldStyles {
 public:
  explicit FieldStyles(const std::vector<WellPicture>& wells) {
    std::vector<PooledCurve> inputs;
    std::vector<PooledCurve> targets;
    for (const WellPicture& well : wells) {
      for (const InputPicture& input : well.inputs)
        pool(inputs, input.variable, input.trace.values);
      for (const TargetPicture& target : well.targets) {
        for (const auto* values : {&target.predicted.values, &target.p10, &target.p90})
          pool(targets, target.variable, *values);
        std::vector<double>& measured = pool(targets, target.variable, {}).measured;
        measured.insert(measured.end(), target.measured.values.begin(),
                        target.measured.values.end());
      }
    }
    input_tracks_ = input_tracks(inputs);
    for (const PooledCurve& target : targets)
      scales_[target.variable.name] = scale_of_target(target);
  }

  // A log that the well lacks keeps its place, so that wells can be laid side by side.
  std::vector<Track> tracks_of(const WellPicture& well) const {
    std::vector<Track> tracks;
    tracks.reserve(input_tracks_.size());
    for (const std::vector<TrackLayer>& layers : input_tracks_) {
      const bool is_minor = layers.size() == 1 && !layers[0].scale.logarithmic &&
                            find_log_kind(layers[0].name) == nullptr;
      for (TrackLayer& layer :
           tracks.emplace_back(Track{"", is_minor ? kMinorTrack : kInputTrack, layers}).layers) {
        for (const InputPicture& input : well.inputs) {
          if (input.variable.name == layer.name) layer.data = points_of(input.trace);
        }
      }
    }
    for (const TargetPicture& target : well.targets) {
      if (target.variable.labels.empty()) {
        tracks.push_back(number_track(target, scales_.at(target.variable.name)));
      } else {
        add_class_tracks(tracks, target);
      }
      add_flag_tracks(tracks, target);
    }
    return tracks;
  }

 private:
  static PooledCurve& pool(std::vector<PooledCurve>& curves, const Variable& variable,
                           const std::vector<double>& values) {
    const auto found = std::ranges::find_if(
        curves, [&](const PooledCurve& one) { return one.variable.name == variable.name; });
    PooledCurve& curve =
        found != curves.end() ? *found : curves.emplace_back(PooledCurve{variable});
    curve.values.insert(curve.values.end(), values.begin(), values.end());
    return curve;
  }

  std::vector<std::vector<TrackLayer>> input_tracks_;
  std::map<std::string, TrackScale> scales_;
};

// From the first value of any curve to the last.
void span_depths(CompositeLog& log, const WellPicture& well) {
  double top = NAN;
  double base = NAN;
  const auto cover = [&](const DepthCurve& trace) {
    for (std::size_t i = 0; i < trace.values.size(); ++i) {
      if (std::isnan(trace.values[i])) continue;
      top = std::fmin(top, trace.depths[i]);
      base = std::fmax(base, trace.depths[i]);
    }
  };
  for (const InputPicture& input : well.inputs) cover(input.trace);
  for (const TargetPicture& target : well.targets) {
    cover(target.predicted);
    cover(target.measured);
  }
  if (std::isnan(top)) return;
  const double margin = base - top > 1e-6 * std::abs(base) ? (base - top) / 200
                                                           : std::max(1.0, 1e-4 * std::abs(base));
  log.top = top - margin;
  log.base = base + margin;
}

}  // namespace

void TargetPicture::thin(double widest_step) {
  const auto thinned = [&](const DepthBins& bins, const std::vector<double>& values) {
    return DepthCurve{bins.depths(),
                      variable.labels.empty() ? bins.extremes(values) : bins.commonest(values)};
  };
  const DepthBins bins(predicted.depths, widest_step);
  predicted = thinned(bins, predicted.values);
  p10 = bins.least(p10);
  p90 = bins.greatest(p90);
  for (std::vector<double>& column : probabilities) column = bins.means(column);
  if (!unusual.values.empty()) unusual = {bins.depths(), bins.greatest(unusual.values)};
  measured = thinned(DepthBins(measured.depths, widest_step), measured.values);
}

std::vector<std::size_t> drawn_variables(std::span<const Variable> inputs) {
  std::vector<std::size_t> places;
  for (const bool is_raw_log : {true, false}) {
    for (std::size_t v = 0; v < inputs.size() && places.size() < kMostDrawnInputs; ++v) {
      const Variable& input = inputs[v];
      if (input.labels.empty() && input.role != Variable::kDepth && input.role != Variable::kZone &&
          is_raw_log == (find_log_kind(input.name) != nullptr))
        places.push_back(v);
    }
  }
  return places;
}

DepthCurve lacking_in(const std::vector<DepthCurve>& inputs) {
  if (inputs.empty()) return {};
  DepthCurve flag{inputs[0].depths};
  flag.values.reserve(flag.depths.size());
  for (std::size_t i = 0; i < flag.depths.size(); ++i) {
    const auto lacking = std::ranges::count_if(
        inputs, [&](const DepthCurve& input) { return std::isnan(input.values[i]); });
    flag.values.push_back(lacking > 0 && lacking < std::ssize(inputs) ? 1 : 0);
  }
  return flag;
}

std::vector<DataPoint> points_of(const DepthCurve& trace) {
  std::vector<DataPoint> points(trace.values.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!std::isnan(trace.values[i])) points[i] = {trace.values[i], trace.depths[i]};
  }
  return points;
}

std::vector<DataPoint> band_of(const TargetPicture& target) {
  std::vector<DataPoint> points(target.p10.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!std::isnan(target.p10[i]))
      points[i] = {NAN, target.predicted.depths[i], target.p10[i], target.p90[i]};
  }
  return points;
}

std::string depth_label(const std::string& unit) {
  if (unit.empty()) return "depth or row";
  return says_no_unit(unit) ? "depth" : with_unit("depth", lower_case(unit));
}

std::vector<Figure> composite_logs(const std::vector<WellPicture>& wells) {
  const FieldStyles styles(wells);
  std::vector<Figure> figures;
  figures.reserve(wells.size());
  for (const WellPicture& well : wells) {
    CompositeLog log{.subtitle = shortened(well.subtitle, 160),
                     .depth_label = depth_label(well.depth_unit),
                     .tracks = styles.tracks_of(well)};
    span_depths(log, well);
    for (const Zone& zone : well.zones) {
      if (zone.base > log.top && zone.top < log.base)
        log.tops.push_back({zone.name, zone.top, zone.base});
    }
    std::ranges::stable_sort(
        log.tops, {}, [](const CompositeLog::Top& top) { return std::pair(top.depth, -top.base); });
    figures.push_back({.name = "log " + well.well,
                       .heading = shortened(well.well, 60),
                       .caption = fmt::format("Composite log of {}. {}.", well.well, well.subtitle),
                       .log = std::make_shared<const CompositeLog>(std::move(log))});
  }
  return figures;
}

}  // namespace memeplex
