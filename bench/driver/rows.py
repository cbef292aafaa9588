"""The table: which trials each row needs, and how it gets its ratio from them."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import methodcaller

from .trials import Load

TOWN = Load(1000)
FEW = Load(500, tick_hz=4, input_hz=1)
MANY = Load(5000, tick_hz=4, input_hz=1)
# Most of Colyseus's one thread: enough to spread its fixed costs, and it still holds the tick rate.
ROOM = Load(90)

# In the order of the first round. The floor and k6 follow the plaza trial whose frame size they copy.
TRIALS = {
    "plaza": methodcaller("plaza", TOWN),
    "floor": methodcaller("floor", TOWN),
    "k6": methodcaller("k6", TOWN),
    "colyseus": methodcaller("colyseus", ROOM),
    "plaza-few": methodcaller("plaza", FEW),
    "plaza-many": methodcaller("plaza", MANY),
    "k6-few": methodcaller("k6", FEW),
    "k6-many": methodcaller("k6", MANY),
    "entities": methodcaller("without_sockets", "entities"),
    "baseline": methodcaller("without_sockets", "baseline"),
    "allocation": methodcaller("without_sockets", "allocation"),
    "workers": methodcaller("without_sockets", "workers"),
    "help": methodcaller("start_up", "--help"),
    "diff": methodcaller("start_up", "diff", "a.cap", "b.cap"),
}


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


def kib_per_added_client(contestant):
    def slope(few, many):
        return (many["client_rss_kib"] - few["client_rss_kib"]) / (many["sessions"] - few["sessions"])

    return Figure((f"{contestant}-few", f"{contestant}-many"), slope)


@dataclass(frozen=True)
class Row:
    """`own` divided by `other`, or with no `other`, `own` itself. `name` chooses it on the command line."""

    name: str
    measure: str
    against: str
    unit: str
    own: Figure
    other: Figure | None = None
    at_most: float | None = None
    at_least: float | None = None

    @property
    def trials(self):
        return self.own.trials + (self.other.trials if self.other else ())


def versus(key, own_trial, other_trial):
    return figure(own_trial, key), figure(other_trial, key)


def arms(trial, own_key, other_key):
    return figure(trial, own_key), figure(trial, other_key)


SERVER_CPU = "server_cpu_us_per_frame"
CLIENT_CPU = "client_cpu_us_per_frame"

# fmt: off
ROWS = [
    Row("floor", "Server CPU per frame", "the floor", "µs",
        *versus(SERVER_CPU, "plaza", "floor"), at_most=1.5),
    Row("floor", "Generator CPU per frame", "the floor's client", "µs",
        *versus(CLIENT_CPU, "plaza", "floor")),
    Row("colyseus", "Sessions per core", "Colyseus", "sessions",
        sessions_per_core("plaza"), sessions_per_core("colyseus"), at_least=25),
    Row("colyseus", "Bytes per frame", "Colyseus", "B",
        *versus("bytes_per_frame", "plaza", "colyseus")),
    Row("k6", "Generator CPU per frame", "k6", "µs",
        *versus(CLIENT_CPU, "plaza", "k6"), at_most=0.5),
    Row("memory", "Generator memory per added client", "k6", "KiB",
        kib_per_added_client("plaza"), kib_per_added_client("k6"), at_most=0.5),
    Row("clients", "Server CPU per frame, 10x the clients", "itself", "µs",
        *versus(SERVER_CPU, "plaza-many", "plaza-few"), at_most=1.3),
    Row("clients", "Generator CPU per frame, 10x the clients", "itself", "µs",
        *versus(CLIENT_CPU, "plaza-many", "plaza-few"), at_most=1.3),
    Row("entities", "Engine CPU per frame, 10x the entities", "itself", "µs",
        *arms("entities", "large_us_per_frame", "usual_us_per_frame"), at_most=1.3),
    Row("baseline", "Baseline CPU per frame, 4x the view", "itself", "ns",
        *arms("baseline", "large_ns_per_frame", "usual_ns_per_frame"), at_most=1.3),
    # The smallest object has 16 bytes, so less than one byte a frame is no object for each frame or record.
    Row("allocation", "Engine allocation per frame", "", "B",
        figure("allocation", "server_bytes_per_frame"), at_most=1),
    Row("allocation", "Generator allocation per frame", "", "B",
        figure("allocation", "client_bytes_per_frame"), at_most=1),
    Row("workers", "Tick time, two workers", "one worker", "ms",
        *arms("workers", "two_ms_per_tick", "one_ms_per_tick"), at_most=0.6),
    Row("help", "CPU of plaza --help", "empty Java", "ms",
        *arms("help", "plaza_cpu_ms", "empty_cpu_ms"), at_most=6),
    Row("diff", "CPU of plaza diff", "empty Java", "ms",
        *arms("diff", "plaza_cpu_ms", "empty_cpu_ms"), at_most=6),
]
# fmt: on
