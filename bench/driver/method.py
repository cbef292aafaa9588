"""How long every trial runs, and the checks that it did the agreed work."""

import time
from dataclasses import dataclass

from . import Refusal

TOWN_VIEW_ENTITIES = 540
SOCKETS_PER_K6_USER = 50

# Shares of a JVM's warm-up. k6 compiles nothing as it runs, and a JVM that runs flat out is warm sooner.
NODE_WARMUP = 2 / 3
K6_WARMUP = FLAT_OUT_WARMUP = 1 / 3


@dataclass(frozen=True)
class Load:
    """How many sessions there are, how many messages each gets and sends in a second, and how fast they join."""

    sessions: int
    tick_hz: int = 20
    input_hz: int = 4
    join_hz: int = 300


@dataclass(frozen=True)
class Method:
    seconds: float
    warmup: float
    is_smoke: bool

    def sessions(self, load):
        if not self.is_smoke:
            return load.sessions
        return 5 if load.sessions < 500 else max(SOCKETS_PER_K6_USER, load.sessions // 20)

    def measure(self, *windows, warmup_share=1):
        """Opens the windows together once all their sessions have joined and warmed up, and later closes them."""
        for window in windows:
            window.await_sessions()
        time.sleep(self.warmup * warmup_share)
        for window in windows:
            window.open()
        time.sleep(self.seconds)
        for window in windows:
            window.close()

    def work(self, who, load, window, frames, inputs, frames_burst=1):
        """The rates of the counters named `frames` and `inputs`. A window's edges can cut off one burst of each."""
        rates = {}
        agreed = (("frames", frames, load.tick_hz, frames_burst), ("inputs", inputs, load.input_hz, 1))
        for what, counter, agreed_hz, burst in agreed:
            hz = rates[f"{what}_per_session_hz"] = window.per_session_hz(counter)
            self.require(
                who, f"{what} a second for each session", hz, agreed_hz, 0.05 + burst / window.seconds / agreed_hz
            )
        return rates | {"sessions": window.sessions}

    def view(self, who, entities):
        self.require(who, "entities in a view", entities, TOWN_VIEW_ENTITIES, 0.1)
        return {"view_entities": entities}

    def require(self, who, what, actual, agreed, tolerance):
        """Refuses a figure that is too far from the agreed one. A smoke run asks only that there is some."""
        if actual == 0 or (not self.is_smoke and abs(actual / agreed - 1) > tolerance):
            raise Refusal(f"{who} had {actual:.1f} {what}, and not about {agreed:.1f}")
