#!/usr/bin/env bash
# Runs a study over TCP between two network namespaces, in each layout, against a serial run.
set -euo pipefail
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"

a=memeplex-a-$$ b=memeplex-b-$$
trap 'ip netns delete "$a"; ip netns delete "$b"; rm -rf "$scratch"' EXIT
ip netns add "$a"
ip netns add "$b"
ip link add wire netns "$a" type veth peer name wire netns "$b"
ip -n "$a" address add 10.77.0.1/24 dev wire
ip -n "$b" address add 10.77.0.2/24 dev wire
for host in "$a" "$b"; do
  ip -n "$host" link set lo up
  ip -n "$host" link set wire up
done

cd "$scratch"
# Stands in for ssh. Each host needs its own name, or Open MPI tries shared memory between them.
cat >agent <<AGENT
#!/bin/sh
shift
exec ip netns exec $b unshare --uts sh -c "hostname $b; \$*"
AGENT
chmod +x agent

write_study study.yaml 3 20000
"$memeplex" run study.yaml -o serial.h5 >/dev/null
for ranks_per_run in 1 2 5; do
  ip netns exec "$a" mpirun --host 10.77.0.1:2,10.77.0.2:3 --bind-to none \
    --mca plm_rsh_agent "$scratch/agent" --mca pml ob1 --mca btl self,tcp \
    --mca btl_tcp_if_include wire --mca oob_tcp_if_include wire \
    "$memeplex" run study.yaml -o "tcp$ranks_per_run.h5" --ranks-per-run "$ranks_per_run" \
    --checkpoint-every 0.05 >/dev/null
  expect_same "two hosts, $ranks_per_run to a run" serial.h5 "tcp$ranks_per_run.h5"
done

sent=$(ip netns exec "$b" cat /sys/class/net/wire/statistics/tx_bytes)
((sent > 1000000))
echo "ok: the second host sent $sent bytes"
