# shellcheck shell=sh disable=SC2154
# Sourced after servers.sh by checks that load a server from npm. It provides:
#   install_locked FOLDER        copies it to $scratch, sets $installed to the copy, and installs its lock file's packages
#   load FLAG...                 loads the last server that was started, and leaves the report in $scratch/report.json
#   expect MESSAGE JQ_TEST       fails unless that report passes the test
#   expect_delay METRIC MILLIS   fails unless the metric's median is within 5 ms above a planted delay
#   expect_tenth_lost METRIC     fails unless a tenth of the metric's waits that ended were timeouts
#   expect_replay SECRET TEXT    fails unless $scratch/run.capture replays to that report, and its dump has the text and no secret
#   best_of_three FUNCTION       runs checks of real time again if they fail, since other work on the machine adds delay
need_apt node nodejs
need_apt npm
need_apt jq

install_locked() {
    installed=$scratch/${1##*/}
    cp -R "$1" "$installed"
    npm ci --silent --no-audit --no-fund --ignore-scripts --prefix "$installed"
}

load() {
    status=0
    bin/plaza loadgen "$url" "$@" --json >"$scratch/report.json" 2>"$scratch/report.err" || status=$?
    # Exits 3 and 99 are verdicts, which a busy machine can cause, so the figures are judged one by one.
    case $status in 0 | 3 | 99) ;; *) fail "$* exited with $status: $(cat "$scratch/report.err")" ;; esac
}

expect() {
    jq -e "$2" "$scratch/report.json" >/dev/null ||
        fail "$1. The report has $(jq -c '{clients, counters, invalid_reasons, warnings,
            histograms: (.histograms | map_values({count, open, p50, p99}))}' "$scratch/report.json")"
}

expect_delay() {
    expect "$1 does not show the delay of $2 ms" ".histograms.$1.p50 | . >= $2 - 1 and . <= $2 + 5"
}

best_of_three() {
    ("$1") || ("$1") || "$1"
}

expect_tenth_lost() {
    expect "The timeouts are not a tenth of $1" \
        ".counters.timeouts / (.histograms.$1.count - .histograms.$1.open + .counters.timeouts) | . >= 0.085 and . <= 0.11"
}

expect_replay() {
    bin/plaza replay "$scratch/run.capture" --json >"$scratch/replay.json" 2>"$scratch/replay.err" || [ $? = 3 ] ||
        fail "The replay failed: $(cat "$scratch/replay.err")"
    jq -es 'map({clients, counters, closes, histograms} | del(.histograms.generator_lag)) | .[0] == .[1]' \
        "$scratch/report.json" "$scratch/replay.json" >/dev/null || fail "The replay does not give the run's figures."
    bin/plaza capture dump "$scratch/run.capture" >"$scratch/dump"
    grep -qF -- "$2" "$scratch/dump" || fail "The dump lacks $2."
    if grep -F -- "$1" "$scratch/dump"; then fail 'A secret is in the capture.'; fi
}
