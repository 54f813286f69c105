/* An example plugin: the energy of a chain of springs hung between two hooks, which is least when
 * the chain lies on a parabola. x holds the heights of its beads. */
#include <stdlib.h>
#include <string.h>

#include "memeplex_plugin.h"

static double weight = 1;

const char* memeplex_configure(size_t count, const char* const* names, const char* const* values) {
  for (size_t i = 0; i < count; ++i) {
    if (strcmp(names[i], "weight") != 0) return "the only parameter is weight";
    char* end = NULL;
    weight = strtod(values[i], &end);
    if (end == values[i] || *end != '\0') return "weight must be a number";
  }
  return NULL;
}

void memeplex_objective(const double* x, size_t count, size_t dimension, double* f) {
  for (size_t i = 0; i < count; ++i) {
    const double* heights = x + i * dimension;
    double energy = 0;
    double previous = 0;
    for (size_t j = 0; j < dimension; ++j) {
      energy += 0.5 * (heights[j] - previous) * (heights[j] - previous) + weight * heights[j];
      previous = heights[j];
    }
    f[i] = energy + 0.5 * previous * previous;
  }
}
