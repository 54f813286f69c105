#!/usr/bin/env bash
# on_hosts.sh HOSTS SECONDS MPIRUN_ARGUMENT...
# An mpirun across test hosts, which are network namespaces joined by a switch that delays each
# frame by SECONDS. It needs root and Open MPI 4.
set -euo pipefail

if [[ -z ${INSIDE_NAMESPACE:-} ]]; then
  INSIDE_NAMESPACE=1 exec unshare --net --mount "$0" "$@"
fi
hosts=$1 delay=$2
shift 2
# The hosts' names then go when this script does.
mkdir -p /run/netns
mount -t tmpfs tmpfs /run/netns

exec {said}< <(exec /usr/bin/python3 "$(dirname "$0")/slow_switch.py" "$hosts" "$delay")
switch=$!
trap 'kill "$switch"' EXIT
read -ru "$said"

hardware_address() { printf '02:00:00:00:00:%02x' "$1"; }
addresses=()
for ((n = 1; n <= hosts; n++)); do
  ip netns add "host$n"
  ip link set "port$n" netns "host$n"
  ip -n "host$n" link set "port$n" name wire address "$(hardware_address "$n")" mtu 9000 \
    txqueuelen 20000 up
  ip -n "host$n" address add "10.77.0.$n/24" dev wire
  ip -n "host$n" link set lo up
  # On a busy machine the switch may be too late for ARP, and a connection would fail.
  for ((other = 1; other <= hosts; other++)); do
    echo "neighbour add 10.77.0.$other lladdr $(hardware_address "$other") dev wire"
  done | ip -n "host$n" -batch -
  addresses+=("10.77.0.$n")
done

# Stands in for ssh. Each host needs its own name, or Open MPI tries shared memory between them.
cat >/run/netns/agent <<'AGENT'
#!/bin/sh
host=host${1##*.}
shift
exec ip netns exec "$host" unshare --uts sh -c "hostname $host; $*"
AGENT
chmod +x /run/netns/agent

OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 ip netns exec host1 \
  mpirun --host "$(IFS=, && echo "${addresses[*]}")" --oversubscribe --map-by node --bind-to none \
  --mca plm_rsh_agent /run/netns/agent --mca pml ob1 --mca btl self,vader,tcp \
  --mca btl_tcp_if_include wire --mca oob_tcp_if_include wire "$@"
