#!/usr/bin/env bash
# Submits a study as a job array of N shards, and a job that merges them into OUT.h5. Run it on a
# login node. It is installed as memeplex-slurm-array.
#
#   memeplex-slurm-array N FILE.yaml OUT.h5 [SBATCH_OPTION]... [-- RUN_OPTION...]
#
# Each shard is a slurm-job.sh, so it requeues itself at its time limit. Submitting again goes on
# from the shards in OUT.h5.parts.
set -euo pipefail

if [[ $# -lt 3 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 N FILE.yaml OUT.h5 [SBATCH_OPTION]... [-- RUN_OPTION...]" >&2
  exit 2
fi
shards=$1 experiment=$2 output=$3
shift 3

die() {
  echo "error: $*" >&2
  exit 1
}

# The merge gets sbatch's options too, but must not become an array. sbatch takes any start of a
# long option that is unique, and a short one after other flags.
tasks=${SBATCH_ARRAY_INX:-0-$((shards - 1))}
unset SBATCH_ARRAY_INX
sbatch_options=()
while [[ $# -gt 0 && $1 != -- ]]; do
  if [[ $1 =~ ^--ar(r|ra|ray)?(=(.*))?$ ]]; then
    tasks=${BASH_REMATCH[3]}
  elif [[ $1 =~ ^-([HOQsvW]*)a(.*)$ ]]; then
    tasks=${BASH_REMATCH[2]}
    [[ -z ${BASH_REMATCH[1]} ]] || sbatch_options+=("-${BASH_REMATCH[1]}")
  else
    sbatch_options+=("$1")
  fi
  shift
  if [[ -z $tasks ]]; then
    [[ ${1:---} != -- ]] || die "--array needs the shards to run, as in --array=0-$((shards - 1))%1"
    tasks=$1
    shift
  fi
done
shift || true

IFS=, read -ra ranges <<<"${tasks%\%*}"
for range in "${ranges[@]}"; do
  if [[ ! $range =~ ^([0-9]+-)?([0-9]+)(:[0-9]+)?$ ]] || ((10#${BASH_REMATCH[2]} >= shards)); then
    die "--array=$tasks: the shards are numbered from 0 to $((shards - 1))"
  fi
done

here=$(dirname "$(realpath "$0")")
if [[ -e $here/slurm-job.sh ]]; then
  job_script=$here/slurm-job.sh
  program=${MEMEPLEX:-${MEMEPLEX_BUILD:-${here%/*}/build}/memeplex}
else
  job_script=$here/memeplex-slurm-job
  program=${MEMEPLEX:-$here/memeplex}
fi
found=$(command -v "$program") || die "cannot find $program; build it, or set MEMEPLEX to its path"
program=$(realpath --no-symlinks "$found")
# A mistake would otherwise wait in the queue, and then fail in every shard.
"$program" run "$experiment" -o "$output" --check "$@"

merge_options=()
for option in "$@"; do
  [[ $option != --fresh ]] || merge_options=(--fresh)
done

mkdir -p "$output.parts"
parts=()
for ((shard = 0; shard < shards; shard++)); do
  parts+=("$output.parts/$shard-of-$shards.h5")
done

# In the name of a log, Slurm reads %% as a percent sign.
logs=${output//%/%%}.parts
array=$(sbatch --parsable --array="$tasks" --output="$logs/%a-of-$shards.log" \
  "${sbatch_options[@]}" "$job_script" \
  --array-of "$shards" "$output.parts" "$program" "${MEMEPLEX_LAUNCHER:-}" "$experiment" "$@")
# After any ending, so that the merge names a shard that failed.
merge=$(printf '#!/bin/sh\nexec "$@"\n' | sbatch --parsable --output="$logs/merge.log" \
  "${sbatch_options[@]}" --job-name=memeplex-merge --nodes=1 --ntasks=1 \
  --dependency="afterany:${array%%;*}" /dev/stdin \
  "$program" merge "${parts[@]}" -o "$output" "${merge_options[@]}")
echo "Submitted array ${array%%;*} and its merge ${merge%%;*}, which will write $output."
echo "The shards, and by default the logs, are in $output.parts."
