/* The interface of a memeplex plugin, which is an objective or an optimiser. Build one with
 *
 *   cc -O2 -shared -fPIC mine.c -o libmine.so
 *
 * Each rank loads its own copy and makes one call at a time.
 */
#ifndef MEMEPLEX_PLUGIN_H
#define MEMEPLEX_PLUGIN_H

#include <stddef.h> /* NOLINT(modernize-deprecated-headers): a C header */
#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

/* An objective. */

/* Required. Writes the value of candidate i, which starts at x[i * dimension], to f[i]. With
 * `outputs`, it writes output k to f[i * outputs + k]. A choice among words is its position from 0.
 * A value that is NaN, infinite or not written counts as a failed evaluation. For results to
 * repeat, a value must depend on its candidate alone. */
void memeplex_objective(const double* x, size_t count, size_t dimension, double* f);

/* Optional. Receives the entry's `parameters` as text before the first evaluation. Returns NULL,
 * or a message that says why they are refused. */
const char* memeplex_configure(size_t count, const char* const* names, const char* const* values);

/* An optimiser exports all four of the following. Several runs may be under way at once, so it
 * keeps its state in what `start` returns, and takes all its randomness from the seed. */

struct memeplex_run {
  size_t dimension;
  const double *low, *high;
  uint64_t evaluations; /* the budget */
  uint64_t seed;
  size_t parameter_count; /* the entry's `parameters`, as text */
  const char* const* names;
  const char* const* values;
  size_t objectives; /* 1, unless it takes several */
};

/* Returns the state of a new run; or NULL, and in `refusal` the reason. `run` lasts until `end`. */
void* memeplex_optimizer_start(const struct memeplex_run* run, const char** refusal);

/* Returns one or more points, end to end, and writes how many to `count`. */
const double* memeplex_optimizer_ask(void* state, size_t* count);

/* Receives those points as they were evaluated, and their values. Lower is better, and a failure is
 * infinite. A last batch that the budget cuts short is not told. */
void memeplex_optimizer_tell(void* state, const double* x, const double* f, size_t count);

void memeplex_optimizer_end(void* state);

/* Optional, and never called. An optimiser that exports it may be given several objectives. It is
 * then told objective k of point i in f[i * objectives + k]. */
void memeplex_optimizer_takes_several_objectives(void);

#ifdef __cplusplus
}
#endif

#endif
