"""The command line, and the order in which trials run."""

import argparse
import json
import os
import platform
import re
import resource
import signal
import subprocess
import sys
from pathlib import Path

from . import Refusal, commands, programs, table
from .method import Method
from .processes import output_of
from .rows import ROWS
from .trials import all_trials

NAMES = list(dict.fromkeys(row.name for row in ROWS))


def main():
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if sys.argv[1:2] == ["jmh"]:
            return subprocess.call([programs.JAVA, "-cp", programs.classpath(), "org.openjdk.jmh.Main", *sys.argv[2:]])
        return _run(_parse())
    except Refusal as refusal:
        print(f"bench: {refusal}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parse():
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description="Measure plaza beside the floor and its peers. `bench/run jmh [JMH's options]` runs JMH instead.",
        epilog="Exit code: 0 if every row was measured, and otherwise 2.",
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(NAMES)} (default: all)")
    parser.add_argument("--rounds", type=int, default=3, help="how often to run each trial (default: 3)")
    parser.add_argument("--seconds", type=float, default=6, help="how long to measure each trial (default: 6)")
    parser.add_argument("--warmup", type=float, default=30, help="seconds for a JVM to warm up (default: 30)")
    parser.add_argument("--trajectories", metavar="FILE", type=Path, help="a recorded crowd, for more rows of bytes")
    parser.add_argument("--json", action="store_true", help="print the rows and every trial's figures as JSON")
    parser.add_argument("--smoke", action="store_true", help="one brief, tiny round whose figures mean nothing")
    options = parser.parse_args()
    for name in options.rows:
        if name not in NAMES:
            parser.error(f"there is no row {name!r}. Choose from {', '.join(NAMES)}.")
    if options.trajectories and not options.trajectories.is_file():
        parser.error(f"there is no file {options.trajectories}.")
    if options.trajectories and "bytes" not in (options.rows or NAMES):
        parser.error("only the row bytes uses --trajectories.")
    if options.smoke:
        options.rounds, options.seconds, options.warmup = 1, 1.5, 1
    if not (options.rounds >= 1 and 1 <= options.seconds <= 1000 and 0 <= options.warmup <= 1000):
        parser.error("give at least 1 round, 1 to 1000 --seconds, and 0 to 1000 seconds of --warmup.")
    if sys.platform != "linux":
        parser.error("the floor needs epoll and the readings need /proc. Run this on Linux.")
    return options


def _run(options):
    rows = _possible([row for row in ROWS if row.name in (options.rows or NAMES)])
    if not options.trajectories and any(row.needs_trajectories for row in rows):
        print("bench: the recorded crowd is left out. Name one with --trajectories FILE.", file=sys.stderr)
        rows = [row for row in rows if not row.needs_trajectories]
    method = Method(options.seconds, options.warmup, options.smoke)
    trials = all_trials(method, options.trajectories and options.trajectories.resolve())
    names = [name for name in trials if any(name in row.trials for row in rows)]
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    machine = _prepare(names)

    rounds = []
    for index in range(options.rounds):
        # Every other round runs backwards, so that a machine which drifts favours nobody.
        order = reversed(names) if index % 2 else names
        rounds.append({name: _attempt(trials, name, f"{index + 1}/{options.rounds}") for name in order})

    summaries = [table.summarise(row, rounds) for row in rows]
    settings = {key: getattr(options, key) for key in ("rounds", "seconds", "warmup", "smoke")}
    if options.json:
        document = {"machine": machine, "method": settings, "rows": summaries, "rounds": rounds}
        print(json.dumps(document, indent=2, default=lambda refusal: {"refused": str(refusal)}))
    else:
        _print(summaries, machine, settings)
    return 2 if any("refused" in summary for summary in summaries) else 0


def _possible(rows):
    """Leaves out the rows that need io_uring if the machine forbids it, as containers often do."""
    others = [row for row in rows if "floor-io_uring" not in row.trials]
    if others != rows and (obstacle := output_of(commands.instrument("plaza.bench.Floor", "check")).strip()):
        print(f"bench: leaving out the floor on io_uring: {obstacle}", file=sys.stderr)
        return others
    return rows


def _prepare(names):
    """Builds and installs before anything is timed, and describes the machine and the programs."""
    programs.classpath()
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = {
        "cpu": f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}",
        "system": f"Linux {platform.release()}",
        "java": output_of([programs.JAVA, "--version"]).splitlines()[0],
    }
    if any(name.startswith("k6") for name in names):
        machine["k6"] = output_of([programs.k6(), "--version"]).partition(" (")[0]
    if any("colyseus" in name or "json" in name for name in names):
        packages = json.loads((programs.node_peers() / "package.json").read_text())["dependencies"]
        node = output_of([programs.node(), "--version"]).strip()
        machine["colyseus"] = f"Colyseus {packages['@colyseus/core']} and ws {packages['ws']} on Node.js {node}"
    if any(name.startswith("release") for name in names):
        programs.release_classpath()
    return machine


def _attempt(trials, name, round_label):
    try:
        result = _flatten(trials[name]())
        said = " ".join(f"{key}={table.number(value)}" for key, value in result.items())
    except Refusal as refusal:
        result, said = refusal, f"refused: {refusal}"
    print(f"bench: {round_label} {name}: {said}", file=sys.stderr)
    return result


def _flatten(figures):
    """The figures of a trial with several arms get the arm's name in front."""
    flat = {}
    for key, value in figures.items():
        flat |= {f"{key}_{inner}": each for inner, each in value.items()} if isinstance(value, dict) else {key: value}
    return flat


def _print(summaries, machine, method):
    print(table.markdown(summaries), end="\n\n")
    print("; ".join(machine.values()) + ".")
    if method["smoke"]:
        print("A smoke run: these figures mean nothing.")
    elif all(summary["name"] == "bytes" for summary in summaries):
        print("Rounds: {rounds}, each simulated with a seed of its own.".format(**method))
    else:
        print("Rounds: {rounds}, each of {seconds:g} s after a warm-up of {warmup:g} s.".format(**method))
    for reason in dict.fromkeys(summary["refused"] for summary in summaries if "refused" in summary):
        print(f"Refused: {reason}")
