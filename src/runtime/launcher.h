#pragma once

#include <cstddef>
#include <string>

namespace memeplex {

// What mpirun or srun says about this process, read from the environment before MPI starts.
struct Launcher {
  static Launcher detect();

  // Why a launch of `ranks` processes that cannot reach one another is refused.
  std::string mismatch(std::size_t world_size) const;
  // From now on this process counts as started alone.
  void dismiss() const;

  std::size_t ranks = 1;
  std::size_t rank = 0;
  std::string variable;    // that gave `ranks`
  bool offers_mpi = true;  // false under `srun --mpi=none`
  bool is_direct = false;  // whether it started this very process, and not a script that did
};

}  // namespace memeplex
