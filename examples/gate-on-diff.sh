#!/bin/sh
# Fails if a change alters what any client sees.
#
#   examples/gate-on-diff.sh baseline.capture                            after upgrading the engine
#   examples/gate-on-diff.sh baseline.capture -o SharedClusterBlocks=on  before changing an option
#
# Record the baseline once: plaza simulate --clients 20 --duration 10s --capture baseline.capture
# The exit is that of plaza diff: 0 the same, 1 different, 2 trouble.
set -eu
plaza=${PLAZA:-plaza}
baseline=${1:?Give the baseline capture, and then any server flags.}
shift

candidate=$(mktemp)
trap 'rm -f "$candidate"' EXIT

"$plaza" replay "$baseline" --engine --capture "$candidate" "$@" >/dev/null || exit 2
"$plaza" diff "$baseline" "$candidate"
