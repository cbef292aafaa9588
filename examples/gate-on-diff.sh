#!/bin/sh
# Fails if a change alters what any client sees.
#
#   examples/gate-on-diff.sh baseline.capture                            after upgrading the engine
#   examples/gate-on-diff.sh baseline.capture -o SharedClusterBlocks=on  before changing an option
#   examples/gate-on-diff.sh baseline.capture --world class:game.Arena --classpath game.jar --tokens logins.csv
#
# Record the baseline once: plaza simulate --clients 20 --duration 10s --capture baseline.capture
# The exit is that of plaza diff: 0 the same, 1 different, 2 trouble.
set -eu
plaza=${PLAZA:-plaza}
baseline=${1:?Give the baseline capture, and then any flags of plaza replay --engine.}
shift

candidate=$(mktemp)
trap 'rm -f "$candidate"' EXIT

if ! report=$("$plaza" replay "$baseline" --engine --capture "$candidate" "$@"); then
    printf '%s\nThe replay failed, so nothing was compared.\n' "$report" >&2
    exit 2
fi
"$plaza" diff "$baseline" "$candidate"
