#pragma once

#include "studies/fits/held_out.h"
#include "studies/fits/well_picture.h"
#include "studies/report.h"

namespace memeplex {

// What a kind of study makes of a well's held-out rows.
struct ScoredWell {
  TargetPicture target;  // thinned, and without flags
  double error;          // by which wells are ranked
  std::string score;     // "RMSE 0.021"
};

// Those that a report draws: all, or of too many first those whose logs are stored.
std::vector<HeldOutWell> drawn_wells(const Manifest& manifest, std::vector<HeldOutWell> wells);

// A composite log of each well, with what the control predicts there, if possible from a validation
// that kept the whole well out of training. That of the median error opens the page.
void add_composite_logs(std::vector<Figure>& figures, const Report& report,
                        const std::function<ScoredWell(const HeldOutWell&)>& score);

}  // namespace memeplex
