// Preloaded to show which ranks get as far as ending MPI.

#include <dlfcn.h>

#include <cstdio>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int MPI_Finalize() {
  std::fputs("a rank ends MPI\n", stderr);
  return reinterpret_cast<int (*)()>(dlsym(RTLD_NEXT, "MPI_Finalize"))();
}
