"""Trials of the engine with no sockets."""

import json
import time
from contextlib import ExitStack

from . import Refusal, commands, programs
from .method import FLAT_OUT_WARMUP
from .processes import Process, output_of

SESSIONS = 1000
TICK_HZ = 20


def experiment(method, name):
    """One of plaza.bench.Experiments, whose arms share a JVM. It needs a third of the time, as of the warm-up."""
    arguments = [name, method.warmup * FLAT_OUT_WARMUP, method.seconds / 3]
    return json.loads(output_of(commands.instrument("plaza.bench.Experiments", *arguments)))


def release(method):
    """The town's tick, today and in release 1.0."""
    main_class = "plaza.loadgen.measure.timing.ReleasedTicks"
    arms = _take_turns(
        method, today=_ticks("town"), released=commands.instrument(main_class, classpath=programs.release_classpath())
    )
    _require_same_updates(method, arms["today"], arms["released"], 0.001)
    return arms


def features(method):
    """The tick of a town of players, with and without a private field, a team filter and events."""
    arms = _take_turns(method, features=_ticks("features"), plain=_ticks("players"))
    _require_same_updates(method, arms["features"], arms["plain"], 0.03)
    method.require("the world", "events in 100 frames", arms["features"]["events_per_frame"] * 100, 100 / TICK_HZ, 0.01)
    return arms


def rooms(method):
    """The tick of 100 matches in a room each, of the same matches in one room, and of one match that all watch."""
    arms = _take_turns(method, rooms=_ticks("rooms"), one=_ticks("one-room"), shared=_ticks("one-match"))
    _require_same_updates(method, arms["rooms"], arms["one"], 0.001)
    _require_same_updates(method, arms["rooms"], arms["shared"], 0.03)
    return arms


def far_entities(method):
    """The town's tick, with and without nine times as many entities that stand still where no view reaches."""
    arms = _take_turns(method, outskirts=_ticks("outskirts"), town=_ticks("town"))
    _require_same_updates(method, arms["outskirts"], arms["town"], 0.001)
    return arms


def _ticks(world):
    return commands.instrument("plaza.bench.Ticks", world)


def _require_same_updates(method, arm, other, tolerance):
    method.require("an arm", "updates in a frame", arm["updates_per_frame"], other["updates_per_frame"], tolerance)


def _take_turns(method, **arms):
    """Each arm has a JVM of its own, so that none is compiled for another's code. They run the same ticks in turn."""
    with ExitStack() as stack:
        processes = {name: stack.enter_context(Process(f"the arm {name!r}", arm)) for name, arm in arms.items()}

        def run_for(seconds):
            deadline = time.monotonic() + seconds
            while True:
                counters = {name: process.counters() for name, process in processes.items()}
                if time.monotonic() > deadline:
                    return counters

        first = run_for(method.warmup * FLAT_OUT_WARMUP * len(arms) / 2)
        last = run_for(method.seconds)
    return {name: _figures(name, first[name], last[name]) for name in arms}


def _figures(name, first, last):
    change = {key: last[key] - first[key] for key in last}
    frames = change["frames_sent"]
    faults = sum(last[key] for key in ("rebuilds_drift", "rebuilds_stale", "views_narrowed", "views_capped"))
    if frames != change["ticks"] * SESSIONS or faults:
        raise Refusal(f"the arm {name!r} sent {frames} frames in {change['ticks']} ticks, and cut {faults} views short")
    return {
        "tick_us_per_frame": change["cpu_nanos"] / 1000 / frames,
        "updates_per_frame": change["updates_sent"] / frames,
        "bytes_per_frame": change["bytes_sent"] / frames,
        "events_per_frame": change.get("events_sent", 0) / frames,
    }
