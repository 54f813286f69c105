/* The interface of a memeplex objective plugin. Build one with
 *
 *   cc -O2 -shared -fPIC mine.c -o libmine.so
 *
 * Each rank loads its own copy and calls it from one thread.
 */
#ifndef MEMEPLEX_PLUGIN_H
#define MEMEPLEX_PLUGIN_H

#include <stddef.h> /* NOLINT(modernize-deprecated-headers): a C header */

#ifdef __cplusplus
extern "C" {
#endif

/* Required. Writes the value of candidate i, which starts at x[i * dimension], to f[i]. With
 * `outputs`, it writes output k to f[i * outputs + k]. A choice is its position from 0. A value
 * that is NaN, infinite or not written counts as a failed evaluation. For results to repeat, a
 * value must depend on its candidate alone. */
void memeplex_objective(const double* x, size_t count, size_t dimension, double* f);

/* Optional. Receives the entry's `parameters` as text before the first evaluation. Returns NULL,
 * or a message that says why they are refused. */
const char* memeplex_configure(size_t count, const char* const* names, const char* const* values);

#ifdef __cplusplus
}
#endif

#endif
