#pragma once

#include "studies/fits/record.h"

namespace memeplex {

// The fits of the first repeat that has finished any; some may be empty.
std::span<const Record> first_repeat(const Results& results, const Series& series);

// What that repeat held out of one well.
struct HeldOutWell {
  struct Place {
    const HeldOutRow& row() const { return (*fit)[&FitRun::predictions][index]; }

    const Record* fit;
    std::size_t index;
    double depth;
  };

  std::size_t well;
  const Series* series;
  bool is_unseen = false;     // one fit held out all its rows
  std::vector<Place> places;  // in order of depth
};

// In the study's order.
std::vector<HeldOutWell> held_out_wells(const Results& results, const Series& series);

// That many of `count` places, evenly spread; or all.
std::vector<std::size_t> spread_places(std::size_t count, std::size_t most);

}  // namespace memeplex
