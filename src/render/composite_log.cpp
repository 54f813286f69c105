#include "render/composite_log.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "render/gnuplot_layers.h"
#include "render/markup.h"

namespace memeplex {
namespace {

// In points.
constexpr double kSheetEdge = 10;
constexpr double kSmallLetter = 5.9;
constexpr double kSmallLine = 13;
constexpr double kScaleRow = 29;
constexpr double kLeastHeader = 76;
constexpr double kDepthTrack = 54;
constexpr double kTopsTrack = 104;
constexpr double kLeastTitledTrack = 70;  // a narrower one has its title upright
constexpr std::size_t kMostLegendLetters = 48;

// A curve stops short of the frame, which would hide it as if it were a gap.
constexpr const char* kTrackFunctions =
    "held(share) = share < 0.01 ? 0.01 : share > 0.99 ? 0.99 : share\n"
    "linear(v, left, right) = held((v - left) / (right - left))\n"
    "decades(v, left, right) = v > 0 ? linear(log10(v), log10(left), log10(right)) : held(0)\n";

double small_width(const std::string& text) {
  return kSmallLetter * static_cast<double>(text_width(text));
}

std::string fitted(const std::string& text, double width) {
  return shortened(text, static_cast<std::size_t>(std::max(3.0, width / kSmallLetter)));
}

std::string scale_number(double value) {
  std::string text = fmt::format("{:g}", value + 0.0);
  replace_all(text, "-", "−");
  return text;
}

// One outline, like a comb, since a file of many boxes would be large.
std::string block_outline(const TrackLayer& layer) {
  std::string rows;
  for (std::size_t i = 0; i < layer.data.size(); ++i) {
    const DataPoint& d = layer.data[i];
    if (i == 0 || layer.data[i - 1].high != d.low) rows += fmt::format("0 {:.9g}\n", d.low);
    rows += fmt::format("{0:.4g} {1:.9g}\n{0:.4g} {2:.9g}\n", d.x, d.low, d.high);
    if (i + 1 == layer.data.size() || layer.data[i + 1].low != d.high)
      rows += fmt::format("0 {:.9g}\n", d.high);
  }
  return rows;
}

std::string value_row(double value, double depth) {
  return fmt::format("{:.6g} {:.9g}\n", value, depth);
}

// The rows of each unbroken stretch of a line or band, and apart from them those of samples that
// stand alone, which would not show.
struct Stretches {
  explicit Stretches(const TrackLayer& layer) {
    const bool is_band = layer.kind == TrackLayer::kBand;
    const auto exists = [&](const DataPoint& d) {
      return std::isfinite(is_band ? d.high - d.low : d.x);
    };
    const std::vector<DataPoint>& data = layer.data;
    for (std::size_t first = 0, end = 0; first < data.size(); first = end + 1) {
      for (end = first; end < data.size() && exists(data[end]);) ++end;
      if (end == first) continue;
      std::string& rows = end - first == 1 || layer.kind == TrackLayer::kDots ? alone : joined;
      for (std::size_t i = first; i < end; ++i)
        rows += value_row(is_band ? data[i].low : data[i].x, data[i].y);
      for (std::size_t i = end; is_band && i-- > first;) rows += value_row(data[i].high, data[i].y);
      rows += '\n';
    }
  }

  std::string joined, alone;
};

// The plot's x is the distance from the left of the page, and its y the depth.
class LogWriter {
 public:
  explicit LogWriter(const Figure& figure) : figure_(figure), log_(*figure.log) {
    right_ = first_track();
    for (const Track& track : log_.tracks) {
      right_ += track.width;
      double height = track.title.empty() ? 4 : 4 + kSmallLine + 4;
      for (const TrackLayer& layer : track.layers) {
        if (layer.kind != TrackLayer::kBlocks) {
          height += row_height(layer);
        } else if (!is_in_legend(layer) && is_drawn(layer)) {
          legend_.push_back(&layer);
        }
      }
      header_ = std::max(header_, height);
    }
    width_ = 2 * kSheetEdge +
             std::max({right_ - kSheetEdge, small_width(log_.subtitle),
                       1.5 * small_width(figure.heading), kSmallLetter * (kMostLegendLetters + 6)});
    top_ = write_legend(false) + header_;
    height_ = top_ + kTrackHeight + kSheetEdge + (figure.stamp.empty() ? 0 : kSmallLine);
  }

