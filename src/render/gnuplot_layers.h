#pragma once

#include "render/scale.h"

namespace memeplex {

struct PlotArea {
  Scale x, y;
  double width, height;  // in points
};

// Collects a script's blocks of data.
class DataBlocks {
 public:
  // Returns the block's number. A comment says which layer it holds.
  std::size_t add(const Layer& layer, const std::string& rows);
  void extend(std::size_t block, const Layer& layer, const std::string& rows);
  static std::string name_of(std::size_t block);
  std::string text() const;

  std::string preparations;  // commands that make further blocks of them

 private:
  std::vector<std::string> blocks_;  // without their ends
};

// The elements of a `plot` command that draw the panel.
std::vector<std::string> plot_elements(const Panel& panel, const PlotArea& area,
                                       DataBlocks& blocks);

// A whole script for a page of that many points: its `data`, and then the `commands` that draw.
std::string framed_script(const std::string& name, double width, double height,
                          const std::string& data, const std::string& commands);

// Commands that draw a sample of the layer, centred on a place on the page.
std::string legend_sample(const Layer& layer, double x, double y, double half_width,
                          double half_height);

}  // namespace memeplex
