#pragma once

#include <memory>

#include "optimize/objective.h"
#include "problems/suites/cec_definitions.h"
#include "problems/suites/matrix.h"

namespace memeplex {

// A function joined with its data.
struct CecFunction {
  // A basic function on some rows of z.
  struct Part {
    CecBasic basic;
    std::size_t first, count;
    std::vector<double> weights;  // of those rows, if it has any
  };

  // z = matrix (stretch (x - shift)). Either may be empty, and is then left out.
  struct Component {
    std::vector<double> shift, stretch;
    Matrix matrix;
    std::vector<Part> parts;
    double sigma, lambda, bias;
  };

  std::vector<Component> components;
  double least;
};

std::unique_ptr<Objective> make_cec(std::shared_ptr<const CecFunction> function);

}  // namespace memeplex
