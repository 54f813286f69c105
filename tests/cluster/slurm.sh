#!/usr/bin/env bash
# Starts a one-node Slurm in a network namespace of its own, and runs both Slurm
# scripts on it, through time limits and requeues.
set -euo pipefail

if [[ -z ${INSIDE_NAMESPACE:-} ]]; then
  INSIDE_NAMESPACE=1 exec unshare --net --mount "$0" "$@"
fi
scripts=$(cd "$(dirname "$0")/../../scripts" && pwd)
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"

daemons=()
clean_up() {
  local status=$?
  ((status == 0)) || tail -n 8 "$scratch"/*.log "$scratch"/slurm-*.out "$scratch"/*/*.log
  scancel --user=root || true
  sleep 2
  kill "${daemons[@]}"
  wait
  rm -rf "$scratch"
}
trap clean_up EXIT

start_slurm() {
  local host
  host=$(hostname -s)
  ip link set lo up
  # Name lookup and mpirun both want an address besides 127.0.0.1. This wire leads nowhere.
  ip link add wire type veth peer name loose
  ip address add 10.77.0.1/32 dev wire
  ip link set wire up
  ip link set loose up
  # Open MPI names its shared memory and its folders by job number, as PMIx does below.
  mount -t tmpfs tmpfs /dev/shm
  export TMPDIR=$scratch
  mkdir state spool
  chmod 755 .
  export SLURM_CONF=$scratch/slurm.conf
  cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$scratch/munge.sock
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
# PMIx names its folder by job number, so two test clusters must not share /tmp.
TmpFS=$scratch
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=16 RealMemory=8000
PartitionName=test Nodes=ALL Default=YES State=UP
CONF
  mungekey --create --keyfile="$scratch/munge.key"
  munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge.sock" \
    --pid-file="$scratch/munged.pid" --seed-file="$scratch/munge.seed" >munged.log 2>&1 &
  daemons+=($!)
  sleep 1
  slurmctld -D -c >slurmctld.log 2>&1 &
  daemons+=($!)
  slurmd -D >slurmd.log 2>&1 &
  daemons+=($!)
  for _ in {1..30}; do
    [[ $(sinfo --noheader --format=%T 2>/dev/null) != idle ]] || return 0
    sleep 1
  done
  return 1
}

wait_for_jobs() {
  local job held
  for _ in {1..200}; do
    [[ $(squeue --noheader) ]] || return 0
    # Slurm holds a requeued job back for two minutes. A start within the very second of the requeue
    # would fail on its revoked credential.
    held=$(squeue --noheader --array --states=PENDING --format='%i %r' |
      awk '$2 == "BeginTime" { print $1 }')
    sleep 2
    for job in $held; do
      scontrol update JobId="$job" StartTime=now || true
    done
  done
  return 1
}

expect_requeue() {
  grep -q 'Out of time; requeueing' "$1"
  grep -q 'finished in' "$1"
}

cd "$scratch"
start_slurm
export MEMEPLEX=$memeplex

write_study study.yaml 3 2400
"$memeplex" run study.yaml -o serial.h5 >/dev/null

# Each job has over 45 s of sleeping to do. Slurm looks at time limits every 30 s, so it sends the
# signal within about that long.
export PLUGIN_SLEEP=0.013
limit=(--time=2 --signal=B:USR1@70)
srun_job=$(sbatch --parsable --ntasks=4 "${limit[@]}" "$scripts/slurm-job.sh" study.yaml \
  -o srun.h5 --fresh)
mpirun_job=$(MEMEPLEX_LAUNCHER="mpirun --bind-to none" sbatch --parsable --ntasks=3 "${limit[@]}" \
  "$scripts/slurm-job.sh" study.yaml -o mpirun.h5)
"$scripts/slurm-array.sh" 3 study.yaml array.h5 "${limit[@]}"
wait_for_jobs

expect_requeue "slurm-$srun_job.out"
expect_same "a requeued job under srun" serial.h5 srun.h5
expect_requeue "slurm-$mpirun_job.out"
expect_same "a requeued job under mpirun" serial.h5 mpirun.h5
expect_requeue array.h5.parts/2-of-3.log
expect_same "an array of requeued shards, merged" serial.h5 array.h5

