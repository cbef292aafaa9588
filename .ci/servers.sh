# shellcheck shell=sh disable=SC2154
# Sourced after common.sh by checks that start servers. It provides:
#   start_server COMMAND...      runs it until the check ends, and sets $log, and $url and $port from its 'listening on' line,
#                                or from what the sed script in $ready prints
#   check_load CLIENTS COMMAND...  runs a load with --json into $scratch/report.json, and judges what no busy machine excuses
servers=
trap 'kill $servers 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

start_server() {
    log=$(mktemp "$scratch/server.XXXXXX")
    "$@" >"$log" 2>&1 &
    servers="$servers $!"
    tries=0
    until url=$(sed -n "${ready:-s/^listening on //p}" "$log") && [ -n "$url" ]; do
        tries=$((tries + 1))
        [ "$tries" -lt 3000 ] && kill -0 $! 2>/dev/null || fail "The server did not start: $(cat "$log")"
        sleep 0.1
    done
    port=${url##*:}
    port=${port%/}
}

check_load() {
    need_apt jq
    clients=$1
    shift
    status=0
    "$@" --clients "$clients" --duration 3s --json >"$scratch/report.json" 2>"$scratch/report.err" || status=$?
    # Exit 3 says that the measurement is not valid, as on a machine that is busy.
    [ "$status" = 0 ] || [ "$status" = 3 ] || fail "$* exited with $status: $(cat "$scratch/report.err")"
    if grep -E '^WARNING: |VM warning' "$scratch/report.err"; then fail "The JVM warned in $*."; fi
    jq -e ".clients.joined == $clients and .counters.divergences == 0 and .histograms.input_latency.count > 0" \
        "$scratch/report.json" >/dev/null ||
        fail "$* gave $(jq -c '{clients, counters, warnings}' "$scratch/report.json")"
}
