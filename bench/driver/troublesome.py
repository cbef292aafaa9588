"""A trial of what a tenth of the clients can do to the latency of the others."""

import math
import random
import time
from collections import Counter
from pathlib import Path

from . import Refusal, commands, programs
from .processes import Process, server_stats

SCENARIO = Path(__file__).with_suffix(".yaml")
TROUBLES = ("not_reading", "flooding", "longest_text")
ARMS = ("healthy", *TROUBLES)
FLOOD_HZ = 1000
TEXT_BYTES = 4096

# Together, these are a little longer than the server bears with a client that does not read, and a little shorter than
# it bears with a flood.
SETTLING_SECONDS = 0.5
TURN_SECONDS = 4


def trial(method, load):
    """Nine tenths of the clients stay and are measured. The last tenth is of each arm's cohort by turns."""
    tenth = max(1, method.sessions(load) // 10)
    world = ["--world", "class:plaza.bench.ChatTown", "--classpath", programs.instruments()]
    room_for_texts = ["-o", "ClientMessageBytes=8KiB", "-o", "IngressRingBytes=8KiB"]
    with commands.serve(programs.plaza(), *world, *room_for_texts) as server:
        url = server.url()
        command = commands.instrument("plaza.bench.SteeredClients", url, SCENARIO)
        # Real ones would spend another machine's CPU on their trouble, so these get only what nobody else wants.
        with Process("the others", command) as others, Process("the tenth", ["nice", "-n", 19, *command]) as last:
            others.ask(f"become {9 * tenth} healthy")
            turns = _Turns(url, others, last, tenth)
            for turn in range(math.ceil(method.warmup / TURN_SECONDS)):
                turns.take(ARMS[-1 - turn % len(ARMS)], "warmup")
            for _ in range(math.ceil(method.seconds / TURN_SECONDS)):
                for arm in random.sample(ARMS, len(ARMS)):
                    turns.take(arm, arm)
    return {arm: _checked(method, load, tenth, arm, turns.measured[arm], turns.served[arm]) for arm in ARMS}


class _Turns:
    """For each arm, what the others have measured and what the server has counted, over all its turns."""

    def __init__(self, url, others, last_tenth, count):
        self._url, self._others, self._last_tenth, self._count = url, others, last_tenth, count
        self.measured = {}
        self.served = {}

    def take(self, cohort, arm):
        self._last_tenth.ask(f"become {self._count} {cohort}")
        time.sleep(SETTLING_SECONDS)
        before = self._read_server()
        self._others.ask("begin")
        time.sleep(TURN_SECONDS)
        self.measured[arm] = self._others.ask(f"end {arm}")
        served = self.served.setdefault(arm, Counter())
        served.update(self._read_server(), turns=1)
        served.subtract(before)

    def _read_server(self):
        stats = server_stats(self._url)
        closes = {f"closed_{code}": count for code, count in stats["closes"].items()}
        return stats["counters"] | stats["world_counters"] | closes | {"seconds": time.monotonic()}


def _checked(method, load, tenth, arm, measured, served):
    """An arm's figures, if the others were served in full and the server saw the tenth do what it is said to."""
    if measured["rebuilds"] and not method.is_smoke:
        raise Refusal(f"beside {arm} clients, the others had {measured['rebuilds']} rebuilds")
    if measured["events"] < served["reliable_commands_applied"] and not method.is_smoke:
        raise Refusal(f"the others heard {measured['events']} texts, of {served['reliable_commands_applied']} said")
    client_seconds = tenth * served["seconds"]
    method.require("the others", "frames a second", measured["frames"] / 9 / client_seconds, load.tick_hz, 0.05)
    everyones_commands = served["commands_applied"] + served["commands_rate_limited"]
    did = {
        "healthy": {"commands_hz": (everyones_commands / 10 / client_seconds, load.input_hz)},
        "not_reading": {"closed_as_stalled": (served["closed_1013"] / served["turns"], tenth)},
        "flooding": {"commands_hz": (everyones_commands / client_seconds - 9 * load.input_hz, FLOOD_HZ)},
        "longest_text": {"text_bytes_hz": (served["bytes_said"] / client_seconds, TEXT_BYTES * load.input_hz)},
    }[arm]
    for what, (actual, agreed) in did.items():
        method.require(f"the {arm} clients", what, actual, agreed, 0.1)
    return measured | {what: actual for what, (actual, _) in did.items()}
