#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "render/table.h"

namespace memeplex {

// A point, or with `low` and `high` an extent along the axis whose coordinate is missing.
struct DataPoint {
  double x = NAN;
  double y = NAN;
  double low = NAN;
  double high = NAN;
  double value = NAN;
};

inline constexpr int kBlack = -1;
inline constexpr int kGrey = -2;
inline constexpr int kPale = -3;  // thin, for what is only a background

struct Layer {
  // In the order in which they are drawn.
  enum Kind {
    kCells,     // squares of side 1, shaded by their values
    kContours,  // of the values on a square grid
    kBand,
    kRanges,
    kBars,
    kShadedDots,  // by a value from 0 to 1
    kDots,
    kGuide,
    kLine,     // a missing point breaks it
    kCurve,    // a line with a few markers
    kStrokes,  // upright, as tall as a bar is thick
    kRings,
    kMarkers,
    kRug,  // crosses along the top, for points with no y
  };

  double shade_of(double value) const { return (value - palest) / (darkest - palest); }

  Kind kind;
  std::string series;
  std::string part;  // what the numbers are
  int style = 0;     // a colour, dash and marker: from 0 up, or one of the above
  std::vector<DataPoint> data;
  double thickness = 0.6;          // of a bar, in its axis' units
  double opacity = 0.17;           // of a band; faint enough for a dozen to overlap
  double palest = 0, darkest = 1;  // the values of cells with those shades
  std::string legend = {};         // what the legend calls it, if not by its series
};

struct Axis {
  std::string label;
  bool logarithmic = false;  // unless a value is negative, or all lie within a decade
  bool whole = false;
  bool reversed = false;
  std::vector<double> covers;           // besides the data
  std::vector<std::string> categories;  // at 0, 1, 2 ...
  double least = -HUGE_VAL;             // data beyond these are out of view
  double most = HUGE_VAL;
};

struct Annotation {
  double x, y;
  std::string text;
  bool light = false;
};

struct Panel {
  std::string title;
  Axis x, y;
  std::vector<Layer> layers;
  std::vector<Annotation> notes;
  bool is_bare = false;  // with no axes or grid, for a drawing that brings its own
};

struct CompositeLog;

struct Figure {
  enum Place { kOnPage, kOpensPage, kFilesOnly };

  std::string name;  // of its files
  std::string heading;
  std::string caption;
  std::vector<Panel> panels;
  std::size_t columns = 3;
  double panel_width = 230;  // in points
  double panel_height = 165;
  bool has_legend = true;  // with the first layer of each series
  std::string shade_label;
  std::string stamp;                        // what a reader must know even without the caption
  std::shared_ptr<const CompositeLog> log;  // in place of panels
  Place place = kOnPage;
};

// The numbers behind a figure. It refers to the figure.
Table figure_data(const Figure& figure);

// Draws NAME.svg, NAME.pdf and NAME.png, or those that the variable `formats` lists.
std::string gnuplot_script(const Figure& figure);

}  // namespace memeplex
