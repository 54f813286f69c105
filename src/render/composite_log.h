#pragma once

#include "render/figure.h"

namespace memeplex {

// The values at the two edges of a track. What lies beyond them is drawn on the edge.
struct TrackScale {
  double left = 0, right = 1;
  bool logarithmic = false;
};

struct TrackLayer {
  // In the order in which they are drawn. `y` is the depth.
  enum Kind {
    kBlocks,  // from the depth `low` to `high`, and from the left edge to the share `x` of the
              // track
    kBand,    // from the value `low` to `high`; a missing one breaks it
    kLine,    // a missing value breaks it
    kDots,
  };

  Kind kind;
  std::string name;
  std::string colour;  // as RRGGBB
  std::vector<DataPoint> data;
  std::string unit = {};
  TrackScale scale = {};
  bool dashed = false;
  bool shows_scale = true;  // false if that of another layer of its track serves
};

// Its grid is that of its first layer. The legend names the blocks, and its header the others.
struct Track {
  std::string title;
  double width;  // in points
  std::vector<TrackLayer> layers;
};

// Tracks side by side on one axis of depth, which runs downward.
struct CompositeLog {
  struct Top {
    std::string name;
    double depth, base;
  };

  std::string subtitle;
  std::string depth_label;
  double top = 0, base = 1;
  std::vector<Top> tops;  // in order of depth
  std::vector<Track> tracks;
};

// The height of the tracks, in points.
inline constexpr double kTrackHeight = 750;

// Of a figure that has a `log`.
std::string composite_log_script(const Figure& figure);

}  // namespace memeplex
