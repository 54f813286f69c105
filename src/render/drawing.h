#pragma once

#include "render/figure.h"
#include "render/output_files.h"

namespace memeplex {

// NAME.gp of each figure.
OutputFiles figure_scripts(const std::vector<Figure>& figures);
// Those, and NAME.csv of each.
OutputFiles figure_sources(const std::vector<Figure>& figures);

struct Images {
  OutputFiles files;  // NAME.FORMAT of each figure; none if gnuplot is not installed
  std::string warning;
};

// Has gnuplot draw the scripts among `sources`, on all cores.
Images draw_figures(const std::vector<Figure>& figures, const OutputFiles& sources,
                    const std::vector<std::string>& formats);

}  // namespace memeplex
