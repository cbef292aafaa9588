"""Trials of how many bytes a frame takes. They are simulated, since its size does not depend on the machine."""

import itertools
import json
import os

from . import Refusal, programs
from .processes import output_of

PLAIN = ("--wire", 1)
COMPACT = ("--wire", 2)
TIERS = (*COMPACT, "--tiers")


class WireTrial:
    """Runs one load for each arm, with a new seed in each round."""

    def __init__(self, method, world, transport, duration, **arms):
        clients, duration = (3, "7s") if method.is_smoke else (50, duration)
        self._flags = ["--world", world, "--transport", transport, "--clients", clients, "--duration", duration]
        self._arms = {"plain": PLAIN, "compact": COMPACT} | arms
        self._seeds = itertools.count(1)

    def __call__(self):
        seed = next(self._seeds)
        counted = {name: self._simulate(name, "--seed", seed, *flags) for name, flags in self._arms.items()}
        for counter in ("enters", "leaves", "updates"):
            plain, compact = counted["plain"][counter], counted["compact"][counter]
            if abs(compact - plain) > 0.01 * plain:
                raise Refusal(f"wire 2 had {compact} {counter}, and wire 1 had {plain}")
        # An arm that leaves out some frames has saved their bytes, so every arm divides by the same count.
        frames = counted["plain"]["frames"]
        return {
            name: {"bytes_per_frame": counters["bytes"] / frames, "updates_per_frame": counters["updates"] / frames}
            for name, counters in counted.items()
        }

    def _simulate(self, name, *flags):
        """The counters for the time after the warm-up, when the views have filled."""
        command = [programs.plaza(), "simulate", "--json", *self._flags, *flags]
        report = json.loads(output_of(command, env=os.environ | programs.PLAZA_ENV))
        whole, steady = report["counters"], report["steady"]["counters"]
        if whole["divergences"] or whole["rebuilds"] or not steady["value_checks"]:
            raise Refusal(f"the clients of the arm {name!r} did not verify every view: {whole}")
        return steady
