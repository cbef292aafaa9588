"""Every trial by its name, with its load."""

from functools import partial

from . import engine, protocols, startup, troublesome
from .method import Load
from .town import TownTrials
from .wire import TIERS, WireTrial

TOWN = Load(1000)
# Two arms that run at once share the machine, and four JVMs that are all compiling need a gentle start.
HALF_TOWN = Load(500, join_hz=26)
# A tenth of these can flood from one thread, and leave the server and the others a core between them.
SMALL_TOWN = Load(300)
FEW = Load(500, tick_hz=4, input_hz=1)
MANY = Load(5000, tick_hz=4, input_hz=1)
# Most of Colyseus's one thread: enough to spread its fixed costs, and it still holds the tick rate.
ROOM = Load(90)
# About as many as the one thread of Colyseus's own client holds with ease.
MATCH = Load(80)
# Each move has one answer, at the rate of json/moves.yaml.
MOVES = Load(1000, tick_hz=4, input_hz=4)
MANY_MOVES = Load(5000, tick_hz=4, input_hz=4)


def all_trials(method, trajectories):
    """In the order of the first round. The floor and k6 follow the plaza trial whose frame size they copy."""
    town = TownTrials(method)
    return {
        "plaza": partial(town.plaza, TOWN),
        "floor": partial(town.floor, TOWN, "epoll"),
        "floor-io_uring": partial(town.floor, TOWN, "io_uring"),
        "k6": partial(town.k6, TOWN),
        "colyseus": partial(town.colyseus, ROOM, "town"),
        "sdk-colyseus": partial(town.colyseus, MATCH, "match"),
        "plaza-colyseus": partial(protocols.plaza_colyseus, method, MATCH),
        "k6-json": partial(protocols.k6_json, method, MOVES),
        "plaza-json": partial(protocols.plaza_json, method, MOVES),
        "plaza-json-many": partial(protocols.plaza_json, method, MANY_MOVES),
        "plaza-few": partial(town.plaza, FEW),
        "plaza-many": partial(town.plaza, MANY),
        "k6-few": partial(town.k6, FEW),
        "k6-many": partial(town.k6, MANY),
        "release": partial(town.release, HALF_TOWN),
        "bot": partial(town.bot, HALF_TOWN),
        "troublesome": partial(troublesome.trial, method, SMALL_TOWN),
        "release-tick": partial(engine.release, method),
        "features": partial(engine.features, method),
        "rooms": partial(engine.rooms, method),
        "entities": partial(engine.experiment, method, "entities"),
        "far-entities": partial(engine.far_entities, method),
        "baseline": partial(engine.experiment, method, "baseline"),
        "allocation": partial(engine.experiment, method, "allocation"),
        "workers": partial(engine.experiment, method, "workers"),
        "bytes-town-ws": WireTrial(method, "town", "ws", "30s", tiers=TIERS),
        "bytes-town-udp": WireTrial(method, "town", "udp", "30s", tiers=TIERS),
        "bytes-erratic-ws": WireTrial(method, "erratic", "ws", "30s"),
        "bytes-erratic-udp": WireTrial(method, "erratic", "udp", "30s"),
        "bytes-recorded-ws": WireTrial(method, trajectories, "ws", "4m"),
        "bytes-recorded-udp": WireTrial(method, trajectories, "udp", "4m"),
        "help": partial(startup.trial, method, "--help"),
        "diff": partial(startup.trial, method, "diff", "a.cap", "b.cap"),
    }
