#include "runtime/launcher.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "base/text.h"

namespace memeplex {
namespace {

std::size_t number_in(const char* variable) {
  const char* text = std::getenv(variable);
  const double number = text == nullptr ? 0 : parse_number(text).value_or(0);
  return number > 0 && number < 1e9 ? static_cast<std::size_t>(number) : 0;
}

bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

bool is_slurm_task() { return std::cmp_equal(number_in("SLURM_TASK_PID"), getpid()); }

// Whatever is typed into a shell under `srun --pty` inherits the variables of its step. A further
// srun inherits SLURM_PTY_PORT too, but its tasks read from a pipe and not from a terminal.
bool is_under_slurm_shell() {
  if (!is_set("SLURM_PTY_PORT") || is_slurm_task()) return false;
  const std::size_t task = number_in("SLURM_TASK_PID");
  std::error_code unseen;
  return task == 0 ||
         std::filesystem::is_character_file(fmt::format("/proc/{}/fd/0", task), unseen);
}

// Slurm ends its name for a step's ranks with the step's number. Under `srun --mpi=none` they may
// be those of a shell's step, which a failed MPI_Init would end.
bool inherits_ranks() {
  const char* name = std::getenv(is_set("PMIX_RANK") ? "PMIX_NAMESPACE" : "PMI_JOBID");
  const char* step = std::getenv("SLURM_STEP_ID");
  return name != nullptr && step != nullptr &&
         !std::string_view(name).ends_with(fmt::format(".{}", step));
}

Launcher read_launcher(const char* size, const char* rank, bool is_direct) {
  return {number_in(size), number_in(rank), size, is_set("PMIX_RANK") || is_set("PMI_RANK"),
          is_direct};
}

}  // namespace

// Innermost launcher first. An mpirun gives each rank a process group of its own.
Launcher Launcher::detect() {
  const bool leads_group = getpgrp() == getpid();
  if (number_in("OMPI_COMM_WORLD_SIZE") > 0)
    return read_launcher("OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK", leads_group);
  // SLURM_NTASKS is no sign: a batch script has it without any srun.
  const bool in_step = number_in("SLURM_STEP_NUM_TASKS") > 0;
  // `srun --mpi=pmi2` sets PMI_SIZE too; only MPICH's mpirun sets MPI_LOCALNRANKS.
  if (number_in("PMI_SIZE") > 0 && (!in_step || is_set("MPI_LOCALNRANKS")))
    return read_launcher("PMI_SIZE", "PMI_RANK", leads_group);
  if (!in_step || is_under_slurm_shell()) return {};
  Launcher step = read_launcher("SLURM_STEP_NUM_TASKS", "SLURM_PROCID", is_slurm_task());
  step.offers_mpi = step.offers_mpi && !inherits_ranks();
  return step;
}

void Launcher::dismiss() const { unsetenv(variable.c_str()); }

std::string Launcher::mismatch(std::size_t world_size) const {
  return fmt::format(
      "{} says that {} ranks were started, but MPI sees {}, so each would repeat the whole study. "
      "The launcher probably belongs to another MPI, or srun lacks --mpi=pmix; use the mpirun that "
      "memeplex was built with, or srun --mpi=pmix",
      variable, ranks, world_size);
}

}  // namespace memeplex
