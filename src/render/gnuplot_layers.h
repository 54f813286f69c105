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
  // Returns the block's name. A comment above it says which layer it holds.
  std::string add(const Layer& layer, const std::string& rows);
  const std::string& text() const { return text_; }

  std::string preparations;  // commands that make further blocks of them

 private:
  std::string text_;
  std::size_t count_ = 0;
};

// The elements of a `plot` command that draw the layer.
std::vector<std::string> plot_elements(const Layer& layer, const PlotArea& area,
                                       DataBlocks& blocks);

// Commands that draw a sample of the layer, centred on a place on the page.
std::string legend_sample(const Layer& layer, double x, double y, double half_width,
                          double half_height);

}  // namespace memeplex
