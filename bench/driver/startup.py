"""Trials of how long a short command takes."""

import os
import resource
import statistics
import tempfile
import time
from functools import cache

from . import programs
from .processes import output_of


def trial(method, *arguments):
    """A plaza command and an empty Java program in turn. For `diff`, the folder holds the captures a.cap and b.cap."""
    commands = {
        "plaza": [programs.plaza(), *arguments],
        "empty": [programs.JAVA, "-cp", programs.instruments(), "plaza.bench.Empty"],
    }
    folder = _captures().name if arguments[0] == "diff" else None
    runs = [
        {name: _time(command, folder) for name, command in commands.items()} for _ in range(1 if method.is_smoke else 5)
    ]
    return {
        f"{name}_{clock}": statistics.median(run[name][clock] for run in runs)
        for name in commands
        for clock in ("cpu_ms", "wall_ms")
    }


@cache
def _captures():
    folder = tempfile.TemporaryDirectory()
    for name in ("a.cap", "b.cap"):
        command = [programs.plaza(), "simulate", "--clients", 4, "--duration", "2s", "--capture", name]
        output_of(command, cwd=folder.name, env=os.environ | programs.PLAZA_ENV)
    return folder


def _time(command, folder):
    def children_cpu_seconds():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    cpu, wall = children_cpu_seconds(), time.monotonic()
    output_of(command, cwd=folder, env=os.environ | programs.PLAZA_ENV)
    return {"cpu_ms": (children_cpu_seconds() - cpu) * 1000, "wall_ms": (time.monotonic() - wall) * 1000}
