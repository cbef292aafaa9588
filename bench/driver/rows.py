"""The table: which trials each row needs, and how it gets its ratio from them."""

from collections.abc import Callable
from dataclasses import dataclass

from .trials import TOWN


@dataclass(frozen=True)
class Figure:
    """A number that is worked out from some trials of one round."""

    trials: tuple[str, ...]
    compute: Callable[..., float]

    def of(self, results):
        return self.compute(*(results[name] for name in self.trials))


def figure(trial, key):
    return Figure((trial,), lambda result: result[key])


def sessions_per_core(trial):
    return Figure((trial,), lambda result: 1e6 / result["server_cpu_us_per_frame"] / TOWN.tick_hz)


def kib_per_added_client(few_trial, many_trial):
    def slope(few, many):
        return (many["client_rss_kib"] - few["client_rss_kib"]) / (many["sessions"] - few["sessions"])

    return Figure((few_trial, many_trial), slope)


@dataclass(frozen=True)
class Row:
    """`own` divided by `other`, or with no `other`, `own` itself. `name` chooses it on the command line."""

    name: str
    measure: str
    against: str
    unit: str
    own: Figure
    other: Figure | None = None
    needs_trajectories: bool = False

    @property
    def trials(self):
        return self.own.trials + (self.other.trials if self.other else ())


def versus(key, own_trial, other_trial):
    return figure(own_trial, key), figure(other_trial, key)


def arms(trial, own_key, other_key):
    return figure(trial, own_key), figure(trial, other_key)


def same_figure(key, trial, own_arm, other_arm):
    return arms(trial, f"{own_arm}_{key}", f"{other_arm}_{key}")


def bytes_rows(where, world, arm="compact"):
    return [
        Row(
            "bytes",
            f"Bytes per frame in {where}, on {transport}",
            "wire 1",
            "B",
            *same_figure("bytes_per_frame", f"bytes-{world}-{transport}", arm, "plain"),
            needs_trajectories=world == "recorded",
        )
        for transport in ("ws", "udp")
    ]


SERVER_CPU = "server_cpu_us_per_frame"
CLIENT_CPU = "client_cpu_us_per_frame"
TICK_CPU = "tick_us_per_frame"
FRAME_P99 = "frame_p99_ms"

# fmt: off
ROWS = [
    Row("floor", "Server CPU per frame", "the floor on epoll", "µs",
        *versus(SERVER_CPU, "plaza", "floor")),
    Row("floor", "Server CPU per frame", "the floor on io_uring", "µs",
        *versus(SERVER_CPU, "plaza", "floor-io_uring")),
    Row("floor", "Generator CPU per frame", "the floor's client on epoll", "µs",
        *versus(CLIENT_CPU, "plaza", "floor")),
    Row("floor", "Generator CPU per frame", "the floor's client on io_uring", "µs",
        *versus(CLIENT_CPU, "plaza", "floor-io_uring")),
    Row("colyseus", "Sessions per core", "Colyseus", "sessions",
        sessions_per_core("plaza"), sessions_per_core("colyseus")),
    Row("colyseus", "Bytes per frame", "Colyseus", "B",
        *versus("bytes_per_frame", "plaza", "colyseus")),
    Row("k6", "Generator CPU per frame", "k6", "µs",
        *versus(CLIENT_CPU, "plaza", "k6")),
    Row("colyseus-client", "Generator CPU per Colyseus patch", "Colyseus's client", "µs",
        *versus(CLIENT_CPU, "plaza-colyseus", "sdk-colyseus")),
    Row("json", "Generator CPU per JSON message sent and awaited", "k6", "µs",
        *versus(CLIENT_CPU, "plaza-json", "k6-json")),
    Row("json-memory", "Generator memory per added JSON client", "", "KiB",
        kib_per_added_client("plaza-json", "plaza-json-many")),
    Row("memory", "Generator memory per added client", "k6", "KiB",
        kib_per_added_client("plaza-few", "plaza-many"), kib_per_added_client("k6-few", "k6-many")),
    Row("clients", "Server CPU per frame, 10x the clients", "itself", "µs",
        *versus(SERVER_CPU, "plaza-many", "plaza-few")),
    Row("clients", "Generator CPU per frame, 10x the clients", "itself", "µs",
        *versus(CLIENT_CPU, "plaza-many", "plaza-few")),
    Row("release", "Server CPU per frame", "release 1.0", "µs",
        *same_figure(SERVER_CPU, "release", "today", "released")),
    Row("release", "Generator CPU per frame", "release 1.0", "µs",
        *same_figure(CLIENT_CPU, "release", "today", "released")),
    Row("release-tick", "Tick CPU per frame", "release 1.0", "µs",
        *same_figure(TICK_CPU, "release-tick", "today", "released")),
    Row("features", "Tick CPU per frame, with a game's features", "none of them", "µs",
        *same_figure(TICK_CPU, "features", "features", "plain")),
    Row("rooms", "Tick CPU per frame, 100 matches in 100 rooms", "the same in one room", "µs",
        *same_figure(TICK_CPU, "rooms", "rooms", "one")),
    Row("rooms", "Tick CPU per frame, 100 matches in 100 rooms", "one match that all see", "µs",
        *same_figure(TICK_CPU, "rooms", "rooms", "shared")),
    Row("bot", "Generator CPU per frame, with a bot", "no bot", "µs",
        *same_figure(CLIENT_CPU, "bot", "bot", "none")),
    Row("troublesome", "Frame latency p99, a tenth not reading", "all healthy", "ms",
        *same_figure(FRAME_P99, "troublesome", "not_reading", "healthy")),
    Row("troublesome", "Frame latency p99, a tenth flooding", "all healthy", "ms",
        *same_figure(FRAME_P99, "troublesome", "flooding", "healthy")),
    Row("troublesome", "Frame latency p99, a tenth sending the longest text", "all healthy", "ms",
        *same_figure(FRAME_P99, "troublesome", "longest_text", "healthy")),
    Row("entities", "Engine CPU per frame, 10x the entities", "itself", "µs",
        *arms("entities", "large_us_per_frame", "usual_us_per_frame")),
    Row("far-entities", "Tick CPU per frame, 10x the entities, far and still", "itself", "µs",
        *same_figure(TICK_CPU, "far-entities", "outskirts", "town")),
    Row("baseline", "Baseline CPU per frame, 4x the view", "itself", "ns",
        *arms("baseline", "large_ns_per_frame", "usual_ns_per_frame")),
    # The smallest object has 16 bytes, so less than one byte a frame is no object for each frame or record.
    Row("allocation", "Engine allocation per frame", "", "B",
        figure("allocation", "server_bytes_per_frame")),
    Row("allocation", "Generator allocation per frame", "", "B",
        figure("allocation", "client_bytes_per_frame")),
    Row("workers", "Tick time, two workers", "one worker", "ms",
        *arms("workers", "two_ms_per_tick", "one_ms_per_tick")),
    *bytes_rows("town", "town"),
    *bytes_rows("erratic", "erratic"),
    *bytes_rows("the recorded crowd", "recorded"),
    *bytes_rows("town with tiers", "town", "tiers"),
    Row("help", "CPU of plaza --help", "empty Java", "ms",
        *arms("help", "plaza_cpu_ms", "empty_cpu_ms")),
    Row("diff", "CPU of plaza diff", "empty Java", "ms",
        *arms("diff", "plaza_cpu_ms", "empty_cpu_ms")),
]
# fmt: on
