#!/usr/bin/env bash
# Runs a study over TCP on eight test hosts with 1 ms of delay, in each layout, against a serial run.
set -euo pipefail
on_hosts=("$(realpath "$(dirname "$0")/on_hosts.sh")" 8 0.001 -n 10)
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

(($("${on_hosts[@]}" hostname | sort -u | wc -l) == 8))

write_study study.yaml 3 600
"$memeplex" run study.yaml -o serial.h5 >/dev/null
for ranks_per_run in 1 2 5; do
  "${on_hosts[@]}" "$memeplex" run study.yaml -o "tcp$ranks_per_run.h5" \
    --ranks-per-run "$ranks_per_run" --checkpoint-every 0.5 >/dev/null
  expect_same "eight hosts, $ranks_per_run to a run" serial.h5 "tcp$ranks_per_run.h5"
done

write_study costly.yaml 3 120
costly=(run costly.yaml --set problems.costly=true)
"$memeplex" "${costly[@]}" -o costly.h5 >/dev/null
"${on_hosts[@]}" "$memeplex" "${costly[@]}" -o pooled.h5 >/dev/null
expect_same "eight hosts, costly points on any rank" costly.h5 pooled.h5

# The hosts read their files in turns, and this one's is the last.
mkdir elsewhere
# shellcheck disable=SC2016
if "${on_hosts[@]}" sh -c '[ "$(hostname)" != host8 ] || cd elsewhere; exec "$@"' sh \
  "$memeplex" run study.yaml --set problems.inputs=costly.yaml 2>unseen.txt; then
  exit 1
fi
grep -q 'on rank 7: .*costly.yaml' unseen.txt
echo "ok: a file that one host cannot see is named"