  std::string script() {
    body_ += fmt::format(
        "unset border; unset tics; unset colorbox\n"
        "set lmargin at screen 0; set rmargin at screen 1\n"
        "set tmargin at screen {:.5f}; set bmargin at screen {:.5f}\n"
        "set xrange [0:{}]; set yrange [{:.10g}:{:.10g}]\n",
        1 - top_ / height_, 1 - (top_ + kTrackHeight) / height_, width_, log_.base, log_.top);
    label(kSheetEdge, kSheetEdge + 7, figure_.heading, "left font 'sans-serif Bold,13'");
    small(kSheetEdge, kSheetEdge + 25, log_.subtitle, "left");
    small(right_, height_ - kSheetEdge, figure_.stamp, "right", "666666");
    write_legend(true);
    write_depths();
    double left = first_track();
    for (const Track& track : log_.tracks) {
      write_header(track, left);
      write_grid(track, left);
      write_layers(track, left);
      rule(left, top_ - header_, left, top_ + kTrackHeight);
      left += track.width;
    }
    write_tops();
    for (const double x : {kSheetEdge, right_}) rule(x, top_ - header_, x, top_ + kTrackHeight);
    for (const double y : {top_ - header_, top_, top_ + kTrackHeight})
      rule(kSheetEdge, y, right_, y);
    elements_.insert(elements_.begin(),
                     DataBlocks::name_of(blocks_.add({.series = "grid"}, grid_)) +
                         " with lines lw 0.5 lc rgb '#DADADA'");
    body_ += fmt::format("plot {}\nunset label; unset arrow; unset object\n",
                         fmt::join(elements_, ", \\\n  "));
    return framed_script(figure_.name, width_, height_, blocks_.text() + kTrackFunctions, body_);
  }

 private:
  static double row_height(const TrackLayer& layer) {
    return layer.shows_scale ? kScaleRow : kSmallLine;
  }
  double first_track() const {
    return kSheetEdge + kDepthTrack + (log_.tops.empty() ? 0 : kTopsTrack);
  }
  // In any track.
  bool is_drawn(const TrackLayer& blocks) const {
    return std::ranges::any_of(log_.tracks, [&](const Track& track) {
      return std::ranges::any_of(track.layers, [&](const TrackLayer& layer) {
        return layer.name == blocks.name && layer.colour == blocks.colour && !layer.data.empty();
      });
    });
  }
  bool is_in_legend(const TrackLayer& layer) const {
    return std::ranges::any_of(legend_, [&](const TrackLayer* entry) {
      return entry->name == layer.name && entry->colour == layer.colour;
    });
  }
  double page_y(double depth) const {
    return top_ + kTrackHeight * (depth - log_.top) / (log_.base - log_.top);
  }
  // At a distance from the left and from the top.
  std::string at(double x, double y) const {
    return fmt::format("screen {:.5f},{:.5f}", x / width_, 1 - y / height_);
  }

  void label(double x, double y, const std::string& text, const std::string& how) {
    if (text.empty()) return;
    body_ += fmt::format("set label {} at {} {} noenhanced front\n", gnuplot_string(text), at(x, y),
                         how);
  }
  void small(double x, double y, const std::string& text, const char* how,
             const std::string& colour = "000000") {
    label(x, y, text, fmt::format("{} font 'sans-serif,9.5' textcolor rgb '#{}'", how, colour));
  }
  void rule(double x, double y, double to_x, double to_y,
            const std::string& how = "lw 0.8 lc rgb '#333333'") {
    body_ +=
        fmt::format("set arrow from {} to {} nohead front {}\n", at(x, y), at(to_x, to_y), how);
  }
  void swatch(double x, double y, double width, const std::string& colour) {
    body_ +=
        fmt::format("set object rectangle from {} to {} noclip fc rgb '#{}' fs solid noborder\n",
                    at(x, y + 4), at(x + width, y - 4), colour);
  }
  static std::string stroke(const TrackLayer& layer) {
    return fmt::format("lw 0.8 dt {} lc rgb '#{}'", layer.dashed ? "(5,3)" : "solid", layer.colour);
  }
  static std::string dot(const TrackLayer& layer) {
    return fmt::format("pt 7 ps {}*marker lc rgb '#{}'",
                       layer.kind == TrackLayer::kDots ? 0.35 : 0.25, layer.colour);
  }

