// An optimiser plugin that asks for the box's corner, unless the variable FAULT says otherwise.

#include <cmath>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "problems/memeplex_plugin.h"

void* memeplex_optimizer_start(const memeplex_run* run, const char** /*refusal*/) {
  return new std::vector<double>(run->low, run->low + run->dimension);
}

const double* memeplex_optimizer_ask(void* state, size_t* count) {
  auto& point = *static_cast<std::vector<double>*>(state);
  const char* given = std::getenv("FAULT");
  const std::string_view fault = given == nullptr ? "" : given;
  if (fault == "crash") std::abort();
  if (fault == "nan") point[0] = NAN;
  *count = fault == "nothing" ? 0 : fault == "flood" ? SIZE_MAX : 1;
  if (fault == "wide") *count = 500'000'000 / point.size() + 1;
  return point.data();
}

void memeplex_optimizer_tell(void* /*state*/, const double* /*x*/, const double* /*f*/,
                             size_t /*count*/) {}

void memeplex_optimizer_end(void* state) { delete static_cast<std::vector<double>*>(state); }
