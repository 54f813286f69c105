#!/usr/bin/env bash
# One study on many nodes. Shortly before the time limit it saves its work and requeues itself,
# until the study is finished. It is installed as memeplex-slurm-job.
#
#   sbatch --nodes=4 --ntasks-per-node=32 --time=4:00:00 memeplex-slurm-job FILE.yaml [OPTION]...
#
# The options are those of `memeplex run`. MEMEPLEX names the program, and MEMEPLEX_LAUNCHER what
# starts its ranks ("srun --mpi=pmix", or "mpirun").
#
#SBATCH --job-name=memeplex
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
set -uo pipefail

# From slurm-array.sh. These come as arguments, since sbatch's --export may hold variables back.
shards=
if [[ ${1:-} == --array-of ]]; then
  shards=$2 parts=$3 MEMEPLEX=$4 MEMEPLEX_LAUNCHER=$5
  shift 5
fi
# srun would apply sbatch's --export again, and start the ranks without this job's PATH.
export SLURM_EXPORT_ENV=ALL

# Slurm runs a copy of this script, so the program cannot be looked for beside it.
if [[ -z ${MEMEPLEX:-} ]]; then
  MEMEPLEX=memeplex
  [[ ! -x build/memeplex ]] || MEMEPLEX=build/memeplex
fi
program=$(command -v "$MEMEPLEX") || {
  echo "error: cannot find $MEMEPLEX; put it on PATH, or set MEMEPLEX to its path" >&2
  exit 1
}
echo "Running $program" >&2
read -ra launcher <<<"${MEMEPLEX_LAUNCHER:-srun --mpi=pmix}"

# A requeued job must not discard what it has saved.
arguments=()
for argument in "$@"; do
  [[ $argument == --fresh && ${SLURM_RESTART_COUNT:-0} -gt 0 ]] || arguments+=("$argument")
done

if [[ $shards ]]; then
  arguments+=(--shard "$SLURM_ARRAY_TASK_ID/$shards" -o "$parts/$SLURM_ARRAY_TASK_ID-of-$shards.h5")
fi

signalled_after=
trap 'signalled_after=$SECONDS' USR1
"${launcher[@]}" "$program" run "${arguments[@]}" &
ranks=$!
# The signal cuts this wait short.
wait "$ranks"
status=$?
[[ $signalled_after ]] || exit "$status"

# srun and mpirun both pass the signal on. A plugin in a long call may not return in time; what it
# has finished is saved already.
kill -USR1 "$ranks" 2>/dev/null
for _ in {1..45}; do
  kill -0 "$ranks" 2>/dev/null || break
  sleep 1
done
if ! kill -0 "$ranks" 2>/dev/null; then
  wait "$ranks"
  status=$?
  # 75 is a stop with work left. Above 128, the signal came before memeplex could catch it.
  ((status == 75 || status > 128)) || exit "$status"
fi
if ((signalled_after < 10)); then
  echo "error: the time limit leaves no time to work; give the job 10 minutes or more" >&2
  exit 1
fi
# The last task of an array has the whole array's number, so a task is named by its index.
job=${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}
echo "Out of time; requeueing job $job" >&2
scontrol requeue "$job"
