/* An example optimiser plugin: a hill climber whose step follows the one-fifth rule. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "memeplex_plugin.h"

struct climber {
  const struct memeplex_run* run;
  uint64_t random;
  double step, best;
  double numbers[]; /* the best point, and then the trial */
};

/* From 0 to 1, by a linear congruential generator. */
static double uniform(struct climber* self) {
  self->random = self->random * 6364136223846793005U + 1442695040888963407U;
  return (double)(self->random >> 11) / 0x1p53;
}

void* memeplex_optimizer_start(const struct memeplex_run* run, const char** refusal) {
  double step = 0.2;
  for (size_t i = 0; i < run->parameter_count; ++i) {
    step = strcmp(run->names[i], "step") == 0 ? strtod(run->values[i], NULL) : 0;
    *refusal = "the only parameter is step, a share of the box above 0";
    if (!(step > 0)) return NULL;
  }
  struct climber* self = malloc(sizeof *self + 2 * run->dimension * sizeof(double));
  *refusal = "out of memory";
  if (self == NULL) return NULL;
  *self = (struct climber){run, run->seed, step, INFINITY};
  return self;
}

const double* memeplex_optimizer_ask(void* state, size_t* count) {
  struct climber* self = state;
  double* trial = self->numbers + self->run->dimension;
  for (size_t j = 0; j < self->run->dimension; ++j) {
    const double width = self->run->high[j] - self->run->low[j];
    trial[j] = isinf(self->best) ? self->run->low[j] + width * uniform(self)
                                 : self->numbers[j] + self->step * width * (2 * uniform(self) - 1);
  }
  *count = 1;
  return trial;
}

void memeplex_optimizer_tell(void* state, const double* x, const double* f, size_t count) {
  struct climber* self = state;
  (void)count;
  self->step *= f[0] < self->best ? 1.5 : 0.9;
  if (f[0] >= self->best) return;
  self->best = f[0];
  for (size_t j = 0; j < self->run->dimension; ++j) self->numbers[j] = x[j];
}

void memeplex_optimizer_end(void* state) { free(state); }