  // Returns where it ends.
  double write_legend(bool writes) {
    double x = kSheetEdge;
    double y = kSheetEdge + (legend_.empty() ? 28 : 43);
    for (const TrackLayer* entry : legend_) {
      const std::string name = shortened(entry->name, kMostLegendLetters);
      const double width = 18 + small_width(name);
      if (x + width > width_ - kSheetEdge) {
        x = kSheetEdge;
        y += kSmallLine + 1;
      }
      if (writes) {
        swatch(x, y, 14, entry->colour);
        small(x + 18, y, name, "left");
      }
      x += width + 14;
    }
    return y + 11;
  }

  void write_depths() {
    const double middle = kSheetEdge + kDepthTrack / 2;
    small(middle, top_ - header_ / 2, fitted(log_.depth_label, header_), "center rotate by 90");
    const Scale scale({}, {log_.top, log_.base}, 18);
    for (const Tick& tick : scale.ticks()) {
      const double y = page_y(tick.value);
      if (y < top_ + 7 || y > top_ + kTrackHeight - 7) continue;
      small(middle, y, tick.label, "center");
      grid_ += fmt::format("{1} {0:.10g}\n{2} {0:.10g}\n\n", tick.value, first_track(), right_);
    }
    // The block must not be empty.
    grid_ += fmt::format("{1} {0:.10g}\n{2} {0:.10g}\n\n", log_.top, first_track(), right_);
  }

  // A name gives way downward to the one above it, but not far from its top.
  void write_tops() {
    if (log_.tops.empty()) return;
    const double left = kSheetEdge + kDepthTrack;
    rule(left, top_ - header_, left, top_ + kTrackHeight);
    small(left + kTopsTrack / 2, top_ - 12, "tops", "center");
    double free = top_;
    for (const CompositeLog::Top& zone : log_.tops) {
      if (!(zone.base > log_.top && zone.depth < log_.base)) continue;
      const double y = std::max(top_, page_y(zone.depth));
      if (y > top_) rule(left, y, right_, y, "lw 0.7 lc rgb '#6B3E26'");
      if (zone.base < log_.base &&
          std::ranges::count(log_.tops, zone.base, &CompositeLog::Top::depth) == 0)
        rule(left, page_y(zone.base), right_, page_y(zone.base),
             "lw 0.7 dt (5,3) lc rgb '#6B3E26'");
      const double below = std::min(std::max(y, free), top_ + kTrackHeight - kSmallLine);
      if (below < free || (y > top_ && below > y + 2 * kSmallLine)) continue;
      small(left + 4, below + 7, fitted(zone.name, kTopsTrack - 6), "left", "6B3E26");
      free = below + kSmallLine - 1;
    }
  }