if "$scripts/slurm-array.sh" 3 study.yaml typo.h5 -- --set algorithms=psoo 2>typo.txt; then
  exit 1
fi
grep -q 'did you mean "pso"' typo.txt
[[ ! -e typo.h5.parts && -z $(squeue --noheader) ]]
echo "ok: a mistake is found before anything is submitted"

unset MEMEPLEX PLUGIN_SLEEP
installed=$scratch/installed/bin
cmake --install "$build" --prefix "${installed%/*}" >/dev/null
installed_job=$(PATH=$installed:$PATH sbatch --parsable --ntasks=2 memeplex-slurm-job study.yaml \
  -o installed.h5)
"$installed/memeplex-slurm-array" 2 study.yaml 100%array.h5
wait_for_jobs
grep -qF "Running $installed/memeplex" "slurm-$installed_job.out"
expect_same "the installed job script, by way of PATH" serial.h5 installed.h5
grep -qF "Running $installed/memeplex" 100%array.h5.parts/1-of-2.log
expect_same "the installed array script, by its full name" serial.h5 100%array.h5

if srun --ntasks=2 --mpi=none "$memeplex" run study.yaml -o copies.h5 2>copies.txt; then
  exit 1
fi
grep -q -- '--mpi=pmix' copies.txt
echo "ok: ranks that cannot reach one another are refused"

# Each of these also limits the array to one shard at a time.
"$installed/memeplex-slurm-array" 3 study.yaml none.h5 --export=NONE --array=0-2%1
"$installed/memeplex-slurm-array" 3 study.yaml list.h5 --export=HOME,A=1 -a 0-2%1
[[ $(squeue --noheader --array --name=memeplex-merge --format=%K | sort -u) == N/A ]]
wait_for_jobs
expect_same "an array with nothing exported" serial.h5 none.h5
expect_same "an array with a list of variables" serial.h5 list.h5

cat >simulator.c <<'C'
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int ranks;
  MPI_Init(NULL, NULL);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (getenv("SLURM_JOB_ID") != NULL) printf("%d\n", ranks);
  return MPI_Finalize();
}
C
mpicc simulator.c -o simulator
cat >simulator.yaml <<'YAML'
runs: 2
budget: {evaluations: 4}
problems: {name: command, run: [./simulator], dimension: 2, bounds: [0, 1]}
algorithms: {name: pso, population: 4}
YAML
for launcher in "srun --mpi=pmix" "mpirun --bind-to none"; do
  MEMEPLEX=$memeplex MEMEPLEX_LAUNCHER=$launcher sbatch --wait --ntasks=2 "$scripts/slurm-job.sh" \
    simulator.yaml --fresh
  "$memeplex" report simulator.h5 --table runs --format csv >simulator.csv
  awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
    NR > 1 && $at["best"] == 1 && $at["failed_evaluations"] == 0 { good++ } END { exit good != 2 }' simulator.csv
  echo "ok: a command that is linked to MPI runs alone under $launcher"
done

cat >typed.sh <<'SH'
set -e
"$1" run study.yaml --check
"$1" run study.yaml -o shell.h5 --fresh
srun --overlap --mpi=pmix timeout 60 "$1" run study.yaml -o inner.h5 --fresh 2>inner.txt
if srun --overlap --mpi=none timeout 60 "$1" run study.yaml -o copies.h5 2>copies.txt; then
  exit 1
fi
touch typed
SH
for mpi in none pmix pmi2; do
  rm -f typed
  # Only the first task has the terminal, as with a shell.
  script -qec "srun --ntasks=2 --mpi=$mpi --pty bash -c '! test -t 0 || bash typed.sh $memeplex'" \
    shell.log >/dev/null
  [[ -e typed ]]
  grep -q '2 ranks' inner.txt
  grep -q -- '--mpi=pmix' copies.txt
  expect_same "a shell under srun --pty --mpi=$mpi" serial.h5 shell.h5
done

# shellcheck disable=SC2016
srun --ntasks=2 sh -c '"$0" report serial.h5 >"task-$SLURM_PROCID.txt"; exit $?' "$memeplex"
[[ -s task-1.txt ]]
cmp task-0.txt task-1.txt
echo "ok: a script reports on each task"