  void write_header(const Track& track, double left) {
    const double middle = left + track.width / 2;
    const double right = left + track.width;
    if (track.width < kLeastTitledTrack) {
      small(middle, top_ - header_ / 2, fitted(track.title, header_), "center rotate by 90");
    } else {
      label(middle, top_ - header_ + 11, fitted(track.title, track.width / 1.15),
            "center font 'sans-serif Bold,9.5'");
    }
    double bottom = top_ - 2;
    for (const TrackLayer& layer : track.layers) {
      if (layer.kind == TrackLayer::kBlocks) continue;
      const bool has_scale = layer.shows_scale;
      const double y = bottom - row_height(layer) / 2;
      bottom -= row_height(layer);
      if (layer.kind == TrackLayer::kBand) {
        swatch(left + 6, y, 18, layer.colour);
      } else if (layer.kind == TrackLayer::kDots) {
        body_ += fmt::format("set label '' at {} point {}\n", at(left + 15, y), dot(layer));
      } else {
        rule(left + (has_scale ? 3 : 6), y, has_scale ? right - 3 : left + 24, y, stroke(layer));
      }
      if (!has_scale) {
        small(left + 29, y, fitted(layer.name, track.width - 32), "left");
        continue;
      }
      const std::string from = scale_number(layer.scale.left);
      const std::string to = scale_number(layer.scale.right);
      const double room = track.width - 2 * std::max(small_width(from), small_width(to)) - 10;
      small(middle, y - 7, fitted(layer.name, track.width - 8), "center", layer.colour);
      small(middle, y + 7, fitted(layer.unit, room), "center", layer.colour);
      small(left + 3, y + 7, from, "left", layer.colour);
      small(right - 3, y + 7, to, "right", layer.colour);
    }
  }

  void write_grid(const Track& track, double left) {
    if (track.layers.empty() || track.layers[0].kind == TrackLayer::kBlocks) return;
    const auto upright = [&](double share) {
      if (share > 0.001 && share < 0.999) {
        grid_ += fmt::format("{0:.2f} {1:.10g}\n{0:.2f} {2:.10g}\n\n", left + share * track.width,
                             log_.top, log_.base);
      }
    };
    const TrackScale& scale = track.layers[0].scale;
    if (!scale.logarithmic) {
      for (int tenth = 1; tenth < 10; ++tenth) upright(tenth / 10.0);
      return;
    }
    const double first = std::log10(scale.left);
    const double decades = std::log10(scale.right) - first;
    for (auto power = static_cast<int>(std::floor(first)); power < first + decades; ++power) {
      for (int multiple = 1; multiple <= (decades < 4.5 ? 9 : 1); ++multiple)
        upright((power + std::log10(multiple) - first) / decades);
    }
  }

  void write_layers(const Track& track, double left) {
    std::vector<const TrackLayer*> layers;
    layers.reserve(track.layers.size());
    // The first of a kind ends on top.
    for (const TrackLayer& layer : track.layers) layers.insert(layers.begin(), &layer);
    std::ranges::stable_sort(layers, {}, &TrackLayer::kind);
    for (const TrackLayer* layer : layers) {
      const TrackScale& scale = layer->scale;
      const std::string share =
          layer->kind == TrackLayer::kBlocks
              ? "$1"
              : fmt::format("{}($1, {:e}, {:e})", scale.logarithmic ? "decades" : "linear",
                            scale.left, scale.right);
      const auto draw = [&](const std::string& rows, const std::string& how) {
        if (rows.empty()) return;
        elements_.push_back(fmt::format(
            "{} using ({} + {} * {}):2 with {}",
            DataBlocks::name_of(blocks_.add({.series = layer->name, .part = track.title}, rows)),
            left, track.width, share, how));
      };
      const std::string fill =
          fmt::format("filledcurves closed fc rgb '#{}' fs solid noborder", layer->colour);
      if (layer->kind == TrackLayer::kBlocks) {
        draw(block_outline(*layer), fill);
        continue;
      }
      const Stretches rows(*layer);
      const bool is_band = layer->kind == TrackLayer::kBand;
      draw(rows.joined, is_band ? fill : "lines " + stroke(*layer));
      draw(rows.alone,
           is_band ? "lines lw 2 lc rgb '#" + layer->colour + "'" : "points " + dot(*layer));
    }
  }

  const Figure& figure_;
  const CompositeLog& log_;
  std::vector<const TrackLayer*> legend_;
  double header_ = kLeastHeader;
  double top_ = 0, right_ = 0, width_ = 0, height_ = 0;  // the first two are edges of the tracks
  DataBlocks blocks_;
  std::vector<std::string> elements_;
  std::string grid_, body_;
};

}  // namespace

std::string composite_log_script(const Figure& figure) { return LogWriter(figure).script(); }

}  // namespace memeplex
